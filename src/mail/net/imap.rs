//! Reads one IMAP folder. It is opened read-only, so nothing in it is ever moved or marked.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use imap::{Client, Error, Session};
use itertools::Itertools;
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};

use super::{Access, no_starttls};
use crate::settings::{Login, Security, Server};

trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

/// What can be learnt of a message without fetching it.
pub struct Glance {
    pub uid: u32,
    pub size: usize,
    /// When the server took it in, in seconds since 1970.
    pub arrived: Option<i64>,
    pub header: Vec<u8>,
}

pub struct Inbox<'a> {
    access: &'a Access,
    server: &'a Server,
    session: Session<Box<dyn Stream>>,
    /// Numbers from an earlier visit hold only while this stays the same.
    pub validity: Option<u32>,
    pub messages: u32,
}

/// Answers the first challenge only: a second one is the server's refusal.
struct Sasl(std::cell::Cell<String>);

impl imap::Authenticator for Sasl {
    type Response = String;

    fn process(&self, _: &[u8]) -> String {
        self.0.take()
    }
}

impl<'a> Inbox<'a> {
    pub fn open(access: &'a Access) -> Result<Self> {
        let account = &access.account;
        let server = account.imap.as_ref().context(
            "there is no server to fetch mail from\n  mend: fill in `imap:` in game.yaml",
        )?;
        let client = connect(access, server)?;
        let (user, secret) = (&account.user, &access.secret);
        let session = match account.login {
            // LOGIN carries nothing but ASCII.
            Login::Password if user.is_ascii() && secret.expose().is_ascii() => {
                client.login(user, secret.expose())
            }
            Login::Password => client.authenticate("PLAIN", &Sasl(secret.sasl_plain(user).into())),
            Login::OAuth2 => client.authenticate("XOAUTH2", &Sasl(secret.xoauth2(user).into())),
        };
        let mut session = session.map_err(|(error, _)| match error {
            Error::No(_) | Error::Bad(_) => access.login_refused(server, &error),
            _ => access.trouble(server, &error),
        })?;
        let folder = session
            .examine(&account.folder)
            .map_err(|error| match error {
                Error::No(_) | Error::Bad(_) => anyhow!(
                    "{server} cannot open the folder {} ({})\n  mend: check `folder:`",
                    account.folder,
                    access.said(&error)
                ),
                _ => access.trouble(server, &error),
            })?;
        Ok(Inbox {
            access,
            server,
            session,
            validity: folder.uid_validity,
            messages: folder.exists,
        })
    }

    /// Differs for any two folders whose messages may be numbered differently.
    pub fn name(&self) -> String {
        let account = &self.access.account;
        format!(
            "{} {} {} {:?}",
            self.server, account.user, account.folder, self.validity
        )
    }

    /// The numbers of the messages that came after `last`, in order.
    pub fn after(&mut self, last: u32) -> Result<Vec<u32>> {
        if self.messages == 0 {
            return Ok(Vec::new());
        }
        let found = self
            .session
            .uid_search(format!("UID {}:*", last.saturating_add(1)));
        let found = found.map_err(|error| self.access.trouble(self.server, &error))?;
        // `n:*` names the newest message even when its number is below n.
        Ok(found
            .into_iter()
            .filter(|&uid| uid > last)
            .sorted_unstable()
            .collect())
    }

    pub fn glance(&mut self, uids: &[u32]) -> Result<Vec<Glance>> {
        let fetched = self.fetch(uids, "(UID RFC822.SIZE INTERNALDATE BODY.PEEK[HEADER])")?;
        let glances = fetched.iter().filter_map(|message| {
            Some(Glance {
                uid: message.uid?,
                size: message.size.unwrap_or(0) as usize,
                arrived: message.internal_date().map(|date| date.timestamp()),
                header: message.header()?.to_vec(),
            })
        });
        Ok(glances.sorted_by_key(|glance| glance.uid).collect())
    }

    /// Whole messages, by number. One that was deleted meanwhile is missing.
    pub fn whole(&mut self, uids: &[u32]) -> Result<BTreeMap<u32, Vec<u8>>> {
        let fetched = self.fetch(uids, "(UID BODY.PEEK[])")?;
        Ok(fetched
            .iter()
            .filter_map(|message| Some((message.uid?, message.body()?.to_vec())))
            .collect())
    }

    fn fetch(&mut self, uids: &[u32], items: &str) -> Result<imap::types::Fetches> {
        let fetched = self.session.uid_fetch(uids.iter().join(","), items);
        fetched.map_err(|error| self.access.trouble(self.server, &error))
    }

    pub fn close(mut self) {
        // All has been read by now, so a server that hangs up first does no harm.
        self.session.logout().ok();
    }
}

fn connect(access: &Access, server: &Server) -> Result<Client<Box<dyn Stream>>> {
    let trouble = |error: std::io::Error| access.trouble(server, &error);
    let timeout = access.account.timeout;
    let addresses = access.addresses(server)?;
    let attempts = addresses
        .iter()
        .map(|address| TcpStream::connect_timeout(address, timeout));
    let socket = attempts
        .find_or_last(Result::is_ok)
        .context("the IMAP server has no address")?;
    let mut socket = socket.map_err(trouble)?;
    socket.set_read_timeout(Some(timeout))?;
    socket.set_write_timeout(Some(timeout))?;
    if server.security == Security::StartTls && !starts_tls(&mut socket).map_err(trouble)? {
        return Err(no_starttls(server));
    }
    let stream: Box<dyn Stream> = match server.security {
        Security::Plain => Box::new(socket),
        Security::Tls | Security::StartTls => Box::new(encrypted(access, server, socket)?),
    };
    let mut client = Client::new(stream);
    if server.security != Security::StartTls {
        client
            .read_greeting()
            .map_err(|error| access.trouble(server, &error))?;
    }
    Ok(client)
}

/// Asks for TLS, which the `imap` crate does only on connections that have no time-out.
fn starts_tls(socket: &mut TcpStream) -> std::io::Result<bool> {
    use std::io::BufRead;
    let mut lines = std::io::BufReader::new(socket.try_clone()?.take(1 << 16)).lines();
    lines.next().transpose()?;
    socket.write_all(b"tls STARTTLS\r\n")?;
    for line in lines {
        if let Some(answer) = line?.to_ascii_uppercase().strip_prefix("TLS ") {
            return Ok(answer.starts_with("OK"));
        }
    }
    Ok(false)
}

fn encrypted(
    access: &Access,
    server: &Server,
    mut socket: TcpStream,
) -> Result<impl Stream + use<>> {
    let mut roots = RootCertStore {
        roots: webpki_roots::TLS_SERVER_ROOTS.to_vec(),
    };
    for authority in &access.authorities {
        roots
            .add(authority.clone())
            .context("a certificate in `ca_file` cannot be used")?;
    }
    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange, but is what lettre uses"
    )]
    let provider = rustls::crypto::ring::default_provider();
    let config = ClientConfig::builder_with_provider(provider.into())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();
    let mut tls = ClientConnection::new(Arc::new(config), server.host.clone().try_into()?)?;
    tls.complete_io(&mut socket)
        .map_err(|error| access.trouble(server, &error))?;
    Ok(StreamOwned::new(tls, socket))
}
