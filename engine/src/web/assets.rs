//! The page's own files.

use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use rust_embed::Embed;

use super::refusal::{Answer, Refusal};

/// A release build holds the files. A debug build reads them anew for each request.
#[derive(Embed)]
#[folder = "engine/web"]
struct Assets;

const TYPES: [(&str, &str); 4] = [
    (".html", "text/html; charset=utf-8"),
    (".css", "text/css; charset=utf-8"),
    (".js", "text/javascript; charset=utf-8"),
    (".svg", "image/svg+xml"),
];

pub(super) async fn page() -> Answer<Response> {
    file(Path("index.html".into())).await
}

pub(super) async fn file(Path(name): Path<String>) -> Answer<Response> {
    let kind = TYPES.iter().find(|(ending, _)| name.ends_with(ending));
    // Only a name from the list reaches the disk, even in a debug build.
    let asset = Assets::iter().find(|known| *known == name).and_then(|known| Assets::get(&known));
    let (&(_, kind), asset) =
        kind.zip(asset).ok_or_else(|| Refusal::not_found("there is no such file or route"))?;
    Ok(([(header::CONTENT_TYPE, kind)], asset.data).into_response())
}
