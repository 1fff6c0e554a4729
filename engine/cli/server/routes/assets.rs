//! Serves the page's HTML, CSS, JavaScript, images and WebAssembly, which are embedded in the
//! program.

use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use crate::page::{self, FILES};
use crate::server::http_error::{HttpError, RouteResult};

/// The `Content-Type` for each file extension. Files with other extensions are not served.
const CONTENT_TYPES: [(&str, &str); 5] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
    (".txt", "text/plain; charset=utf-8"),
];

/// The frame has no origin even if it is opened by itself, and only the page may embed it. The
/// frame's file has the rest of its policy.
const FRAME_POLICY: &str = "sandbox allow-scripts; frame-ancestors 'self'";

/// The frame of a bot that plays from its address.
pub(super) async fn frame() -> RouteResult<impl IntoResponse> {
    let frame = file(Path("address-sandbox.html".into())).await?;
    Ok(([(header::CONTENT_SECURITY_POLICY, FRAME_POLICY)], frame))
}

pub(super) async fn page() -> RouteResult<Response> {
    file(Path("index.html".into())).await
}

pub(super) async fn file(Path(name): Path<String>) -> RouteResult<Response> {
    if let Some(module) = name.strip_prefix("modules/").and_then(page::module) {
        return Ok(module.into_response());
    }
    let kind = CONTENT_TYPES.iter().find(|(ending, _)| name.ends_with(ending));
    let (&(_, kind), asset) = kind
        .zip(FILES.get_file(&name))
        .ok_or_else(|| HttpError::not_found("there is no such file or route"))?;
    Ok(([(header::CONTENT_TYPE, kind)], asset.contents()).into_response())
}
