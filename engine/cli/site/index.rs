//! The site's `index.html`: the server's, with the owner's words and settings filled in.

use pulldown_cmark_escape::escape_html;
use reversi_rules::Game;
use serde_json::json;

use crate::page;

const TEMPLATE: &str = include_str!("../../web/index.html");
/// What a site's page may do besides the server's. Its description may show anybody's images.
const EXTRA_POLICY: &str =
    "script-src 'self' 'wasm-unsafe-eval'; frame-src 'self'; img-src 'self' https:";

#[derive(Default)]
pub(super) struct IndexPage {
    /// The address of Pyodide's folder.
    pub(super) pyodide: String,
    pub(super) scripts: Vec<String>,
    pub(super) record: Option<&'static str>,
    pub(super) ladder: Option<&'static str>,
    /// As HTML.
    pub(super) about: Option<String>,
}

impl IndexPage {
    pub(super) fn html(&self, title: Option<&str>, game: Game) -> String {
        let Self { pyodide, scripts, record, ladder, about } = self;
        let settings = json!({
            "game": game.to_string(), "pyodide": pyodide, "scripts": scripts, "record": record, "ladder": ladder,
        });
        let head = format!(
            "<meta http-equiv=\"Content-Security-Policy\" content=\"{}; {EXTRA_POLICY}\">\n  \
             <meta name=\"reversi-site\" content=\"{}\">",
            page::POLICY,
            escaped(&settings.to_string())
        );

        let mut html = TEMPLATE.replace("<!-- site -->", &head);
        if let Some(title) = title.map(escaped) {
            html = html.replace("<title>reversi<", &format!("<title>{title}<"));
            html = html.replace("<span>reversi<", &format!("<span>{title}<"));
        }
        if let Some(about) = about {
            let place = |mark| html.find(mark).expect("the template has both marks");
            html.replace_range(place("<!-- about -->")..place("<!-- /about -->"), about);
        }
        html
    }
}

fn escaped(text: &str) -> String {
    let mut html = String::new();
    escape_html(&mut html, text).expect("a string takes any text");
    html
}
