//! The ladder, which the page only reads.

use axum::Json;
use axum::extract::State;
use reversi_arena::ladder::Standings;

use crate::ladder;
use crate::server::refusal::RouteResult;
use crate::server::state::Shared;
use crate::server::work;

pub(super) async fn standings(State(state): Shared) -> RouteResult<Json<Option<Standings>>> {
    let folder = state.ladder.clone();
    let read = move |_: &_| {
        ladder::exists(&folder).then(|| Ok(ladder::read(&folder)?.standings())).transpose()
    };
    Ok(Json(work::run_in_turn(&state.searches, read).await?))
}
