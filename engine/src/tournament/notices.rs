//! What a user should be told about a run besides its results: bots that cannot play, how the other
//! bots are run, limits of the sandbox, and files that changed.

use std::collections::BTreeSet;

use reversi_arena::hint::Advice;

use super::lineup::Lineup;
use crate::entrant::Entrant;

/// The warning for bots that should be sandboxed, on a system that has no sandbox.
pub const NO_SANDBOX: &str = "there is no sandbox on this system, so bots can use your files and \
                              the network. Run only bots that you trust";
/// The most changed files of one bot that get a warning.
const MAX_CHANGES: usize = 5;

/// The warnings about skipped openings, and about bots that will not play.
pub fn omissions(lineup: &Lineup, advice: Advice) -> Vec<String> {
    let game = lineup.game;
    let left_out =
        |name| format!("{name} does not play {game}, so it is left out of this tournament");
    let mut warnings = lineup.warnings.clone();
    warnings.extend(lineup.sitting_out.iter().map(left_out));
    warnings.extend(withdrawals(lineup, "is withdrawn, and forfeits every game", advice));
    warnings
}

/// A warning for each withdrawn bot. `fate` says what happens to such a bot, and follows the bot's
/// name in the warning.
pub fn withdrawals(lineup: &Lineup, fate: &str, advice: Advice) -> impl Iterator<Item = String> {
    lineup.seats.iter().filter_map(move |seat| {
        Some(format!("{} {fate}: {}", seat.name, seat.withdrawn.as_ref()?.describe(advice)))
    })
}

/// Notes on the convention or protocol that each bot was recognised as using, any time limits that
/// come with it, and what the adapters said while loading the bots.
pub fn conditions(lineup: &Lineup) -> Vec<String> {
    let mut notes = Vec::new();
    for seat in &lineup.seats {
        if let Some(options) = &seat.capabilities().recognised_as {
            notes.push(format!(
                "{} looks like another course's bot, so it runs with {options}, on {}",
                seat.name, lineup.game
            ));
        }
        let asked = seat.bot.time_control.or(lineup.settings.time_control());
        if let Some(entrant) = seat.playing().filter(|it| it.time_control.or(asked) != asked) {
            notes.push(format!("{} gets its course's limits: {}", seat.name, entrant.time_control));
        }
        notes.extend_from_slice(&seat.trial.notes);
    }
    notes
}

/// The warning about the actions that the sandbox cannot block under this Linux kernel, if any.
pub fn sandbox_gaps(gaps: &BTreeSet<String>) -> Option<String> {
    (!gaps.is_empty()).then(|| {
        let actions = Vec::from_iter(gaps.clone()).join(", nor from ");
        format!("with this version of Linux, the sandbox cannot stop bots from {actions}")
    })
}

/// The warnings about bots' files that were changed while the games were being played.
pub fn changes(lineup: &Lineup) -> impl Iterator<Item = String> {
    lineup.seats.iter().flat_map(|seat| {
        let files = seat.playing().into_iter().flat_map(Entrant::files);
        files.filter(|file| file.has_changed()).take(MAX_CHANGES).map(|file| {
            let effect = match file.copy {
                Some(_) => "used an earlier copy, unless it opens the file by its full path",
                None => "reads that file directly, so the results may mix two versions of the bot",
            };
            format!("{} changed during the run: {} {effect}", file.original.display(), seat.name)
        })
    })
}
