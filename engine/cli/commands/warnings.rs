//! What users should know of a run, besides its results.

use std::path::Path;
use std::sync::Once;

use reversi::bot::Bot;
use reversi::bot::manifest::Manifest;
use reversi::bot::stock::Stock;
use reversi::entrant::{Entrant, lacks_sandbox};
use reversi::settings::Settings;
use reversi::tournament::{Lineup, Tournament};

use super::advice::advice;
use super::again::{self, command_line};
use super::terminal;

/// The most changed files that are named for one bot.
const MOST_CHANGES: usize = 5;

/// Tells the user which openings were skipped, who does not play, and what the sandbox cannot do.
pub(super) fn announce(lineup: &Lineup) {
    lineup.warnings.iter().for_each(terminal::warn);
    for name in &lineup.sitting_out {
        terminal::warn(format!(
            "{name} does not play {}, and sits this tournament out",
            lineup.game
        ));
    }
    announce_withdrawn(lineup, "is withdrawn, and forfeits every game");
    announce_conditions(lineup);
}

/// Tells the user of each bot that cannot play, and of its `fate`.
pub(super) fn announce_withdrawn(lineup: &Lineup, fate: &str) {
    for seat in &lineup.seats {
        if let Some(error) = &seat.withdrawn {
            terminal::warn(format!("{} {fate}: {}", seat.name, error.describe(advice)));
        }
    }
}

/// Tells the user what the bots were taken for, and what the sandbox cannot do.
pub(super) fn announce_conditions(lineup: &Lineup) {
    for seat in &lineup.seats {
        if let Some(options) = &seat.manner().recognised_as {
            terminal::note(format!("note: {} plays as {options}, on {}", seat.name, lineup.game));
        }
        seat.notes.iter().for_each(|note| terminal::note(format!("note: {note}")));
    }
    announce_gaps(&lineup.gaps);
    if lineup.lacks_sandbox {
        announce_no_sandbox();
    }
}

/// For a command that runs bots without a lineup.
pub(super) fn announce_if_no_sandbox(bots: &[Bot], settings: &Settings) {
    if lacks_sandbox(bots, settings) {
        announce_no_sandbox();
    }
}

/// Tells the user, once, that this system cannot confine bots.
pub(super) fn announce_no_sandbox() {
    static SAID: Once = Once::new();
    SAID.call_once(|| {
        terminal::warn("there is no sandbox on this system, so bots can reach whatever you can; --no-sandbox accepts that");
    });
}

/// Tells the user of files that were changed while the games were played.
pub(super) fn announce_changes(lineup: &Lineup) {
    for seat in &lineup.seats {
        let files = seat.playing().into_iter().flat_map(Entrant::files);
        for file in files.filter(|file| file.has_changed()).take(MOST_CHANGES) {
            let effect = match file.copy {
                Some(_) => "played the copy made at the start, unless it opens it by its full path",
                None => "read it in place, so its games may be those of two different bots",
            };
            let path = file.original.display();
            terminal::warn(format!("{path} changed during the run: {} {effect}", seat.name));
        }
    }
}

pub(super) fn announce_gaps<'a>(gaps: impl IntoIterator<Item = &'a String>) {
    let gaps: Vec<_> = gaps.into_iter().map(String::as_str).collect();
    if !gaps.is_empty() {
        terminal::warn(format!(
            "on this kernel the sandbox cannot stop bots from {}",
            gaps.join(", nor from ")
        ));
    }
}

/// Names the settings of the manifest that a run of its own bots goes without.
pub(super) fn announce_ignored_settings(
    (manifest, path): (&Manifest, &Path),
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
    let mut ignored = again::valued_flags(&wanted);
    ignored.retain(|flag| !again::valued_flags(used).contains(flag));
    if wanted.games != used.games && used.sprt.is_none() {
        ignored.push(["--games".into(), wanted.games.to_string()]);
    }
    if !ignored.is_empty() {
        terminal::note(format!(
            "note: [tournament] in {} is not applied when bots are named; for its settings, add {}",
            path.display(),
            command_line(ignored.as_flattened())
        ));
    }
}
