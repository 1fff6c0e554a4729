//! Reads games and positions from files and pasted text, for every command and for the web page.
//! The formats are PGN, SGF, GGF, WTHOR, CSV, plain text, and this program's records and ladders.
//!
//! Each format's parser only extracts a game's names, moves and score, as a `Draft`. The module
//! `moves` then parses the moves and checks them against the rules, in the same way for all
//! formats.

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
use crate::line::Line;
use crate::text;
use draft::{Draft, FoundGame, Unreadable};
use format::Format;
pub use pgn_writer::to_pgn;
pub use saved::SavedGame;
pub use score::StatedScore;

/// The size limit for a file of games, in bytes. Records and ladders have no limit, because they
/// are read one line at a time.
pub const FILE_LIMIT: u64 = 256 << 20;
/// How many bytes at the start of a file are used to detect its format.
const HEAD: u64 = 1 << 16;
const MAX_WARNINGS: u64 = 20;

/// What the caller wants from a file. This decides how lines are grouped into games, and whether a
/// bad game is an error.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    /// Games, whose moves may continue over several lines. A bad game is skipped with a warning.
    #[default]
    Games,
    /// Games that a user pasted. They are read as for `Games`, but a bad game is an error.
    Pasted,
    /// Openings, one on each line. A bad opening is an error.
    Openings,
    /// Positions. A board may take several lines. A bad position is an error.
    Positions,
    /// Only the game with this number. Other games are not checked, and if this game is bad, that
    /// is an error.
    Game(u64),
}

impl Purpose {
    fn is_for_games(self) -> bool {
        matches!(self, Self::Games | Self::Pasted | Self::Game(_))
    }

    fn skips(self, number: u64) -> bool {
        matches!(self, Self::Game(wanted) if wanted != number)
    }
}

/// The settings for reading one file of games.
#[derive(Default)]
pub struct GameFile {
    /// The file's name for messages, or `None` if it has no name that a user would recognise.
    pub name: Option<String>,
    /// The file's length in bytes, or 0 if the length is not known.
    pub size: u64,
    /// What the caller wants from the file.
    pub purpose: Purpose,
    /// The starting position to try first for a game that has moves but no starting position.
    pub likely: Option<Position>,
    /// Reads other files in the same folder, such as WTHOR's tables of names. `None` if the games
    /// do not come from a folder.
    pub read_sibling: Option<Box<ReadSibling>>,
}

/// A function that reads the file with the given name, in upper or lower case, from the folder of
/// the file of games. The function returns `None` if there is no such file.
pub type ReadSibling = dyn Fn(&str) -> Result<Option<Vec<u8>>>;

/// A callback that receives each game of a file. The callback returns whether to continue reading,
/// or an error that rejects the game.
pub type TakeGame<'a> = &'a mut dyn FnMut(SavedGame) -> Result<ControlFlow<()>>;

impl GameFile {
    /// Calls `take` with each game in the file, and returns the warnings. A file without any game
    /// is an error.
    pub fn read(&self, mut bytes: impl Read + 'static, take: TakeGame) -> Result<Vec<String>> {
        let mut content = Vec::new();
        let unreadable = |error| Error::reading(self.name(), &error);
        bytes.by_ref().take(HEAD).read_to_end(&mut content).map_err(unreadable)?;
        let format = Format::of(&content).map_err(|error| error.at(self.name()))?;
        if matches!(format, Format::Record | Format::Ladder) {
            let input = Input::new(self.name.clone(), Cursor::new(content).chain(bytes))?;
            let open =
                if format == Format::Record { recorded::of_record } else { recorded::of_ladder };
            return self.read_recorded(open(input)?, take).map(|()| Vec::new());
        }
        self.check_size(self.size)?;
        bytes.take(FILE_LIMIT).read_to_end(&mut content).map_err(unreadable)?;
        self.check_size(content.len() as u64)?;

        if format == Format::Wthor {
            return self.read_wthor(&content, take);
        }
        let text = reversi_text::decode(&content);
        drop(content);
        let found: &mut dyn Iterator<Item = FoundGame> = match format {
            Format::Pgn => &mut pgn::games(&text),
            Format::Ggf => &mut properties::games(&text, ggf::game),
            Format::Sgf => &mut properties::games(&text, sgf::game),
            Format::Csv(columns) => &mut csv::games(&text, columns),
            Format::Typed => &mut typed::games(&text, self.purpose, self.likely),
            Format::Record | Format::Ladder | Format::Wthor => unreachable!("these are read above"),
        };
        self.check_each(found, take)
    }

    fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("the text")
    }

    fn check_size(&self, bytes: u64) -> Result<()> {
        if bytes <= FILE_LIMIT {
            return Ok(());
        }
        let (name, limit) = (self.name(), FILE_LIMIT >> 20);
        Err(Error::input(format!("{name} is too large (the limit is {limit} MiB)")))
    }

    /// The error for a file that has nothing usable in it. `why` is the first warning, if any.
    fn no_games_error(&self, why: Option<&String>) -> Error {
        let wanted = match self.purpose {
            Purpose::Game(number) => &format!("game {number} (the first is 0)"),
            Purpose::Games | Purpose::Pasted => "games",
            Purpose::Openings => "openings",
            Purpose::Positions => "positions",
        };
        let why = why.map(|why| format!(" that reversi can read: {why}")).unwrap_or_default();
        Error::input(format!("{} has no {wanted}{why}", self.name()))
    }

    fn read_wthor(&self, content: &[u8], take: TakeGame) -> Result<Vec<String>> {
        let mut warnings = Vec::new();
        let names =
            self.read_sibling.as_deref().map(|it| wthor::NameTables::read(it, &mut warnings));
        let games = wthor::games(content, names.transpose()?.unwrap_or_default());
        warnings.extend(self.check_each(&mut games.map_err(|it| it.at(self.name()))?, take)?);
        Ok(warnings)
    }

    fn read_recorded(&self, mut next: recorded::NextGame, take: TakeGame) -> Result<()> {
        let mut is_empty = true;
        while let Some(game) = next()? {
            if self.purpose.skips(game.number) {
                continue;
            }
            is_empty = false;
            if take(game)?.is_break() {
                break;
            }
        }
        if is_empty { Err(self.no_games_error(None)) } else { Ok(()) }
    }

    /// Checks each parsed game against the rules, and calls `take` with the valid games. Returns
    /// the warnings.
    fn check_each(
        &self,
        found: &mut dyn Iterator<Item = FoundGame>,
        take: TakeGame,
    ) -> Result<Vec<String>> {
        let (mut warnings, mut count, mut is_empty) = (Vec::new(), 0, true);
        let mut first_error = None;
        let wanted = (0..).zip(found).filter(|&(number, _)| !self.purpose.skips(number));
        for (number, FoundGame { line, draft }) in wanted {
            let place = || self.place(line, number);
            let mut warn = |warning: String| {
                count += 1;
                if count <= MAX_WARNINGS {
                    warnings.push(format!("{}: {warning}", place()));
                }
            };
            let checked = match draft {
                Ok(draft) => draft.check(number, self.likely),
                Err(Unreadable::Damaged(why)) => Err(Error::input(why)),
                Err(Unreadable::Skipped(what)) => {
                    let what = text::shorten(&what, 60);
                    warn(format!("this game is skipped, because it is {what}"));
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
            return Err(first_error.unwrap_or_else(|| self.no_games_error(warnings.first())));
        }
        if count > MAX_WARNINGS {
            let hidden = text::thousands(count - MAX_WARNINGS);
            warnings.push(format!("{}: {hidden} more warnings are not shown", self.name()));
        }
        Ok(warnings)
    }

    /// A game's location for messages, as in `games.pgn:36: game 1`. An opening or a position is
    /// located by its line number alone.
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

/// Reads the games in a text that a user has pasted, and returns at least one. Plain text is first
/// tried as a single game, even if it has several lines.
pub fn read_pasted(text: &str, likely: Option<Position>) -> Result<Vec<Line>> {
    if Format::of(text.as_bytes())? == Format::Typed {
        match typed::parse_as_one_game(text, likely) {
            Ok(reading) => return Ok(vec![reading.line]),
            // The text is a single line, so the error needs no line number.
            Err(error) if text.trim().lines().count() == 1 => return Err(Error::input(error.why)),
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

/// Reads a game from its moves and, if it has no standard start, its starting position. If a
/// position is given, a pass is accepted anywhere, because the pass may replace an illegal move.
pub fn read_moves(position: Option<&str>, moves: &str) -> Result<SavedGame> {
    let start = position.map(|it| typed::parse_as_one_game(it, None)).transpose();
    let line = start.map_err(|error| Error::input(error.why))?.map(|it| it.line);
    let draft = Draft { line, moves: moves.to_owned(), allows_any_pass: true, ..Draft::default() };
    draft.check(0, None).map(|(game, _)| game)
}

/// Appends the moves in `transcript` to `line`. An illegal move is an error.
pub fn append_moves(line: Line, transcript: &str) -> Result<Line> {
    moves::read(line, transcript, false).map(|it| it.line).map_err(|error| Error::input(error.why))
}
