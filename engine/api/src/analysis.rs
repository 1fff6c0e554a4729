//! What the moves are worth.

use std::sync::atomic::AtomicBool;

use reversi_arena::error::Result;
use reversi_arena::judge::go_on;
use reversi_rules::Position;
use reversi_search::Analyst;
use serde::Serialize;
use serde_json::{Value, json};

use crate::given::GivenLine;

/// The search for the position on show: about a tenth of a second.
const VALUES_NODES: u64 = 2_000_000;
/// The search for each position of a graph: about half a second for a game.
const GRAPH_NODES: u64 = 200_000;

#[derive(Serialize)]
struct Valued {
    r#move: &'static str,
    /// The expected final margin of the side to move.
    discs: f64,
    exact: bool,
}

/// Every legal move at the end of a line, best first.
pub fn values(given: &GivenLine) -> Result<Value> {
    let end = *given.check()?.end();
    Ok(json!({ "values": moves(&mut Analyst::new(end.game()), &end, VALUES_NODES) }))
}

/// The same for each position of a line, with less search.
pub fn graph(given: &GivenLine, stop: &AtomicBool) -> Result<Value> {
    let line = given.check()?;
    let mut analyst = Analyst::new(line.game());
    let forwards: Vec<_> = line.positions().collect();
    // From the end, so that what is solved there helps the positions before it.
    let backwards = forwards
        .iter()
        .rev()
        .map(|position| go_on(stop).map(|()| moves(&mut analyst, position, GRAPH_NODES)));
    let mut positions = backwards.collect::<Result<Vec<_>, _>>()?;
    positions.reverse();
    Ok(json!({ "positions": positions }))
}

fn moves(analyst: &mut Analyst, position: &Position, nodes: u64) -> Vec<Valued> {
    let game = position.game();
    let values = analyst.moves(position, nodes).into_iter();
    values
        .map(|it| Valued { r#move: game.name_of(it.chosen), discs: it.discs, exact: it.exact })
        .collect()
}
