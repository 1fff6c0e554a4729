//! Prepares the bots of a run: builds them, picks the board, checks that each bot loads, and
//! withdraws the bots that cannot play.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::hint::Hint;
use reversi_arena::schedule::{MAX_BOTS, Starts, check_gauntlet, unique_names};
use reversi_arena::tournament::Players;
use reversi_arena::trial::{Flaw, Trial};
use reversi_host::{Echo, clocks};
use reversi_rules::Game;

use super::loader::ThreadLoader;
use super::pool::{WorkerPool, possible_jobs};
use super::seat::{Seat, TrialReport};
use crate::bot::options::Assignment;
use crate::bot::{Bot, Source, stock};
use crate::entrant::{Entrant, LoadedPlayer, Neighbourhood, lacks_sandbox};
use crate::settings::{Openings, Settings};
use crate::system::parallel;

/// What to do with a bot that cannot play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    /// Fail the whole run with an error.
    Refuse,
    /// Continue without the bot. A broken bot is withdrawn, and a bot that does not play the board
    /// is left out of the lineup.
    Withdraw,
    /// Like `Withdraw`, and also withdraw a bot that shows one of these flaws in both trial games.
    WithdrawAfterTrial(&'static [Flaw]),
    /// For a ladder's stored bots. Like `WithdrawAfterTrial` with [`Flaw::IN_TEST`], and also
    /// withdraw a bot whose options are not valid, because the user cannot edit stored options.
    WithdrawStored,
}

impl Unfit {
    fn flaws(self) -> &'static [Flaw] {
        match self {
            Self::Refuse | Self::Withdraw => &[],
            Self::WithdrawAfterTrial(flaws) => flaws,
            Self::WithdrawStored => Flaw::IN_TEST,
        }
    }
}

/// The bots of one run, which are built, checked and ready to play each other on one board.
#[derive(Debug)]
pub struct Lineup {
    pub game: Game,
    /// The settings of the games. `settings.game` is always set.
    pub settings: Settings,
    pub starts: Arc<Starts>,
    /// Warnings about the file of openings.
    pub warnings: Vec<String>,
    pub seats: Vec<Seat>,
    /// The names of the bots that were left out, because they do not play on this board.
    pub sitting_out: Vec<String>,
    /// Whether some bot should be sandboxed, but is not, because this operating system has no
    /// sandbox.
    pub lacks_sandbox: bool,
    pub pool: WorkerPool,
}

impl Lineup {
    /// Like [`Self::new`], and also loads the openings that the settings name. Fails if a bot
    /// cannot start from those openings.
    pub fn with_openings(
        bots: &[Bot],
        outsiders: &[PathBuf],
        settings: &Settings,
        unfit: Unfit,
    ) -> Result<Self> {
        settings.check()?;
        let openings = settings.openings.as_ref();
        let game = settings.game.or(openings.map(Openings::implied_game).transpose()?.flatten());
        let jobs = possible_jobs(settings.parallel_games(bots.iter().map(|bot| bot.time_control)));
        let settings = Settings { game, ..settings.clone().with_jobs(Some(jobs)) };
        let mut lineup = Self::new(bots, outsiders, &settings, unfit)?;
        if let Some(openings) = openings {
            let (starts, warnings) = openings.starts(lineup.game, settings.seed)?;
            (lineup.starts, lineup.warnings) = (starts.into(), warnings);
        }
        let are_standard = lineup.starts.are_standard();
        for seat in &lineup.seats {
            let fits = are_standard && (openings.is_none() || seat.capabilities().takes_over);
            seat.capabilities().check_start(fits).map_err(|error| error.at(&seat.name))?;
        }
        Ok(lineup)
    }

    /// Builds the bots, and checks that they can play. The sandbox keeps each bot from reading the
    /// other bots' files and the files in `outsiders`.
    pub fn new(
        bots: &[Bot],
        outsiders: &[PathBuf],
        settings: &Settings,
        unfit: Unfit,
    ) -> Result<Self> {
        settings.check()?;
        let count = bots.len();
        if count > MAX_BOTS {
            let why = format!("a tournament can have at most 1,000 bots, not {count}");
            return Err(Error::input(why));
        }
        let neighbourhood = Neighbourhood::new(bots, outsiders);
        let entrants =
            parallel::map(bots, settings.jobs, |bot| Entrant::new(bot, &neighbourhood, settings));

        let (names, mut seats) = (unique_names(bots.iter().map(Bot::name)), Vec::new());
        for ((bot, name), entrant) in bots.iter().zip(names).zip(entrants) {
            let withdrawn = withdrawal(bot, entrant.as_ref().err(), unfit)?;
            let (bot, entrant) = (bot.clone(), entrant.ok());
            seats.push(Seat { name, bot, entrant, withdrawn, trial: TrialReport::default() });
        }

        let game = settings.game.unwrap_or_else(|| implied_game(&seats));
        let (seats, others): (Vec<_>, Vec<_>) =
            seats.into_iter().partition(|seat| seat.plays(game));
        if let (Some(seat), Unfit::Refuse) = (others.first(), unfit) {
            return Err(seat.refusal_of(game));
        }

        let mut lineup = Self {
            game,
            settings: Settings { game: Some(game), ..settings.clone() },
            starts: Starts::plain(game, settings.seed).into(),
            warnings: Vec::new(),
            seats,
            sitting_out: others.into_iter().map(|seat| seat.name).collect(),
            lacks_sandbox: lacks_sandbox(bots, settings),
            pool: WorkerPool::new(settings.jobs, settings.memory_limit()),
        };
        lineup.try_out(unfit)?;
        Ok(lineup)
    }

