//! The two servers: IMAP for what comes in, SMTP for what goes out.

mod imap;
mod secret;
mod smtp;

use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::mpsc;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use rustls::pki_types::CertificateDer;
use rustls::pki_types::pem::PemObject;

pub use self::imap::{Glance, Inbox};
use crate::input::{self, MIB};
use crate::settings::{Account, Login, Security, Server};
use secret::Secret;
pub use smtp::Courier;

/// An account with all that is needed to log in to it.
pub struct Access {
    account: Account,
    secret: Secret,
    authorities: Vec<CertificateDer<'static>>,
}

impl Access {
    pub fn to(account: &Account) -> Result<Access> {
        let mut authorities = Vec::new();
        if let Some(path) = &account.ca_file {
            let pem = input::read_bytes(path, MIB)?;
            authorities = CertificateDer::pem_slice_iter(&pem)
                .map_while(Result::ok)
                .collect();
            if authorities.is_empty() {
                bail!(
                    "{} holds no certificate\n  mend: point `ca_file:` at a PEM file",
                    path.display()
                );
            }
        }
        Ok(Access {
            secret: Secret::obtain(account)?,
            account: account.clone(),
            authorities,
        })
    }

    /// Logs in to each server, and says what was found there. Nothing is fetched or sent.
    pub fn check(&self) -> Vec<Result<String>> {
        let imap = self.account.imap.iter().map(|server| {
            let inbox = Inbox::open(self)?;
            let holds = crate::prose::count(inbox.messages, "message", "messages");
            inbox.close();
            Ok(format!(
                "Fetching works: {} at {server} holds {holds}.",
                self.account.folder
            ))
        });
        let smtp = self.account.smtp.iter().map(|server| {
            Courier::connect(self).map(|_| format!("Sending works, through {server}."))
        });
        imap.chain(smtp).collect()
    }

    fn addresses(&self, server: &Server) -> Result<Vec<SocketAddr>> {
        let name = (server.host.clone(), server.port);
        let found = within(self.account.timeout, move || name.to_socket_addrs());
        let found = found.and_then(Result::ok).with_context(|| {
            format!(
                "cannot find {}\n  mend: check `host:`, and the network",
                server.host
            )
        })?;
        // Not even a strange answer for `localhost` may take a plain connection off this machine.
        Ok(found
            .filter(|at| server.security != Security::Plain || at.ip().is_loopback())
            .collect())
    }

    /// Says what a failed connection means, and what to do about it.
    fn trouble(&self, server: &Server, error: &(dyn std::error::Error + 'static)) -> anyhow::Error {
        use std::io::ErrorKind::{ConnectionRefused, TimedOut, WouldBlock};
        let causes = || std::iter::successors(Some(error), |error| error.source());
        let io = causes().find_map(|cause| cause.downcast_ref::<std::io::Error>());
        let tls = io.and_then(|io| io.get_ref()?.downcast_ref::<rustls::Error>());
        let said = self.said(error);
        match (tls, io.map(std::io::Error::kind)) {
            (Some(rustls::Error::InvalidCertificate(_)), _) => anyhow!(
                "the certificate of {server} is not trusted ({said})\n  \
                 mend: check `host:`; for a private server, name its authority in `ca_file:`"
            ),
            (Some(_), _) => anyhow!(
                "{server} did not agree on TLS ({said})\n  mend: check that `port:` and `security:` match"
            ),
            (_, Some(TimedOut | WouldBlock)) => anyhow!(
                "{server} did not answer within {:?}\n  \
                 mend: try again later, or check `port:`, `security:` and `timeout:`",
                self.account.timeout
            ),
            (_, Some(ConnectionRefused)) => {
                anyhow!("{server} refused the connection\n  mend: check `host:` and `port:`")
            }
            _ => anyhow!("the connection to {server} failed ({said})\n  mend: try again later"),
        }
    }

    fn login_refused(&self, server: &Server, reply: &dyn std::fmt::Display) -> anyhow::Error {
        let mend = match self.account.login {
            Login::Password => {
                "check `user:` and the password; most providers want an app password"
            }
            Login::OAuth2 => "check `user:`, and that the token has not expired",
        };
        let user = &self.account.user;
        anyhow!(
            "{server} refused the login of {user} ({})\n  mend: {mend}",
            self.said(reply)
        )
    }

    /// A server's words, made safe to print and keep: some repeat what they were sent.
    fn said(&self, words: &dyn std::fmt::Display) -> String {
        let words = self.secret.hide(&self.account.user, words.to_string());
        words
            .replace(char::is_control, " ")
            .trim()
            .chars()
            .take(300)
            .collect()
    }
}

fn no_starttls(server: &Server) -> anyhow::Error {
    anyhow!(
        "{server} does not offer STARTTLS, so the password was not sent\n  \
         mend: use its TLS port, with `security: tls`"
    )
}

/// Gives up on a call that has no time-out of its own.
fn within<T: Send + 'static>(
    timeout: Duration,
    call: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (done, outcome) = mpsc::channel();
    std::thread::Builder::new()
        .spawn(move || done.send(call()).is_ok())
        .ok()?;
    outcome.recv_timeout(timeout).ok()
}
