//! Small pieces of messages.

use std::borrow::Cow;

/// Text with nothing in it that a terminal would obey, but for line ends and tabs.
pub fn printable(text: &str) -> Cow<'_, str> {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let commands = |c: char| (c.is_control() && c != '\n' && c != '\t') || reorders(c);
    if !text.contains(commands) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if commands(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    escaped.into()
}

/// As [`printable`], and on one line.
pub fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

/// At most `width` characters, from both ends: the names of a class differ at either.
pub fn shorten(text: &str, width: usize) -> String {
    let length = text.chars().count();
    if length <= width {
        return text.to_owned();
    }
    let head = width / 3;
    let tail = text.chars().skip(length - (width - head - 1));
    text.chars().take(head).chain(['…']).chain(tail).collect()
}

/// Each line, two spaces further in.
pub fn indent(text: &str) -> String {
    text.lines()
        .map(|line| format!("  {line}").trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}

/// What a bot printed, as the last lines of a message.
pub fn printed(output: &str) -> String {
    if output.trim().is_empty() {
        return String::new();
    }
    format!("\nthe bot printed:\n{}", indent(output.trim_matches('\n')))
}

/// The runs of letters, digits and underscores in a source.
pub fn identifiers(source: &str) -> impl Iterator<Item = &str> {
    source.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// "2,000".
pub fn thousands(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// "1 game", "2,000 games".
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// A share from 0 to 1 as a percentage, which is 0 or 100 only if the share is exactly that.
pub fn percent(share: f64) -> String {
    let rounded = if share > 0.0 && share < 1.0 { share.clamp(0.001, 0.999) } else { share };
    format!("{:.1}%", (1000.0 * rounded).round() / 10.0)
}

/// The known word that this one is most likely a slip for.
pub fn near<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = shorten(word, 200).to_lowercase();
    let distances = known
        .into_iter()
        .map(|other| (strsim::damerau_levenshtein(&word, &other.to_lowercase()), other));
    distances
        .min()
        .filter(|&(distance, other)| distance <= (1 + other.len() / 4).min(4))
        .map(|(_, other)| other)
}

/// The message for a word that is none of the `known` ones, with the nearest of those.
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let advice = match near(word, known.iter().copied()) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => "there are none to choose from".into(),
        None => format!("choose from {}", shorten(&known.join(", "), 300)),
    };
    format!("unknown {what} `{}`: {advice}", shorten(word, 200))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_set_apart() {
        assert_eq!([999, 1000, 12_003_040].map(thousands), ["999", "1,000", "12,003,040"]);
    }

    #[test]
    fn a_near_sweep_is_not_rounded_to_a_sweep() {
        assert_eq!([0.99999, 1.0, 0.00001].map(percent), ["99.9%", "100.0%", "0.1%"]);
    }
}
