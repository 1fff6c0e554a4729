//! From named bots to entrants that are built, checked and ready to play one game.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::judge::Played;
use reversi_arena::player::{Fault, Seed};
use reversi_arena::schedule::{MOST_BOTS, Starts, numbered};
use reversi_arena::trial::{self, Flaw};
use reversi_rules::{Game, Side};

use super::pool::WorkerPool;
use crate::bot::languages::Manner;
use crate::bot::options::Assignment;
use crate::bot::{Bot, Source, stock};
use crate::entrant::{Entrant, Loaded, Neighbourhood, lacks_sandbox};
use crate::settings::Settings;
use crate::system::parallel;

/// A bot's place in a lineup.
#[derive(Clone, Debug)]
pub struct Seat {
    /// The bot's name, numbered if it entered more than once.
    pub name: String,
    pub bot: Bot,
    /// The entrant, unless its bot could not be built.
    pub entrant: Option<Entrant>,
    /// Why it forfeits every game, if it does.
    pub withdrawn: Option<Error>,
    /// What its trial games showed, if it was withdrawn for that.
    flaw: Option<Flaw>,
    /// How long it took to load.
    pub load_time: Duration,
    /// What its adapter said as it loaded, such as the lines that it skipped.
    pub notes: Vec<String>,
}

impl Seat {
    /// A bot that could not be built keeps its place in any game.
    fn plays(&self, game: Game) -> bool {
        self.entrant.as_ref().is_none_or(|entrant| entrant.games().contains(&game))
    }

    fn refusal_of(&self, game: Game) -> Error {
        let games = self.entrant.iter().flat_map(Entrant::games);
        let games: Vec<_> = games.map(|game| game.to_string()).collect();
        Error::input(format!(
            "{} does not play {game}; it plays {}",
            self.name,
            games.join(" and ")
        ))
    }

    /// How its bot plays, as far as that is known.
    pub fn manner(&self) -> &Manner {
        self.entrant.as_ref().map_or(const { &Manner::ANY }, |entrant| &entrant.manner)
    }

    pub fn playing(&self) -> Option<&Entrant> {
        self.entrant.as_ref().filter(|_| self.withdrawn.is_none())
    }
}

/// What becomes of a bot that cannot play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unfit {
    /// It is an error.
    Refuse,
    /// It is withdrawn, or sits out another game's tournament, and the others go on.
    Withdraw,
    /// As `Withdraw`. A bot that shows one of these flaws in two trial games is withdrawn too.
    WithdrawAfterTrial(&'static [Flaw]),
    /// As for a test. A bot whose options no longer work is withdrawn too, since those options are
    /// not the user's to mend.
    WithdrawKept,
}

impl Unfit {
    fn flaws(self) -> &'static [Flaw] {
        match self {
            Self::Refuse | Self::Withdraw => &[],
            Self::WithdrawAfterTrial(flaws) => flaws,
            Self::WithdrawKept => Flaw::IN_TEST,
        }
    }
}

/// What trying a bot that loads has shown.
#[derive(Default)]
struct Tried {
    load_time: Duration,
    /// What its sandbox cannot stop.
    gaps: Vec<String>,
    notes: Vec<String>,
    flaw: Option<(Flaw, Error)>,
}

#[derive(Debug)]
pub struct Lineup {
    pub game: Game,
    pub seats: Vec<Seat>,
    /// The names of the bots that do not play this game.
    pub sitting_out: Vec<String>,
    /// What the sandbox cannot stop on this kernel.
    pub gaps: BTreeSet<String>,
    /// Whether a bot goes without the sandbox only because this system has none.
    pub lacks_sandbox: bool,
    pub pool: WorkerPool,
}

