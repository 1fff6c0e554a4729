//! The players for games on a single thread.

use reversi_arena::error::Result;
use reversi_arena::judge::{Contestant, Judge, Playable};
use reversi_arena::player::{Fault, Player, Plugin, Seed};
use reversi_arena::schedule::Starts;
use reversi_arena::tournament::Players;
use reversi_arena::trial::{self, Flaw};
use reversi_rules::{Game, Side};

/// Keeps the two bots of the last game loaded.
pub struct SerialPlayers<'a> {
    game: Game,
    bots: Vec<&'a dyn Playable>,
    loaded: Vec<Option<Box<dyn Player>>>,
    withdrawals: Vec<Option<String>>,
}

impl<'a> SerialPlayers<'a> {
    /// The players of these bots, which are numbered in this order.
    pub fn new(game: Game, bots: Vec<&'a dyn Playable>) -> Self {
        let (loaded, withdrawals) = (bots.iter().map(|_| None).collect(), vec![None; bots.len()]);
        Self { game, bots, loaded, withdrawals }
    }

    /// Has a bot forfeit every game.
    pub fn withdraw(&mut self, bot: usize, reason: &str) {
        self.withdrawals[bot] = Some(reason.to_owned());
    }
}

impl Players for SerialPlayers<'_> {
    fn withdrawal(&self, bot: usize) -> Option<&str> {
        self.withdrawals[bot].as_deref()
    }

    fn fetch(&mut self, bots: [usize; 2]) -> Result<[Contestant<'_>; 2], (Side, Fault)> {
        for (bot, player) in self.loaded.iter_mut().enumerate() {
            player.take_if(|_| !bots.contains(&bot));
        }
        for (side, bot) in Side::ALL.into_iter().zip(bots) {
            if self.loaded[bot].is_none() {
                let player = self.bots[bot].player(self.game).map_err(|fault| (side, fault))?;
                self.loaded[bot] = Some(player);
            }
        }
        let Ok([Some(black), Some(white)]) = self.loaded.get_disjoint_mut(bots) else {
            unreachable!("two different bots have been loaded")
        };
        let [first, second] = bots.map(|bot| self.bots[bot].notation());
        Ok([
            Contestant { player: &mut **black, notation: first },
            Contestant { player: &mut **white, notation: second },
        ])
    }

    fn finish(&mut self, bots: [usize; 2]) -> Result<()> {
        for bot in bots {
            self.loaded[bot].take_if(|player| !player.finish());
        }
        Ok(())
    }
}

/// Fails unless a bot loads, and can be made for a game.
pub fn check_loads(bot: &dyn Playable, game: Game) -> Result<()> {
    Ok(bot.player(game)?.start(Side::Black, Seed::default())?)
}

/// The end of what a bot prints in a game as Black against `random`.
pub fn printed(bot: &dyn Playable, game: Game, judge: Judge, random: Plugin) -> Result<String> {
    let (mut player, opening) =
        (bot.player(game)?, Starts::plain(game, judge.seed.run).for_pair(0));
    let own = Contestant { player: &mut *player, notation: bot.notation() };
    trial::play(judge, (own, Side::Black), random, opening, |_| {})?;
    Ok(player.printed())
}

/// Fails if a bot shows one of these flaws against `random` with both colours.
pub fn check_flaws(
    bot: &dyn Playable,
    flaws: &[Flaw],
    game: Game,
    judge: Judge,
    random: Plugin,
) -> Result<()> {
    let opening = Starts::plain(game, judge.seed.run).for_pair(0);
    let found = Flaw::find(flaws, |side| {
        let judge = Judge { seed: Seed::of_game(judge.seed.run, side.index() as u64), ..judge };
        let own = Contestant { player: &mut *bot.player(game)?, notation: bot.notation() };
        trial::play(judge, (own, side), random, opening.clone(), |_| {})
    })?;
    found.map_or(Ok(()), |(_, error)| Err(error))
}
