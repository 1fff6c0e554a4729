//! Finds the versions that a ladder has stored, by names such as `mine.cpp@2` and `mine.cpp@last`.

use std::env;
use std::path::Path;

use crate::bot::Bot;
use crate::system::paths;
use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use super::{copy, store};

/// What stands after the `@` for a bot's newest version.
const LAST: &str = "last";

/// The stored version that `word` names in the ladder in `folder`. The bot's name has the version's
/// number. Returns `None` if `word` is not meant as a version.
pub fn find_version(folder: &Path, word: &str) -> Option<Result<Bot>> {
    let (name, version) = word.rsplit_once('@')?;
    let name = normalise_name(name);
    if text::closest_word(version, [LAST]).is_none() && version.parse::<u32>().is_err() {
        return None;
    }
    // In `mine.py:TAG=a@1`, the `@` may also be part of an option's value.
    let is_known = || store::read(folder).is_ok_and(|ladder| ladder.latest(name).is_some());
    (!name.contains('=') || is_known())
        .then(|| stored(folder, name, version).map_err(|it| it.at(word)))
}

fn stored(folder: &Path, name: &str, version: &str) -> Result<Bot> {
    if !store::exists(folder) {
        return Err(Error::input(format!(
            "there is no such file, and no ladder in {} that could have this version: `reversi \
             ladder add {name}` stores a version, and --ladder names another ladder",
            folder.display()
        )));
    }
    let ladder = store::read(folder)?;
    let Some(latest) = ladder.latest(name).map(|member| ladder.entry(member)) else {
        let own = ladder.playing().map(|member| ladder.entry(member)).filter(|it| !it.is_rung());
        let unknown = text::unknown("bot", name, own.map(|it| it.name.as_str()));
        return Err(Error::input(unknown).at(store::games_file(folder).display()));
    };
    if latest.is_rung() {
        return Err(Error::input(format!("the ladder keeps no copies of the built-in bot {name}")));
    }
    let entry = match ladder.labelled(&format!("{name}@{version}")) {
        Some(member) => ladder.entry(member),
        None if version == LAST => latest,
        None => {
            let why = format!(
                "the ladder has no such version: the newest is {}, or {name}@{LAST}",
                latest.label()
            );
            return Err(Error::input(why));
        }
    };
    Ok(copy::bot(folder, entry))
}

/// Removes the current folder from the start of a bot's name, and slashes from the end. So
/// `./mybot/` and `mybot` are one bot in a ladder.
pub fn normalise_name(name: &str) -> &str {
    let name = name.trim().trim_end_matches(['/', '\\']);
    let here = [env::current_dir().map(paths::to_text).unwrap_or_default(), ".".into()];
    let within = |folder: &String| name.strip_prefix(folder)?.strip_prefix(['/', '\\']);
    here.iter().find_map(within).unwrap_or(name)
}
