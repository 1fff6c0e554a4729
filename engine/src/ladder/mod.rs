//! A ladder that is stored in a folder. This module adds and retires its bots, plays its games, and
//! reads its results.

mod admission;
mod copy;
mod field;
mod limits;
mod store;
mod versions;

use std::path::Path;

use crate::settings::Settings;
use reversi_arena::error::Result;
use reversi_arena::judge::check_goal_is_most;
use reversi_arena::ladder::{Change, Ladder};

pub use admission::{Admission, Joined, add};
pub use field::{Field, OnStored};
pub use store::{Store, exists, games_file, read};
pub use versions::{find_version, normalise_name};

/// The ladder's folder when `--ladder` is not given.
pub const FOLDER: &str = "ladder";

/// Opens a ladder, and prepares all of its active bots to play.
pub fn open(folder: &Path, settings: &Settings) -> Result<(Store, Field)> {
    check_goal(settings)?;
    let store = Store::open(folder, settings.game)?.ok_or_else(|| store::missing(folder))?;
    let ladder = store.ladder();
    let entries: Vec<_> = ladder.playing().map(|it| ladder.entry(it).clone()).collect();
    let field = Field::new(&store, &entries, &store.apply_limits(settings)?)?;
    Ok((store, field))
}

/// Retires the named bots, so that they get no more games. If any name is not valid, no bot is
/// retired.
pub fn retire(folder: &Path, names: &[String]) -> Result<Ladder> {
    let mut store = Store::open(folder, None)?.ok_or_else(|| store::missing(folder))?;
    names.iter().try_for_each(|name| store.ladder().check_can_retire(name))?;
    for name in names {
        if !store.ladder().is_retired(name) {
            store.change(Change::Retire(name.clone()))?;
        }
    }
    store.close()
}

/// Fails if the fewest discs win, because the rungs' ratings come from ordinary games.
fn check_goal(settings: &Settings) -> Result<()> {
    check_goal_is_most(settings.goal, "a ladder's scale of ratings")
}
