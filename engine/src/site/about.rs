//! The owner's description, from Markdown.

use std::path::Path;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{Alignment, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};
use reversi_arena::error::{Error, Result};

use super::{FILE_LIMIT, Files};
use crate::system::files;

const IMAGE_EXTENSIONS: [&str; 7] = ["avif", "gif", "jpeg", "jpg", "png", "svg", "webp"];

#[derive(Default)]
pub(super) struct About {
    pub(super) html: String,
    pub(super) images: Files,
    pub(super) warnings: Vec<String>,
}

/// A link to one of `scripts`, by its file's name, leads to the site's copy.
pub(super) fn read(path: &Path, scripts: &[String]) -> Result<About> {
    let markdown = files::read_text(path, files::SOURCE_LIMIT)?;
    let (mut about, mut html) = (About::default(), String::new());
    let events = Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    let events = events.map(fit_to_page).map(|mut event| {
        match &mut event {
            Event::Start(Tag::Image { dest_url, .. }) if !dest_url.contains("//") => {
                match about.copy_image(&path.with_file_name(decoded(dest_url))) {
                    Ok(copy) => *dest_url = copy.into(),
                    Err(why) => about.warnings.push(why.at(path.display()).to_string()),
                }
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                let name = dest_url.trim_start_matches("./");
                if scripts.contains(&decoded(name)) {
                    *dest_url = format!("bots/{name}").into();
                } else if dest_url.trim().to_lowercase().starts_with("javascript:") {
                    *dest_url = "#about".into();
                }
            }
            _ => {}
        }
        event
    });
    html::push_html(&mut html, events);
    Ok(About { html, ..about })
}

impl About {
    /// Returns the copy's address.
    fn copy_image(&mut self, path: &Path) -> Result<String> {
        let extension = path.extension().unwrap_or_default();
        let extension = IMAGE_EXTENSIONS
            .into_iter()
            .find(|known| extension.eq_ignore_ascii_case(known))
            .ok_or_else(|| Error::input(format!("{} is no image for the web", path.display())))?;
        let address = format!("about/{}.{extension}", self.images.len() + 1);
        self.images.insert(address.clone(), files::read_bytes(path, FILE_LIMIT)?.into());
        Ok(address)
    }
}

/// HTML stays text, the headings come below the site's title, and no cell has a style of its own,
/// which the page's policy would refuse.
fn fit_to_page(mut event: Event) -> Event {
    match &mut event {
        Event::Html(text) | Event::InlineHtml(text) => return Event::Text(text.clone()),
        Event::Start(tag @ Tag::HtmlBlock) => *tag = Tag::Paragraph,
        Event::End(tag @ TagEnd::HtmlBlock) => *tag = TagEnd::Paragraph,
        Event::Start(Tag::Heading { level, .. }) | Event::End(TagEnd::Heading(level)) => {
            *level = HeadingLevel::try_from(*level as usize + 1).unwrap_or(HeadingLevel::H6);
        }
        Event::Start(Tag::Table(columns)) => columns.fill(Alignment::None),
        _ => {}
    }
    event
}

fn decoded(address: &str) -> String {
    percent_decode_str(address).decode_utf8_lossy().into_owned()
}
