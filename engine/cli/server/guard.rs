//! Who may ask. The server runs people's code, so it answers only its own page and its own user.

use std::io;
use std::net::Ipv4Addr;
use std::sync::{Arc, LazyLock};

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use sha2::{Digest, Sha256};

use super::refusal::Refusal;
use crate::page;

pub(super) const LOOPBACK: Ipv4Addr = Ipv4Addr::LOCALHOST;

static POLICY: LazyLock<String> = LazyLock::new(|| {
    format!("{}; script-src 'self'; img-src 'self'; frame-ancestors 'none'", page::POLICY)
});

pub(super) struct Guard {
    port: u16,
    /// It starts every path. A cookie would not do, since all ports of a host share theirs.
    token: String,
}

impl Guard {
    pub(super) fn new(port: u16) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    /// The path of the page, under which all else lies.
    pub(super) fn root(&self) -> String {
        format!("/{}/", self.token)
    }

    pub(super) fn address(&self) -> String {
        format!("http://{LOOPBACK}:{}{}", self.port, self.root())
    }

    fn objection(&self, request: &Request) -> Option<&'static str> {
        let header = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
        let host = header(header::HOST).unwrap_or_default();
        let token = request.uri().path().split('/').nth(1).unwrap_or_default();
        if !self.is_own(host) {
            Some("the Host header does not name this server")
        } else if header(header::ORIGIN).is_some_and(|it| it.strip_prefix("http://") != Some(host))
        {
            Some("the Origin header names another site")
        // How long it takes to compare hashes says nothing about the token.
        } else if Sha256::digest(token) != Sha256::digest(&self.token) {
            Some("the token is missing or wrong: open the address that `reversi serve` printed")
        } else {
            None
        }
    }

    /// Any other name could be a site that has pointed its DNS at this machine.
    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        (name == "localhost" || name.parse() == Ok(LOOPBACK)) && port.parse() == Ok(self.port)
    }
}

/// Stands before every route.
pub(super) async fn admit(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.objection(&request) {
        Some(why) => Refusal::new(StatusCode::FORBIDDEN, why).into_response(),
        None if request.uri().path().starts_with(&guard.root()) => next.run(request).await,
        // The page's links are relative, so they need the last slash.
        None => Redirect::temporary(&guard.root()).into_response(),
    };
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY.as_str()),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    let headers = headers.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}
