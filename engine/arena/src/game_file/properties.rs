//! Parses the syntax that SGF and GGF share, in which each game is a list of properties:
//! `(;NAME[value][value]NAME[value]…)`.
//!
//! Existing SGF libraries reject GGF, so this one parser is used for both formats.

use std::iter;

use reversi_rules::Side;

use super::draft::{Draft, FoundGame, LineCounter, Unreadable};

const MAX_NAME_LENGTH: usize = 30;
/// Prefixes that begin a new game, and that never begin a variation inside a game.
const ROOTS: [&str; 2] = ["(;GM[", "(;FF["];

/// The properties of one game's main line. Variations are left out.
#[derive(Default)]
pub(super) struct Properties<'a> {
    /// The (name, value) pairs in order. A property with several values has one pair for each
    /// value.
    all: Vec<(String, &'a str)>,
    is_closed: bool,
}

impl<'a> Properties<'a> {
    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &'a str)> {
        self.all.iter().map(|(name, value)| (name.as_str(), *value))
    }

    pub(super) fn get(&self, wanted: &str) -> Option<&'a str> {
        self.iter().find(|&(name, _)| name == wanted).map(|(_, value)| value.trim())
    }

    /// The game's moves as a transcript, where `side` moves first. If a side moves out of turn, a
    /// pass is inserted before its move. `name_of` converts a property's value to a move's name.
    pub(super) fn moves(&self, mut side: Side, name_of: impl Fn(&'a str) -> &'a str) -> String {
        let mut words = Vec::new();
        for (mover, value) in self.iter().filter_map(|(name, value)| Some((side_of(name)?, value)))
        {
            words.extend((mover != side).then_some("pass"));
            words.push(name_of(value));
            side = !mover;
        }
        words.join(" ")
    }

    /// The value of a text property, such as a player's name, with its backslash escapes removed.
    pub(super) fn text(&self, name: &str) -> Option<String> {
        let parts = self.get(name)?.split("\\\\").map(|part| part.replace('\\', ""));
        Some(parts.collect::<Vec<_>>().join("\\"))
    }
}

/// The side that the letter `B` or `W` stands for.
pub(super) fn side_of(letter: &str) -> Option<Side> {
    ["B", "W"].iter().position(|&it| it == letter).map(|index| Side::ALL[index])
}

/// Finds the games in `text`. `to_draft` interprets one game's properties, as SGF or as GGF.
pub(super) fn games(
    mut text: &str,
    to_draft: fn(&Properties) -> Result<Draft, Unreadable>,
) -> impl Iterator<Item = FoundGame> {
    let mut lines = LineCounter::new(text);
    iter::from_fn(move || {
        let mut openings = text.match_indices('(').map(|(at, _)| &text[at + 1..]);
        text = openings.find(|rest| rest.trim_start().starts_with(';'))?;
        let (line, mut game) = (Some(lines.at(text)), Properties::default());
        text = read_tree(text, &mut game);
        let cut_short = || Err(Unreadable::Damaged("the closing bracket is missing".into()));
        Some(FoundGame { line, draft: if game.is_closed { to_draft(&game) } else { cut_short() } })
    })
}

/// Reads one game's properties into `game`, and returns the rest of the text. If the game's closing
/// bracket is missing, reading stops where the next game begins.
fn read_tree<'a>(mut text: &'a str, game: &mut Properties<'a>) -> &'a str {
    // The main line is everything before the first closing bracket.
    let (mut depth, mut is_main, mut name) = (1, true, "");
    while let Some(at) = text.find(['(', ')', '[']) {
        let (before, rest) = (&text[..at], &text[at + 1..]);
        text = match text.as_bytes()[at] {
            b'[' => {
                let Some((value, after)) = split_value(rest) else { break };
                // A value that contains the start of a game means that this game was cut off,
                // unless the value is a comment that quotes a game. A quoted game has escaped
                // brackets.
                if let Some(next_game) = ROOTS.iter().find_map(|root| value.find(root))
                    && !value.contains("\\]")
                {
                    return &rest[next_game..];
                }
                let word = before.trim_end().rsplit(|it: char| !it.is_ascii_alphabetic()).next();
                name = word
                    .filter(|word| !word.is_empty())
                    .map_or(name, |it| &it[..it.len().min(MAX_NAME_LENGTH)]);
                // Old SGF files write `PlayerBlack` for `PB`, so only a name's capitals count.
                game.all
                    .extend(is_main.then(|| (name.matches(char::is_uppercase).collect(), value)));
                after
            }
            b'(' if ROOTS.iter().any(|root| text[at..].starts_with(root)) => return &text[at..],
            b'(' => {
                depth += 1;
                rest
            }
            _ => {
                (depth, is_main) = (depth - 1, false);
                rest
            }
        };
        if depth == 0 {
            game.is_closed = true;
            return text;
        }
    }
    ""
}

/// Splits at the first `]` that no backslash escapes.
fn split_value(text: &str) -> Option<(&str, &str)> {
    let mut is_escaped = false;
    let end = text.bytes().position(|byte| {
        let ends = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    })?;
    Some((&text[..end], &text[end + 1..]))
}
