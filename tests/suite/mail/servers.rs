//! An IMAP and an SMTP server on loopback that can be told to misbehave.

use std::io::{BufRead, BufReader, Read, Result, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};

use base64::prelude::{BASE64_STANDARD, Engine};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

pub const PASSWORD: &str = "open-sesame-7";

#[derive(Default)]
pub struct State {
    pub inbox: Vec<Vec<u8>>,
    /// Added to UIDVALIDITY, which also renumbers the messages.
    pub rebuilds: usize,
    /// Each recipient with the message that was accepted for him.
    pub sent: Vec<(String, Vec<u8>)>,
    /// Messages that were received in full, but never acknowledged.
    pub cut_off: Vec<Vec<u8>>,
    /// Recipients, with the reply that they get.
    pub refuse: Vec<(&'static str, &'static str)>,
    /// Hang up on the message that would make `sent` longer than this.
    pub cut_send_after: Option<usize>,
    /// Hang up halfway through this message of the inbox.
    pub cut_fetch_at: Option<usize>,
    pub no_starttls: bool,
    pub mute: bool,
    /// Every command heard, and whether it came encrypted.
    pub heard: Vec<(String, bool)>,
}

pub struct Servers {
    state: Arc<Mutex<State>>,
    pub imap: u16,
    pub smtp: u16,
    pub certificate: String,
}

trait Stream: Read + Write {}
impl<T: Read + Write> Stream for T {}

struct Talk {
    socket: TcpStream,
    stream: BufReader<Box<dyn Stream>>,
    tls: Arc<ServerConfig>,
    encrypted: bool,
    state: Arc<Mutex<State>>,
}

#[expect(deprecated, reason = "it is the provider that the product uses")]
pub fn ring() -> Arc<rustls::crypto::CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

