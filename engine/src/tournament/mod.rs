//! A match or a round robin, from its bots to its results.

mod bench;
mod run;

use std::path::{Path, PathBuf};

pub(crate) use bench::Bench;
use run::Desk;
pub(crate) use run::Observer;

use crate::bot::stock::Role;
use crate::lineup::{Entrant, Lineup, Unfit, possible_jobs};
use crate::openings::Starts;
use crate::record::{Existing, Header, Kind, Seen, Writer};
use crate::results::Tally;
use crate::schedule::{Fixture, Plan};
use crate::{Bot, Error, Openings, Result, Results, Settings, Shard, text};

/// The games that a pairing plays at a time: one with each colour.
const STRETCH: u64 = 2;
/// The same when the bots cannot all stay loaded, so that a load serves more games.
const LONG_STRETCH: u64 = 16;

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
    pub(crate) lineup: Lineup,
    /// With the game filled in.
    pub(crate) settings: Settings,
    pub(crate) starts: Starts,
    kind: Kind,
    record: Option<(PathBuf, Existing)>,
}

impl Tournament {
    /// Prepares a round robin. A bot that cannot be built or loaded, or that times out in two trial
    /// games, is withdrawn, and one that does not play the game sits it out.
    ///
    /// # Errors
    ///
    /// If a setting or an option is wrong, or fewer than two bots play the game.
    pub fn round_robin(bots: &[Bot], settings: &Settings) -> Result<Self> {
        if settings.sprt.is_some() {
            return Err(Error::input("--sprt compares two bots: use `match`"));
        }
        Self::new(Kind::Tournament, bots, &[], settings, Unfit::Withdraw)
    }

    /// Prepares a match. The first bot is Black in the first game, and colours alternate.
    ///
    /// # Errors
    ///
    /// If a setting or an option is wrong, or a bot cannot be built, loaded or play the game.
    pub fn between(first: &Bot, second: &Bot, settings: &Settings) -> Result<Self> {
        Self::new(Kind::Match, &[first.clone(), second.clone()], &[], settings, Unfit::Refuse)
    }

    pub(crate) fn new(
        kind: Kind,
        bots: &[Bot],
        outsiders: &[PathBuf],
        settings: &Settings,
        unfit: Unfit,
    ) -> Result<Self> {
        let mut settings = settings.clone();
        settings.game = settings.game.or(Starts::implied_game(settings.openings.as_ref())?);
        settings.jobs =
            if settings.check().is_ok() { possible_jobs(settings.jobs) } else { settings.jobs };
        let lineup = Lineup::new(bots, outsiders, &settings, unfit)?;
        let game = *settings.game.insert(lineup.game);
        if lineup.seats.len() < 2 {
            let found = lineup.seats.len();
            return Err(Error::input(format!(
                "a tournament needs two bots that play {game}, and has {found}; for a folder of bots, write FOLDER/*"
            )));
        }

        let starts = Starts::new(settings.openings.as_ref(), game, settings.seed)?;
        if let Some(seat) =
            lineup.seats.iter().find(|seat| seat.bot.role() == Role::Gtp && !starts.are_standard())
        {
            let why = "a GTP engine plays only games reached by moves from the standard start: give it \
                       transcripts as openings, not positions";
            return Err(Error::input(why).at(&seat.name));
        }
        Ok(Self { lineup, settings, starts, kind, record: None })
    }

    /// Has each game appended to a record as it ends.
    #[must_use]
    pub fn record(self, path: impl AsRef<Path>, existing: Existing) -> Self {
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
        Ok(self.tally(&mut |_, _, _| {})?.results())
    }

    /// How many games this run is for, at most.
    pub(crate) fn game_count(&self) -> u64 {
        let bots = self.lineup.seats.len() as u64;
        self.shard().len(bots * (bots - 1) / 2 * self.settings.games)
    }

    /// The command that plays one game again, move by move.
    pub(crate) fn show_command(&self, fixture: Fixture, more_flags: &[String]) -> String {
        let names = fixture.as_in_match().map(|bot| self.lineup.seats[bot].bot.name.clone());
        let mut flags = [more_flags, &self.settings.flags()].concat();
        if fixture.streams != 0 {
            flags.extend(["--streams".into(), fixture.streams.to_string()]);
        }
        flags.extend(["--show".into(), fixture.place.to_string()]);
        let words = if names.iter().any(|name| name.starts_with('-')) {
            [&flags[..], &["--".into()], &names].concat()
        } else {
            [&names[..], &flags].concat()
        };
        format!("reversi match {}", text::command_line(&words))
    }

    /// The user's files that the games depend on.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        let openings = match &self.settings.openings {
            Some(Openings::File(path)) => Some(path.clone()),
            _ => None,
        };
        let used = self.lineup.seats.iter().flat_map(|seat| &seat.entrant).flat_map(Entrant::files);
        self.lineup
            .seats
            .iter()
            .filter_map(|seat| seat.bot.path())
            .chain(used.map(|file| file.original.clone()))
            .chain(openings)
    }

    fn shard(&self) -> Shard {
        self.settings.shard.unwrap_or(Shard::WHOLE)
    }

    pub(crate) fn tally(&self, observer: Observer) -> Result<Tally> {
        let mut tally = Tally::new(self.header()?);
        let mut seen = Seen::default();
        let open = |(path, existing): &(PathBuf, Existing)| {
            Writer::open(path, *existing, &mut tally, &mut seen, &self.settings.stop)
        };
        let mut writer = self.record.as_ref().map(open).transpose()?;

        let stretch = match tally.schedule().pairings.len() {
            1 => self.settings.games,
            _ if self.lineup.pool.has_overflowed() => LONG_STRETCH,
            _ => STRETCH,
        };
        let shard = self.shard();
        let own = tally.schedule().order(stretch).filter(|&number| shard.has(number));
        let missing = own.take(self.game_count() as usize).filter(|&number| !seen.contains(number));
        let left = self.game_count().saturating_sub(tally.games());
        Desk::new(missing, left, &mut tally, writer.as_mut(), observer).run(self)?;
        self.lineup.pool.clear();
        writer.map(Writer::close).transpose()?;
        Ok(tally)
    }

    pub(crate) fn header(&self) -> Result<Header> {
        let plan = if self.kind == Kind::Match { Plan::Matches } else { Plan::RoundRobin };
        let mut header =
            Header::new(self.kind, plan, self.lineup.game, &self.settings, self.starts.identity());
        for seat in &self.lineup.seats {
            let hashed = seat.entrant.as_ref().filter(|_| self.record.is_some());
            header.enter(&seat.name, hashed.map(Entrant::sha256).transpose()?);
        }
        Ok(header)
    }
}
