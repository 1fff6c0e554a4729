//! A match or a round robin, from its bots to its results.

mod core_sharing;
mod lineup;
mod players;
mod pool;
mod record_file;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::judge::Played;
use reversi_arena::record::Merged;
use reversi_arena::results::{Results, Tally};
use reversi_arena::schedule::{Entry, Fixture, Header, Kind, LONG_STRETCH, STRETCH, Shard, Starts};
use reversi_arena::tournament::{Keep, Run, Terms};
use reversi_arena::trial::Flaw;

use lineup::Unfit;
pub use lineup::{Lineup, Seat};
pub use players::ThreadPlayers;
pub use pool::possible_jobs;
use record_file::RecordFile;

use crate::bot::Bot;
use crate::bot::options::Assignment;
use crate::entrant::Entrant;
use crate::settings::{Openings, Settings};
pub use crate::system::journal::Existing;
use crate::system::parallel;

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
    /// With the game filled in.
    #[doc(hidden)]
    pub settings: Settings,
    #[doc(hidden)]
    pub starts: Arc<Starts>,
    /// About the file of openings.
    #[doc(hidden)]
    pub warnings: Vec<String>,
    kind: Kind,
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
        Self::prepare(kind, bots, outsiders, settings, unfit)
    }

    /// A student's bot and its opponents. A bot that fails at its first move still plays, so that
    /// the student sees each fault.
    #[doc(hidden)]
    pub fn for_grading(bots: &[Bot], outsiders: &[PathBuf], settings: &Settings) -> Result<Self> {
        Self::prepare(
            Kind::Tournament,
            bots,
            outsiders,
            settings,
            Unfit::WithdrawAfterTrial(Flaw::IN_TEST),
        )
    }

    /// A round robin of bots that were entered earlier, and may have broken since.
    #[doc(hidden)]
    pub fn of_kept(bots: &[Bot], settings: &Settings) -> Result<Self> {
        Self::prepare(Kind::Tournament, bots, &[], settings, Unfit::WithdrawKept)
    }

    fn prepare(
        kind: Kind,
        bots: &[Bot],
        outsiders: &[PathBuf],
        settings: &Settings,
        unfit: Unfit,
    ) -> Result<Self> {
        settings.check()?;
        let openings = settings.openings.as_ref();
        let game = settings.game.or(openings.map(Openings::implied_game).transpose()?.flatten());
        let mut settings =
            Settings { game, jobs: possible_jobs(settings.jobs), ..settings.clone() };
        let lineup = Lineup::new(bots, outsiders, &settings, unfit)?;
        let game = *settings.game.insert(lineup.game);
        if let found @ ..2 = lineup.seats.len() {
            let mut why = format!("a tournament needs two bots that play {game}, and has {found}");
            if let [name] = &lineup.sitting_out[..] {
                why = format!("{name} does not play {game}: {why}");
            }
            return Err(Error::input(why).with_hint(Hint::EachInFolder));
        }

        let (starts, warnings) = match openings {
            Some(openings) => openings.starts(game, settings.seed)?,
            None => (Starts::plain(game, settings.seed), Vec::new()),
        };
        let are_standard = starts.are_standard();
        for seat in &lineup.seats {
            let fits = are_standard && (openings.is_none() || seat.manner().takes_over);
            seat.manner().check_start(fits).map_err(|error| error.at(&seat.name))?;
        }
        Ok(Self { lineup, settings, starts: starts.into(), warnings, kind, record: None })
    }

    /// The same games, with more options for each bot. Nothing is built or read again.
    #[doc(hidden)]
    pub fn with_options(&self, options: &[Vec<Assignment>]) -> Result<Self> {
        Ok(Self {
            lineup: self.lineup.with_options(options, &self.settings)?,
            settings: self.settings.clone(),
            starts: self.starts.clone(),
            warnings: Vec::new(),
            kind: self.kind,
            record: None,
        })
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

    /// How many games this run is for, at most.
    #[doc(hidden)]
    pub fn game_count(&self) -> u64 {
        let bots = self.lineup.seats.len() as u64;
        self.shard().game_count(bots * (bots - 1) / 2 * self.settings.games)
    }

    /// The user's files that the games depend on.
    #[doc(hidden)]
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        let openings = match &self.settings.openings {
            Some(Openings::File(path)) => Some(path.clone()),
            _ => None,
        };
        let seats = self.lineup.seats.iter();
        let used = seats.clone().flat_map(|seat| &seat.entrant).flat_map(Entrant::files);
        let named = seats.filter_map(|seat| seat.bot.path());
        named.chain(used.map(|file| file.original.clone())).chain(openings)
    }

    fn shard(&self) -> Shard {
        self.settings.shard.unwrap_or(Shard::WHOLE)
    }

    /// Plays what the record lacks, if there is one. `observe` sees each game once that is recorded,
    /// with the tally of those before it.
    #[doc(hidden)]
    pub fn tally(&self, mut observe: impl FnMut(&Tally, Fixture, &Played) + Send) -> Result<Tally> {
        let (mut file, Merged { mut tally, seen, .. }) = match &self.record {
            Some((path, existing)) => {
                let (file, kept) = RecordFile::open(
                    path,
                    *existing,
                    self.header_with_hashes(),
                    &self.settings.stop,
                )?;
                (Some(file), kept)
            }
            None => (None, Merged::new(self.header())),
        };
        let (shard, count) = (self.shard(), self.game_count());
        let own = tally.schedule().order(self.stretch()).filter(|&number| shard.has(number));
        let missing = own.take(count as usize).filter(|&number| !seen.contains(number));
        let left = count.saturating_sub(tally.games());
        self.run(&mut tally, (missing, left), 0, &mut |tally, fixture, played| {
            if let Some(file) = &mut file {
                file.append(tally.header(), fixture, played)?;
            }
            observe(tally, fixture, played);
            Ok(())
        })?;
        file.map(RecordFile::close).transpose()?;
        Ok(tally)
    }

    fn stretch(&self) -> u64 {
        match self.lineup.seats.len() {
            2 => self.settings.games,
            _ if self.lineup.pool.has_overflowed() => LONG_STRETCH,
            _ => STRETCH,
        }
    }

    /// As [`Self::run_round`], and then ends the workers.
    #[doc(hidden)]
    pub fn run(
        &self,
        tally: &mut Tally,
        numbers: (impl Iterator<Item = u64> + Send, u64),
        timed_games: u64,
        keep: Keep,
    ) -> Result<()> {
        let outcome = self.run_round(tally, numbers, timed_games, keep);
        self.lineup.pool.clear();
        outcome
    }

    /// Plays so many games with these numbers, on all threads. At least `timed_games` of each
    /// pairing's first are timed.
    #[doc(hidden)]
    pub fn run_round(
        &self,
        tally: &mut Tally,
        (numbers, count): (impl Iterator<Item = u64> + Send, u64),
        timed_games: u64,
        keep: Keep,
    ) -> Result<()> {
        let threads = self.settings.jobs.min(count as usize);
        let run = Run::new(self.terms(), tally, (numbers, count), keep).timing(timed_games);
        parallel::run(threads, || {
            let mut players = ThreadPlayers::new(&self.lineup, None);
            run.work(&mut players, threads);
            players.release();
        });
        run.finish()
    }

    #[doc(hidden)]
    pub fn terms(&self) -> Terms<'_> {
        Terms { judge: self.settings.judge(self.lineup.game, 0), starts: &self.starts }
    }

    /// Its header, as a record has it.
    #[doc(hidden)]
    pub fn header_with_hashes(&self) -> Header {
        let mut header = self.header();
        for (entry, seat) in header.bots.iter_mut().zip(&self.lineup.seats) {
            entry.sha256 = seat.entrant.as_ref().map(Entrant::sha256);
            entry.core_sha256 = seat.entrant.as_ref().map(Entrant::core_sha256);
        }
        header
    }

    #[doc(hidden)]
    pub fn header(&self) -> Header {
        let (settings, game) = (&self.settings, self.lineup.game);
        let entries = self.lineup.seats.iter().map(|seat| Entry {
            clocked: seat.manner().is_clocked,
            ..Entry::new(seat.name.clone(), None)
        });
        Header {
            illegal: settings.illegal_rule(game),
            move_time: settings.time_limit().as_secs_f64(),
            memory: settings.memory_limit(),
            openings: self.starts.identity(),
            sprt: settings.sprt,
            shard: settings.shard.map(|shard| shard.to_string()),
            games: settings.games,
            seed: settings.seed,
            ..Header::new(self.kind, game, entries.collect())
        }
    }
}
