//! `check`.

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;
use reversi_arena::judge::Notation;
use reversi_arena::text;
use reversi_rules::Position;
use serde::Serialize;
use serde_json::json;

use super::advice::advice;
use super::again::command_line;
use super::flags::{self, BoardFlags, BotFlags};
use super::terminal::{Outcome, say, say_json};
use super::warnings;
use crate::author::check::{Findings, Flaw};
use crate::entrant::Entrant;
use crate::settings::Settings;
use crate::tournament::Lineup;

#[derive(Args)]
pub(super) struct Check {
    #[arg(value_parser = flags::bot())]
    bot: String,
    #[command(flatten)]
    board: BoardFlags,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    bot_flags: BotFlags,
}

/// The findings on one board, in words. The fields are the JSON's keys.
#[derive(Serialize)]
struct Summary {
    game: String,
    situations: u64,
    moves: u64,
    ms_per_move: Option<f64>,
    ms_longest: Option<f64>,
    faults: Vec<String>,
    warnings: Vec<String>,
}

impl Check {
    pub(super) fn run(self) -> Outcome {
        let bot = self.bot_flags.manifest()?.bot(&self.bot)?;
        let settings = self.bot_flags.apply(self.board.apply(Settings::default()));
        let lineup = Lineup::alone(&bot, &settings)?;
        warnings::announce(&lineup);

        // An adapter offers more games than the file or engine behind it may know.
        let tries_all = settings.game.is_none() && bot.language().adapter().is_none();
        let (entrant, mut all) = (lineup.entrant(0), Vec::new());
        for game in if tries_all { entrant.games() } else { vec![lineup.game] } {
            all.push(Summary::new(bot.name(), entrant, &Findings::of(entrant, game, &settings)?));
        }
        let faults = all.iter().map(|summary| summary.faults.len() as u64).sum();
        if self.json {
            say_json(&json!({ "bot": bot.name(), "passed": faults == 0, "games": all }))?;
        } else {
            all.iter().try_for_each(Summary::print)?;
            let faults = if faults == 0 { "no fault".into() } else { text::count(faults, "fault") };
            say(format!("{} has {faults}.", bot.name()))?;
        }
        Ok(ExitCode::from(u8::from(faults > 0)))
    }
}

impl Summary {
    fn new(name: &str, entrant: &Entrant, findings: &Findings) -> Self {
        let milliseconds = |time: Duration| 1000.0 * time.as_secs_f64();
        let fault = |(situation, flaw): &(_, Flaw)| {
            format!("{situation}: {}", describe(flaw, name, entrant.language.notation))
        };
        let slow = findings.excess_time(entrant).map(|time| {
            let seconds = time.as_secs_f64();
            format!("the 6x6 course's six games would take about {seconds:.1} s, and it allows one")
        });
        Self {
            game: findings.game.to_string(),
            situations: findings.situations,
            moves: findings.times.len() as u64,
            ms_per_move: findings.time_per_move().map(milliseconds),
            ms_longest: findings.times.iter().copied().max().map(milliseconds),
            faults: findings.flaws.iter().map(fault).collect(),
            warnings: findings.remark.clone().into_iter().chain(slow).collect(),
        }
    }

    fn print(&self) -> io::Result<()> {
        let (situations, moves) =
            (text::count(self.situations, "situation"), text::count(self.moves, "move"));
        let times = self.ms_per_move.zip(self.ms_longest);
        let times =
            times.map(|(mean, longest)| format!(", {mean:.3} ms a move, {longest:.3} ms at most"));
        say(format!("{}: {situations}, {moves}{}", self.game, times.unwrap_or_default()))?;
        self.warnings.iter().try_for_each(|warning| say(format!("warning: {warning}")))?;
        self.faults.iter().try_for_each(|fault| say(format!("\nfault {fault}\n")))
    }
}

fn describe(flaw: &Flaw, name: &str, notation: Notation) -> String {
    match flaw {
        Flaw::Incident(incident) => {
            let what = incident.describe(name, notation, advice);
            format!("{what}\nto ask it again: {}", move_command(name, &incident.position))
        }
        Flaw::Unrepeatable(position, moves) => {
            let [one, other] = moves.map(|chosen| notation.write(position.game(), chosen));
            format!(
                "two runs with the same seed differ: {name} ({}) played {one}, and then {other}. \
                 Does it read a clock, or take chances that the judge has not seeded?\n{}",
                position.side(),
                text::indent(&format!("{position:#}"))
            )
        }
    }
}

fn move_command(name: &str, position: &Position) -> String {
    let text = position.to_string();
    let mut words = vec!["reversi", "move", name, "--position", &text];
    words.extend(position.opponent_passed().then_some("--after-pass"));
    command_line(&words)
}
