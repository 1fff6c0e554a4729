//! A match or a round robin, from its bots to its results.

mod core_sharing;
mod games;
mod lineup;
mod loader;
mod pool;
mod record_file;
mod seat;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::judge::Played;
use reversi_arena::record::Merged;
use reversi_arena::results::{Results, Tally};
use reversi_arena::schedule::{Fixture, Kind, LONG_STRETCH, STRETCH, Shard};
use reversi_arena::trial::Flaw;

pub use lineup::{Lineup, Unfit};
pub use loader::ThreadLoader;
pub use pool::possible_jobs;
use record_file::RecordFile;
pub use seat::Seat;

use crate::bot::Bot;
use crate::settings::Settings;
pub use crate::system::journal::Existing;

/// Bots that are built, checked and ready to play each other.
///
/// ```
/// use reversi::{Bot, Settings, Tournament};
///
/// let bots = [Bot::named("random")?, Bot::named("house")?, Bot::named("stable:depth=3")?];
/// let results = Tournament::round_robin(&bots, &Settings::default())?.play()?;
/// assert_eq!(results.standings[0].name, "stable:depth=3");
/// assert_eq!(results.pairings.len(), 3);
/// # Ok::<(), reversi::Error>(())
/// ```
#[derive(Debug)]
pub struct Tournament {
    #[doc(hidden)]
    pub lineup: Lineup,
    #[doc(hidden)]
    pub kind: Kind,
    record: Option<(PathBuf, Existing)>,
}

impl Tournament {
    /// Prepares a round robin. A bot that does not play the game sits it out. A bot is withdrawn if
    /// it cannot be built or loaded, if it times out in both of two trial games, or if it forfeits
    /// both before its first legal move.
    ///
    /// # Errors
    ///
    /// If a setting or an option is wrong, or fewer than two bots play the game.
    pub fn round_robin(bots: &[Bot], settings: &Settings) -> Result<Self> {
        if settings.sprt.is_some() {
            return Err(Error::input("the sequential test compares two bots, in a match"));
        }
        Self::new(Kind::Tournament, bots, &[], settings)
    }

    /// Prepares a match. The first bot is Black in the first game, and colours alternate.
    ///
    /// # Errors
    ///
    /// If a setting or an option is wrong, or a bot cannot be built, loaded or play the game.
    pub fn between(first: &Bot, second: &Bot, settings: &Settings) -> Result<Self> {
        Self::new(Kind::Match, &[first.clone(), second.clone()], &[], settings)
    }

    /// No bot may read the files of `outsiders`.
    #[doc(hidden)]
    pub fn new(
        kind: Kind,
        bots: &[Bot],
        outsiders: &[PathBuf],
        settings: &Settings,
    ) -> Result<Self> {
        let unfit = match kind {
            Kind::Match => Unfit::Refuse,
            Kind::Tournament => Unfit::WithdrawAfterTrial(Flaw::IN_ROUND_ROBIN),
        };
        let lineup = Lineup::with_openings(bots, outsiders, settings, unfit)?;
        if let found @ ..2 = lineup.seats.len() {
            let game = lineup.game;
            let mut why = format!("a tournament needs two bots that play {game}, and has {found}");
            if let [name] = &lineup.sitting_out[..] {
                why = format!("{name} does not play {game}: {why}");
            }
            return Err(Error::input(why).with_hint(Hint::EachInFolder));
        }
        Ok(Self { lineup, kind, record: None })
    }

    /// Has each game appended to a record as it ends.
    #[must_use]
    pub fn record(mut self, path: impl AsRef<Path>, existing: Existing) -> Self {
        // A run goes on as it began. If bots that fail at their first move have played in it, then
        // withdrawing them now would favour those that have already had their wins.
        let flawed = self.lineup.flawed(Flaw::FirstMove);
        if matches!(existing, Existing::Resume) && record_file::has_play_by(path.as_ref(), &flawed)
        {
            for seat in flawed {
                self.lineup.reinstate(seat);
            }
        }
        Self { record: Some((path.as_ref().to_owned(), existing)), ..self }
    }

    /// The name of each withdrawn bot, and why it was withdrawn.
    pub fn withdrawn(&self) -> impl Iterator<Item = (&str, &str)> {
        self.lineup
            .seats
            .iter()
            .filter_map(|seat| Some((seat.name.as_str(), seat.withdrawn.as_ref()?.reason())))
    }

    /// Plays the games. If [`Settings::stop`] is set meanwhile, it returns the results so far.
    ///
    /// # Errors
    ///
    /// If the record cannot be used or written, or the system refuses to run a worker.
    pub fn play(&self) -> Result<Results> {
        Ok(self.tally(|_, _, _| {})?.results())
    }

    /// The most games that this run plays, which is fewer than the schedule has if it is a shard.
    #[doc(hidden)]
    pub fn game_count(&self) -> u64 {
        let bots = self.lineup.seats.len() as u64;
        self.shard().game_count(bots * (bots - 1) / 2 * self.lineup.settings.games)
    }

    fn shard(&self) -> Shard {
        self.lineup.settings.shard.unwrap_or(Shard::WHOLE)
    }

    /// Plays all the games, or those that the record lacks. `observe` sees each game once it is
    /// recorded, with the tally of the games before it.
    #[doc(hidden)]
    pub fn tally(&self, mut observe: impl FnMut(&Tally, Fixture, &Played) + Send) -> Result<Tally> {
        let (mut file, Merged { mut tally, seen, .. }) = match &self.record {
            Some((path, existing)) => {
                let header = self.lineup.header_with_hashes(self.kind);
                let (file, recorded) =
                    RecordFile::open(path, *existing, header, &self.lineup.settings.stop)?;
                (Some(file), recorded)
            }
            None => (None, Merged::new(self.lineup.header(self.kind))),
        };
        let (shard, schedule) = (self.shard(), tally.schedule().clone());
        let count = if tally.is_decided() { 0 } else { self.game_count() };
        let own = schedule.order(self.stretch()).filter(|&number| shard.has(number));
        let missing = own.take(count as usize).filter(|&number| !seen.contains(number));
        let fixtures = missing.map(|number| schedule.fixture(number));
        let left = count.saturating_sub(tally.games());
        let outcome = self.lineup.play((fixtures, left), &mut |fixture, played| {
            if let Some(file) = &mut file {
                file.append(tally.header(), fixture, played)?;
            }
            observe(&tally, fixture, played);
            tally.add(fixture, played);
            Ok(if tally.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        self.lineup.pool.clear();
        outcome?;
        file.map(RecordFile::close).transpose()?;
        Ok(tally)
    }

    fn stretch(&self) -> u64 {
        match self.lineup.seats.len() {
            2 => self.lineup.settings.games,
            _ if self.lineup.pool.has_overflowed() => LONG_STRETCH,
            _ => STRETCH,
        }
    }
}
