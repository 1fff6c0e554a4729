//! Runs a match or a round robin: prepares the bots, plays the games, and writes the record.

mod core_sharing;
mod games;
mod incidents;
mod lineup;
mod loader;
pub mod notices;
mod pool;
mod record_file;
mod seat;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::judge::PlayedGame;
use reversi_arena::record::{MergedRecords, Reader, RecordedGame};
use reversi_arena::results::{Results, Tally};
use reversi_arena::schedule::{
    Fixture, LONG_STRETCH, RunKind, STRETCH, Shard, check_gauntlet, pairing_count,
};
use reversi_arena::trial::Flaw;

pub use incidents::Incidents;
pub use lineup::{Lineup, Unfit};
pub use pool::possible_jobs;
pub use seat::Seat;

use crate::bot::Bot;
use crate::settings::Settings;
pub use crate::system::journal::Existing;
use crate::system::journal::Journal;

/// A match or a round robin whose bots are built, checked and ready to play.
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
    pub kind: RunKind,
    record: Option<(PathBuf, Existing)>,
}

impl Tournament {
    /// Prepares a round robin, in which every bot plays every other. With [`Settings::gauntlet`],
    /// only that gauntlet's pairings are played.
    ///
    /// A bot that does not play the chosen board is left out. A bot is withdrawn, and forfeits all
    /// its games, if it cannot be built or loaded. Each of the user's bots also plays up to two
    /// trial games. The bot is withdrawn if it times out in both, or forfeits both before its first
    /// legal move.
    ///
    /// # Errors
    ///
    /// Fails if a setting or a bot's option is not valid, or if fewer than two bots play the board.
    pub fn round_robin(bots: &[Bot], settings: &Settings) -> Result<Self> {
        if settings.sprt.is_some() {
            let why = "the sequential test compares two bots, so it works only in a match";
            return Err(Error::input(why));
        }
        Self::new(RunKind::Tournament, bots, &[], settings)
    }

    /// Prepares a match between two bots. `first` is Black in the first game, and then the colours
    /// alternate.
    ///
    /// # Errors
    ///
    /// Fails if a setting or a bot's option is not valid, or if a bot cannot be built or loaded, or
    /// does not play the board.
    pub fn between(first: &Bot, second: &Bot, settings: &Settings) -> Result<Self> {
        Self::new(RunKind::Match, &[first.clone(), second.clone()], &[], settings)
    }

    /// Prepares a match or a round robin, in which no bot may read the files in `outsiders`.
    #[doc(hidden)]
    pub fn new(
        kind: RunKind,
        bots: &[Bot],
        outsiders: &[PathBuf],
        settings: &Settings,
    ) -> Result<Self> {
        let unfit = match kind {
            RunKind::Match if settings.gauntlet.is_some() => {
                return Err(Error::input("a gauntlet is a kind of tournament, not of match"));
            }
            RunKind::Match => Unfit::Refuse,
            RunKind::Tournament => Unfit::WithdrawAfterTrial(Flaw::IN_ROUND_ROBIN),
        };
        settings.gauntlet.map(|count| check_gauntlet(count, bots.len())).transpose()?;
        let lineup = Lineup::with_openings(bots, outsiders, settings, unfit)?;
        settings.gauntlet.map(|count| lineup.check_challengers(&bots[..count])).transpose()?;
        if let found @ ..2 = lineup.seats.len() {
            let game = lineup.game;
            let mut why =
                format!("a tournament needs two bots that play {game}, but found {found}");
            if let [name] = &lineup.sitting_out[..] {
                why = format!("{name} does not play {game}: {why}");
            }
            return Err(Error::input(why).with_hint(Hint::EachInFolder));
        }
        Ok(Self { lineup, kind, record: None })
    }

    /// Makes [`Self::play`] append each finished game to the record at `path`. `existing` says what
    /// to do if that file already exists.
    #[must_use]
    pub fn record(mut self, path: impl AsRef<Path>, existing: Existing) -> Self {
        // A resumed run must treat bots as its first part did.
        if matches!(existing, Existing::Resume)
            && let Some(reader) = record_file::peek(path.as_ref())
        {
            self.lineup.keep_limits_of(reader.header());
            self.readmit_bots_of(reader);
        }
        Self { record: Some((path.as_ref().to_owned(), existing)), ..self }
    }

