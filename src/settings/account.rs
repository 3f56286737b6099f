//! The mail account: its servers, and where its password is to be had.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Address, schedule};
use crate::input::{At, Node, Problem, Problems};

const TIMEOUT: Duration = Duration::from_secs(30);
const PASSWORD_VARIABLE: &str = "GALLOPER_PASSWORD";
const TOKEN_VARIABLE: &str = "GALLOPER_TOKEN";

#[derive(Deserialize, JsonSchema, Default)]
#[serde(default, deny_unknown_fields)]
pub(super) struct AccountFile {
    /// Fills in the servers of a well-known provider.
    provider: Option<Provider>,
    /// The name to log in with, if it is not the `from` address.
    user: Option<String>,
    /// The environment variable that holds the password.
    password_env: Option<At<String>>,
    /// A command that prints the password.
    password_command: Option<At<String>>,
    /// The environment variable that holds an OAuth2 access token.
    token_env: Option<At<String>>,
    /// A command that prints an OAuth2 access token.
    token_command: Option<At<String>>,
    /// Known only so that it can be refused without being shown.
    #[schemars(skip)]
    password: Option<Node>,
    /// The server that mail is fetched from.
    imap: Option<At<ServerFile>>,
    /// The server that mail is sent through.
    smtp: Option<At<ServerFile>>,
    /// The folder that orders arrive in; `INBOX` by default.
    folder: Option<String>,
    /// A PEM file of further certificate authorities to trust.
    ca_file: Option<PathBuf>,
    /// How long to wait for a server, such as `30 seconds`.
    timeout: Option<At<String>>,
}

#[derive(Deserialize, JsonSchema, Default, PartialEq)]
#[serde(default, deny_unknown_fields)]
struct ServerFile {
    host: Option<String>,
    port: Option<u16>,
    security: Option<Security>,
}

#[derive(Deserialize, JsonSchema, Clone, Copy, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
enum Provider {
    Gmail,
    Fastmail,
    #[serde(alias = "outlook.com")]
    Outlook,
}

