//! Parses plain text, as people type it: usually one position or transcript on each line, although
//! a board or a game may also continue over several lines.

use std::iter::{self, Peekable};

use reversi_rules::{Game, Position};

use super::Purpose;
use super::draft::{Draft, FoundGame, Unreadable};
use super::moves::{self, MovesError, ParsedMoves, is_separator};
use super::score::StatedScore;
use crate::line::Line;

/// The labels that this program prints before a position or a transcript. They are skipped, so that
/// users can paste the program's output.
const LABELS: [&str; 3] = ["position:", "start:", "transcript:"];
const NO_GAME: &str = "no moves and no position were found";
/// The fewest cells in a row of any board.
const SHORTEST_ROW: usize = 5;
/// The fewest cells of any board.
const SMALLEST_BOARD: usize = 36;

/// Groups the lines of a plain text into games.
struct TextParser<I: Iterator> {
    /// The remaining lines with their numbers, except lines that hold only a comment or
    /// punctuation.
    lines: Peekable<I>,
    /// The number of the line that was consumed last.
    last: Option<u64>,
    /// Whether the previous game took up a single line.
    was_one_line: bool,
    purpose: Purpose,
    likely: Option<Position>,
}

pub(super) fn games(
    text: &str,
    purpose: Purpose,
    likely: Option<Position>,
) -> impl Iterator<Item = FoundGame> {
    let lines = (1_u64..).zip(text.lines().map(content));
    let lines = lines.filter(|(_, text)| !text.chars().all(is_quote)).peekable();
    let mut typed = TextParser { lines, last: None, was_one_line: false, purpose, likely };
    let mut whole_lines = (1_u64..).zip(text.lines());
    iter::from_fn(move || {
        let mut found = typed.next_game()?;
        if let (Purpose::Positions, Ok(draft)) = (purpose, &mut found.draft) {
            let last_line = whole_lines.find(|&(number, _)| Some(number) == typed.last);
            draft.comment = last_line.map_or("", |(_, line)| after_semicolon(line)).into();
        }
        Some(found)
    })
}

/// The text between a line's first semicolon and any other kind of comment.
fn after_semicolon(line: &str) -> &str {
    without_comment(line).split_once(';').map_or("", |(_, rest)| rest)
}

fn without_comment(line: &str) -> &str {
    let text = line.split(['#', '%']).next().unwrap_or_default();
    text.split("//").next().unwrap_or_default()
}

impl<'a, I: Iterator<Item = (u64, &'a str)> + Clone> TextParser<I> {
    fn next_game(&mut self) -> Option<FoundGame> {
        let (first, text) = self.lines.next()?;
        let is_listed = self.was_one_line && self.is_adjacent(first);
        self.last = Some(first);
        let found = match self.game(first, text, is_listed) {
            Ok(ParsedMoves { line, score }) => {
                let draft = Draft { line: Some(line), score, ..Draft::default() };
                FoundGame { line: Some(first), draft: Ok(draft) }
            }
            Err((line, why)) => {
                self.skip_rest_of_game(is_listed && line == first);
                FoundGame { line: Some(line), draft: Err(Unreadable::Damaged(why)) }
            }
        };
        self.was_one_line = self.last == Some(first);
        Some(found)
    }

