//! Three small commands: `list` describes bots, `move` asks a bot for one move, and `perft` counts
//! move sequences to test the move generator.

use std::io;
use std::process::ExitCode;

use clap::{ArgGroup, Args};
use reversi::ask::BotInfo;
use reversi::bot::{Bot, stock};
use reversi::settings::Settings;
use reversi_arena::error::{ErrorKind, Result};
use reversi_arena::text;
use serde_json::json;

use super::flags::{self, BoardFlags, BotFlags, GoalFlag, PositionFlags};
use super::named_bots::NamedBots;
use super::rubric_flag::RubricFlag;
use super::terminal::{self, CliResult, note, say, say_json, warn};
use super::{warnings, watch};
use crate::advice::advice;

/// The width at which `list` wraps its text, in characters. 80 fits any usual terminal.
const LIST_WIDTH: usize = 80;

#[derive(Args)]
pub(super) struct ListCommand {
    /// The bots to describe [default: the manifest's bots and the stock bots]
    #[arg(value_name = "BOT", value_parser = flags::bot())]
    bots: Vec<String>,
    /// Print the result as JSON, for other programs to read
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    bot_flags: BotFlags,
}

impl ListCommand {
    pub(super) fn run(self) -> CliResult<ExitCode> {
        let manifest = self.bot_flags.manifest()?;
        let settings = self.bot_flags.apply(Settings::default());
        settings.check()?;
        let bots = if self.bots.is_empty() {
            let mut bots = manifest.bots()?;
            let is_new = |name: &&str| manifest.entries().iter().all(|(entry, _)| entry != name);
            // The Python and JavaScript adapters are not listed, because users name a script by its
            // file and not by its adapter.
            let stock = stock::ALL.iter().filter(|stock| !stock.language().is_script());
            bots.extend(stock.map(|stock| stock.name).filter(is_new).flat_map(Bot::named));
            bots
        } else {
            self.bots.iter().map(|bot| manifest.bot(bot)).collect::<Result<_>>()?
        };

        warnings::announce_if_no_sandbox(&bots, &settings);

        let (mut infos, mut status) = (Vec::new(), ExitCode::SUCCESS);
        for bot in &bots {
            match bot.info(&settings) {
                Ok(info) => infos.push(info),
                Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Stopped) => {
                    return Err(error.into());
                }
                Err(error) => {
                    status = ExitCode::from(if error.kind() == ErrorKind::Bot { 2 } else { 1 });
                    warn(error.at(bot.name()).describe(advice));
                }
            }
        }
        if self.json {
            say_json(&json!({ "bots": infos }))
        } else {
            infos.iter().try_for_each(|it| say(describe(it)))
        }?;
        Ok(status)
    }
}

/// A bot's entry in `list`: its name and boards, its description, and its options.
fn describe(info: &BotInfo) -> String {
    let games: Vec<_> = info.games.iter().map(ToString::to_string).collect();
    let options = info.options.iter().map(|option| {
        format!("{}={}: {}", option.name, option.value.as_deref().unwrap_or("…"), option.help)
    });
    let wrapping =
        textwrap::Options::new(LIST_WIDTH).initial_indent("  ").subsequent_indent("    ");
    let details = [info.about.clone()].into_iter().chain(options).filter(|it| !it.is_empty());
    let details = details.map(|detail| textwrap::fill(&text::one_line(&detail), &wrapping));
    let title = format!("{} ({})", text::one_line(&info.name), games.join(" "));
    [title].into_iter().chain(details).collect::<Vec<_>>().join("\n")
}

#[derive(Args)]
#[command(group = ArgGroup::new("what").args(["position", "moves"]).multiple(true).required(true))]
pub(super) struct MoveCommand {
    /// The bot to ask for a move
    #[arg(value_parser = flags::bot())]
    bot: String,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    goal: GoalFlag,
    /// Print the result as JSON, for other programs to read
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    bot_flags: BotFlags,
    #[command(flatten)]
    rubric: RubricFlag,
}

impl MoveCommand {
    pub(super) fn run(self) -> CliResult {
        let sources = self.rubric.load(&self.bot_flags)?;
        let settings = self.bot_flags.apply(self.goal.apply(self.board.apply(sources.settings())));
        let line = self.position.line(settings.game, flags::start(&settings))?;
        let named = NamedBots::single([&self.bot], &sources)?;
        warnings::announce_if_no_sandbox(&named.bots, &settings);
        let bot = &named.bots[0];
        let (chosen, thinking) = bot.answer(&line, &settings, Some(terminal::echo(io::stderr)))?;
        let name = line.game().name_of(chosen);
        if self.json {
            let (margin, depth, nodes) = (thinking.margin, thinking.depth, thinking.nodes);
            say_json(&json!({ "move": name, "margin": margin, "depth": depth, "nodes": nodes }))?;
        } else {
            // Users' scripts read all of stdout as the move, so everything else goes to stderr.
            say(name)?;
            if let Some(figures) = watch::describe_thinking(thinking) {
                note(format!("the bot reported: {figures}"));
            }
        }
        Ok(())
    }
}

#[derive(Args)]
pub(super) struct PerftCommand {
    /// How many moves to look ahead. A pass counts as a move, and a game that ends sooner is
    /// counted once
    #[arg(allow_negative_numbers = true)]
    depth: u32,
    #[command(flatten)]
    position: PositionFlags,
    #[command(flatten)]
    board: BoardFlags,
    /// Print the result as JSON, for other programs to read
    #[arg(long)]
    json: bool,
}

impl PerftCommand {
    pub(super) fn run(self) -> CliResult {
        let line = self.position.line(self.board.game, self.board.start())?;
        let leaves = line.end().perft(self.depth);
        if self.json { say_json(&json!({ "leaves": leaves })) } else { say(leaves) }
    }
}
