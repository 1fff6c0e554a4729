//! Converts the Markdown file of `site --about` into the HTML of the site's About page.

use std::path::Path;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{
    Alignment, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, html,
};
use reversi::system::files;
use reversi_arena::error::Result;

use super::{FILE_LIMIT, SiteFiles};

#[derive(Default)]
pub(super) struct AboutPage {
    pub(super) html: String,
    /// Copies of the local images and other files that the Markdown links to.
    pub(super) files: SiteFiles,
    pub(super) warnings: Vec<String>,
}

/// Reads and converts a Markdown file. `scripts` has the file names of the site's bots. A link to
/// one of those names is redirected to the site's copy of the bot.
pub(super) fn read(path: &Path, scripts: &[String]) -> Result<AboutPage> {
    let markdown = files::read_text(path, files::SOURCE_LIMIT)?;
    let (mut about, mut html) = (AboutPage::default(), String::new());
    let events = Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    let events = events.map(fit_to_page).map(|mut event| {
        if let Event::Start(
            Tag::Image { dest_url, link_type, .. } | Tag::Link { dest_url, link_type, .. },
        ) = &mut event
            && *link_type != LinkType::Email
        {
            match about.address(dest_url, path, scripts) {
                Ok(address) => *dest_url = address.into(),
                Err(why) => about.warnings.push(why.at(path.display()).to_string()),
            }
        }
        event
    });
    html::push_html(&mut html, events);
    Ok(AboutPage { html, ..about })
}

impl AboutPage {
    /// Returns the address that a link of the Markdown file `description` has in the site. A local
    /// file that the link points to is copied into the site.
    fn address(&mut self, link: &str, description: &Path, scripts: &[String]) -> Result<String> {
        let name = link.trim_start_matches("./");
        if link.trim().to_lowercase().starts_with("javascript:") {
            return Ok("#about".into());
        } else if scripts.contains(&decoded(name)) {
            return Ok(format!("bots/{name}"));
        } else if link.is_empty()
            || link.contains(':')
            || link.starts_with(['#', '/'])
            || link.starts_with("bots/")
        {
            return Ok(link.into());
        }
        let path = description.with_file_name(decoded(link));
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let extension: String = extension.matches(char::is_alphanumeric).collect();
        let address = format!("about/{}.{extension}", self.files.len() + 1);
        let address = address.trim_end_matches('.').to_owned();
        self.files.insert(address.clone(), files::read_bytes(&path, FILE_LIMIT)?.into());
        Ok(address)
    }
}

/// Adjusts a Markdown event to suit the page. Raw HTML is shown as text, and headings move one
/// level down, below the site's title. Tables lose their alignment, because alignment needs inline
/// styles, which the page's Content Security Policy blocks.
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
