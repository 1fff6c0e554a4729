//! Portable Game Notation, as Othello sites write it. Its usual parsers read only chess moves.

use std::cmp::Ordering;
use std::iter;

use reversi_rules::{Game, Move, Position, Side};
use serde::Deserialize;
use serde::de::value::{self, StrDeserializer};

use super::draft::{self, Draft, Found, LineCounter, Unread};
use super::saved::SavedGame;
use super::score::Score;
use crate::judge::IllegalRule;
use crate::line::Line;
use crate::player::End;
use crate::text;

/// The `Variant`s that are played here, besides the boards' own names.
const VARIANTS: [&str; 5] = ["othello", "reversi", "standard", "xot", "from position"];
/// No game has more, and each new one is compared with those before it.
const MOST_TAGS: usize = 200;
const LINE_WIDTH: usize = 79;

/// Whether a line begins like `[Event "`.
pub(super) fn is_tag(line: &str) -> bool {
    let name = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(" \""));
    name.is_some_and(|(name, _)| !name.is_empty() && name.trim().chars().all(char::is_alphanumeric))
}

#[derive(Default)]
struct Parts<'a> {
    tags: Vec<(&'a str, &'a str)>,
    moves: String,
}

pub(super) fn games(mut text: &str) -> impl Iterator<Item = Found> {
    let mut lines = LineCounter::new(text);
    iter::from_fn(move || {
        while !text.is_empty() && !is_tag(text.lines().next()?) {
            text = text.split_once('\n').map_or("", |(_, rest)| rest);
        }
        let (line, mut parts) = (lines.at(text), Parts::default());
        text = parts.read(Some(text).filter(|text| !text.is_empty())?);
        Some(Found { line: Some(line), draft: parts.draft() })
    })
}

impl<'a> Parts<'a> {
    /// Reads to the next game's first tag, leaving out comments and variations. Returns the rest.
    fn read(&mut self, mut text: &'a str) -> &'a str {
        let (mut depth, mut has_moves) = (0_usize, false);
        while let Some(symbol) = text.chars().next() {
            let rest = &text[symbol.len_utf8()..];
            let after = |end: char| rest.split_once(end).map_or("", |(_, rest)| rest);
            text = match symbol {
                '[' if let Some((name, value, rest)) = split_tag(rest) => {
                    if has_moves || self.tag(name).is_some() || self.tags.len() == MOST_TAGS {
                        return text;
                    }
                    self.tags.push((name, value));
                    rest
                }
                '{' => after('}'),
                ';' | '%' => after('\n'),
                '$' => rest.trim_start_matches(|it: char| it.is_ascii_digit()),
                '(' | ')' => {
                    depth = if symbol == '(' { depth + 1 } else { depth.saturating_sub(1) };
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

    fn start(&self) -> Result<Option<Line>, Unread> {
        let variant =
            self.tag("Variant").map(str::to_lowercase).filter(|it| !VARIANTS.contains(&&**it));
        let named = variant.map(|it| {
            it.parse::<Game>().map_err(|_| Unread::Other(format!("of the variant {it}")))
        });
        let sized = self.tag("Size").or(self.tag("BoardSize")).map(draft::square);
        let board = named.transpose()?.or(sized.transpose()?);
        match self.tag("FEN") {
            Some(position) => draft::start_at(&position.replace('/', "")).map(Some),
            None => Ok(board.filter(|it| it.start_count() == 1).map(|it| Line::at(it.start(0)))),
        }
    }

    fn draft(&self) -> Result<Draft, Unread> {
        let result = self.tag("Result").unwrap_or("*");
        let moves = self.moves.trim_end();
        let moves = moves
            .strip_suffix(result)
            .filter(|it| it.ends_with(char::is_whitespace))
            .unwrap_or(moves);
        let score = Score::parse(result);
        let winner = match score {
            Some(Score::Discs([black, white])) => match black.cmp(&white) {
                Ordering::Greater => Some(Side::Black),
                Ordering::Less => Some(Side::White),
                Ordering::Equal => None,
            },
            _ => None,
        };
        let end = self.tag("Termination").map(StrDeserializer::<value::Error>::new);
        let end = end.and_then(|it| End::deserialize(it).ok()).filter(|&it| it != End::Finished);
        Ok(Draft {
            names: ["Black", "White"].map(|name| self.text(name)),
            event: self.text("Event"),
            date: self.text("Date"),
            line: self.start()?,
            moves: moves.to_owned(),
            illegal: (self.tag("Illegal") == Some("pass")).then_some(IllegalRule::Pass),
            score,
            forfeit: end.map(|end| (winner, end, self.text("Reason").unwrap_or_default())),
        })
    }
}

/// The name and the value of a tag that ends on its line, and what follows it.
fn split_tag(text: &str) -> Option<(&str, &str, &str)> {
    let name_end = text.find(|it: char| !it.is_alphanumeric() && it != '_')?;
    let (name, rest) = text.split_at(name_end);
    let rest = rest.trim_start_matches(' ').strip_prefix('"')?;
    let mut is_escaped = false;
    let end = rest.char_indices().take_while(|&(_, it)| it != '\n').find(|&(at, it)| {
        let ends = it == '"' && !is_escaped && rest[at + 1..].starts_with(']');
        is_escaped = it == '\\' && !is_escaped;
        ends
    })?;
    Some((name, &rest[..end.0], &rest[end.0 + 2..]))
}

/// A game as PGN. The tags that it adds to the usual ones are in `docs/games.md`.
pub fn write(game: &SavedGame) -> String {
    let (played, [black, white]) = (&game.played, game.played.discs);
    let line = &played.line;
    let result = if game.has_result() { format!("{black}-{white}") } else { "*".into() };
    let unknown = |value: &Option<String>| Some(value.clone().unwrap_or_else(|| "?".into()));
    let is_slip = |(position, chosen): (Position, Move)| position.play(chosen).is_err();
    let has_slips = line.plies().any(is_slip);
    let is_forfeit = played.end != End::Finished;
    let tags = [
        ("Event", unknown(&game.event)),
        ("Date", unknown(&game.date)),
        ("Black", unknown(&game.names[0])),
        ("White", unknown(&game.names[1])),
        ("Result", Some(result.clone())),
        ("Variant", (line.game() != Game::Eight || has_slips).then(|| line.game().to_string())),
        ("FEN", (!line.is_standard()).then(|| line.start().to_string())),
        ("Illegal", has_slips.then(|| "pass".into())),
        ("Termination", is_forfeit.then(|| format!("{:?}", played.end).to_lowercase())),
        ("Reason", played.reason.clone().filter(|it| !it.is_empty())),
    ];
    let tags = tags.into_iter().filter_map(|(name, value)| {
        let value = text::one_line(&value?).replace('\\', "\\\\").replace('"', "\\\"");
        Some(format!("[{name} \"{value}\"]\n"))
    });
    format!("{}\n{}\n", tags.collect::<String>(), wrapped(turns(line).chain([result])))
}

/// Each move, with a number before Black's.
fn turns(line: &Line) -> impl Iterator<Item = String> {
    (line.start().side().index()..).zip(line.moves()).enumerate().map(|(index, (ply, chosen))| {
        let name = if chosen == Move::Pass { "--" } else { line.game().name_of(chosen) };
        match (ply % 2, index) {
            (0, _) => format!("{}. {name}", ply / 2 + 1),
            (_, 0) => format!("1... {name}"),
            _ => name.to_owned(),
        }
    })
}

fn wrapped(words: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_WIDTH) {
            Some(line) => line.extend([" ", &word]),
            None => lines.push(word),
        }
    }
    lines.join("\n")
}