#[derive(Deserialize, JsonSchema, Clone, Copy, Debug, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Security {
    /// Encrypted from the first byte.
    Tls,
    /// Encrypted before logging in, or not used at all.
    StartTls,
    /// Not encrypted; only for a server on this machine.
    Plain,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Server {
    pub host: String,
    pub port: u16,
    pub security: Security,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SecretSource {
    Variable(String),
    Command(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Login {
    Password,
    OAuth2,
}

#[derive(Clone, Debug)]
pub struct Account {
    pub user: String,
    pub login: Login,
    pub secret: SecretSource,
    pub imap: Option<Server>,
    pub smtp: Option<Server>,
    pub folder: String,
    pub ca_file: Option<PathBuf>,
    pub timeout: Duration,
}

/// A protocol's usual ports.
struct Ports {
    tls: u16,
    starttls: u16,
}

const IMAP: Ports = Ports {
    tls: 993,
    starttls: 143,
};
const SMTP: Ports = Ports {
    tls: 465,
    starttls: 587,
};
/// The port on which servers talk to each other, and the only other one that starts plain.
const SMTP_RELAY: u16 = 25;

impl AccountFile {
    /// Whether the form's `mail:` section is still as `new` wrote it.
    pub(super) fn is_blank(&self) -> bool {
        let server = |server: &Option<At<ServerFile>>| {
            server
                .as_ref()
                .is_none_or(|server| server.value == ServerFile::default())
        };
        let secrets = [
            &self.password_env,
            &self.password_command,
            &self.token_env,
            &self.token_command,
        ];
        server(&self.imap)
            && server(&self.smtp)
            && secrets.iter().all(|source| source.is_none())
            && (self.provider.is_none() && self.user.is_none() && self.password.is_none())
    }
}

impl Provider {
    /// Its IMAP and SMTP servers.
    fn servers(self) -> [(&'static str, u16); 2] {
        match self {
            Provider::Gmail => [("imap.gmail.com", 993), ("smtp.gmail.com", 465)],
            Provider::Fastmail => [("imap.fastmail.com", 993), ("smtp.fastmail.com", 465)],
            Provider::Outlook => [
                ("outlook.office365.com", 993),
                ("smtp-mail.outlook.com", 587),
            ],
        }
    }
}

impl Account {
    pub(super) fn read(
        file: &At<AccountFile>,
        from: Option<&Address>,
        dir: &Path,
        problems: &mut Problems,
    ) -> Option<Account> {
        if let Some(password) = &file.password {
            let mend = format!("take it out, and set the variable {PASSWORD_VARIABLE} instead");
            problems.push(
                password
                    .problem("a password must not be kept in this file")
                    .mend(mend),
            );
        }
        let [imap, smtp] = file
            .provider
            .map_or([None; 2], |known| known.servers().map(Some));
        let imap = problems.note(Server::read(file.imap.as_ref(), imap, &IMAP));
        let smtp = problems.note(Server::read(file.smtp.as_ref(), smtp, &SMTP));
        if matches!((&imap, &smtp), (Some(None), Some(None))) {
            let mend = "fill in `provider:`, or `imap:` and `smtp:`";
            problems.push(file.problem("the mail account names no server").mend(mend));
        }
        let timeout = file
            .timeout
            .as_ref()
            .and_then(|text| problems.note(schedule::length(text)));
        let (login, secret) = problems.note(secret(file))?;
        Some(Account {
            user: file.user.clone().or(from.map(Address::to_string))?,
            login,
            secret,
            imap: imap?,
            smtp: smtp?,
            folder: file.folder.clone().unwrap_or_else(|| "INBOX".to_owned()),
            ca_file: file.ca_file.as_ref().map(|path| dir.join(path)),
            timeout: timeout.map_or(TIMEOUT, |timeout| timeout.unsigned_abs()),
        })
    }
}

fn secret(file: &AccountFile) -> Result<(Login, SecretSource), Problem> {
    let outlook = file.provider == Some(Provider::Outlook);
    let sources = [
        (&file.password_env, Login::Password, true),
        (&file.password_command, Login::Password, false),
        (&file.token_env, Login::OAuth2, true),
        (&file.token_command, Login::OAuth2, false),
    ];
    let mut given = sources
        .iter()
        .filter_map(|(text, login, is)| Some((text.as_ref()?, *login, *is)));
    let is_name = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    match (given.next(), given.next()) {
        (_, Some((second, ..))) => Err(second
            .problem("there is more than one source for the password or token")
            .mend("keep one of them")),
        (Some((text, Login::Password, _)), _) if outlook => Err(text
            .problem("Outlook.com takes no passwords")
            .mend("use `token_command:` or `token_env:` for an OAuth2 token")),
        (Some((text, _, true)), _) if !is_name(text.trim_start_matches('$')) => Err(text
            .problem("this is not the name of an environment variable")
            .mend(format!(
                "write a name such as {PASSWORD_VARIABLE}, never the password itself"
            ))),
        (Some((name, login, true)), _) => Ok((
            login,
            SecretSource::Variable(name.trim_start_matches('$').to_owned()),
        )),
        (Some((command, login, false)), _) => {
            Ok((login, SecretSource::Command(command.to_string())))
        }
        (None, _) if outlook => Ok((Login::OAuth2, SecretSource::Variable(TOKEN_VARIABLE.into()))),
        (None, _) => Ok((
            Login::Password,
            SecretSource::Variable(PASSWORD_VARIABLE.into()),
        )),
    }
}

impl Server {
    fn read(
        file: Option<&At<ServerFile>>,
        preset: Option<(&str, u16)>,
        ports: &Ports,
    ) -> Result<Option<Server>, Problem> {
        let blank = At::nowhere(ServerFile::default());
        let file = file.unwrap_or(&blank);
        let Some(host) = file.host.as_deref().or(preset.map(|(host, _)| host)) else {
            return match (file.port, file.security) {
                (None, None) => Ok(None),
                _ => Err(file
                    .problem("this server has no name")
                    .mend("fill in `host:`")),
            };
        };
        let is_name = host
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-._".contains(c));
        let address = host.parse::<IpAddr>().ok();
        if !is_name && address.is_none() {
            let mend = "write only a name such as mail.example.org, and put any port in `port:`";
            return Err(file
                .problem(format!("`{host}` is not a server's name"))
                .mend(mend));
        }
        let port = file.port.unwrap_or(match file.security {
            None => preset.map_or(ports.tls, |(_, port)| port),
            Some(Security::Tls) => ports.tls,
            Some(_) => ports.starttls,
        });
        let usual = if [ports.starttls, SMTP_RELAY].contains(&port) {
            Security::StartTls
        } else {
            Security::Tls
        };
        let security = file.security.unwrap_or(usual);
        let local =
            host.eq_ignore_ascii_case("localhost") || address.is_some_and(|a| a.is_loopback());
        if security == Security::Plain && !local {
            return Err(file
                .problem(format!(
                    "a plain connection to {host} would show the password to others"
                ))
                .mend("use `security: tls` or `starttls`; `plain` is only for this machine"));
        }
        Ok(Some(Server {
            host: host.to_owned(),
            port,
            security,
        }))
    }
}

impl std::fmt::Display for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} port {}", self.host, self.port)
    }
}