    /// Lets the bots that fail at their first move play on, if any of them has played in the record.
    /// Withdrawing them for the remaining games would favour those that have already collected wins.
    fn readmit_bots_of(&mut self, record: Reader) {
        let seats = &mut self.lineup.seats;
        let is_flawed =
            |&seat: &usize| matches!(seats[seat].trial.flaw, Some((Flaw::FirstMove, _)));
        let flawed: Vec<_> = (0..seats.len()).filter(is_flawed).collect();
        if record_file::has_game_played_by(record, &flawed) {
            for seat in flawed {
                seats[seat].withdrawn = None;
            }
        }
    }

    /// The name of each withdrawn bot, and why it was withdrawn.
    pub fn withdrawn(&self) -> impl Iterator<Item = (&str, &str)> {
        let seats = self.lineup.seats.iter();
        seats.filter_map(|seat| Some((seat.name.as_str(), seat.withdrawn.as_ref()?.reason())))
    }

    /// Plays the games, and returns the results. If [`Settings::stop`] is set during the run, the
    /// results cover the games that had finished.
    ///
    /// # Errors
    ///
    /// Fails if the record cannot be resumed or written, or if the operating system cannot start a
    /// worker process.
    pub fn play(&self) -> Result<Results> {
        Ok(self.tally(|_, _, _| {})?.results())
    }

    /// The number of games in this run's shard, or in the whole schedule if there is no shard. A
    /// sequential test may stop earlier.
    #[doc(hidden)]
    pub fn game_count(&self) -> u64 {
        let Lineup { seats, settings, .. } = &self.lineup;
        self.shard().game_count(pairing_count(seats.len(), settings.gauntlet) * settings.games)
    }

    fn shard(&self) -> Shard {
        self.lineup.settings.shard.unwrap_or(Shard::WHOLE)
    }

    /// Plays the games, except those that a resumed record already has. `on_game` is called after
    /// each game is recorded, with the tally of the earlier games.
    #[doc(hidden)]
    pub fn tally(
        &self,
        mut on_game: impl FnMut(&Tally, Fixture, &PlayedGame) + Send,
    ) -> Result<Tally> {
        let resumable = |error: Error| error.with_hint(Hint::Resume);
        let (mut file, MergedRecords { mut tally, seen, .. }) = match &self.record {
            Some((path, existing)) => {
                let header = self.lineup.header_with_hashes(self.kind);
                let (file, recorded) =
                    record_file::open(path, *existing, header, &self.lineup.settings.stop)?;
                (Some(file), recorded)
            }
            None => (None, MergedRecords::new(self.lineup.header(self.kind))),
        };
        let (shard, schedule) = (self.shard(), tally.schedule().clone());
        let count = if tally.is_decided() { 0 } else { self.game_count() };
        let own = schedule.order(self.stretch()).filter(|&number| shard.has(number));
        let missing = own.take(count as usize).filter(|&number| !seen.contains(number));
        let fixtures = missing.map(|number| schedule.fixture(number));
        let left = count.saturating_sub(tally.games());
        let outcome = self.lineup.play(fixtures, left, &mut |fixture, played| {
            if let Some(file) = &mut file {
                file.append_game(&RecordedGame::new(tally.header(), fixture, played))
                    .map_err(resumable)?;
            }
            on_game(&tally, fixture, played);
            tally.add(fixture, played);
            Ok(if tally.is_decided() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        });
        self.lineup.pool.clear();
        outcome?;
        file.map(Journal::close).transpose().map_err(resumable)?;
        Ok(tally)
    }

    /// How many games a pairing plays in a row, before the next pairing has its turn.
    fn stretch(&self) -> u64 {
        match self.lineup.seats.len() {
            2 => self.lineup.settings.games,
            _ if self.lineup.pool.has_overflowed() => LONG_STRETCH,
            _ => STRETCH,
        }
    }
}
