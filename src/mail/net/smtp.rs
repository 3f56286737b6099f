//! Hands messages to the SMTP server, one recipient at a time.

use anyhow::{Context, Result, anyhow};
use lettre::address::Envelope;
use lettre::transport::smtp::Error;
use lettre::transport::smtp::authentication::{Credentials, Mechanism};
use lettre::transport::smtp::client::{Certificate, SmtpConnection, TlsParameters};
use lettre::transport::smtp::extension::ClientId;

use super::{Access, no_starttls};
use crate::settings::{Address, Login, Security, Server};

/// Why a message did not go, when the next one still might.
#[derive(Debug)]
pub struct Refusal {
    /// Whether the server said that trying again is of no use.
    pub lasting: bool,
    pub reason: String,
}

pub struct Courier<'a> {
    access: &'a Access,
    server: &'a Server,
    connection: Option<SmtpConnection>,
}

impl<'a> Courier<'a> {
    pub fn connect(access: &'a Access) -> Result<Self> {
        let server = access.account.smtp.as_ref().context(
            "there is no server to send mail through\n  mend: fill in `smtp:` in game.yaml",
        )?;
        let mut courier = Courier {
            access,
            server,
            connection: None,
        };
        courier.connection = Some(courier.log_in()?);
        Ok(courier)
    }

    fn log_in(&self) -> Result<SmtpConnection> {
        let (access, server) = (self.access, self.server);
        let trouble = |error: Error| access.trouble(server, &error);
        let mut tls = TlsParameters::builder(server.host.clone());
        for authority in &access.authorities {
            tls = tls.add_root_certificate(Certificate::from_der(authority.to_vec())?);
        }
        let tls = tls.build_rustls()?;
        let at_once = (server.security == Security::Tls).then_some(&tls);
        let (addresses, timeout) = (access.addresses(server)?, Some(access.account.timeout));
        let hello = ClientId::default();
        let mut connection = SmtpConnection::connect(&*addresses, timeout, &hello, at_once, None)
            .map_err(trouble)?;
        if server.security == Security::StartTls {
            if !connection.can_starttls() {
                return Err(no_starttls(server));
            }
            connection.starttls(&tls, &hello).map_err(trouble)?;
        }
        let mechanisms: &[Mechanism] = match access.account.login {
            Login::Password => &[Mechanism::Plain, Mechanism::Login],
            Login::OAuth2 => &[Mechanism::Xoauth2],
        };
        if connection
            .server_info()
            .get_auth_mechanism(mechanisms)
            .is_none()
        {
            // A relay on this machine usually asks for no login.
            return match server.security {
                Security::Plain => Ok(connection),
                _ => Err(anyhow!(
                    "{server} does not take this kind of login\n  \
                     mend: check `port:`, and whether it wants a password or a token"
                )),
            };
        }
        let user = access.account.user.clone();
        match connection.auth(
            mechanisms,
            &Credentials::new(user, access.secret.expose().into()),
        ) {
            Ok(_) => Ok(connection),
            Err(error) if error.is_permanent() || error.is_client() => {
                Err(access.login_refused(server, &error))
            }
            Err(error) => Err(trouble(error)),
        }
    }

    /// The outer error means that the server cannot be used at all.
    pub fn send(
        &mut self,
        from: &Address,
        to: &Address,
        message: &[u8],
    ) -> Result<Result<(), Refusal>> {
        let mut connection = match self.connection.take() {
            Some(connection) => connection,
            None => self.log_in()?,
        };
        let envelope = Envelope::new(Some(from.into()), vec![to.into()])?;
        match connection.send(&envelope, message) {
            Ok(_) => {
                self.connection = Some(connection);
                Ok(Ok(()))
            }
            Err(error) if error.status().is_some() || error.is_client() => Ok(Err(Refusal {
                lasting: !error.is_transient(),
                reason: self.access.said(&error),
            })),
            Err(error) => Err(self.access.trouble(self.server, &error)),
        }
    }
}

impl Drop for Courier<'_> {
    fn drop(&mut self) {
        if let Some(connection) = &mut self.connection {
            connection.abort();
        }
    }
}
