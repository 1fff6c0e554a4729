//! Serves the page's HTML, CSS, JavaScript and images, which are embedded in the program.

use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};

use crate::page::FILES;
use crate::server::http_error::{HttpError, RouteResult};

/// The `Content-Type` for each file extension. Files with other extensions are not served.
const CONTENT_TYPES: [(&str, &str); 5] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
    (".txt", "text/plain; charset=utf-8"),
];

pub(super) async fn page() -> RouteResult<Response> {
    file(Path("index.html".into())).await
}

pub(super) async fn file(Path(name): Path<String>) -> RouteResult<Response> {
    let kind = CONTENT_TYPES.iter().find(|(ending, _)| name.ends_with(ending));
    let (&(_, kind), asset) = kind
        .zip(FILES.get_file(&name))
        .ok_or_else(|| HttpError::not_found("there is no such file or route"))?;
    Ok(([(header::CONTENT_TYPE, kind)], asset.contents()).into_response())
}
