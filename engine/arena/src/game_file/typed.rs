//! Positions and transcripts as people type them: mostly one on each line.

use std::iter::{self, Peekable};

use reversi_rules::{Game, Position};

use super::Purpose;
use super::draft::{Found, Unread};
use super::moves::{self, Reading, Stumble, is_separator};
use super::score::Score;
use crate::line::Line;

/// What our own output puts before a position or a transcript.
const LABELS: [&str; 3] = ["position:", "start:", "transcript:"];
const NO_GAME: &str = "no moves and no position were found";
/// The fewest cells in a row of any board.
const SHORTEST_ROW: usize = 5;
/// The fewest cells of any board.
const SMALLEST_BOARD: usize = 36;

struct Typed<I: Iterator> {
    /// The lines that have more than a comment or punctuation, each with its number.
    lines: Peekable<I>,
    /// The number of the last line that was taken.
    last: Option<u64>,
    /// Whether the last game stood on a single line.
    was_one_line: bool,
    purpose: Purpose,
    likely: Option<Position>,
}

pub(super) fn games(
    text: &str,
    purpose: Purpose,
    likely: Option<Position>,
) -> impl Iterator<Item = Found> {
    let lines = (1_u64..).zip(text.lines().map(content));
    let lines = lines.filter(|(_, text)| !text.chars().all(is_quote)).peekable();
    let mut typed = Typed { lines, last: None, was_one_line: false, purpose, likely };
    iter::from_fn(move || typed.next_game())
}

impl<'a, I: Iterator<Item = (u64, &'a str)> + Clone> Typed<I> {
    fn next_game(&mut self) -> Option<Found> {
        let (first, text) = self.lines.next()?;
        let is_listed = self.was_one_line && self.is_adjacent(first);
        self.last = Some(first);
        let found = match self.game(first, text, is_listed) {
            Ok(game) => Found { line: Some(first), draft: Ok(game.into()) },
            Err((line, why)) => {
                self.skip_rest_of_game(is_listed && line == first);
                Found { line: Some(line), draft: Err(Unread::Damaged(why)) }
            }
        };
        self.was_one_line = self.last == Some(first);
        Some(found)
    }

    /// The game that begins on line `first`, or the line at which it goes wrong and why. It
    /// `is_listed` if the line above it holds a whole game.
    fn game(&mut self, first: u64, text: &str, is_listed: bool) -> Result<Reading, (u64, String)> {
        let mut text = text.to_owned();
        while is_part_of_board(&text)
            && self.purpose != Purpose::Openings
            && let Some((number, more)) = self.lines.next_if(|(_, it)| !has_whole_board(it))
        {
            (self.last, text) = (Some(number), text + " " + more);
        }
        let mut game = entry(&text, self.likely).map_err(|stumble| (first, stumble.why))?;

        let mut is_wrapped = false;
        while let Some(&(number, next)) =
            self.lines.peek().filter(|(_, it)| may_go_on(&game, it, self.purpose))
        {
            let is_adjacent = self.is_adjacent(number) && !game.line.end().is_over();
            let is_expected =
                is_numbered(next) || game.line.codes().is_empty() || (is_wrapped && is_adjacent);
            match (moves::read(game.line.clone(), next), entry(next, self.likely)) {
                (Ok(longer), alone) if is_expected || alone.is_err() => game = longer,
                (Err(stumble), Err(alone)) => {
                    // In a list of games, a line of which no move fits is a bad game of its own.
                    let goes_on =
                        is_adjacent && (is_expected || !(is_listed || self.list_follows()));
                    if stumble.reach + usize::from(goes_on) <= alone.reach {
                        break;
                    }
                    self.take_line();
                    return Err((number, stumble.why));
                }
                _ => break,
            }
            is_wrapped = true;
            self.take_line();
        }
        if game.line.codes().is_empty() && !has_position(&text) {
            return Err((first, NO_GAME.into()));
        }
        Ok(game)
    }

    /// Passes over a bad game's further lines, which would otherwise be taken for games.
    fn skip_rest_of_game(&mut self, is_listed: bool) {
        while let Some(&(number, next)) = self.lines.peek()
            && (is_numbered(next)
                || (!is_listed && self.is_adjacent(number) && !self.begins_game(next)))
        {
            self.take_line();
        }
    }

    /// Whether a game begins on the line after the next.
    fn list_follows(&self) -> bool {
        self.lines.clone().nth(1).is_some_and(|(_, text)| self.begins_game(text))
    }

    /// A single move from the middle of a game may fit the start by chance, so it takes two.
    fn begins_game(&self, text: &str) -> bool {
        let reach =
            || entry(text, self.likely).map_or_else(|it| it.reach, |it| it.line.codes().len());
        has_position(text) || reach() > 1
    }

