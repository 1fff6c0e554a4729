//! A game's parts, as a format's reader finds them.

use reversi_rules::{Game, Position, Side};

use super::moves::{self, Reading};
use super::saved::SavedGame;
use super::score::Score;
use crate::error::{Error, Result};
use crate::judge::{IllegalRule, Played};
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
    Other(String),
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
    /// With `Pass`, a pass may stand for an illegal move.
    pub(super) illegal: Option<IllegalRule>,
    pub(super) score: Option<Score>,
    /// The winner, the end and the reason. They count only if the game was left unfinished.
    pub(super) forfeit: Option<(Option<Side>, End, String)>,
}

impl Draft {
    /// The game, and a doubt about its stated score.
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
        let doubt = self.score.or(score).filter(|_| end.is_over()).and_then(|it| it.doubt(&end));

        let played = Played::saved(line, self.forfeit.filter(|_| !end.is_over()));
        let clean = |name: Option<String>| {
            name.map(|it| text::one_line(it.trim())).filter(|it| !["", "?", "-"].contains(&&**it))
        };
        let (names, event, date) = (self.names.map(clean), clean(self.event), clean(self.date));
        Ok((SavedGame { number, names, event, date, played }, doubt))
    }
}

impl From<Reading> for Draft {
    fn from(Reading { line, score }: Reading) -> Self {
        Self { line: Some(line), score, ..Self::default() }
    }
}

/// The square board that is this many cells wide.
pub(super) fn square(width: &str) -> Result<Game, Unread> {
    match width.trim() {
        "6" | "6x6" | "6:6" => Ok(Game::Six),
        "8" | "8x8" | "8:8" => Ok(Game::Eight),
        other => Err(Unread::Other(format!("on a board of size {other}"))),
    }
}

pub(super) fn start_at(position: &str) -> Result<Line, Unread> {
    let damaged = |why| Unread::Damaged(format!("in its start, {why}"));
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
