//! The `check` command, which tests one bot in unusual positions and reports the bot's faults.

use std::process::ExitCode;

use clap::Args;
use reversi::tournament::{Lineup, Unfit};
use reversi_arena::judge::{Incident, Playable};
use reversi_arena::text;
use reversi_arena::trial::{CheckReport, Findings};
use serde_json::json;

use super::flags::{self, BoardFlags, BotFlags, RuleFlags};
use super::named_bots::NamedBots;
use super::rubric_flag::RubricFlag;
use super::terminal::{CliResult, say, say_json};
use super::warnings;
use crate::advice::advice;
use crate::again::lone_fault_command;

#[derive(Args)]
#[command(mut_arg("game", |game| game.help("The board: 6x6, 8x8 or hex [default: every board that the bot plays]")))]
pub(super) struct CheckCommand {
    /// The bot to test, such as mine.py
    #[arg(value_parser = flags::bot())]
    bot: String,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// Print the result as JSON, for other programs to read
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    bot_flags: BotFlags,
    #[command(flatten)]
    rubric: RubricFlag,
}

impl CheckCommand {
    pub(super) fn run(self) -> CliResult<ExitCode> {
        let sources = self.rubric.load(&self.bot_flags)?;
        let named = NamedBots::single([&self.bot], &sources)?;
        let bot = &named.bots[0];
        let settings = self.bot_flags.apply(self.rules.apply(self.board.apply(sources.settings())));
        let lineup = Lineup::new(&named.bots, &named.private(&sources), &settings, Unfit::Refuse)?;
        warnings::announce(&lineup);

        // Without `--game`, a plugin such as a Rust or C bot is tested on every board that it
        // supports. A script or an outside program is tested on one board only, because its adapter
        // offers boards that the script or program may not know.
        let tries_all = settings.game.is_none() && bot.language().adapter().is_none();
        let (entrant, mut all) = (lineup.entrant(0), Vec::new());
        let source = bot.script()?;
        let again = |incident: &Incident| {
            let command = lone_fault_command(bot.name(), incident, &settings, &sources.flags);
            format!("\nto see it again: {command}")
        };
        for game in if tries_all { entrant.games() } else { vec![lineup.game] } {
            let findings = Findings::of(entrant, lineup.trial(game)?)?;
            let course = entrant.language.course;
            let author = (bot.name(), entrant.notation());
            all.push(findings.summary(author, course, source.as_ref(), advice, again));
        }
        let faults = all.iter().map(|summary| summary.faults.len() as u64).sum();
        if self.json {
            say_json(&json!({ "bot": bot.name(), "passed": faults == 0, "games": all }))?;
        } else {
            let faults = if faults == 0 { "no fault".into() } else { text::count(faults, "fault") };
            say(format!("{} has {faults}.", bot.name()))?;
            all.iter().try_for_each(print)?;
        }
        Ok(ExitCode::from(u8::from(faults > 0)))
    }
}

fn print(summary: &CheckReport) -> CliResult {
    let (situations, moves) =
        (text::count(summary.situations, "situation"), text::count(summary.moves, "move"));
    let times = summary.ms_per_move.zip(summary.ms_longest);
    let times =
        times.map(|(mean, longest)| format!(" ({mean:.3} ms on average, {longest:.3} ms at most)"));
    let times = times.unwrap_or_default();
    say(format!("{}: {situations} tested, {moves} made{times}", summary.game))?;
    summary.warnings.iter().try_for_each(|warning| say(format!("warning: {warning}")))?;
    summary.faults.iter().try_for_each(|fault| say(format!("\nfault {fault}")))
}
