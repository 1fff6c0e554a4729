//! Asks a bot for its moves in a fixed set of positions. Two bots that choose the same moves may be
//! copies of each other.

use reversi::tournament::Lineup;
use reversi_arena::error::Result;
use reversi_arena::judge::Contestant;
use reversi_arena::line::Line;
use reversi_arena::player::{Fault, Seed, Stream};
use reversi_rules::{Game, Side};
use reversi_strategy::abi;

/// How many positions each bot is asked about.
const PROBES: usize = 80;
/// A position is used only if it has at least this many legal moves. With fewer, unrelated bots
/// would often agree by chance.
const MIN_PLACEMENTS: usize = 4;

/// The moves of the bot in seat 0, in positions from a fixed series of random games. The list ends
/// early if the bot fails, and is empty if the bot cannot play from arbitrary positions.
pub(in crate::grading) fn choices(lineup: &Lineup) -> Result<Vec<i8>> {
    let mut choices = Vec::new();
    // Some protocols tell a bot only its opponent's moves. Such a bot cannot follow a random game,
    // in which the bot's own choices are ignored.
    let capabilities = lineup.seats[0].capabilities();
    if !capabilities.takes_over || capabilities.start_rule.is_some() {
        return Ok(choices);
    }
    let mut players = lineup.players(None);
    for number in 0.. {
        let asked =
            players.lone_contestant(0).and_then(|it| ask(it, lineup.game, number, &mut choices));
        match asked {
            Ok(()) if choices.len() < PROBES => {}
            Ok(()) | Err(Fault::Bot(_)) => break,
            Err(fault) => return Err(fault.into()),
        }
    }
    players.release();
    Ok(choices)
}

/// Plays through the random game with this number, and appends the bot's choice at one side's turns
/// to `choices`. The game continues with a random move, whatever the bot chose.
fn ask(mut bot: Contestant, game: Game, number: u64, choices: &mut Vec<i8>) -> Result<(), Fault> {
    let (seed, side) = (Seed::of_game(0, number), Side::ALL[number as usize % 2]);
    let mut stream = Stream::new(seed.for_side(!side));
    let mut line = Line::at(stream.draw(|rng| game.start(rng.below(game.start_count()))));
    bot.player.start(side, seed.for_side(side))?;
    while !line.end().is_over() && choices.len() < PROBES {
        let placements = line.end().placements();
        if line.end().side() == side && placements.len() >= MIN_PLACEMENTS {
            choices.push(bot.ask(&line)?.chosen().map_or(i8::MIN, abi::encode_move));
        }
        line.push(stream.draw(|rng| rng.pick(placements)).into());
    }
    Ok(())
}