    /// Fails unless the bots that were named first for a gauntlet all have seats, and an opponent.
    pub(super) fn check_challengers(&self, challengers: &[Bot]) -> Result<()> {
        let names = unique_names(challengers.iter().map(Bot::name));
        let game = self.game;
        if let Some(name) = self.sitting_out.iter().find(|name| names.contains(name)) {
            let why = format!("{name} does not play {game}, so it cannot run the gauntlet");
            return Err(Error::input(why).with_hint(Hint::Game));
        }
        check_gauntlet(names.len(), self.seats.len())
            .map_err(|_| Error::input(format!("none of the gauntlet's opponents plays {game}")))
    }

    fn try_out(&mut self, unfit: Unfit) -> Result<()> {
        let numbers: Vec<_> = (0..self.seats.len()).collect();
        let trials =
            parallel::map(&numbers, self.settings.jobs, |&seat| self.try_seat(seat, unfit));
        for (seat, trial) in self.seats.iter_mut().zip(trials) {
            match trial {
                Ok(report) => seat.trial = report,
                Err(error) => seat.withdrawn = withdrawal(&seat.bot, Some(&error), unfit)?,
            }
            if let Some((_, error)) = &seat.trial.flaw {
                seat.withdrawn = Some(error.clone());
            }
        }
        Ok(())
    }

    /// Checks that a bot loads, and plays its trial games.
    fn try_seat(&self, seat: usize, unfit: Unfit) -> Result<TrialReport> {
        let mut report = TrialReport::default();
        let Some(entrant) = self.seats[seat].playing() else { return Ok(report) };
        // A stock bot or a linked bot that runs in this process needs no trial games.
        let is_built = matches!(self.seats[seat].bot.source, Source::Built(..));
        let flaws = if is_built || entrant.runs_in_worker() { unfit.flaws() } else { &[] };

        let (trial, mut players, began) =
            (self.trial(self.game)?, self.players(None), Instant::now());
        report.flaw = trial.try_out(&mut players, seat, flaws, |loaded| {
            report.load_time = began.elapsed();
            if let LoadedPlayer::Worker(worker) = loaded {
                (report.gaps, report.notes) = (worker.gaps().to_vec(), worker.notes().to_vec());
            }
        })?;
        players.release();
        Ok(report)
    }

    /// The players for one thread. With an `echo`, everything that the bots print is copied there.
    pub fn players(&self, echo: Option<Echo>) -> Players<ThreadLoader<'_>> {
        Players::new(ThreadLoader::new(self.game, &self.seats, &self.pool, echo))
    }

    /// The judge and the opponent for trial games on `game`, which need not be the lineup's board.
    pub fn trial(&self, game: Game) -> Result<Trial<'_>> {
        let (judge, random) = (self.settings.judge(game), stock::random()?);
        Ok(Trial { game, judge, random, clocks: clocks::IN_JUDGE })
    }

    /// The actions that the sandbox cannot block on this kernel.
    pub fn gaps(&self) -> BTreeSet<String> {
        self.seats.iter().flat_map(|seat| seat.trial.gaps.clone()).collect()
    }

    /// A lineup of one bot. Fails if the bot cannot be built or loaded.
    pub fn alone(bot: &Bot, settings: &Settings) -> Result<Self> {
        Self::new(std::slice::from_ref(bot), &[], settings, Unfit::Refuse)
    }

    /// A copy of this lineup in which each seat's bot has extra options. No bot is built again.
    pub fn with_options(&self, options: &[Vec<Assignment>]) -> Result<Self> {
        let mut seats = self.seats.clone();
        for (seat, options) in seats.iter_mut().zip(options) {
            let variant = seat.entrant.as_ref().map(|it| it.with_options(options, &seat.name));
            seat.entrant = variant.transpose()?;
        }
        Ok(Self {
            seats,
            settings: self.settings.clone(),
            starts: self.starts.clone(),
            pool: WorkerPool::new(self.settings.jobs, self.settings.memory_limit()),
            warnings: Vec::new(),
            sitting_out: Vec::new(),
            ..*self
        })
    }

    /// The built bot in a seat. Panics if the bot is withdrawn.
    pub fn entrant(&self, seat: usize) -> &Entrant {
        self.seats[seat].built()
    }
}

/// Decides what a bot's `error` leads to. `Ok(Some(_))` withdraws the bot, and `Err` ends the run.
fn withdrawal(bot: &Bot, error: Option<&Error>, unfit: Unfit) -> Result<Option<Error>> {
    match error.map(|error| (error.kind(), error.clone())) {
        None => Ok(None),
        Some((ErrorKind::Bot, error)) if unfit != Unfit::Refuse => Ok(Some(error)),
        Some((ErrorKind::Input, error)) if unfit == Unfit::WithdrawStored => Ok(Some(error)),
        Some((ErrorKind::Bot | ErrorKind::System, error)) => Err(error.at(&bot.name)),
        Some((_, error)) => Err(error),
    }
}

/// Picks the board when the settings name none: the board that the most bots play. A tie goes to a
/// board that some bot was written for, and then to the first board in `Game::ALL`.
fn implied_game(seats: &[Seat]) -> Game {
    let support = |game: &Game| {
        let players = seats.iter().filter(|seat| seat.plays(*game)).count();
        (players, seats.iter().any(|seat| seat.capabilities().favourite_game == Some(*game)))
    };
    Game::ALL.iter().copied().rev().max_by_key(support).unwrap_or_default()
}
