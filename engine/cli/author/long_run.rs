//! Prepares the bots for one round of a long run, which `review` and the server both play.

use reversi::bot::Bot;
use reversi::settings::Settings;
use reversi::tournament::{Lineup, Unfit};
use reversi_arena::course::LongRunRound;
use reversi_arena::error::Result;

/// Seats `bot`, its `previous` version and the stock bots as `round` requires. Fails if one of them
/// cannot be loaded.
pub(crate) fn lineup(
    round: &LongRunRound,
    bot: &Bot,
    previous: Option<&Bot>,
    settings: &Settings,
) -> Result<Lineup> {
    let own = [Some(bot), previous.filter(|_| round.has_previous)].into_iter().flatten().cloned();
    let bots = own.map(Ok).chain(round.stock.iter().map(|name| Bot::named(name)));
    let settings = Settings { jobs: 1, ..settings.clone() };
    Lineup::new(&bots.collect::<Result<Vec<_>>>()?, &[], &settings, Unfit::Refuse)
}
