//! Builds a site's `index.html` from the page that `serve` uses, by filling in the site's title,
//! About page, settings and Content Security Policy.

use pulldown_cmark_escape::escape_html;
use reversi_api::boards::PageRules;
use reversi_rules::Game;
use serde_json::json;

use crate::page;

const TEMPLATE: &str = include_str!("../../web/index.html");
/// The directive that a site adds to the page's Content Security Policy. A site's About page may
/// show images from any HTTPS host.
const EXTRA_POLICY: &str = "img-src 'self' https:";

/// The values that are filled into `index.html`.
#[derive(Default)]
pub(super) struct IndexPage {
    /// The URL of the folder from which the page loads Pyodide, which runs Python in a browser.
    pub(super) pyodide: String,
    /// The file names of the bots in the site's `bots` folder.
    pub(super) scripts: Vec<String>,
    /// The file name of the published record, if there is one.
    pub(super) record: Option<&'static str>,
    /// The file name of the published ladder, if there is one.
    pub(super) ladder: Option<&'static str>,
    /// The file name of the published rubric, if there is one.
    pub(super) rubric: Option<&'static str>,
    /// The HTML that replaces the default text of the About page.
    pub(super) about: Option<String>,
    /// The rules that the page starts with.
    pub(super) rules: PageRules,
}

impl IndexPage {
    /// Whether the site has the view that the link `#name` opens.
    pub(super) fn has_view(&self, name: &str) -> bool {
        match name {
            "results" => self.record.is_some(),
            "ladder" => self.ladder.is_some(),
            _ => TEMPLATE.contains(&format!("<a href=\"#{name}\">")),
        }
    }

    pub(super) fn html(&self, title: Option<&str>, game: Game) -> String {
        let Self { pyodide, scripts, record, ladder, rubric, about, rules } = self;
        let settings = json!({
            "game": game.to_string(), "pyodide": pyodide, "scripts": scripts, "record": record, "ladder": ladder,
            "rubric": rubric, "rules": rules,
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
