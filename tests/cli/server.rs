//! A test helper that starts `reversi serve` and sends HTTP requests to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::arena::Arena;

pub struct Server {
    pub arena: Arena,
    pub process: Child,
    /// The server's address and port, such as `127.0.0.1:6464`.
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

    /// Sends a request with exactly this request line and these headers, and returns the connection
    /// without reading the response.
    pub fn send(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        let request = format!(
            "{line} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Type: application/json\r\n\
             Content-Length: {}\r\n\r\n{body}",
            body.len()
        );
        // A write error is ignored, because the server may refuse a large body before reading all
        // of it.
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

    /// The number of running processes that the server has started.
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
        // A read error is ignored, because the server may reset the connection after refusing a
        // body.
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
