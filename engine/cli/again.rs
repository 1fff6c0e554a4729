//! Builds the shell commands that messages suggest for seeing a game or a bot's fault again.

use std::path::Path;
use std::time::Duration;

use reversi::bot::Source;
use reversi::settings::{Openings, Settings};
use reversi::system::paths;
use reversi::tournament::Lineup;
use reversi_arena::hint::Hint;
use reversi_arena::judge::Incident;
use reversi_arena::schedule::Fixture;
use reversi_host::os;

/// The `match --show` command that plays one game of a run again, and prints each move.
pub(crate) fn show_command(lineup: &Lineup, fixture: Fixture, more_flags: &[String]) -> String {
    let names = fixture.as_in_match().map(|bot| lineup.seats[bot].bot.name.clone());
    let mut flags = [more_flags, &flags(&lineup.settings)].concat();
    if fixture.streams != 0 {
        flags.extend(["--streams".into(), fixture.streams.to_string()]);
    }
    flags.extend(["--show".into(), fixture.place.to_string()]);
    bot_command("match", &names, &flags)
}

/// The command with which a student can reproduce a fault of their bot, the lineup's first bot.
///
/// The command plays the whole game again if the student has everything that the game needs. If the
/// game needs the instructor's manifest, opponent or openings, the command only asks the bot for
/// the move that failed.
pub(crate) fn fault_command(
    lineup: &Lineup,
    fixture: Fixture,
    incident: &Incident,
    has_manifest: bool,
    more_flags: &[String],
) -> String {
    let (seats, settings) = (&lineup.seats, &lineup.settings);
    let opponent = &seats[fixture.as_in_match()[1]].bot;
    let is_stock = matches!(opponent.source, Source::Stock(stock) if opponent.name.split(':').next() == Some(stock.name))
        && opponent.path().is_none()
        && opponent.option("command").is_none();
    if is_stock && !has_manifest && !matches!(settings.openings, Some(Openings::File(_))) {
        return show_command(lineup, fixture, more_flags);
    }
    lone_fault_command(&seats[0].bot.name, incident, settings, more_flags)
}

/// A command that shows a bot's fault without the game's opponent or opening, with the seed and the
/// limits of `settings`. It asks for the one move that failed, unless the game clock ran out, which
/// only a whole game can show. That game is against `random`, as in `check`.
pub(crate) fn lone_fault_command(
    bot: &str,
    Incident { position, failure, .. }: &Incident,
    settings: &Settings,
    more_flags: &[String],
) -> String {
    if failure.hint == Some(Hint::GameTime) {
        let settings = Settings { game: Some(position.game()), openings: None, ..settings.clone() };
        let show = ["--show".into(), position.side().index().to_string()];
        return bot_command(
            "match",
            &[bot.into(), "random".into()],
            &[more_flags, &flags(&settings), &show].concat(),
        );
    }
    let mut place = vec!["--position".into(), position.to_string()];
    place.extend(position.opponent_passed().then(|| "--after-pass".into()));
    let limits = Settings { game: None, illegal: None, openings: None, ..settings.clone() };
    bot_command("move", &[bot.into()], &[&place, more_flags, &flags(&limits)].concat())
}

/// A command with bots and flags. If a bot's name looks like a flag, the bots go last, after `--`.
fn bot_command(command: &str, bots: &[String], flags: &[String]) -> String {
    let words = if bots.iter().any(|name| name.starts_with('-')) {
        [flags, &["--".into()], bots].concat()
    } else {
        [bots, flags].concat()
    };
    format!("reversi {command} {}", command_line(&words))
}

/// The `replay` command that prints the game with this number from a file of games.
pub(crate) fn replay_command(file: &Path, game: u64) -> String {
    command_line(&["reversi", "replay", &paths::to_text(file), &game.to_string()])
}

/// The flags that make another command play its games with these settings.
pub(crate) fn flags(settings: &Settings) -> Vec<String> {
    let switches = [
        ("--in-process", settings.in_process),
        ("--no-sandbox", !settings.sandbox),
        ("--ponder", settings.ponder),
    ];
    let switches = switches.into_iter().filter(|&(_, on)| on).map(|(flag, _)| flag.to_owned());
    let valued = flags_with_values(settings).into_iter().filter(|flag| *flag != ["--game", "6x6"]);
    switches.chain(valued.flatten()).collect()
}

/// The settings that affect a game, each as a flag and its value, such as `["--seed", "1"]`.
pub(crate) fn flags_with_values(settings: &Settings) -> Vec<[String; 2]> {
    let seconds = |time: Duration| time.as_secs_f64().to_string();
    let valued = [
        ("--game", settings.game.map(|game| game.to_string())),
        ("--goal", (!settings.goal.is_most()).then(|| settings.goal.to_string())),
        ("--illegal", settings.illegal.map(|rule| rule.to_string())),
        ("--openings", settings.openings.as_ref().map(ToString::to_string)),
        ("--time", settings.time.map(|time| time.to_string())),
        ("--move-time", settings.move_time.map(seconds)),
        ("--first-move-time", settings.first_move_time.map(seconds)),
        ("--clock", settings.clock.map(|clock| clock.to_string())),
        ("--memory", settings.memory_mb.map(|mb| mb.to_string())),
        ("--seed", Some(settings.seed.to_string())),
    ];
    valued.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).collect()
}

/// Joins words into a command line, quoted so that a shell splits the line into the same words.
pub(crate) fn command_line<S: AsRef<str>>(words: &[S]) -> String {
    words.iter().map(|word| os::quote(word.as_ref())).collect::<Vec<_>>().join(" ")
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_shell_splits_a_command_line_into_the_same_words() {
        let words = ["reversi", "a b.py", "it's", "$(x)", "", "stable:depth=4", "#é"];
        assert_eq!(shlex::split(&command_line(&words)).unwrap(), words);
    }
}
