//! Positions and transcripts as people type them: mostly one on each line.

use std::iter::{self, Peekable};

use reversi_rules::Position;

use super::Purpose;
use super::draft::{Found, Unread};
use super::moves::{self, Reading, Stumble, is_separator};
use crate::line::Line;

/// What our own output puts before a position or a transcript.
const LABELS: [&str; 3] = ["position:", "start:", "transcript:"];
/// The fewest cells in a row of any board.
const SHORTEST_ROW: usize = 5;

/// The lines that have more than a comment, each with its number.
type Lines<'a> = Peekable<Box<dyn Iterator<Item = (u64, &'a str)> + 'a>>;

struct Typed<'a> {
    lines: Lines<'a>,
    purpose: Purpose,
    likely: Option<Position>,
}

pub(super) fn games(
    text: &str,
    purpose: Purpose,
    likely: Option<Position>,
) -> impl Iterator<Item = Found> {
    let lines = (1_u64..).zip(text.lines().map(content)).filter(|(_, text)| !text.is_empty());
    let mut typed = Typed {
        lines: (Box::new(lines) as Box<dyn Iterator<Item = _>>).peekable(),
        purpose,
        likely,
    };
    iter::from_fn(move || {
        let (line, text) = typed.lines.next()?;
        Some(match typed.game(line, text) {
            Ok(game) => Found { line: Some(line), draft: Ok(game.into()) },
            Err((line, stumble)) => {
                Found { line: Some(line), draft: Err(Unread::Damaged(stumble.why)) }
            }
        })
    })
}

impl Typed<'_> {
    /// The game that begins on this line, or the line at which it goes wrong.
    fn game(&mut self, first: u64, text: &str) -> Result<Reading, (u64, Stumble)> {
        let (mut last, mut text) = (first, text.to_owned());
        while is_part_of_board(&text)
            && self.purpose != Purpose::Openings
            && let Some((number, more)) = self.lines.next()
        {
            (last, text) = (number, text + " " + more);
        }
        let mut game = entry(&text, self.likely).map_err(|stumble| (first, stumble))?;

        let mut is_wrapped = false;
        while let Some(&(number, next)) =
            self.lines.peek().filter(|(_, it)| may_go_on(&game, it, self.purpose))
        {
            let is_adjacent = number == last + 1 && !game.line.end().is_over();
            let is_expected =
                is_numbered(next) || game.line.codes().is_empty() || (is_wrapped && is_adjacent);
            match (moves::read(game.line.clone(), next), entry(next, self.likely)) {
                (Ok(longer), alone) if is_expected || alone.is_err() => game = longer,
                (Err(stumble), Err(alone))
                    if stumble.reach + usize::from(is_adjacent) > alone.reach =>
                {
                    return Err((number, stumble));
                }
                _ => break,
            }
            (last, is_wrapped) = (number, true);
            self.lines.next();
        }
        Ok(game)
    }
}

/// A whole text as one entry, whatever its lines.
pub(super) fn as_one(text: &str, likely: Option<Position>) -> Result<Reading, Stumble> {
    entry(&text.lines().map(content).collect::<Vec<_>>().join(" "), likely)
}

/// A position, a transcript, or a position and then its moves.
pub(super) fn entry(text: &str, likely: Option<Position>) -> Result<Reading, Stumble> {
    let text = content(text).trim_start_matches(is_quote);
    let Some((cells, rest)) = split_position(text) else {
        return moves::read_from_any_start(text, likely);
    };
    let (side, rest) = side_in_words(rest).unwrap_or(("", rest));
    let parse = |cells: &str| format!("{} {side}", cells.trim_end_matches(is_quote)).parse();
    // The dashes after the side to move are passes, or a score's sign.
    let shorter = cells.trim_end_matches(|symbol: char| symbol == '-' || symbol.is_whitespace());
    let (start, rest) = match (parse(cells), parse(shorter)) {
        (Ok(start), _) => (start, rest),
        (_, Ok(start)) if side.is_empty() => (start, &text[shorter.len()..]),
        (Err::<Position, _>(why), _) => return Err(Stumble { reach: 0, why: why.to_string() }),
    };
    moves::read(Line::at(start), rest)
}

/// A line without its comment and its label.
fn content(line: &str) -> &str {
    let text = line.split(['#', '%', ';']).next().unwrap_or_default();
    let text = text.split("//").next().unwrap_or_default();
    let text = text.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}');
    LABELS.iter().find_map(|label| text.strip_prefix(label)).unwrap_or(text)
}

/// A dot may be an empty cell.
fn is_quote(symbol: char) -> bool {
    symbol != '.' && is_separator(symbol)
}

fn is_mark(symbol: char) -> bool {
    "XB*OWY-.".contains(symbol.to_ascii_uppercase())
}

/// Splits where the cells end, if the text begins with any.
fn split_position(text: &str) -> Option<(&str, &str)> {
    let ends_cells = |&offset: &usize| match &text.as_bytes()[offset..] {
        [b'p' | b'P' | b'+' | b'0'..=b'9', ..] | [b'a'..=b'h' | b'A'..=b'H', b'0'..=b'9', ..] => {
            true
        }
        _ => text.get(offset..).and_then(side_in_words).is_some(),
    };
    let (cells, rest) = text.split_at((0..text.len()).find(ends_cells).unwrap_or(text.len()));
    let marks = cells.chars().filter(|&symbol| is_mark(symbol)).count();
    let others = cells.chars().filter(|symbol| !symbol.is_whitespace()).count() - marks;
    let is_pass = marks < SHORTEST_ROW && !cells.contains(char::is_alphabetic);
    (marks > others.max(1) && !is_pass).then_some((cells, rest))
}

/// The letter for `Black` or `White to move`, and what follows.
fn side_in_words(text: &str) -> Option<(&'static str, &str)> {
    fn after<'a>(word: &str, text: &'a str) -> Option<&'a str> {
        text.split_at_checked(word.len())
            .filter(|(it, _)| it.eq_ignore_ascii_case(word))
            .map(|it| it.1)
    }
    let sides = [("black", "X"), ("white", "O"), ("to move", ""), ("to play", "")];
    let (letter, rest) =
        sides.into_iter().find_map(|(word, letter)| Some((letter, after(word, text)?)))?;
    let ending = [" to move", " to play"].into_iter().find_map(|word| after(word, rest));
    Some((letter, ending.unwrap_or(rest)))
}

/// Whether the text is some rows of a board, or all of them without the side to move.
fn is_part_of_board(text: &str) -> bool {
    let mut cells = text.chars().filter(|symbol| !symbol.is_whitespace());
    let (count, words) = (cells.clone().count(), text.split_whitespace());
    let is_one_line = words.clone().count() == 2 && words.last().is_some_and(|it| it.len() == 1);
    (SHORTEST_ROW..=64).contains(&count)
        && cells.all(is_mark)
        && !is_one_line
        && text.parse::<Position>().is_err()
}

/// Whether the next line may have more moves of this game.
fn may_go_on(game: &Reading, next: &str, purpose: Purpose) -> bool {
    let is_allowed = purpose.is_for_games() || is_numbered(next);
    is_allowed && game.score.is_none() && split_position(next).is_none()
}

/// Whether a line begins with a move's number, other than the first.
fn is_numbered(text: &str) -> bool {
    text.split_once('.')
        .is_some_and(|(number, _)| number.trim().parse::<u8>().is_ok_and(|it| it > 1))
}
