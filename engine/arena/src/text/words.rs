//! Functions that format parts of messages: safe text, numbers, and spelling suggestions.

use std::borrow::Cow;
use std::time::Duration;

/// Escapes control characters and bidirectional overrides, so that untrusted text cannot control a
/// terminal. Newlines and tabs are kept.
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

/// Escapes text as [`printable`] does, and also replaces newlines and tabs with spaces.
pub fn one_line(text: &str) -> String {
    printable(text).replace(['\n', '\t'], " ")
}

/// Shortens text to at most `width` characters, by replacing its middle with "…". Both ends are
/// kept, because the names of a class's submissions may differ at either end.
pub fn shorten(text: &str, width: usize) -> String {
    let length = text.chars().count();
    if length <= width {
        return text.to_owned();
    }
    let head = width / 3;
    let tail = text.chars().skip(length - (width - head - 1));
    text.chars().take(head).chain(['…']).chain(tail).collect()
}

/// A time in milliseconds, the unit of measured times in JSON.
pub fn milliseconds(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// Formats a time that is given in milliseconds, as in "0.04 ms", "37 ms" or "1.25 s". This must
/// match `formatTime` in `engine/web/js/format.js`.
pub fn time(ms: f64) -> String {
    match ms {
        ..10.0 => format!("{ms:.2} ms"),
        ..999.5 => format!("{ms:.0} ms"),
        _ => format!("{:.2} s", ms / 1000.0),
    }
}

/// Indents each line by two spaces.
pub fn indent(text: &str) -> String {
    text.lines()
        .map(|line| format!("  {line}").trim_end().to_owned())
        .collect::<Vec<_>>()
        .join("\n")
}

/// Formats a bot's output for the end of an error message. Empty if the bot printed nothing. A
/// traceback from the Python adapter keeps its own heading, since the bot did not print it.
pub fn printed(output: &str) -> String {
    const TRACEBACK: &str = "Python reported:\n";
    let (own, traceback) = output.rsplit_once(TRACEBACK).unwrap_or((output, ""));
    let section = |heading, text: &str| match text.trim() {
        "" => String::new(),
        _ => format!("\n{heading}{}", indent(text.trim_matches('\n'))),
    };
    section("the bot printed:\n", own) + &section(TRACEBACK, traceback)
}

/// Splits source code into its runs of letters, digits and underscores.
pub fn identifiers(source: &str) -> impl Iterator<Item = &str> {
    source.split(|c: char| !c.is_alphanumeric() && c != '_')
}

/// Writes a number with commas between the thousands, as in "2,000".
pub fn thousands(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// Writes a number with a singular or plural noun, as in "1 game" or "2,000 games".
pub fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// Writes a share from 0 to 1 as a percentage. Only exactly 0 or 1 is shown as 0.0% or 100.0%.
pub fn percent(share: f64) -> String {
    let rounded = if share > 0.0 && share < 1.0 { share.clamp(0.001, 0.999) } else { share };
    format!("{:.1}%", (1000.0 * rounded).round() / 10.0)
}

/// The word in `known` of which `word` is most likely a misspelling, if any is close enough.
pub fn closest_word<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = shorten(word, 200).to_lowercase();
    let distances = known
        .into_iter()
        .map(|other| (strsim::damerau_levenshtein(&word, &other.to_lowercase()), other));
    distances
        .min()
        .filter(|&(distance, other)| distance <= (1 + other.len() / 4).min(4))
        .map(|(_, other)| other)
}

/// The error message for a `word` that is not in `known`. The message suggests the closest known
/// word, or else lists them all. `what` names the kind of word, such as "bot" or "option".
pub fn unknown<'a>(what: &str, word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    let advice = match closest_word(word, known.iter().copied()) {
        Some(closest) => format!("did you mean `{closest}`?"),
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