    /// Parses the game that begins with `text` on line `first`. An error holds its line number and
    /// its message. `is_listed` says that the line just above holds a whole game, which suggests a
    /// list with one game on each line.
    fn game(
        &mut self,
        first: u64,
        text: &str,
        is_listed: bool,
    ) -> Result<ParsedMoves, (u64, String)> {
        let mut text = text.to_owned();
        while is_part_of_board(&text)
            && self.purpose != Purpose::Openings
            && let Some((number, more)) = self.lines.next_if(|(_, it)| !has_whole_board(it))
        {
            (self.last, text) = (Some(number), text + " " + more);
        }
        let mut game = parse_entry(&text, self.likely).map_err(|error| (first, error.why))?;

        let mut is_wrapped = false;
        while let Some(&(number, next)) =
            self.lines.peek().filter(|(_, it)| may_continue(&game, it, self.purpose))
        {
            let is_adjacent = self.is_adjacent(number) && !game.line.end().is_over();
            let is_expected =
                is_numbered(next) || game.line.codes().is_empty() || (is_wrapped && is_adjacent);
            match (moves::read(game.line.clone(), next, false), parse_entry(next, self.likely)) {
                (Ok(longer), alone) if is_expected || alone.is_err() => game = longer,
                (Err(error), Err(alone)) => {
                    // In a list of games, a line with no move that continues this game is a
                    // separate, invalid game.
                    let continues =
                        is_adjacent && (is_expected || !(is_listed || self.list_follows()));
                    if error.moves_read + usize::from(continues) <= alone.moves_read {
                        break;
                    }
                    self.take_line();
                    return Err((number, error.why));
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

    /// Skips the remaining lines of an invalid game, which would otherwise be parsed as new games.
    fn skip_rest_of_game(&mut self, is_listed: bool) {
        while let Some(&(number, next)) = self.lines.peek()
            && (is_numbered(next)
                || (!is_listed && self.is_adjacent(number) && !self.begins_game(next)))
        {
            self.take_line();
        }
    }

    /// Whether a new game begins on the line after the next line, as in a list of games.
    fn list_follows(&self) -> bool {
        self.lines.clone().nth(1).is_some_and(|(_, text)| self.begins_game(text))
    }

    /// Whether `text` begins a new game: it has a position, or at least two moves that are legal
    /// from a starting position. One move is not enough, because a move from the middle of a game
    /// may be legal at the start by chance.
    fn begins_game(&self, text: &str) -> bool {
        let moves_read = || {
            parse_entry(text, self.likely)
                .map_or_else(|it| it.moves_read, |it| it.line.codes().len())
        };
        has_position(text) || moves_read() > 1
    }

    fn is_adjacent(&self, number: u64) -> bool {
        self.last.is_some_and(|last| number == last + 1)
    }

    fn take_line(&mut self) {
        self.last = self.lines.next().map(|(number, _)| number);
    }
}

/// Parses a whole text as a single game or position, ignoring its line breaks.
pub(super) fn parse_as_one_game(
    text: &str,
    likely: Option<Position>,
) -> Result<ParsedMoves, MovesError> {
    let joined = text.lines().map(content).collect::<Vec<_>>().join(" ");
    let reading = parse_entry(&joined, likely)?;
    // Empty text and `[]` are accepted, because a program may write an empty list of moves that
    // way.
    let is_empty_list = ["", "[]"].contains(&text.trim());
    if reading.line.codes().is_empty() && !has_position(&joined) && !is_empty_list {
        return Err(MovesError { moves_read: 0, why: NO_GAME.into() });
    }
    Ok(reading)
}

/// Parses text that holds a position, a transcript, or a position followed by moves.
pub(super) fn parse_entry(text: &str, likely: Option<Position>) -> Result<ParsedMoves, MovesError> {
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
        (Err::<Position, _>(why), _) => {
            return Err(MovesError { moves_read: 0, why: why.to_string() });
        }
    };
    if start.game() != Game::Hex && is_solution(rest) {
        return Ok(ParsedMoves { line: Line::at(start), score: Some(StatedScore::Vague) });
    }
    moves::read(Line::at(start), rest, false)
}

/// Removes the dashes that follow a board and its side to move, since those dashes are passes or a
/// score's minus sign. Returns `None` if the dashes are spaced like the cells before them: the
/// dashes are then empty cells, and the side to move is missing.
fn before_dashes(cells: &str) -> Option<&str> {
    let shorter = cells.trim_end_matches(|symbol: char| symbol == '-' || symbol.is_whitespace());
    let dashes = &cells[shorter.len()..];
    let side_stands_apart = shorter.split_whitespace().last().is_some_and(|it| it.len() == 1);
    let is_parted = side_stands_apart || dashes.starts_with(char::is_whitespace);
    (is_parted && !dashes.contains(" - ")).then_some(shorter)
}

/// Whether `text` is a score, or a cell's index and a score. Lists of solved positions have these
/// numbers after each position.
fn is_solution(text: &str) -> bool {
    let mut words = text.split_whitespace();
    (1..=2).contains(&words.clone().count()) && words.all(|word| word.parse::<i8>().is_ok())
}

/// Strips a line of its comment, its label such as `position:`, and any name after its moves.
fn content(line: &str) -> &str {
    let text = without_comment(line).split(';').next().unwrap_or_default();
    let text = text.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}');
    without_name(LABELS.iter().find_map(|label| text.strip_prefix(label)).unwrap_or(text))
}

/// Removes an opening's name, such as "Tiger" or "Diagonal line", from after the last move. The
/// name must follow whitespace, and its first word must not look like a mistyped move.
pub(super) fn without_name(text: &str) -> &str {
    let is_cell = |pair: &[u8]| matches!(pair, [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8']);
    let Some(last_move) = text.as_bytes().windows(2).rposition(is_cell) else { return text };
    let tail = &text[last_move + 2..];
    // Words in braces are a comment, which the move parser skips.
    if !tail.starts_with(char::is_whitespace) || tail.contains(['{', '}']) {
        return text;
    }
    let is_name = |word: &str| {
        let letters =
            word.to_lowercase().replace("pass", "").replace(|it: char| !it.is_alphabetic(), "");
        letters.len() > 2 && !word.contains(|it: char| it.is_ascii_digit() || it == '+')
    };
    let mut end = last_move + 2;
    for word in tail.split_inclusive(char::is_whitespace) {
        if is_name(word) {
            return text[..end].trim_end();
        }
        end += word.len();
    }
    text
}

/// Whether a character is a quote, a space or other punctuation that may surround a position. A dot
/// is excluded, because a dot can stand for an empty cell.
fn is_quote(symbol: char) -> bool {
    symbol != '.' && is_separator(symbol)
}

/// Whether a character can stand for a cell of a board: a black disc, a white disc or an empty
/// cell.
fn is_cell_symbol(symbol: char) -> bool {
    "XB*OWY-.".contains(symbol.to_ascii_uppercase())
}

fn has_position(text: &str) -> bool {
    split_position(text.trim_start_matches(is_quote)).is_some()
}

fn has_whole_board(text: &str) -> bool {
    split_position(text)
        .is_some_and(|(cells, _)| cells.matches(is_cell_symbol).count() >= SMALLEST_BOARD)
}

/// If `text` begins with the cells of a board, splits it into those cells and the rest.
fn split_position(text: &str) -> Option<(&str, &str)> {
    let ends_cells = |&offset: &usize| match &text.as_bytes()[offset..] {
        [b'p' | b'P' | b'+' | b'0'..=b'9', ..] | [b'a'..=b'h' | b'A'..=b'H', b'0'..=b'9', ..] => {
            true
        }
        _ => text.get(offset..).and_then(side_in_words).is_some(),
    };
    let (cells, rest) = text.split_at((0..text.len()).find(ends_cells).unwrap_or(text.len()));
    let marks = cells.chars().filter(|&symbol| is_cell_symbol(symbol)).count();
    let others = cells.chars().filter(|symbol| !symbol.is_whitespace()).count() - marks;
    let is_pass = marks < SHORTEST_ROW && !cells.contains(char::is_alphabetic);
    (marks > others.max(1) && !is_pass).then_some((cells, rest))
}

/// Parses a side to move that is written in words, such as `Black` or `White to move`. Returns the
/// side's letter (X or O, or nothing for a bare `to move`) and the rest of the text.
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

/// Whether `text` is an incomplete position: some rows of a board, or a whole board without the
/// side to move.
fn is_part_of_board(text: &str) -> bool {
    let mut cells = text.chars().filter(|symbol| !symbol.is_whitespace());
    let (count, words) = (cells.clone().count(), text.split_whitespace());
    let is_one_line = words.clone().count() == 2 && words.last().is_some_and(|it| it.len() == 1);
    (SHORTEST_ROW..=64).contains(&count)
        && cells.all(is_cell_symbol)
        && !is_one_line
        && text.parse::<Position>().is_err()
}

/// Whether the line `next` could hold more moves of `game`.
fn may_continue(game: &ParsedMoves, next: &str, purpose: Purpose) -> bool {
    let is_allowed = purpose.is_for_games() || is_numbered(next);
    is_allowed && game.score.is_none() && split_position(next).is_none()
}

/// Whether a line begins with a move number above 1, as in `2. c3`, and so continues a game.
fn is_numbered(text: &str) -> bool {
    text.split_once('.')
        .is_some_and(|(number, _)| number.trim().parse::<u8>().is_ok_and(|it| it > 1))
}
