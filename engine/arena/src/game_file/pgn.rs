//! Parses Portable Game Notation (PGN) as Othello sites write it. Existing PGN libraries are not
//! used, because they accept only chess moves.

use std::iter;

use reversi_rules::{Game, Goal};
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};

use super::draft::{self, Draft, FoundGame, LineCounter, Unreadable};
use super::moves;
use super::score::StatedScore;
use crate::line::Line;
use crate::player::End;

/// The values of the `Variant` tag that mean ordinary Reversi. A board's name is accepted too.
const VARIANTS: [&str; 5] = ["othello", "reversi", "standard", "xot", "from position"];
/// What follows the board's name in the `Variant` tag if the fewest discs win. A program that knows
/// no such variant skips the game, where it would ignore a new tag and name the wrong winner.
pub(super) const FEWEST: &str = " fewest";

/// The number of moves in the imposed opening of a game of the variant `xot`.
const XOT_PLIES: usize = 8;
/// The most tags in one game. No real game has more, so a further tag starts a new game.
const MAX_TAGS: usize = 200;
/// The longest tag, in bytes. Without a limit, the parser could scan from every `[` to the end of
/// the file, which would take quadratic time.
const MAX_TAG_BYTES: usize = 4000;

/// Whether a line begins like `[Event "`.
pub(super) fn is_tag(line: &str) -> bool {
    let name = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(" \""));
    name.is_some_and(|(name, _)| !name.is_empty() && name.trim().chars().all(char::is_alphanumeric))
}

/// The tags and the move text of one PGN game.
#[derive(Default)]
struct PgnGame<'a> {
    tags: Vec<(&'a str, &'a str)>,
    moves: String,
    /// The moves' times that the comments give, in milliseconds.
    ms: Vec<f64>,
    /// The opening bracket of a comment or variation that is never closed, if there is one.
    unclosed: Option<char>,
}

pub(super) fn games(mut text: &str) -> impl Iterator<Item = FoundGame> {
    let mut lines = LineCounter::new(text);
    iter::from_fn(move || {
        while !text.is_empty() {
            let (line, mut parts) = (lines.at(text), PgnGame::default());
            text = parts.read(text);
            if !parts.tags.is_empty() || !parts.moves.trim().is_empty() {
                return Some(FoundGame { line: Some(line), draft: parts.draft() });
            }
        }
        None
    })
}

impl<'a> PgnGame<'a> {
    /// Reads one game's tags and moves, without comments and variations. Returns the rest of the
    /// text, from the next game's first tag.
    fn read(&mut self, mut text: &'a str) -> &'a str {
        let (mut depth, mut has_moves) = (0_usize, false);
        while let Some(symbol) = text.chars().next() {
            let rest = &text[symbol.len_utf8()..];
            let after = |end: char| rest.split_once(end).map_or("", |(_, rest)| rest);
            text = match symbol {
                '[' if let Some((name, value, rest)) = split_tag(rest) => {
                    let is_again = self.tags.first().is_some_and(|&(first, _)| first == name);
                    if has_moves || is_again || self.tags.len() == MAX_TAGS {
                        return text;
                    }
                    self.tags.push((name, value));
                    rest
                }
                '{' => match skip_comment(rest) {
                    Ok(after_comment) => {
                        let comment = &rest[..rest.len() - after_comment.len()];
                        self.ms.extend(elapsed_ms(comment).filter(|_| depth == 0));
                        after_comment
                    }
                    Err(next_game) => {
                        self.unclosed = Some('{');
                        return next_game;
                    }
                },
                ';' | '%' => after('\n'),
                '$' => rest.trim_start_matches(|it: char| it.is_ascii_digit()),
                '(' | ')' => {
                    depth = if symbol == '(' { depth + 1 } else { depth.saturating_sub(1) };
                    self.unclosed = (depth > 0).then_some('(');
                    rest
                }
                _ => {
                    has_moves |= !symbol.is_whitespace();
                    self.moves.extend((depth == 0).then_some(symbol));
                    rest
                }
            };
        }
        text
    }

    fn tag(&self, wanted: &str) -> Option<&'a str> {
        self.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|it| it.1)
    }

    fn text(&self, name: &str) -> Option<String> {
        Some(self.tag(name)?.replace("\\\"", "\"").replace("\\\\", "\\"))
    }

    /// The `Variant` tag in lower case and without its goal, and the goal.
    fn variant(&self) -> (Option<String>, Goal) {
        let variant = self.tag("Variant").map(str::to_lowercase);
        match variant.as_deref().and_then(|it| it.strip_suffix(FEWEST)) {
            Some(board) => (Some(board.to_owned()), Goal::Fewest),
            None => (variant, Goal::Most),
        }
    }

    fn random_moves(&self) -> Result<Vec<usize>, Unreadable> {
        let numbers = self.tag("RandomPlies").unwrap_or_default().split_whitespace();
        let damaged = |_| Unreadable::Damaged("RandomPlies is not a list of numbers".into());
        numbers.map(|it| it.parse().map_err(damaged)).collect()
    }

    fn start(&self) -> Result<Option<Line>, Unreadable> {
        let variant = self.variant().0.filter(|it| !VARIANTS.contains(&&**it));
        let named = variant.map(|it| {
            it.parse::<Game>()
                .map_err(|_| Unreadable::Skipped(format!("a game of the variant {it}")))
        });
        let sized = self.tag("Size").or(self.tag("BoardSize")).map(draft::square);
        let board = named.transpose()?.or(sized.transpose()?);
        match self.tag("FEN") {
            Some(position) => draft::start_at(&plain_position(position)).map(Some),
            None => Ok(board.filter(|it| it.start_count() == 1).map(|it| Line::at(it.start(0)))),
        }
    }

    fn opening(&self) -> usize {
        let is_xot = self.tag("Variant").is_some_and(|it| it.eq_ignore_ascii_case("xot"));
        let stated = self.tag("OpeningPlies").and_then(|it| it.parse().ok());
        stated.unwrap_or(if is_xot { XOT_PLIES } else { 0 })
    }

    fn draft(&self) -> Result<Draft, Unreadable> {
        let has_moves = || {
            let reading = moves::read_from_any_start(&self.moves, None);
            reading.is_ok_and(|it| !it.line.codes().is_empty())
        };
        if self.tags.is_empty() && !has_moves() {
            return Err(Unreadable::Skipped("text with neither tags nor moves".into()));
        }
        if let Some(bracket) = self.unclosed {
            return Err(Unreadable::Damaged(format!("a {bracket} is never closed")));
        }
        let result = self.tag("Result").unwrap_or("*");
        let moves = self.moves.trim_end();
        let moves = moves
            .strip_suffix(result)
            .filter(|it| it.ends_with(char::is_whitespace))
            .unwrap_or(moves);
        let end = match self.tag("Termination") {
            Some("time forfeit") => Some(End::Timeout),
            Some("abandoned") => Some(End::Resigned),
            other => {
                other.and_then(|it| End::deserialize(StrDeserializer::<value::Error>::new(it)).ok())
            }
        };
        let end = end.filter(|&it| it != End::Finished);
        Ok(Draft {
            comment: String::new(),
            names: ["Black", "White"].map(|name| self.text(name)),
            event: self.text("Event"),
            date: self.text("Date"),
            line: self.start()?,
            moves: moves.to_owned(),
            ms: self.ms.clone(),
            opening: self.opening(),
            allows_any_pass: self.tag("Illegal") == Some("pass"),
            goal: self.variant().1,
            random_moves: self.random_moves()?,
            score: self.tag("Result").and_then(StatedScore::parse),
            forfeit: end.map(|end| (end, self.text("Reason").unwrap_or_default())),
        })
    }
}

