//! Converts the Markdown file of `site --about` into the HTML of the site's About page.

use std::collections::HashMap;
use std::mem;
use std::path::Path;

use percent_encoding::percent_decode_str;
use pulldown_cmark::{
    Alignment, CowStr, Event, HeadingLevel, LinkType, Options, Parser, Tag, TagEnd, html,
};
use reversi::system::files;
use reversi_arena::error::{Error, Result};

use super::index::IndexPage;
use super::{FILE_LIMIT, SiteFiles, sections};

const HTML_IS_TEXT: &str = "the About page shows this HTML, and any later HTML, as plain text: use \
                            Markdown instead, such as ![our team](team.png) for an image";
const IMAGE_IS_BLOCKED: &str = "browsers will not show this image: use an address that starts with \
                                https://, or the name of an image file on this computer";

pub(super) struct AboutPage {
    pub(super) html: String,
    /// Copies of the local images and other files that the Markdown links to.
    pub(super) files: SiteFiles,
    pub(super) warnings: Vec<String>,
}

/// Reads and converts a Markdown file. `index` has the bots and the views that a link may lead to.
pub(super) fn read(path: &Path, index: &IndexPage) -> Result<AboutPage> {
    let markdown = files::read_text(path, files::SOURCE_LIMIT)?;
    let parser = Parser::new_ext(&markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    let (mut events, ranges): (Vec<_>, Vec<_>) = parser.into_offset_iter().unzip();
    let mut links = Links {
        description: path,
        index,
        headings: sections::by_anchor(&events),
        linked_headings: Vec::new(),
        files: SiteFiles::new(),
    };

    let (mut warnings, mut has_html) = (Vec::new(), false);
    for (event, range) in events.iter_mut().zip(ranges) {
        let outcome = match event {
            // One warning is enough, however many tags the file has.
            Event::Html(_) | Event::InlineHtml(_) if !mem::replace(&mut has_html, true) => {
                Err(Error::input(HTML_IS_TEXT))
            }
            Event::Start(Tag::Image { dest_url, .. }) if is_blocked_image(dest_url) => {
                Err(Error::input(IMAGE_IS_BLOCKED))
            }
            Event::Start(
                Tag::Image { dest_url, link_type, .. } | Tag::Link { dest_url, link_type, .. },
            ) if *link_type != LinkType::Email => links.redirect(dest_url),
            _ => Ok(()),
        };
        if let Err(why) = outcome {
            let line = 1 + markdown[..range.start].matches('\n').count();
            warnings.push(why.at(format_args!("{}, line {line}", path.display())).to_string());
        }
    }
    for anchor in &links.linked_headings {
        if let Event::Start(Tag::Heading { id, .. }) = &mut events[links.headings[anchor]] {
            // The prefix keeps a heading from taking the id of one of the page's own elements.
            *id = Some(format!("section-{anchor}").into());
        }
    }
    let mut html = String::new();
    html::push_html(&mut html, events.into_iter().map(fit_to_page));
    Ok(AboutPage { html, files: links.files, warnings })
}

/// Redirects the links of the Markdown file `description`, and collects what they lead to.
struct Links<'a> {
    description: &'a Path,
    index: &'a IndexPage,
    headings: HashMap<String, usize>,
    /// The anchors of the headings that a link leads to.
    linked_headings: Vec<String>,
    files: SiteFiles,
}

impl Links<'_> {
    /// Changes a link to the address that it has in the site. A link to a bot's file name leads to
    /// the site's copy of the bot. Any other local file is copied into the site.
    fn redirect(&mut self, link: &mut CowStr) -> Result<()> {
        let name = link.trim_start_matches("./");
        if matches!(&**link, "" | "#") || link.trim().to_lowercase().starts_with("javascript:") {
            *link = "#about".into();
        } else if let Some(fragment) = link.strip_prefix('#') {
            if !self.index.has_view(fragment.split('?').next().unwrap_or_default()) {
                let section = self.section(&decoded(fragment));
                *link = section.as_deref().unwrap_or("#about").to_owned().into();
                section?;
            }
        } else if self.index.scripts.contains(&decoded(name)) {
            *link = format!("bots/{name}").into();
        } else if !(link.contains(':') || link.starts_with('/') || link.starts_with("bots/")) {
            *link = self.copy(&decoded(link))?.into();
        }
        Ok(())
    }

    /// The address of a heading. The page's own addresses are fragments, so a bare anchor would
    /// leave the About page.
    fn section(&mut self, fragment: &str) -> Result<String> {
        let anchor = sections::anchor(fragment);
        if !self.headings.contains_key(&anchor) {
            return Err(Error::input(format!(
                "the link #{fragment} matches no heading: for example, a link to the heading \
                 \"Our method\" is #our-method"
            )));
        }
        let address = format!("#about?section={anchor}");
        self.linked_headings.push(anchor);
        Ok(address)
    }

    /// Copies a file into the site, and returns the copy's address.
    fn copy(&mut self, name: &str) -> Result<String> {
        let path = self.description.with_file_name(name);
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let extension: String = extension.matches(char::is_alphanumeric).collect();
        let address = format!("about/{}.{extension}", self.files.len() + 1);
        let address = address.trim_end_matches('.').to_owned();
        self.files.insert(address.clone(), files::read_bytes(&path, FILE_LIMIT)?.into());
        Ok(address)
    }
}

/// Whether the site's Content Security Policy refuses an image at this address.
fn is_blocked_image(address: &str) -> bool {
    address.split_once(':').is_some_and(|(scheme, _)| !scheme.eq_ignore_ascii_case("https"))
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