impl Lineup {
    /// Builds and tries the bots. None may read another's files, nor those of `outsiders`.
    pub fn new(
        bots: &[Bot],
        outsiders: &[PathBuf],
        settings: &Settings,
        unfit: Unfit,
    ) -> Result<Self> {
        settings.check()?;
        if bots.len() > MOST_BOTS {
            return Err(Error::input(format!(
                "a tournament has at most 1,000 bots, not {}",
                bots.len()
            )));
        }
        let neighbourhood = Neighbourhood::new(bots, outsiders);
        let entrants =
            parallel::map(bots, settings.jobs, |bot| Entrant::new(bot, &neighbourhood, settings));

        let (names, mut seats) = (numbered(bots.iter().map(Bot::name)), Vec::new());
        for ((bot, name), entrant) in bots.iter().zip(names).zip(entrants) {
            let withdrawn = withdrawal(bot, entrant.as_ref().err(), unfit)?;
            let (bot, entrant) = (bot.clone(), entrant.ok());
            seats.push(Seat {
                name,
                bot,
                entrant,
                withdrawn,
                flaw: None,
                load_time: Duration::ZERO,
                notes: Vec::new(),
            });
        }

        let game = settings.game.unwrap_or_else(|| implied_game(&seats));
        let (seats, others): (Vec<_>, Vec<_>) =
            seats.into_iter().partition(|seat| seat.plays(game));
        if let (Some(seat), Unfit::Refuse) = (others.first(), unfit) {
            return Err(seat.refusal_of(game));
        }

        let sitting_out = others.into_iter().map(|seat| seat.name).collect();
        let lacks_sandbox = lacks_sandbox(bots, settings);
        let pool = WorkerPool::new(settings.jobs, settings.memory_limit());
        let mut lineup =
            Self { game, seats, sitting_out, gaps: BTreeSet::new(), lacks_sandbox, pool };
        lineup.try_out(settings, unfit)?;
        Ok(lineup)
    }

    fn try_out(&mut self, settings: &Settings, unfit: Unfit) -> Result<()> {
        let numbers: Vec<_> = (0..self.seats.len()).collect();
        let trials =
            parallel::map(&numbers, settings.jobs, |&seat| self.try_seat(seat, settings, unfit));
        for (seat, trial) in self.seats.iter_mut().zip(trials) {
            match trial {
                Ok(Tried { load_time, gaps, notes, flaw }) => {
                    seat.notes = notes;
                    seat.load_time = load_time;
                    self.gaps.extend(gaps);
                    if let Some((flaw, error)) = flaw {
                        (seat.flaw, seat.withdrawn) = (Some(flaw), Some(error));
                    }
                }
                Err(error) => seat.withdrawn = withdrawal(&seat.bot, Some(&error), unfit)?,
            }
        }
        Ok(())
    }

    /// Checks that a bot loads and can be made, and plays its trial games.
    fn try_seat(&self, seat: usize, settings: &Settings, unfit: Unfit) -> Result<Tried> {
        let Some(entrant) = self.seats[seat].playing() else { return Ok(Tried::default()) };
        let began = Instant::now();
        let mut loaded = entrant.load(self.game, None)?;
        loaded.player().start(Side::Black, Seed::default())?;
        let load_time = began.elapsed();
        let gaps = match &loaded {
            Loaded::Worker(worker) => worker.gaps().to_vec(),
            Loaded::Local(_) if matches!(self.seats[seat].bot.source, Source::Built(..)) => {
                Vec::new()
            }
            // A stock bot or a linked one is part of the program, and needs no trial.
            Loaded::Local(_) => return Ok(Tried { load_time, ..Tried::default() }),
        };
        let notes = loaded.notes().to_vec();
        self.finish_and_keep(seat, loaded);
        let flaw = Flaw::find(unfit.flaws(), |side| self.trial_game(seat, side, settings))?;
        Ok(Tried { load_time, gaps, notes, flaw })
    }

    fn trial_game(&self, seat: usize, side: Side, settings: &Settings) -> Result<Played> {
        let opening = Starts::plain(self.game, settings.seed).for_pair(0);
        let (mut loaded, judge) =
            (self.load(seat)?, settings.judge(self.game, side.index() as u64));
        let own = (loaded.contestant(self.entrant(seat)), side);
        let played = trial::play(judge, own, stock::random()?, opening, |_| {})?;
        self.finish_and_keep(seat, loaded);
        Ok(played)
    }

