//! Access control. The server runs uploaded code, so it refuses requests from other web sites, and
//! requests that lack the secret token in the address that `reversi serve` printed.

use std::io;
use std::net::Ipv4Addr;
use std::sync::{Arc, LazyLock};

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use sha2::{Digest, Sha256};

use crate::page;

pub(super) const LOOPBACK: Ipv4Addr = Ipv4Addr::LOCALHOST;
/// The only path that needs no token: the frame of a bot that plays from its address. Firefox tells
/// the bot the frame's address, so a token in that address would not stay secret.
pub(super) const FRAME_PATH: &str = "/address-sandbox.html";

/// The Content Security Policy that is sent with every response that has none of its own.
static POLICY: LazyLock<String> =
    LazyLock::new(|| format!("{}; img-src 'self'; frame-ancestors 'none'", page::POLICY));

pub(super) struct AccessGuard {
    port: u16,
    /// A random secret, which must be the first segment of every path but [`FRAME_PATH`]. A cookie
    /// would not be safe, because browsers send a host's cookies to all of its ports.
    token: String,
}

impl AccessGuard {
    pub(super) fn new(port: u16) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        Ok(Self { port, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    /// The path of the page, `/TOKEN/`. The paths of its files and routes begin with it.
    pub(super) fn root(&self) -> String {
        format!("/{}/", self.token)
    }

    pub(super) fn address(&self) -> String {
        format!("http://{LOOPBACK}:{}{}", self.port, self.root())
    }

    /// Why a request must be refused, or `None` if it is allowed.
    fn reason_to_refuse(&self, request: &Request) -> Option<&'static str> {
        let header = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
        let host = header(header::HOST).unwrap_or_default();
        let token = request.uri().path().split('/').nth(1).unwrap_or_default();
        if !self.is_own_host(host) {
            Some("the Host header does not name this server: open the address that it printed")
        } else if header(header::ORIGIN).is_some_and(|it| it.strip_prefix("http://") != Some(host))
        {
            Some("the Origin header shows that another web site sent this request")
        } else if request.uri().path() == FRAME_PATH {
            None
        // Hashes are compared, so that the time taken does not reveal how much of a guess is right.
        } else if Sha256::digest(token) != Sha256::digest(&self.token) {
            Some("wrong or missing token: open the whole address that `reversi serve` printed")
        } else {
            None
        }
    }

    /// Whether a Host header names this server as `localhost` or by its IP address. Any other name
    /// could be a web site that has pointed its DNS record at this machine (DNS rebinding).
    fn is_own_host(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        (name == "localhost" || name.parse() == Ok(LOOPBACK)) && port.parse() == Ok(self.port)
    }
}

/// Middleware that checks every request, and adds the security headers to every response.
pub(super) async fn admit(
    State(guard): State<Arc<AccessGuard>>,
    request: Request,
    next: Next,
) -> Response {
    let path = request.uri().path();
    let is_routed = path.starts_with(&guard.root()) || path == FRAME_PATH;
    let mut response = match guard.reason_to_refuse(&request) {
        Some(why) => (StatusCode::FORBIDDEN, why).into_response(),
        None if is_routed => next.run(request).await,
        // Redirects `/TOKEN` to `/TOKEN/`, because the page's relative links need the final slash.
        None => Redirect::temporary(&guard.root()).into_response(),
    };
    let headers = [
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    let headers = headers.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    let policy = response.headers_mut().entry(header::CONTENT_SECURITY_POLICY);
    policy.or_insert(HeaderValue::from_static(POLICY.as_str()));
    response
}
