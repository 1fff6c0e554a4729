//! Prepares a ladder's ratings for a public site, with aliases or shortened names for the bots.

use std::collections::HashSet;
use std::path::Path;

use reversi::ladder;
use reversi_arena::error::{Error, Result};
use reversi_arena::ladder::Ladder;

use super::aliases::PublicNames;
use super::{Disclosure, PublishedResults, renumbering};

pub(super) fn read(folder: &Path, disclosure: Disclosure) -> Result<PublishedResults> {
    let ladder = ladder::read(folder)?;
    let mut standings = ladder.standings();
    let own: Vec<_> = standings.names_mut().map(|name| name.as_str()).collect();
    let PublicNames { public, private, warnings } =
        PublicNames::new(&own, disclosure.aliases, disclosure.paths)?;
    if is_partly_placed(&ladder, &private) {
        let why = "a `ladder add` has not finished, so the bots' numbers of games would reveal the \
                   order of the real names: run that `ladder add` command again";
        return Err(Error::input(why).at(folder.display()));
    }
    standings.names_mut().zip(public).for_each(|(name, public)| *name = public);
    if disclosure.aliases.is_some() {
        standings.break_ties_by(renumbering::tie_break);
    }
    let text = serde_json::to_string(&standings).map_err(Error::system)?;
    Ok(PublishedResults { game: ladder.game(), text, private, warnings })
}

/// Whether an unfinished `ladder add` has left the named bots with different numbers of games. New
/// bots get their first games in the order in which they were added, so those numbers would reveal
/// the order.
fn is_partly_placed(ladder: &Ladder, names: &[String]) -> bool {
    let members = || ladder.playing().filter(|&member| names.contains(&ladder.entry(member).name));
    let games: HashSet<_> = members().map(|member| ladder.games_of(member)).collect();
    games.len() > 1 && !members().all(|member| ladder.is_placed(member))
}