    fn is_adjacent(&self, number: u64) -> bool {
        self.last.is_some_and(|last| number == last + 1)
    }

    fn take_line(&mut self) {
        self.last = self.lines.next().map(|(number, _)| number);
    }
}

/// A whole text as one entry, whatever its lines.
pub(super) fn as_one(text: &str, likely: Option<Position>) -> Result<Reading, Stumble> {
    let joined = text.lines().map(content).collect::<Vec<_>>().join(" ");
    let reading = entry(&joined, likely)?;
    // A program may write a list of no moves.
    let is_empty_list = ["", "[]"].contains(&text.trim());
    if reading.line.codes().is_empty() && !has_position(&joined) && !is_empty_list {
        return Err(Stumble { reach: 0, why: NO_GAME.into() });
    }
    Ok(reading)
}

/// A position, a transcript, or a position and then its moves.
pub(super) fn entry(text: &str, likely: Option<Position>) -> Result<Reading, Stumble> {
    let text = content(text).trim_start_matches(is_quote);
    let Some((cells, rest)) = split_position(text) else {
        return moves::read_from_any_start(text, likely);
    };
    let (side, rest) = side_in_words(rest).unwrap_or(("", rest));
    let parse = |cells: &str| format!("{} {side}", cells.trim_end_matches(is_quote)).parse();
    let (start, rest) = match (parse(cells), before_dashes(cells)) {
        (Ok(start), _) => (start, rest),
        (_, Some(shorter))
            if side.is_empty()
                && let Ok(start) = parse(shorter) =>
        {
            (start, &text[shorter.len()..])
        }
        (Err::<Position, _>(why), _) => return Err(Stumble { reach: 0, why: why.to_string() }),
    };
    if start.game() != Game::Hex && is_solution(rest) {
        return Ok(Reading { line: Line::at(start), score: Some(Score::Vague) });
    }
    moves::read(Line::at(start), rest)
}

/// The cells and the side to move, without the dashes after them, which are passes or a score's sign.
/// Dashes that are spaced like the marks before them are empty cells, and the side is missing.
fn before_dashes(cells: &str) -> Option<&str> {
    let shorter = cells.trim_end_matches(|symbol: char| symbol == '-' || symbol.is_whitespace());
    let dashes = &cells[shorter.len()..];
    let side_stands_apart = shorter.split_whitespace().last().is_some_and(|it| it.len() == 1);
    let is_parted = side_stands_apart || dashes.starts_with(char::is_whitespace);
    (is_parted && !dashes.contains(" - ")).then_some(shorter)
}

/// Whether a text is a score, or a cell's index and a score, as lists of solved positions have them.
fn is_solution(text: &str) -> bool {
    let mut words = text.split_whitespace();
    (1..=2).contains(&words.clone().count()) && words.all(|word| word.parse::<i8>().is_ok())
}

/// A line without its comment, its label, and any name after its moves.
fn content(line: &str) -> &str {
    let text = line.split(['#', '%', ';']).next().unwrap_or_default();
    let text = text.split("//").next().unwrap_or_default();
    let text = text.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}');
    without_name(LABELS.iter().find_map(|label| text.strip_prefix(label)).unwrap_or(text))
}

/// Cuts off a name such as "Tiger" or "Diagonal line". A name stands apart after the last move, and
/// begins with a word that is no mistyped move.
pub(super) fn without_name(text: &str) -> &str {
    let is_cell = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let Some(last_move) = text.as_bytes().windows(2).rposition(is_cell) else { return text };
    let tail = &text[last_move + 2..];
    // Words in braces are a comment, which the reader of moves skips.
    if !tail.starts_with(char::is_whitespace) || tail.contains(['{', '}']) {
        return text;
    }
    let is_name = |word: &str| {
        let letters =
            word.to_lowercase().replace("pass", "").replace(|it: char| !it.is_alphabetic(), "");
        letters.len() > 2 && !word.contains(|it: char| it.is_ascii_digit() || it == '+')
    };
    let mut kept = last_move + 2;
    for word in tail.split_inclusive(char::is_whitespace) {
        if is_name(word) {
            return text[..kept].trim_end();
        }
        kept += word.len();
    }
    text
}

/// A dot may be an empty cell.
fn is_quote(symbol: char) -> bool {
    symbol != '.' && is_separator(symbol)
}

fn is_mark(symbol: char) -> bool {
    "XB*OWY-.".contains(symbol.to_ascii_uppercase())
}

fn has_position(text: &str) -> bool {
    split_position(text.trim_start_matches(is_quote)).is_some()
}

fn has_whole_board(text: &str) -> bool {
    split_position(text).is_some_and(|(cells, _)| cells.matches(is_mark).count() >= SMALLEST_BOARD)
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
