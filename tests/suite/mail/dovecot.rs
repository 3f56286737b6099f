//! A whole campaign against real servers, which `.ci/dovecot` starts.

use std::net::TcpStream;

use lettre::transport::smtp::authentication::Credentials;
use lettre::transport::smtp::client::{Certificate, Tls, TlsParameters};
use lettre::{SmtpTransport, Transport};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

use super::*;

fn variable(name: &str) -> String {
    std::env::var(format!("GALLOPER_DOVECOT_{name}")).expect("run this through .ci/dovecot")
}

fn password(address: &str) -> String {
    address.replace("@example.org", "-password")
}

fn certificate() -> CertificateDer<'static> {
    CertificateDer::from_pem_file(variable("CA")).unwrap()
}

/// Every message in a mailbox, and how many of them have been marked as read.
fn mailbox(address: &str) -> (Vec<Mail>, usize) {
    let mut roots = rustls::RootCertStore::empty();
    roots.add(certificate()).unwrap();
    let config = rustls::ClientConfig::builder_with_provider(servers::ring())
        .with_safe_default_protocol_versions()
        .unwrap()
        .with_root_certificates(roots)
        .with_no_client_auth();
    let tls =
        rustls::ClientConnection::new(config.into(), "127.0.0.1".try_into().unwrap()).unwrap();
    let socket = TcpStream::connect(format!("127.0.0.1:{}", variable("IMAP"))).unwrap();
    let mut client = imap::Client::new(rustls::StreamOwned::new(tls, socket));
    client.read_greeting().unwrap();
    let mut session = client
        .login(address, password(address))
        .map_err(|(error, _)| error)
        .unwrap();
    session.examine("INBOX").unwrap();
    let messages = session.fetch("1:*", "BODY.PEEK[]").unwrap();
    (
        messages
            .iter()
            .map(|message| Mail::parse(message.body().unwrap()))
            .collect(),
        session.search("SEEN").unwrap().len(),
    )
}

fn press_reply(address: &str, topic: &str, orders: &str) {
    let mail = mailbox(address)
        .0
        .into_iter()
        .find(|mail| mail.subject.contains(&format!("{topic} for ")))
        .unwrap();
    let trusted = Certificate::from_der(certificate().to_vec()).unwrap();
    let tls = TlsParameters::builder("127.0.0.1".into())
        .add_root_certificate(trusted)
        .build()
        .unwrap();
    let smtp = SmtpTransport::builder_dangerous("127.0.0.1")
        .port(variable("SMTP").parse().unwrap())
        .tls(Tls::Required(tls))
        .credentials(Credentials::new(address.into(), password(address)))
        .build();
    let envelope =
        lettre::address::Envelope::new(address.parse().ok(), vec![REFEREE.parse().unwrap()]);
    smtp.send_raw(&envelope.unwrap(), mail.reply(orders).as_bytes())
        .unwrap();
}

#[test]
#[ignore = "needs Dovecot: run it through .ci/dovecot"]
fn two_players_finish_three_days_through_tick_alone() {
    let game = Folder::new(&TWO_FARMS.replace("days: 2", "days: 3"));
    let (imap, smtp, ca) = (variable("IMAP"), variable("SMTP"), variable("CA"));
    let account = format!(
        "mail:\n  imap: {{host: 127.0.0.1, port: {imap}}}\n  \
         smtp: {{host: 127.0.0.1, port: {smtp}, security: starttls}}\n  ca_file: {ca}"
    );
    game.write("game.yaml", settings(&account));
    let tick = || {
        Outcome::of(
            game.command(&["tick"])
                .env("GALLOPER_PASSWORD", password(REFEREE)),
        )
    };

    tick().exits(0);
    for (topic, french, british) in [
        (
            "Opening briefing",
            "Bleu: enter at X; march to Hopeton; loot; deliver to X",
            LION,
        ),
        (
            "Day 1",
            "Blanc - enter at Y, then march to C12.",
            "No change",
        ),
        ("Day 2", "Same as last time", "Lion: hold"),
    ] {
        press_reply(FRENCH, topic, french);
        tick().exits(0).omits("has been run");
        press_reply(BRITISH, topic, british);
        tick().exits(0).says("has been run");
    }
    assert_eq!(tick().exits(0).text(), "");

    let verdict = game.status()["verdict"].as_str().unwrap().to_owned();
    for (address, enemy) in [(FRENCH, "Lion"), (BRITISH, "Bleu")] {
        let (mails, _) = mailbox(address);
        assert_eq!(mails.len(), 7, "four dispatches and three receipts");
        assert!(
            mails
                .iter()
                .any(|mail| mail.text.to_lowercase().contains(&verdict))
        );
        assert!(
            mails
                .iter()
                .all(|mail| mail.to == address && !mail.text.contains(enemy))
        );
    }
    assert_eq!(mailbox(REFEREE).1, 0);

    game.edit("game.yaml", BRITISH, "nobody@example.org");
    tick().exits(1).says("550");
    Outcome::of(
        game.command(&["check-mail"])
            .env("GALLOPER_PASSWORD", "wrong"),
    )
    .exits(1)
    .says("refused the login");
}
