//! A ladder in a folder: adding bots to it, playing its games, and reading it.

mod admission;
mod copy;
mod field;
mod limits;
mod store;

use std::path::Path;

use reversi::settings::Settings;
use reversi_arena::error::Result;
use reversi_arena::ladder::{Change, Ladder};

pub(crate) use admission::{Admission, Joined, add};
pub(crate) use field::{Field, Observer};
pub(crate) use store::{Store, exists, games_file, read};

/// Opens a ladder, with all its bots ready to play.
pub(crate) fn open(folder: &Path, settings: &Settings) -> Result<(Store, Field)> {
    let store = Store::open(folder, settings.game)?.ok_or_else(|| store::missing(folder))?;
    let ladder = store.ladder();
    let entries: Vec<_> = ladder.playing().map(|it| ladder.entry(it).clone()).collect();
    let field = Field::new(&store, &entries, &store.limit(settings)?)?;
    Ok((store, field))
}

/// Stops these bots' new games. If a name is wrong, none is retired.
pub(crate) fn retire(folder: &Path, names: &[String]) -> Result<Ladder> {
    let mut store = Store::open(folder, None)?.ok_or_else(|| store::missing(folder))?;
    names.iter().try_for_each(|name| store.ladder().check_name(name))?;
    for name in names {
        if !store.ladder().is_retired(name) {
            store.change(Change::Retire(name.clone()))?;
        }
    }
    store.close()
}
