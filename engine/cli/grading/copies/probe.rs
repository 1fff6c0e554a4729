//! Asking every bot about the same positions.

use reversi::tournament::{Lineup, ThreadLoader};
use reversi_arena::error::Result;
use reversi_arena::line::Line;
use reversi_arena::player::{Fault, Player, Seed, Stream};
use reversi_rules::{Game, Side};
use reversi_strategy::abi;

const PROBES: usize = 80;
/// With fewer placements, bots would often agree by chance.
const LEAST_PLACEMENTS: usize = 4;

/// The first bot's answers to positions along some random games, up to its first failure.
pub(in crate::grading) fn choices(lineup: &Lineup) -> Result<Vec<i8>> {
    let mut choices = Vec::new();
    // Some protocols tell a bot only of its opponent's moves, and so need it to make its own.
    let manner = lineup.seats[0].manner();
    if !manner.takes_over || manner.start_rule.is_some() {
        return Ok(choices);
    }
    let mut players = ThreadLoader::players(lineup, None);
    for number in 0.. {
        let asked =
            players.alone(0).and_then(|it| ask(it.as_mut(), lineup.game, number, &mut choices));
        match asked {
            Ok(()) if choices.len() < PROBES => {}
            Ok(()) | Err(Fault::Bot(_)) => break,
            Err(fault) => return Err(fault.into()),
        }
    }
    players.release();
    Ok(choices)
}

/// Asks about one side's turns in the random game with this number.
fn ask(
    player: &mut dyn Player,
    game: Game,
    number: u64,
    choices: &mut Vec<i8>,
) -> Result<(), Fault> {
    let (seed, side) = (Seed::of_game(0, number), Side::ALL[number as usize % 2]);
    let mut stream = Stream::new(seed.for_side(!side));
    let mut line = Line::at(stream.draw(|rng| game.start(rng.below(game.start_count()))));
    player.start(side, seed.for_side(side))?;
    while !line.end().is_over() && choices.len() < PROBES {
        let placements = line.end().placements();
        if line.end().side() == side && placements.len() >= LEAST_PLACEMENTS {
            choices.push(player.choose(&line)?.chosen().map_or(i8::MIN, abi::encode_move));
        }
        line.push(stream.draw(|rng| rng.pick(placements)).into());
    }
    Ok(())
}
