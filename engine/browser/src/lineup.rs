//! Loads the bots of one tournament or course test in the browser.

use std::sync::atomic::AtomicBool;

use reversi_api::boards::PageRules;
use reversi_api::bots::check_plays;
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::{IllegalRule, Judge, Notation};
use reversi_arena::player::{Fault, Player};
use reversi_arena::schedule::unique_names;
use reversi_arena::time::{GameClock, Overrun, TimeControl};
use reversi_arena::tournament::{Loader, Players};
use reversi_arena::trial::{Flaw, Trial};
use reversi_rules::Game;

use crate::page;
use crate::roster::BrowserBot;
use crate::stock::LinkedPlayer;

/// A cancellation flag that is never set. To cancel a request, the page terminates the whole
/// WebAssembly instance instead.
pub static NEVER: AtomicBool = AtomicBool::new(false);

/// The judge and the opponent for trial games on a board, with these rules and this seed.
pub fn trial(game: Game, PageRules { goal, illegal }: PageRules, seed: u64) -> Trial<'static> {
    let judge =
        Judge { goal, ..Judge::new(illegal.unwrap_or(IllegalRule::of(game)), seed, &NEVER) };
    Trial { game, judge, random: LinkedPlayer::named("random").plugin, clocks: page::CLOCKS }
}

/// The bots of one run. Each list is indexed by seat.
pub struct BrowserLoader {
    game: Game,
    time_control: TimeControl,
    names: Vec<String>,
    pub entrants: Vec<BrowserBot>,
    /// Why each bot was withdrawn, or `None` for a bot that can play.
    pub withdrawals: Vec<Option<Error>>,
}

impl BrowserLoader {
    /// Prepares bots to play under these names. A script is withdrawn if it does not load, or if it
    /// shows one of `flaws` in both trial games.
    pub fn try_out(
        names: &[&str],
        entrants: Vec<BrowserBot>,
        trial: Trial,
        time_control: TimeControl,
        flaws: &[Flaw],
    ) -> Result<Players<Self>> {
        let (names, withdrawals) = (unique_names(names.iter()), vec![None; names.len()]);
        for (name, entrant) in names.iter().zip(&entrants) {
            check_plays(name, &entrant.games(), trial.game)?;
        }
        let mut players =
            Players::new(Self { game: trial.game, time_control, names, entrants, withdrawals });
        for seat in 0..players.loader.entrants.len() {
            if matches!(players.loader.entrants[seat], BrowserBot::Script(_)) {
                let found = trial.try_out(&mut players, seat, flaws, |_| {});
                players.loader.withdrawals[seat] =
                    found.map_or_else(Some, |flaw| flaw.map(|(_, error)| error));
            }
        }
        Ok(players)
    }
}

impl Loader for BrowserLoader {
    type Loaded = Box<dyn Player>;

    fn name(&self, seat: usize) -> &str {
        &self.names[seat]
    }

    fn notation(&self, seat: usize) -> Notation {
        self.entrants[seat].playable().notation()
    }

    fn clock(&self, _: usize) -> GameClock {
        GameClock::new(self.time_control, Overrun::Loses)
    }

    fn withdrawal(&self, seat: usize) -> Option<&str> {
        self.withdrawals[seat].as_ref().map(Error::reason)
    }

    fn load(&mut self, seat: usize) -> Result<Self::Loaded, Fault> {
        self.entrants[seat].playable().player(self.game)
    }
}