impl Servers {
    /// With `tls`, connections are encrypted from their first byte.
    pub fn start(tls: bool) -> Servers {
        let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = rustls::pki_types::PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
        let config = ServerConfig::builder_with_provider(ring())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth();
        let config = Arc::new(
            config
                .with_single_cert(vec![made.cert.der().clone()], key.into())
                .unwrap(),
        );
        let state = Arc::<Mutex<State>>::default();
        let [imap, smtp] = [Talk::imap, Talk::smtp].map(|protocol| {
            let listener = TcpListener::bind("127.0.0.1:0").unwrap();
            let port = listener.local_addr().unwrap().port();
            let (config, state) = (config.clone(), state.clone());
            std::thread::spawn(move || {
                for socket in listener.incoming().flatten() {
                    socket.set_nodelay(true).unwrap();
                    let stream: Box<dyn Stream> = Box::new(socket.try_clone().unwrap());
                    let (stream, state) = (BufReader::new(stream), state.clone());
                    let mut talk = Talk {
                        socket,
                        stream,
                        tls: config.clone(),
                        encrypted: false,
                        state,
                    };
                    if talk.state().mute {
                        std::io::copy(&mut talk.socket, &mut std::io::sink()).ok();
                        continue;
                    }
                    if tls {
                        talk.encrypt();
                    }
                    protocol(&mut talk).ok();
                }
            });
            port
        });
        Servers {
            state,
            imap,
            smtp,
            certificate: made.cert.pem(),
        }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

fn knows_password(sasl: &str) -> bool {
    let said = BASE64_STANDARD.decode(sasl).unwrap_or_default();
    String::from_utf8_lossy(&said)
        .split(['\0', '\x01', ' '])
        .any(|word| word == PASSWORD)
}

impl Talk {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }

    fn encrypt(&mut self) {
        let tls = ServerConnection::new(self.tls.clone()).unwrap();
        self.stream = BufReader::new(Box::new(StreamOwned::new(
            tls,
            self.socket.try_clone().unwrap(),
        )));
        self.encrypted = true;
    }

    fn say(&mut self, words: impl AsRef<[u8]>) -> Result<()> {
        self.stream
            .get_mut()
            .write_all(&[words.as_ref(), b"\r\n"].concat())?;
        self.stream.get_mut().flush()
    }

    fn line(&mut self) -> Result<String> {
        let mut line = String::new();
        match self.stream.read_line(&mut line)? {
            0 => Err(std::io::ErrorKind::UnexpectedEof.into()),
            _ => Ok(line),
        }
    }

    fn command(&mut self) -> Result<String> {
        let line = self.line()?.trim_end().to_owned();
        self.state().heard.push((line.clone(), self.encrypted));
        Ok(line)
    }

    fn smtp(&mut self) -> Result<()> {
        self.say("220 ready")?;
        let mut recipient = String::new();
        loop {
            let line = self.command()?;
            match line.split(' ').collect::<Vec<_>>()[..] {
                ["EHLO", _] if self.state().no_starttls => {
                    self.say("250-hello\r\n250 AUTH PLAIN")?
                }
                ["EHLO", _] => self.say("250-hello\r\n250-STARTTLS\r\n250 AUTH PLAIN XOAUTH2")?,
                ["STARTTLS"] => {
                    self.say("220 go ahead")?;
                    self.encrypt();
                }
                ["AUTH", _, sasl] if knows_password(sasl) => self.say("235 welcome")?,
                ["AUTH", ..] => self.say(format!("535 I cannot take {line}"))?,
                ["RCPT", to] => {
                    recipient = to["TO:<".len()..to.len() - 1].to_owned();
                    let refusal = self
                        .state()
                        .refuse
                        .iter()
                        .find(|(who, _)| *who == recipient)
                        .copied();
                    self.say(refusal.map_or("250 ok", |(_, reply)| reply))?;
                }
                ["DATA"] => {
                    self.say("354 go ahead")?;
                    let mut message = Vec::new();
                    while let line = self.line()?
                        && line != ".\r\n"
                    {
                        message.extend(line.strip_prefix('.').unwrap_or(&line).bytes());
                    }
                    let mut state = self.state();
                    if state.cut_send_after == Some(state.sent.len()) {
                        state.cut_off.push(message);
                        return Ok(());
                    }
                    state.sent.push((recipient.clone(), message));
                    drop(state);
                    self.say("250 taken")?;
                }
                ["QUIT"] => return self.say("221 goodbye"),
                _ => self.say("250 ok")?,
            }
        }
    }

    fn imap(&mut self) -> Result<()> {
        self.say("* OK ready")?;
        loop {
            let line = self.command()?;
            let (tag, command) = line.split_once(' ').unwrap_or_default();
            let (count, rebuilds) = {
                let state = self.state();
                (state.inbox.len(), state.rebuilds)
            };
            // A rebuilt mailbox counts from 1 again.
            let first = if rebuilds == 0 { 101 } else { 1 };
            let mut verdict = "OK done".to_owned();
            match command.split(' ').collect::<Vec<_>>()[..] {
                ["STARTTLS"] if !self.state().no_starttls => {
                    self.say(format!("{tag} OK go ahead"))?;
                    self.encrypt();
                    continue;
                }
                ["LOGIN", _, password] if password.trim_matches('"') == PASSWORD => {}
                ["AUTHENTICATE", _] => {
                    self.say("+ ")?;
                    if !knows_password(&self.command()?) {
                        verdict = "NO wrong token".into();
                    }
                }
                ["EXAMINE", "\"INBOX\""] => {
                    self.say(format!(
                        "* {count} EXISTS\r\n* OK [UIDVALIDITY {}] ok",
                        7 + rebuilds
                    ))?;
                }
                ["UID", "SEARCH", "UID", range] => {
                    let from: usize = range.trim_end_matches(":*").parse().unwrap();
                    let uids = from.clamp(first, first + count - 1)..first + count;
                    self.say(uids.fold("* SEARCH".to_owned(), |all, uid| format!("{all} {uid}")))?;
                }
                ["UID", "FETCH", uids, ..] => {
                    for uid in uids.split(',') {
                        let place = uid.parse::<usize>().unwrap() - first;
                        self.fetch(uid, place, command.contains("HEADER"))?;
                    }
                }
                ["LOGOUT"] => {}
                _ => verdict = format!("NO I cannot take {command}"),
            }
            self.say(format!("{tag} {verdict}"))?;
        }
    }

    fn fetch(&mut self, uid: &str, place: usize, header: bool) -> Result<()> {
        let mut message = self.state().inbox[place].clone();
        let (size, part) = (message.len(), if header { "HEADER" } else { "" });
        if header {
            message.truncate(
                message
                    .windows(4)
                    .position(|w| w == b"\r\n\r\n")
                    .map_or(size, |at| at + 4),
            );
        }
        let length = message.len();
        self.say(format!(
            "* {} FETCH (UID {uid} RFC822.SIZE {size} BODY[{part}] {{{length}}}",
            place + 1
        ))?;
        if !header && self.state().cut_fetch_at == Some(place) {
            self.say(&message[..length / 2])?;
            return Err(std::io::ErrorKind::ConnectionAborted.into());
        }
        self.say([&message[..], b")"].concat())
    }
}
