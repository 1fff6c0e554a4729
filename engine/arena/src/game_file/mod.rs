//! Games and positions in every form that people hold them, for every command and for the page.
//!
//! A format's reader only finds each game's parts, as a `Draft`. The moves of all are then read
//! and checked by `moves`.

mod csv;
mod draft;
mod format;
mod ggf;
mod moves;
mod pgn;
mod pgn_writer;
mod properties;
mod recorded;
mod saved;
mod score;
mod sgf;
#[cfg(test)]
mod tests;
mod typed;
mod wthor;

use std::io::{Cursor, Read};
use std::ops::ControlFlow;

use reversi_rules::Position;

use crate::error::{Error, Result};
use crate::input::Input;
use crate::judge::IllegalRule;
use crate::line::Line;
use crate::text;
use draft::{Draft, Found, Unread};
use format::Format;
pub use pgn_writer::to_pgn;
pub use saved::SavedGame;
pub use score::Score;

/// The largest file, in bytes. A record may be larger, since it is never all in memory.
pub const FILE_LIMIT: u64 = 256 << 20;
/// How much of a file its format is told from, in bytes.
const HEAD: u64 = 1 << 16;
const MOST_WARNINGS: u64 = 20;

/// What a file is read for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    /// A transcript may run over several lines. A bad game is skipped with a warning.
    #[default]
    Games,
    /// As `Games`, but a bad game is an error, as it is for each purpose below.
    Pasted,
    /// Each line stands alone.
    Openings,
    /// Likewise.
    Positions,
    /// As `Games`, but only the one with this number is checked and taken.
    Game(u64),
}

impl Purpose {
    fn is_for_games(self) -> bool {
        matches!(self, Self::Games | Self::Pasted | Self::Game(_))
    }

    fn leaves_out(self, number: u64) -> bool {
        matches!(self, Self::Game(wanted) if wanted != number)
    }
}

/// How a file of games is to be read.
#[derive(Default)]
pub struct GameFile {
    /// What messages call it, if that would mean something to a user.
    pub name: Option<String>,
    /// Its length in bytes, or 0 if that is not known.
    pub size: u64,
    /// What it is read for.
    pub purpose: Purpose,
    /// The start that is tried first for moves that stand under none.
    pub likely: Option<Position>,
    /// Reads the other files of its folder, if it is in one.
    pub neighbour: Option<Box<Neighbour>>,
}

/// Gives the bytes of the file with this name in either case, if there is one.
pub type Neighbour = dyn Fn(&str) -> Result<Option<Vec<u8>>>;

/// Whether to go on after a game, or why that game will not do.
pub type Taken = Result<ControlFlow<()>>;

impl GameFile {
    /// Hands each game to `take`, and returns the warnings. A file without a game is an error.
    pub fn read(
        &self,
        mut bytes: impl Read + 'static,
        take: &mut dyn FnMut(SavedGame) -> Taken,
    ) -> Result<Vec<String>> {
        let mut content = Vec::new();
        let unreadable = |error| Error::reading(self.name(), &error);
        bytes.by_ref().take(HEAD).read_to_end(&mut content).map_err(unreadable)?;
        let format = Format::of(&content).map_err(|error| error.at(self.name()))?;
        if matches!(format, Format::Record | Format::Ladder) {
            let input = Input::new(self.name.clone(), Cursor::new(content).chain(bytes))?;
            let mut next = if format == Format::Record {
                recorded::of_record(input)?
            } else {
                recorded::of_ladder(input)?
            };
            return self.read_recorded(&mut next, take).map(|()| Vec::new());
        }
        self.check_size(self.size)?;
        bytes.take(FILE_LIMIT).read_to_end(&mut content).map_err(unreadable)?;
        self.check_size(content.len() as u64)?;

        if format == Format::Wthor {
            return self.read_wthor(&content, take);
        }
        let text = reversi_text::decode(&content);
        drop(content);
        match format {
            Format::Pgn => self.hand_on(&mut pgn::games(&text), take),
            Format::Ggf => {
                self.hand_on(&mut properties::games(&text).map(|it| it.read(ggf::game)), take)
            }
            Format::Sgf => {
                self.hand_on(&mut properties::games(&text).map(|it| it.read(sgf::game)), take)
            }
            Format::Csv(columns) => self.hand_on(&mut csv::games(&text, columns), take),
            Format::Record | Format::Ladder | Format::Wthor => unreachable!("these are read above"),
            Format::Typed => {
                self.hand_on(&mut typed::games(&text, self.purpose, self.likely), take)
            }
        }
    }

    fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("the text")
    }

    fn check_size(&self, bytes: u64) -> Result<()> {
        if bytes <= FILE_LIMIT {
            return Ok(());
        }
        Err(Error::input(format!(
            "{} is too large (the limit is {} MiB)",
            self.name(),
            FILE_LIMIT >> 20
        )))
    }

    fn is_empty(&self, why: Option<&String>) -> Error {
        let wanted = match self.purpose {
            Purpose::Game(number) => &format!("game {number} (the first is 0)"),
            Purpose::Games | Purpose::Pasted => "games",
            Purpose::Openings => "openings",
            Purpose::Positions => "positions",
        };
        let why = why.map(|why| format!(" that reversi can read: {why}")).unwrap_or_default();
        Error::input(format!("{} has no {wanted}{why}", self.name()))
    }

    fn read_wthor(
        &self,
        content: &[u8],
        take: &mut dyn FnMut(SavedGame) -> Taken,
    ) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        let names = self.neighbour.as_deref().map(|it| wthor::Names::read(it, &mut warnings));
        let games = wthor::games(content, names.transpose()?.unwrap_or_default());
        warnings.extend(self.hand_on(&mut games.map_err(|it| it.at(self.name()))?, take)?);
        Ok(warnings)
    }

    fn read_recorded(
        &self,
        next: &mut recorded::Next,
        take: &mut dyn FnMut(SavedGame) -> Taken,
    ) -> Result<()> {
        let mut is_empty = true;
        while let Some(game) = next()? {
            if self.purpose.leaves_out(game.number) {
                continue;
            }
            is_empty = false;
            if take(game)?.is_break() {
                break;
            }
        }
        if is_empty { Err(self.is_empty(None)) } else { Ok(()) }
    }

    fn hand_on(
        &self,
        found: &mut dyn Iterator<Item = Found>,
        take: &mut dyn FnMut(SavedGame) -> Taken,
    ) -> Result<Vec<String>> {
        let (mut warnings, mut count, mut is_empty) = (Vec::new(), 0, true);
        let mut first_error = None;
        for (number, Found { line, draft }) in
            (0..).zip(found).filter(|&(number, _)| !self.purpose.leaves_out(number))
        {
            let place = || self.place(line, number);
            let mut warn = |warning: String| {
                count += 1;
                warnings
                    .extend((count <= MOST_WARNINGS).then(|| format!("{}: {warning}", place())));
            };
            let checked = match draft {
                Ok(draft) => draft.check(number, self.likely),
                Err(Unread::Damaged(why)) => Err(Error::input(why)),
                Err(Unread::Skipped(what)) => {
                    warn(format!(
                        "this game is skipped, because it is {}",
                        text::shorten(&what, 60)
                    ));
                    continue;
                }
            };
            let (game, warning) = match checked {
                Ok(checked) => checked,
                Err(error) if self.purpose == Purpose::Games => {
                    warn(format!("{error}, so the game is skipped"));
                    first_error.get_or_insert_with(|| error.at(place()));
                    continue;
                }
                Err(error) => return Err(error.at(place())),
            };
            warning.into_iter().for_each(warn);
            is_empty = false;
            if take(game).map_err(|error| error.at(place()))?.is_break() {
                break;
            }
        }
        if is_empty {
            return Err(first_error.unwrap_or_else(|| self.is_empty(warnings.first())));
        }
        if count > MOST_WARNINGS {
            warnings.push(format!(
                "{}: {} more warnings are not shown",
                self.name(),
                text::thousands(count - MOST_WARNINGS)
            ));
        }
        Ok(warnings)
    }

    /// As in `games.pgn:36: game 1`. Openings and positions are known by their lines alone.
    fn place(&self, line: Option<u64>, number: u64) -> String {
        let file = match (&self.name, line) {
            (Some(name), Some(line)) => Some(format!("{name}:{line}")),
            (Some(name), None) => Some(name.clone()),
            (None, line) => line.map(|line| format!("line {line}")),
        };
        match file {
            Some(file) if line.is_some() && !self.purpose.is_for_games() => file,
            Some(file) => format!("{file}: game {number}"),
            None => format!("game {number}"),
        }
    }
}

/// The games of a text that a user has pasted, of which there is at least one. Typed text is one
/// game if it can be.
pub fn read_pasted(text: &str, likely: Option<Position>) -> Result<Vec<Line>> {
    if Format::of(text.as_bytes())? == Format::Typed {
        match typed::as_one(text, likely) {
            Ok(reading) => return Ok(vec![reading.line]),
            // Its error needs no place.
            Err(stumble) if text.trim().lines().count() == 1 => return Err(Error::input(stumble)),
            Err(_) => {}
        }
    }
    let mut lines = Vec::new();
    let file = GameFile { purpose: Purpose::Pasted, likely, ..GameFile::default() };
    file.read(Cursor::new(text.to_owned()), &mut |game| {
        lines.push(game.played.line);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(lines)
}

/// A game from its moves, and from its position unless it has a standard start. After a position, a
/// pass may stand for an illegal move.
pub fn read_moves(position: Option<&str>, moves: &str) -> Result<SavedGame> {
    let start = position.map(|it| typed::as_one(it, None)).transpose().map_err(Error::input)?;
    let draft = Draft {
        line: start.map(|it| it.line),
        moves: moves.to_owned(),
        illegal: Some(IllegalRule::Pass),
        ..Draft::default()
    };
    draft.check(0, None).map(|(game, _)| game)
}

/// The line after some more moves.
pub fn play_on(line: Line, transcript: &str) -> Result<Line> {
    moves::read(line, transcript).map(|reading| reading.line).map_err(Error::input)
}
