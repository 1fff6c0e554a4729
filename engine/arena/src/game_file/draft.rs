//! A game's parts, as a format's reader finds them.

use reversi_rules::{Game, Position};

use super::moves::{self, Reading};
use super::saved::SavedGame;
use super::score::Score;
use crate::error::{Error, Result};
use crate::judge::{Forfeit, IllegalRule, Played};
use crate::line::Line;
use crate::player::End;
use crate::text;

/// What stands at one place of a file.
pub(super) struct Found {
    /// From 1, in a text.
    pub(super) line: Option<u64>,
    pub(super) draft: Result<Draft, Unread>,
}

pub(super) enum Unread {
    /// A game that is not played here, as in "on a board of 10".
    Skipped(String),
    /// Why it makes no sense.
    Damaged(String),
}

#[derive(Default)]
pub(super) struct Draft {
    pub(super) names: [Option<String>; 2],
    pub(super) event: Option<String>,
    pub(super) date: Option<String>,
    /// What comes before `moves`. Without it, each board's start is tried.
    pub(super) line: Option<Line>,
    pub(super) moves: String,
    /// How many of the moves, passes included, are an imposed opening.
    pub(super) opening: usize,
    /// With `Pass`, a pass may stand for an illegal move.
    pub(super) illegal: Option<IllegalRule>,
    pub(super) score: Option<Score>,
    /// How it was forfeited, and why. The score says who won.
    pub(super) forfeit: Option<(End, String)>,
}

impl Draft {
    /// The game, and a warning about its stated score.
    pub(super) fn check(
        self,
        number: u64,
        likely: Option<Position>,
    ) -> Result<(SavedGame, Option<String>)> {
        let reading = match self.line {
            Some(line) => moves::read_under(self.illegal, line, &self.moves),
            None => moves::read_from_any_start(&self.moves, likely),
        };
        let Reading { line, score } = reading.map_err(Error::input)?;
        let end = *line.end();
        let score = self.score.filter(|it| it.is_result()).or(score);
        let winner = score.and_then(Score::winner);
        let forfeit = self.forfeit.filter(|(how, _)| {
            if end.is_over() {
                // Some servers let a player who is out of time play on.
                winner.is_some() && winner != end.leader()
            } else {
                winner.is_some() || *how == End::Withdrawn
            }
        });
        let is_checked = end.is_over() && forfeit.is_none();
        let warning = score.filter(|_| is_checked).and_then(|it| it.mismatch(&end));

        let forfeit = forfeit.map(|(end, reason)| Forfeit { winner, end, reason });
        let played = Played::saved(line, forfeit).with_opening(self.opening);
        let clean = |name: Option<String>| {
            name.map(|it| text::one_line(it.trim())).filter(|it| !["", "?", "-"].contains(&&**it))
        };
        let game = SavedGame::new(number, self.names.map(clean), played).with_stated(score);
        Ok((SavedGame { event: clean(self.event), date: clean(self.date), ..game }, warning))
    }
}

impl From<Reading> for Draft {
    fn from(Reading { line, score }: Reading) -> Self {
        Self { line: Some(line), score, ..Self::default() }
    }
}

/// A forfeit by its first letter, as SGF and GGF have it.
pub(super) fn forfeit(how: &str) -> Option<(End, String)> {
    match how.bytes().next()?.to_ascii_lowercase() {
        b'r' => Some((End::Resigned, "they resigned".into())),
        b'f' => Some((End::Resigned, "they forfeited".into())),
        b't' => Some((End::Timeout, "they ran out of time".into())),
        _ => None,
    }
}

/// The square board that is this many cells wide.
pub(super) fn square(width: &str) -> Result<Game, Unread> {
    match width.trim() {
        "6" | "6x6" | "6:6" => Ok(Game::Six),
        "8" | "8x8" | "8:8" => Ok(Game::Eight),
        other => Err(Unread::Skipped(format!("on a board of size {other}"))),
    }
}

pub(super) fn start_at(position: &str) -> Result<Line, Unread> {
    let damaged = |why| Unread::Damaged(format!("the starting position is not valid: {why}"));
    position.parse().map(Line::at).map_err(damaged)
}

/// Counts the lines of a text, as far as it has been read.
pub(super) struct LineCounter<'a> {
    unread: &'a str,
    line: u64,
}

impl<'a> LineCounter<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { unread: text, line: 1 }
    }

    /// The line on which `rest` begins, which is an end of the text.
    pub(super) fn at(&mut self, rest: &'a str) -> u64 {
        let passed = &self.unread[..self.unread.len() - rest.len()];
        self.line += passed.matches('\n').count() as u64;
        self.unread = rest;
        self.line
    }
}
