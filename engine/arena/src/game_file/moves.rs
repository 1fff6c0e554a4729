//! Parses moves as people write them, such as `f5d6`, `F5-D6` or `1. f5 d6 2. c3`, with an optional
//! score at the end. Each move is checked against the rules.

use std::cmp::Reverse;

use reversi_rules::{Game, Move, Position};

use super::score::StatedScore;
use crate::line::Line;

const PASSES: [&str; 4] = ["pass", "pa", "ps", "--"];
/// Text that is longer than this many bytes is never parsed as a score.
const SCORE_LENGTH: usize = 20;
/// The characters of an annotator's evaluation symbol, such as `+=` or `+/-`. A symbol has at most
/// three characters.
const EVALUATION_SIGNS: &str = "+-=/±∓⩲⩱∞~";

/// Moves that were parsed successfully, and the score that followed them, if any.
pub(super) struct ParsedMoves {
    pub(super) line: Line,
    pub(super) score: Option<StatedScore>,
}

/// An error in parsing or checking moves.
pub(super) struct MovesError {
    /// How many moves were parsed successfully before the error.
    pub(super) moves_read: usize,
    pub(super) why: String,
}

/// Parses moves whose starting position is not given. Tries `likely` first, then the standard
/// starts of 8x8 and 6x6. If all fail, returns the error of the attempt that parsed the most moves.
pub(super) fn read_from_any_start(
    text: &str,
    likely: Option<Position>,
) -> Result<ParsedMoves, MovesError> {
    let starts = likely.into_iter().chain([Game::Eight, Game::Six].map(|game| game.start(0)));
    let mut errors = Vec::new();
    for start in starts {
        match read(Line::at(start), text, false) {
            Ok(parsed) => return Ok(parsed),
            Err(error) => errors.push(error),
        }
    }
    errors.sort_by_key(|error| Reverse(error.moves_read));
    let mut error = errors.swap_remove(0);
    let is_numeric = text.trim_start().bytes().take(2).all(|byte| byte.is_ascii_digit());
    if error.moves_read == 0 && is_numeric && likely.is_none_or(|it| it.game() != Game::Hex) {
        error.why += "; for a hex game, write the starting position before the moves";
    }
    Err(error)
}

/// Parses the moves in `text`, and appends them to `line`. The text may omit forced passes.
/// `allows_any_pass` is as for [`Line::replay`].
pub(super) fn read(
    mut line: Line,
    mut text: &str,
    allows_any_pass: bool,
) -> Result<ParsedMoves, MovesError> {
    let game = line.game();
    for moves_read in 0.. {
        text = skip_filler(text, game);
        // Hex cells are named by two digits, so there `33-31` may be two moves rather than a score.
        let is_clear = game != Game::Hex
            || line.end().is_over()
            || text.starts_with(['+', '*'])
            || (moves_read == 0 && text.starts_with('-'));
        let score = is_clear.then(|| as_score(text)).flatten();
        if text.is_empty() || score.is_some() {
            return Ok(ParsedMoves { line, score });
        }
        let word;
        (word, text) = split_move(text);
        if let Err(why) = play(&mut line, word, allows_any_pass) {
            let number = line.next_number();
            return Err(MovesError { moves_read, why: format!("move {number}, {why} on {game}") });
        }
    }
    unreachable!("each move shortens the text")
}

fn as_score(text: &str) -> Option<StatedScore> {
    (text.len() <= SCORE_LENGTH).then(|| StatedScore::parse(text.trim_end_matches(is_separator)))?
}

fn play(line: &mut Line, word: &str, allows_any_pass: bool) -> Result<(), String> {
    let chosen = if PASSES.iter().any(|pass| word.eq_ignore_ascii_case(pass)) {
        Move::Pass
    } else {
        line.game().parse_move(word).map_err(|_| format!("{word:?}, is not a move"))?
    };
    if chosen != Move::Pass {
        line.pass_if_forced();
    }
    // Some programs write a pass for each side after the last move.
    if chosen == Move::Pass && line.end().is_over() {
        return Ok(());
    }
    line.replay(chosen, allows_any_pass).map_err(|why| format!("{word}, {why}"))
}

pub(super) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",.\"'`“”‘’()[]!?>→|\u{feff}".contains(symbol)
}

/// Skips separators, comments in braces, evaluation symbols and move numbers.
fn skip_filler(mut text: &str, game: Game) -> &str {
    loop {
        text = text.trim_start_matches(is_separator);
        let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let is_number = rest.len() < text.len()
            && match game {
                Game::Hex => {
                    rest.starts_with('.') && !rest.trim_start_matches(is_separator).is_empty()
                }
                _ => {
                    rest.trim_start_matches(is_separator).starts_with(char::is_alphabetic)
                        || rest.starts_with('.')
                }
            };
        text = if is_number {
            rest
        } else if let Some((_, rest)) = text.strip_prefix('{').and_then(|it| it.split_once('}')) {
            rest
        } else if let Some(rest) = skip_evaluation(text) {
            rest
        } else {
            return text;
        };
    }
}

/// Skips an evaluation symbol such as `+=`, or the `+` that Logistello writes before Black's moves.
/// Returns `None` if the text begins with neither. Dashes alone are not skipped, because they are a
/// pass or join two moves.
fn skip_evaluation(text: &str) -> Option<&str> {
    let signs = text.chars().take(3).take_while(|&symbol| EVALUATION_SIGNS.contains(symbol));
    let (symbols, rest) = text.split_at(signs.map(char::len_utf8).sum());
    (symbols.contains(|symbol| symbol != '-') && as_score(text).is_none()).then_some(rest)
}

/// Splits a text into its first move and the rest. A dash before the move, as in `F5-D6`, is
/// dropped.
fn split_move(mut text: &str) -> (&str, &str) {
    let pass = |text: &str| {
        let starts_with =
            |word: &&str| text.get(..word.len()).is_some_and(|it| it.eq_ignore_ascii_case(word));
        PASSES.into_iter().find(starts_with).map(str::len)
    };
    if pass(text).is_none()
        && let Some(rest) =
            text.strip_prefix(['-', '–']).map(str::trim_start).filter(|it| !it.is_empty())
    {
        text = rest;
    }
    let two = text.char_indices().nth(2).map_or(text.len(), |(offset, _)| offset);
    let is_row_ten = text.starts_with(char::is_alphabetic) && text.get(1..3) == Some("10");
    text.split_at(pass(text).unwrap_or(if is_row_ten { 3 } else { two }))
}
