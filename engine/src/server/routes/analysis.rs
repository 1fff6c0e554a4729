//! What the moves are worth.

use axum::Json;
use axum::extract::State;
use reversi_arena::judge::go_on;
use reversi_rules::Position;
use reversi_search::Analyst;
use serde::Serialize;
use serde_json::{Value, json};

use crate::server::given::GivenLine;
use crate::server::refusal::RouteResult;
use crate::server::site::SharedSite;
use crate::server::work;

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
pub(super) async fn values(
    State(site): SharedSite,
    Json(given): Json<GivenLine>,
) -> RouteResult<Json<Value>> {
    let end = *given.check()?.end();
    let values = work::run_in_turn(&site.searches, move |_| {
        Ok(moves(&mut Analyst::new(end.game()), &end, VALUES_NODES))
    });
    Ok(Json(json!({ "values": values.await? })))
}

/// The same for each position of a line, with less search.
pub(super) async fn graph(
    State(site): SharedSite,
    Json(given): Json<GivenLine>,
) -> RouteResult<Json<Value>> {
    let line = given.check()?;
    let positions = work::run_in_turn(&site.searches, move |stop| {
        let mut analyst = Analyst::new(line.game());
        let forwards: Vec<_> = line.positions().collect();
        // From the end, so that what is solved there helps the positions before it.
        let backwards = forwards
            .iter()
            .rev()
            .map(|position| go_on(stop).map(|()| moves(&mut analyst, position, GRAPH_NODES)));
        let mut positions = backwards.collect::<Result<Vec<_>, _>>()?;
        positions.reverse();
        Ok(positions)
    });
    Ok(Json(json!({ "positions": positions.await? })))
}

fn moves(analyst: &mut Analyst, position: &Position, nodes: u64) -> Vec<Valued> {
    let game = position.game();
    let values = analyst.moves(position, nodes).into_iter();
    values
        .map(|it| Valued { r#move: game.name_of(it.chosen), discs: it.discs, exact: it.exact })
        .collect()
}