    /// The seats whose bots were withdrawn for this flaw.
    pub(super) fn flawed(&self, flaw: Flaw) -> Vec<usize> {
        (0..self.seats.len()).filter(|&seat| self.seats[seat].flaw == Some(flaw)).collect()
    }

    /// Lets a bot play in spite of its trial games.
    pub(super) fn reinstate(&mut self, seat: usize) {
        (self.seats[seat].flaw, self.seats[seat].withdrawn) = (None, None);
    }

    /// A seat's bot: from the pool, or else newly loaded.
    pub fn load(&self, seat: usize) -> Result<Loaded, Fault> {
        match self.pool.take(seat) {
            Some(worker) => Ok(Loaded::Worker(worker)),
            None => self.entrant(seat).load(self.game, None),
        }
    }

    /// Takes back a bot that can play another game.
    pub fn keep(&self, seat: usize, loaded: Loaded) {
        if let Loaded::Worker(worker) = loaded {
            self.pool.keep(seat, worker);
        }
    }

    /// Ends a player's game, and keeps it if it can play another.
    pub fn finish_and_keep(&self, seat: usize, mut loaded: Loaded) {
        if loaded.player().finish() {
            self.keep(seat, loaded);
        }
    }

    /// The lineup of one bot that must be fit to play.
    pub fn alone(bot: &Bot, settings: &Settings) -> Result<Self> {
        Self::new(std::slice::from_ref(bot), &[], settings, Unfit::Refuse)
    }

    /// The lineup of one bot, which is withdrawn if it does not load.
    pub fn tried(bot: &Bot, settings: &Settings) -> Result<Self> {
        Self::new(std::slice::from_ref(bot), &[], settings, Unfit::Withdraw)
    }

    /// The lineup of bots that are to join others, and any of which may be unfit.
    pub fn of_candidates(bots: &[Bot], outsiders: &[PathBuf], settings: &Settings) -> Result<Self> {
        Self::new(bots, outsiders, settings, Unfit::Withdraw)
    }

    /// The same builds, with more options for each seat.
    pub(super) fn with_options(
        &self,
        options: &[Vec<Assignment>],
        settings: &Settings,
    ) -> Result<Self> {
        let mut seats = self.seats.clone();
        for (seat, options) in seats.iter_mut().zip(options) {
            let variant = seat.entrant.as_ref().map(|it| it.with_options(options, &seat.name));
            seat.entrant = variant.transpose()?;
        }
        let pool = WorkerPool::new(settings.jobs, settings.memory_limit());
        Ok(Self { seats, pool, sitting_out: Vec::new(), gaps: BTreeSet::new(), ..*self })
    }

    /// The entrant in a seat that is not withdrawn.
    pub fn entrant(&self, seat: usize) -> &Entrant {
        self.seats[seat].playing().expect("a withdrawn bot is not asked for")
    }
}

/// The reason to withdraw a bot, or the error that ends the run.
fn withdrawal(bot: &Bot, error: Option<&Error>, unfit: Unfit) -> Result<Option<Error>> {
    match error.map(|error| (error.kind(), error.clone())) {
        None => Ok(None),
        Some((ErrorKind::Bot, error)) if unfit != Unfit::Refuse => Ok(Some(error)),
        Some((ErrorKind::Input, error)) if unfit == Unfit::WithdrawKept => Ok(Some(error)),
        Some((ErrorKind::Bot | ErrorKind::System, error)) => Err(error.at(&bot.name)),
        Some((_, error)) => Err(error),
    }
}

/// Of the games that the most bots play, one that some bot favours, or else the first.
fn implied_game(seats: &[Seat]) -> Game {
    let support = |game: &Game| {
        let players = seats.iter().filter(|seat| seat.plays(*game)).count();
        (players, seats.iter().any(|seat| seat.manner().favourite_game == Some(*game)))
    };
    Game::ALL.iter().copied().rev().max_by_key(support).unwrap_or_default()
}
