//! Finds the headings of the About page by their anchors, such as `#our-method`.

use std::collections::HashMap;

use pulldown_cmark::{Event, Tag, TagEnd};

/// The index of the event that starts each heading, keyed by the heading's anchor. The anchors are
/// those that GitHub gives, so a link that works in a README also works on the site.
pub(super) fn by_anchor(events: &[Event]) -> HashMap<String, usize> {
    let mut headings = HashMap::new();
    for (index, event) in events.iter().enumerate() {
        if matches!(event, Event::Start(Tag::Heading { .. })) {
            let first_choice = anchor(&title(&events[index..]));
            let (mut name, mut repeats) = (first_choice.clone(), 0);
            while headings.contains_key(&name) {
                repeats += 1;
                name = format!("{first_choice}-{repeats}");
            }
            headings.insert(name, index);
        }
    }
    headings
}

/// Lower-cases a title, joins its words with hyphens, and drops its punctuation.
pub(super) fn anchor(title: &str) -> String {
    let hyphenated = title.to_lowercase().replace(' ', "-");
    hyphenated.matches(|it: char| it.is_alphanumeric() || it == '-' || it == '_').collect()
}

/// The plain text of the heading with which `events` start.
fn title(events: &[Event]) -> String {
    let inside = events.iter().take_while(|it| !matches!(it, Event::End(TagEnd::Heading(_))));
    let parts = inside.filter_map(|event| match event {
        Event::Text(text) | Event::Code(text) => Some(text.as_ref()),
        _ => None,
    });
    parts.collect()
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::Parser;

    use super::*;

    #[test]
    fn headings_have_the_anchors_that_github_gives() {
        let markdown = "# How *it* plays\n## `move()`, again?\n# 作戦\n# Notes\n# Notes\n# Notes";
        let events: Vec<_> = Parser::new(markdown).collect();
        let mut anchors = Vec::from_iter(by_anchor(&events));
        anchors.sort_by_key(|&(_, index)| index);
        let expected = ["how-it-plays", "move-again", "作戦", "notes", "notes-1", "notes-2"];
        assert_eq!(anchors.into_iter().map(|(name, _)| name).collect::<Vec<_>>(), expected);
    }
}
