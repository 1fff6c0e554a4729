//! The warnings and notes that commands print on stderr around a run: about bots that cannot play,
//! limits of the sandbox, changed files and ignored settings.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Once;

use reversi::bot::Bot;
use reversi::bot::manifest::Manifest;
use reversi::bot::stock::Stock;
use reversi::entrant::lacks_sandbox;
use reversi::settings::Settings;
use reversi::tournament::{Incidents, Lineup, Tournament, notices};
use reversi_arena::schedule::Fixture;
use reversi_rules::Goal;

use super::terminal::{note, warn};
use crate::advice::advice;
use crate::again::{self, command_line};

/// Prints all that is due before a run: skipped openings, bots that will not play, and the
/// conditions under which the others play.
pub(super) fn announce(lineup: &Lineup) {
    notices::omissions(lineup, advice).iter().for_each(warn);
    announce_conditions(lineup);
}

/// The names of a manifest's bots, without the stock bots that cannot play for `goal`. A note
/// lists the bots that are left out.
pub(super) fn entries_for_goal(manifest: &Manifest, goal: Goal) -> Vec<String> {
    let (mut fit, mut unfit) = (Vec::new(), Vec::new());
    for (name, bot) in manifest.entries() {
        let refuses = bot.as_ref().is_ok_and(|it| it.check_goal(goal).is_err());
        if refuses { &mut unfit } else { &mut fit }.push(name.clone());
    }
    if !unfit.is_empty() {
        note(format!(
            "note: these stock bots play only for the most discs, so they are left out: {}",
            unfit.join(", ")
        ));
    }
    fit
}

/// Warns of each withdrawn bot. `fate` says what happens to such a bot.
pub(super) fn announce_withdrawn(lineup: &Lineup, fate: &str) {
    notices::withdrawals(lineup, fate, advice).for_each(warn);
}

/// Prints how each bot is run, and the limits of the sandbox.
pub(super) fn announce_conditions(lineup: &Lineup) {
    for remark in notices::conditions(lineup) {
        note(format!("note: {remark}"));
    }
    announce_sandbox_gaps(&lineup.gaps());
    if lineup.lacks_sandbox {
        announce_no_sandbox();
    }
}

/// Warns if these bots need a sandbox and this system has none. Commands that have a `Lineup` get
/// this warning from [`announce_conditions`] instead.
pub(super) fn announce_if_no_sandbox(bots: &[Bot], settings: &Settings) {
    if lacks_sandbox(bots, settings) {
        announce_no_sandbox();
    }
}

/// Warns that this system has no sandbox. The warning is printed at most once in a process.
pub(super) fn announce_no_sandbox() {
    static SAID: Once = Once::new();
    SAID.call_once(|| warn(format!("{} (--no-sandbox hides this warning)", notices::NO_SANDBOX)));
}

/// Warns of bots' files that were changed while the games were being played.
pub(super) fn announce_changes(lineup: &Lineup) {
    notices::changes(lineup).for_each(warn);
}

/// Warns of the actions that the sandbox cannot block under this Linux kernel, if there are any.
pub(super) fn announce_sandbox_gaps(gaps: &BTreeSet<String>) {
    notices::sandbox_gaps(gaps).into_iter().for_each(warn);
}

/// Prints a run's forfeits and illegal moves. `command` returns the shell command that shows a game
/// again, if there is such a command.
pub(super) fn announce_incidents(
    incidents: &Incidents,
    lineup: &Lineup,
    command: impl Fn(Fixture) -> Option<String>,
) {
    incidents.describe(lineup, advice, command).for_each(|paragraph| note(paragraph + "\n"));
}

/// Tells the user which flags would apply the manifest's `[tournament]` settings.
///
/// Those settings are ignored when bots are named on the command line. The note is printed only if
/// a named bot comes from the manifest, since the user may then expect the settings to apply.
pub(super) fn announce_ignored_settings(
    manifest: &Manifest,
    path: &Path,
    tournament: &Tournament,
    with_flags: impl Fn(Settings) -> Settings,
) {
    let is_entry = |word: &str| {
        Stock::named(word).is_none() && manifest.entries().iter().any(|(name, _)| name == word)
    };
    let mut names = tournament.lineup.seats.iter().map(|seat| seat.bot.name());
    if !path.exists()
        || !names.any(|name| is_entry(name) || name.split(':').next().is_some_and(is_entry))
    {
        return;
    }
    let (wanted, used) = (with_flags(manifest.settings()), &tournament.lineup.settings);
    let mut ignored = again::flags_with_values(&wanted);
    ignored.retain(|flag| !again::flags_with_values(used).contains(flag));
    if wanted.games != used.games && used.sprt.is_none() {
        ignored.push(["--games".into(), wanted.games.to_string()]);
    }
    let mut ignored = ignored.concat();
    ignored.extend((wanted.ponder && !used.ponder).then(|| "--ponder".into()));
    if !ignored.is_empty() {
        note(format!(
            "note: the [tournament] settings in {} are ignored when you name the bots; to use \
             those settings, add {}",
            path.display(),
            command_line(&ignored)
        ));
    }
}
