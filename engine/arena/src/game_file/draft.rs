//! A game as a format's parser extracts it, before its moves are checked against the rules.

use reversi_rules::{Game, Goal, Position};

use super::moves::{self, ParsedMoves};
use super::saved::SavedGame;
use super::score::StatedScore;
use crate::error::{Error, Result};
use crate::judge::PlayedGame;
use crate::line::Line;
use crate::player::End;
use crate::text;

/// One game that a parser found in a file, or the reason why the game could not be parsed.
pub(super) struct FoundGame {
    /// The game's line number, counted from 1. `None` in a binary file.
    pub(super) line: Option<u64>,
    pub(super) draft: Result<Draft, Unreadable>,
}

/// Why a parser produced no game.
pub(super) enum Unreadable {
    /// The game is of a kind that this program does not play. The text completes "it is …", as in
    /// "on a board of size 10".
    Skipped(String),
    /// The game is malformed. The text says how.
    Damaged(String),
}

/// The fields of a parsed game. The moves are still text, and have not been checked.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) names: [Option<String>; 2],
    pub(super) event: Option<String>,
    pub(super) date: Option<String>,
    pub(super) comment: String,
    /// The starting position, and any moves that come before `moves`. If this is `None`, the
    /// standard start of each board is tried.
    pub(super) line: Option<Line>,
    pub(super) moves: String,
    /// The milliseconds of each move after the opening, except for forced passes. The times are
    /// ignored if there are not exactly as many as such moves.
    pub(super) ms: Vec<f64>,
    /// How many of the first moves, including passes, are an opening that the players did not
    /// choose.
    pub(super) opening: usize,
    /// Whether a pass is accepted anywhere, because the pass may replace an illegal move.
    pub(super) allows_any_pass: bool,
    pub(super) goal: Goal,
    /// The indices of the moves that the judge chose at random, among the moves after the opening.
    pub(super) random_moves: Vec<usize>,
    pub(super) score: Option<StatedScore>,
    /// The kind of forfeit and its reason, if the game was forfeited. `score` says who won.
    pub(super) forfeit: Option<(End, String)>,
}

impl Draft {
    /// Checks the moves against the rules. Returns the game, and a warning if the score that the
    /// file states does not match the moves.
    pub(super) fn check(
        self,
        number: u64,
        likely: Option<Position>,
    ) -> Result<(SavedGame, Option<String>)> {
        let reading = match self.line {
            Some(line) => moves::read(line, &self.moves, self.allows_any_pass),
            None => moves::read_from_any_start(&self.moves, likely),
        };
        let ParsedMoves { line, score } = reading.map_err(|error| Error::input(error.why))?;
        let (end, goal) = (*line.end(), self.goal);
        let score = self.score.filter(|it| it.is_result()).or(score);
        let winner = score.and_then(|it| it.winner_for(goal));
        let forfeit = self.forfeit.filter(|(how, _)| {
            if !self.random_moves.is_empty() {
                // A bot that made no move of its own forfeits, whatever the final board is.
                true
            } else if end.is_over() {
                // Some servers let a player who ran out of time play on, so the forfeit can
                // contradict the final board.
                winner.is_some() && winner != goal.leader(&end)
            } else {
                winner.is_some() || *how == End::Withdrawn
            }
        });
        let is_checked = end.is_over() && forfeit.is_none();
        let warning = score.filter(|_| is_checked).and_then(|it| it.mismatch(&end, goal));

        let mut played = PlayedGame::saved(line.with_goal(goal), self.opening);
        played.set_random_moves(&self.random_moves).map_err(Error::input)?;
        if let Some(ms) = with_forced_passes(&self.ms, &played) {
            // A time that makes no sense is no reason to refuse the game.
            let _ = played.set_move_ms(&ms);
        }
        if let Some((end, reason)) = forfeit {
            played = played.awarded(winner, end, reason);
        }
        let clean = |name: Option<String>| {
            name.map(|it| text::one_line(it.trim())).filter(|it| !["", "?", "-"].contains(&&**it))
        };
        let game = SavedGame::new(number, self.names.map(clean), played).with_stated(score);
        let (event, date) = (clean(self.event), clean(self.date));
        Ok((SavedGame { event, date, comment: self.comment, ..game }, warning))
    }
}

/// The time of each of a game's moves, given the `times` of the moves that were not forced passes.
fn with_forced_passes(times: &[f64], played: &PlayedGame) -> Option<Vec<f64>> {
    let mut rest = Some(times.iter().copied()).filter(|_| !times.is_empty())?;
    let time = |(before, _): (Position, _)| {
        if before.placements().is_empty() { Some(0.0) } else { rest.next() }
    };
    let all = played.plies().map(time).collect::<Option<_>>()?;
    rest.next().is_none().then_some(all)
}

/// Parses the kind of forfeit in an SGF or GGF result by its first letter: resignation, forfeit or
/// time.
pub(super) fn forfeit(how: &str) -> Option<(End, String)> {
    match how.bytes().next()?.to_ascii_lowercase() {
        b'r' => Some((End::Resigned, "they resigned".into())),
        b'f' => Some((End::Resigned, "they forfeited".into())),
        b't' => Some((End::Timeout, "they ran out of time".into())),
        _ => None,
    }
}

/// The square board of the size that a file gives, such as `8` or `8x8`.
pub(super) fn square(width: &str) -> Result<Game, Unreadable> {
    match width.trim() {
        "6" | "6x6" | "6:6" => Ok(Game::Six),
        "8" | "8x8" | "8:8" => Ok(Game::Eight),
        other => Err(Unreadable::Skipped(format!("on a board of size {other}"))),
    }
}

pub(super) fn start_at(position: &str) -> Result<Line, Unreadable> {
    let damaged = |why| Unreadable::Damaged(format!("the starting position is not valid: {why}"));
    position.parse().map(Line::at).map_err(damaged)
}

/// Keeps track of the line number while a parser advances through a text.
pub(super) struct LineCounter<'a> {
    unread: &'a str,
    line: u64,
}

impl<'a> LineCounter<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { unread: text, line: 1 }
    }

    /// The number of the line on which `rest` begins. `rest` must be a suffix of the text, and no
    /// longer than in the previous call.
    pub(super) fn at(&mut self, rest: &'a str) -> u64 {
        let passed = &self.unread[..self.unread.len() - rest.len()];
        self.line += passed.matches('\n').count() as u64;
        self.unread = rest;
        self.line
    }
}
