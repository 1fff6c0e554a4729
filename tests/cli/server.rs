//! A running `reversi serve`, and requests to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::arena::Arena;

pub struct Server {
    pub arena: Arena,
    pub process: Child,
    /// As in `127.0.0.1:6464`.
    pub host: String,
    pub token: String,
}

pub struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Server {
    pub fn start() -> Self {
        Self::with("--move-time 3600")
    }

    pub fn with(flags: &str) -> Self {
        let arena = Arena::new();
        let mut command = arena.command(&format!("serve --port 0 {flags}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let parts: Vec<_> = address.split('/').map(str::to_owned).collect();
        Self { arena, process, host: parts[2].clone(), token: parts[3].clone() }
    }

    /// Sends a request as it stands, and leaves the answer unread.
    pub fn send(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        let request = format!(
            "{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Type: application/json\r\n\
             Content-Length: {}\r\n\r\n{body}",
            body.len()
        );
        // The server may refuse a body before it has read it all.
        let _ = (&stream).write_all(request.as_bytes());
        stream
    }

    pub fn begin(&self, method: &str, path: &str, body: &str) -> TcpStream {
        let line = format!("{method} /{}/{path}", self.token);
        self.send(&line, &format!("Host: {}\r\n", self.host), body)
    }

    pub fn ask(&self, method: &str, path: &str, body: &str) -> Response {
        Response::read(self.begin(method, path, body))
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: &Value) -> Value {
        self.ask("POST", path, &body.to_string()).json()
    }

    #[track_caller]
    pub fn add(&self, name: &str, source: &str) {
        assert_eq!(
            self.ask("PUT", &format!("api/bots/{name}"), source).json()["fault"],
            json!(null)
        );
    }

    /// How many processes it has started, by their folder.
    pub fn workers(&self) -> usize {
        self.arena.processes().len() - 1
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Response {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        // A reset may follow the refusal of a body.
        let _ = stream.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    #[track_caller]
    pub fn json(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn refuses(self, status: u16, reason: &str) {
        assert_eq!(self.status, status, "{}", self.body);
        assert!(self.body.contains(reason), "no {reason:?} in {:?}", self.body);
    }
}
