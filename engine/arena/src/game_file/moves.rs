//! Moves as people write them: `f5d6`, `F5-D6`, `1. f5 d6 2. c3`, with or without a score.

use std::fmt;

use reversi_rules::{Game, IllegalMove, Move, Position};

use super::score::Score;
use crate::judge::IllegalRule;
use crate::line::Line;

const PASSES: [&str; 4] = ["pass", "pa", "ps", "--"];
/// The longest text that is taken for a score, in bytes.
const SCORE_LENGTH: usize = 20;
/// The signs in an annotator's verdict such as `+=` or `+/-`, which has at most three.
const VERDICT_SIGNS: &str = "+-=/±∓⩲⩱∞~";

pub(super) struct Reading {
    pub(super) line: Line,
    pub(super) score: Option<Score>,
}

/// Why a reading went no further.
pub(super) struct Stumble {
    /// How many moves of the text were good.
    pub(super) reach: usize,
    pub(super) why: String,
}

impl fmt::Display for Stumble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.why)
    }
}

/// The first reading that works, or else why the one that got furthest did not.
pub(super) fn first_good(
    readings: impl IntoIterator<Item = Result<Reading, Stumble>>,
) -> Result<Reading, Stumble> {
    let mut furthest: Option<Stumble> = None;
    for reading in readings {
        match reading {
            Ok(reading) => return Ok(reading),
            Err(it) if furthest.as_ref().is_none_or(|best| it.reach > best.reach) => {
                furthest = Some(it);
            }
            Err(_) => {}
        }
    }
    Err(furthest.expect("there is always a reading to try"))
}

/// Reads from the likely start, and then from those of the square boards.
pub(super) fn read_from_any_start(
    text: &str,
    likely: Option<Position>,
) -> Result<Reading, Stumble> {
    let starts = likely.into_iter().chain([Game::Eight, Game::Six].map(|game| game.start(0)));
    first_good(starts.map(|start| read(Line::at(start), text))).map_err(|mut stumble| {
        let is_numeric = text.trim_start().bytes().take(2).all(|byte| byte.is_ascii_digit());
        if stumble.reach == 0 && is_numeric && likely.is_none_or(|it| it.game() != Game::Hex) {
            stumble.why += "; for a hex game, write the starting position before the moves";
        }
        stumble
    })
}

/// Goes on from a line. Forced passes may be left out.
pub(super) fn read(line: Line, text: &str) -> Result<Reading, Stumble> {
    read_under(None, line, text)
}

pub(super) fn read_under(
    illegal: Option<IllegalRule>,
    mut line: Line,
    mut text: &str,
) -> Result<Reading, Stumble> {
    let game = line.game();
    for reach in 0.. {
        text = past_filler(text, game);
        // On hex, `33-31` may be two moves.
        let is_clear = game != Game::Hex
            || line.end().is_over()
            || text.starts_with(['+', '*'])
            || (reach == 0 && text.starts_with('-'));
        let score = is_clear.then(|| as_score(text)).flatten();
        if text.is_empty() || score.is_some() {
            return Ok(Reading { line, score });
        }
        let word;
        (word, text) = split_move(text);
        if let Err(why) = play(&mut line, word, illegal) {
            let number = line.next_number();
            return Err(Stumble { reach, why: format!("move {number}, {why} on {game}") });
        }
    }
    unreachable!("each move shortens the text")
}

fn as_score(text: &str) -> Option<Score> {
    (text.len() <= SCORE_LENGTH).then(|| Score::parse(text.trim_end_matches(is_separator)))?
}

fn play(line: &mut Line, word: &str, illegal: Option<IllegalRule>) -> Result<(), String> {
    let chosen = if PASSES.iter().any(|pass| word.eq_ignore_ascii_case(pass)) {
        Move::Pass
    } else {
        line.game().parse_move(word).map_err(|_| format!("{word:?}, is not a move"))?
    };
    if chosen != Move::Pass {
        line.pass_if_forced();
    }
    match line.play(chosen) {
        // Some programs write a pass for each side after the last move.
        Err(_) if chosen == Move::Pass && line.end().is_over() => {}
        Err(IllegalMove::MustPlace) if illegal == Some(IllegalRule::Pass) => line.push(chosen),
        Err(why) => return Err(format!("{word}, {why}")),
        Ok(()) => {}
    }
    Ok(())
}

pub(super) fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || ",.\"'`“”‘’()[]!?>→|\u{feff}".contains(symbol)
}

/// Skips separators, comments in braces, verdicts, and the moves' numbers.
fn past_filler(mut text: &str, game: Game) -> &str {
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
        } else if let Some(rest) = past_verdict(text) {
            rest
        } else {
            return text;
        };
    }
}

/// What follows a verdict, or the `+` that Logistello writes before Black's moves. Dashes alone are
/// a pass, or join two moves.
fn past_verdict(text: &str) -> Option<&str> {
    let signs = text.chars().take(3).take_while(|&symbol| VERDICT_SIGNS.contains(symbol));
    let (verdict, rest) = text.split_at(signs.map(char::len_utf8).sum());
    (verdict.contains(|symbol| symbol != '-') && as_score(text).is_none()).then_some(rest)
}

/// The first move of a text, without any dash that joins it to the one before, and the rest.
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
