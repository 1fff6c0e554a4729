//! Stores a ladder's time limit, memory limit and sandbox settings in `limits.json`, and applies
//! them to each later command.

use std::path::Path;

use crate::settings::Settings;
use crate::system::{files, output};
use reversi_arena::error::{Error, Result};
use reversi_arena::input::LINE_LIMIT;
use reversi_arena::judge::IllegalRule;
use reversi_arena::ladder::Limits;
use reversi_arena::schedule::Header;
use reversi_arena::time::TimeControl;
use reversi_host::os::HAS_SANDBOX;
use reversi_rules::Game;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const FILE: &str = "limits.json";
/// The newest format. Only a file with a rule for illegal moves needs more than format 1.
const FORMAT: u64 = 2;

#[derive(Serialize, Deserialize)]
struct LimitsFile {
    format: u64,
    #[serde(flatten)]
    limits: Limits,
}

/// Reads the limits from a ladder's folder. Returns `None` if the folder has no `limits.json`.
pub(super) fn load(folder: &Path) -> Result<Option<Limits>> {
    let path = folder.join(FILE);
    if !path.exists() {
        return Ok(None);
    }
    let text = files::read_text(&path, LINE_LIMIT)?;
    let refusal = |why: String| Error::input(why).at(path.display());
    let damaged = |error| refusal(format!("the file is damaged: {error}"));
    let file: Value = serde_json::from_str(&text).map_err(damaged)?;
    if let Some(format) = file["format"].as_u64().filter(|&format| format > FORMAT) {
        return Err(refusal(format!(
            "the file has format {format}, but this program reads only up to format {FORMAT}: \
             upgrade reversi"
        )));
    }
    Ok(Some(serde_json::from_str::<LimitsFile>(&text).map_err(damaged)?.limits))
}

pub(super) fn save(folder: &Path, limits: Limits) -> Result<()> {
    let format = if limits.illegal.is_some() { FORMAT } else { 1 };
    let json = serde_json::to_string(&LimitsFile { format, limits }).map_err(Error::system)?;
    output::write_atomic(&folder.join(FILE), json + "\n")
}

/// The limits that a command's settings ask for.
pub(super) fn of(settings: &Settings) -> Limits {
    Limits {
        time_control: settings.time_control().normalised(),
        memory: settings.memory_limit(),
        binds_stock_bots: settings.has_limits(),
        sandbox: settings.sandbox,
        in_process: settings.in_process,
        illegal: settings.illegal.filter(|&it| Some(it) != settings.game.map(IllegalRule::of)),
    }
}

/// Applies a ladder's limits to a command's settings. Fails if the command asks for different
/// limits.
pub(super) fn impose(limits: Limits, asked: &Settings) -> Result<Settings> {
    asked.check()?;
    let stored = limits.time_control;
    stored.check()?;
    let refuse = |stored: &str, remedy: &str| {
        Err(Error::input(format!(
            "this ladder plays every game {stored}, so that its ratings are comparable: {remedy}, \
             or start another ladder with --ladder"
        )))
    };
    if let Some(flag) = conflicting_flag(asked.time_control(), stored) {
        return refuse(&format!("with a limit of {stored}"), &format!("leave out {flag}"));
    }
    if asked.memory_mb.is_some_and(|memory| memory != limits.memory) {
        let stored = format!("with {} MB of memory for each bot", limits.memory);
        return refuse(&stored, "leave out --memory");
    }
    // A stored file must never turn a protection off. So --no-sandbox and --in-process must be
    // repeated on every command.
    match (limits.sandbox, asked.sandbox) {
        (true, false) if HAS_SANDBOX => return refuse("in the sandbox", "leave out --no-sandbox"),
        (false, true) if HAS_SANDBOX => return refuse("without the sandbox", "add --no-sandbox"),
        _ => {}
    }
    if limits.in_process && !asked.in_process {
        return refuse("with plugins inside the judge's process", "add --in-process");
    }
    if asked.in_process && !limits.in_process {
        return refuse("with plugins in separate processes", "leave out --in-process");
    }

    // An explicit limit also applies to the stock bots. So a limit that equals the default is made
    // explicit only if the ladder's first command set a limit explicitly.
    let binds = limits.binds_stock_bots;
    let move_time = stored.move_time.filter(|&it| binds || it != TimeControl::DEFAULT_MOVE_TIME);
    let memory_mb = (binds || limits.memory != Header::MEMORY).then_some(limits.memory);
    let settings = Settings { move_time: None, memory_mb, ..asked.clone() };
    Ok(settings.with_time_control(TimeControl { move_time, ..stored }))
}

/// Applies a ladder's rule for illegal moves to a command's settings. Fails if the command asks
/// for another rule.
pub(super) fn impose_rule(limits: Limits, game: Game, asked: Settings) -> Result<Settings> {
    let stored = limits.illegal.unwrap_or(IllegalRule::of(game));
    match asked.illegal.filter(|&it| it != stored) {
        None => Ok(Settings { illegal: limits.illegal, ..asked }),
        Some(other) => Err(Error::input(format!(
            "this ladder plays every game with --illegal {stored}, so that its ratings are \
             comparable: for --illegal {other}, start another ladder with --ladder"
        ))),
    }
}

/// The first flag that asks for another rule than the ladder's `stored` time control has.
fn conflicting_flag(asked: TimeControl, stored: TimeControl) -> Option<&'static str> {
    let both = asked.or(stored);
    let conflicts = [
        ("--time", both.time != stored.time),
        ("--move-time", both.move_time != stored.move_time),
        ("--first-move-time", both.first_move_time != stored.first_move_time),
        ("--clock", both.clock != stored.clock),
        ("--ponder", both.ponder != stored.ponder),
    ];
    conflicts.into_iter().find_map(|(flag, differs)| differs.then_some(flag))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::settings;

    use super::*;

    #[test]
    fn stock_bots_are_bound_as_in_the_first_command_whatever_a_later_one_repeats() {
        let plain = Settings::default();
        let explicit = Settings { move_time: Some(Duration::from_secs(5)), ..plain.clone() };
        assert!(!impose(of(&plain), &explicit).unwrap().has_limits());
        assert!(impose(of(&explicit), &plain).unwrap().has_limits());
    }

    #[test]
    fn any_move_time_survives_the_file_exactly() {
        let folder = tempfile::tempdir().unwrap();
        for seconds in [0.001, 0.02, 0.1, 1.0 / 3.0, 2.675, 86_399.999_999_999] {
            let move_time = Some(settings::seconds(seconds).unwrap());
            let asked = Settings { move_time, ..Settings::default() };
            save(folder.path(), of(&asked)).unwrap();
            let stored = load(folder.path()).unwrap().unwrap();
            assert_eq!(impose(stored, &asked).unwrap().move_time, move_time);
        }
    }
}