/// The milliseconds in a comment such as `[%emt 0:00:01.25]`, which has hours, minutes and seconds.
fn elapsed_ms(comment: &str) -> Option<f64> {
    let mut parts = comment.split_once("[%emt")?.1.split_once(']')?.0.trim().split(':');
    let seconds = parts.try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?;
    Some(1000.0 * seconds)
}

/// Skips a comment, and returns the text after its closing brace. If the brace is missing, returns
/// `Err` with the text from the next line that begins with a tag.
fn skip_comment(text: &str) -> Result<&str, &str> {
    let mut ends = text.match_indices(['}', '\n']).map(|(at, symbol)| (symbol, &text[at + 1..]));
    let end = ends.find(|&(symbol, rest)| {
        symbol == "}" || rest.strip_prefix('[').and_then(split_tag).is_some()
    });
    match end {
        Some(("}", rest)) => Ok(rest),
        _ => Err(end.map_or("", |(_, rest)| rest)),
    }
}

/// Parses the tag whose `[` comes just before `text`. Returns the tag's name, its value, and the
/// text after the tag. A tag must end on the line where it begins.
fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let head = &text[..text.floor_char_boundary(MAX_TAG_BYTES)];
    let name_end = head.find(|it: char| !it.is_alphanumeric() && it != '_')?;
    let (name, rest) = text.split_at(name_end);
    let rest = rest.trim_start_matches(' ').strip_prefix('"')?;
    let mut is_escaped = false;
    let end = rest.char_indices().take_while(|&(at, it)| it != '\n' && at < MAX_TAG_BYTES).find(
        |&(at, it)| {
            let ends =
                it == '"' && !is_escaped && rest[at + 1..].trim_start_matches(' ').starts_with(']');
            is_escaped = it == '\\' && !is_escaped;
            ends
        },
    )?;
    Some((name, &rest[..end.0], rest[end.0..].split_once(']')?.1))
}

/// Converts the value of a `FEN` tag to this program's notation for a position. Edax writes the
/// value as in chess: last row first, with `p` for Black and `P` for White.
fn plain_position(fen: &str) -> String {
    let Some((board, rest)) = fen.split_once(' ').filter(|(board, _)| board.contains(['p', 'P']))
    else {
        return fen.replace('/', "");
    };
    let cell = |symbol: char| match symbol {
        'p' => "X".into(),
        'P' => "O".into(),
        _ => "-".repeat(symbol.to_digit(10).unwrap_or_default() as usize),
    };
    let cells: String = board.rsplit('/').flat_map(str::chars).map(cell).collect();
    format!("{cells} {}", rest.split(' ').next().unwrap_or_default())
}
