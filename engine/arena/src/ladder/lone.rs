//! A ladder of one bot and the rungs, which rates the bot without any stored files.

use std::collections::BTreeMap;

use reversi_rules::Game;

use super::{BotVersion, Change, CopiedBot, Ladder, LadderHeader, Origin, RUNGS};
use crate::results::Outcomes;
use crate::stats::Rating;

/// The bot's index among the ladder's members. The rungs come before it, in the order of [`RUNGS`].
const BOT: usize = RUNGS.len();

/// One bot in a ladder of its own.
pub(crate) struct LoneBot(Ladder);

impl LoneBot {
    /// Makes the ladder of a bot that had these `results` against the rungs, by the rung's name.
    pub(crate) fn new(game: Game, results: &BTreeMap<String, Outcomes>) -> Self {
        let mut ladder = Ladder::new(LadderHeader::new(game));
        let origin = Origin::Copy(CopiedBot::default());
        let bot = BotVersion { name: String::new(), version: 1, origin };
        for entry in ladder.missing_rungs().into_iter().chain([bot]) {
            ladder.change(Change::Add(entry));
        }
        for (rung, (name, _)) in RUNGS.iter().enumerate() {
            let Some(it) = results.get(*name) else { continue };
            ladder.members[BOT].against.insert(rung, [2 * it.wins + it.draws, it.games()]);
        }
        Self(ladder)
    }

    pub(crate) fn games(&self) -> u64 {
        self.0.games_of(BOT)
    }

    pub(crate) fn rating(&self) -> Rating {
        self.0.ratings()[BOT]
    }

    /// The name of the opponent for each of the next pairs of games, up to `games` games in all.
    pub(crate) fn next_opponents(&self, games: u64) -> Vec<&'static str> {
        let rungs: Vec<_> = (0..BOT).collect();
        self.0.next_round(&[BOT], &rungs, games).iter().map(|&[rung, _]| RUNGS[rung].0).collect()
    }
}
