//! The route `ladder`, which gives the ladder's standings. The page cannot change the ladder.

use axum::Json;
use axum::extract::State;
use reversi_arena::ladder::Standings;

use crate::ladder;
use crate::server::http_error::RouteResult;
use crate::server::state::SharedState;
use crate::server::work;

pub(super) async fn standings(State(state): SharedState) -> RouteResult<Json<Option<Standings>>> {
    let folder = state.ladder.clone();
    let read = move |_: &_| {
        ladder::exists(&folder).then(|| Ok(ladder::read(&folder)?.standings())).transpose()
    };
    Ok(Json(work::run_limited(&state.search_permits, read).await?))
}
