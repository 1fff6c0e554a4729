//! `list`, `move` and `perft`.

use std::io;
use std::process::ExitCode;

use clap::Args;
use reversi_rules::Position;
use serde_json::json;

use super::Outcome;
use super::flags::{self, Board, Hosting};
use super::terminal::{self, say, say_json, warn};
use crate::bot::stock::{self, Role};
use crate::openings::Starts;
use crate::{Bot, BotInfo, ErrorKind, Result, Settings, text};

/// The columns of the narrowest usual terminal.
const LIST_WIDTH: usize = 80;

#[derive(Args)]
pub(super) struct List {
    /// Only these, instead of the manifest's and the stock bots
    #[arg(value_name = "BOT", value_parser = flags::bot())]
    bots: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    hosting: Hosting,
}

impl List {
    pub(super) fn run(self) -> Outcome {
        let (manifest, settings) =
            (self.hosting.manifest()?, self.hosting.apply(Settings::default()));
        settings.check()?;
        let bots = if self.bots.is_empty() {
            let mut bots = manifest.bots()?;
            let is_new = |name: &&str| manifest.entries().iter().all(|(entry, _)| entry != name);
            // The other adapters are named by a file's extension.
            let stock =
                stock::ALL.iter().filter(|stock| matches!(stock.role, Role::Player | Role::Gtp));
            bots.extend(stock.map(|stock| stock.name).filter(is_new).flat_map(Bot::named));
            bots
        } else {
            self.bots.iter().map(|bot| manifest.bot(bot)).collect::<Result<_>>()?
        };

        let (mut infos, mut status) = (Vec::new(), ExitCode::SUCCESS);
        for bot in &bots {
            match bot.info(&settings) {
                Ok(info) => infos.push(info),
                Err(error) if error.kind() == ErrorKind::Input => return Err(error.into()),
                Err(error) => {
                    status = ExitCode::from(if error.kind() == ErrorKind::Bot { 2 } else { 1 });
                    warn(error.at(bot.name()));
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
pub(super) struct ChooseMove {
    #[arg(value_parser = flags::bot())]
    bot: String,
    /// The cells in reading order (X, O or -), a space, and the side to move
    #[arg(long, allow_hyphen_values = true)]
    position: Position,
    /// The opponent has just passed
    #[arg(long)]
    after_pass: bool,
    #[command(flatten)]
    board: Board,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    hosting: Hosting,
}

impl ChooseMove {
    pub(super) fn run(self) -> Outcome {
        let position = flags::position(self.position, self.board.game, self.after_pass)?;
        let settings = self.hosting.apply(self.board.apply(Settings::default()));
        let bot = self.hosting.manifest()?.bot(&self.bot)?;
        let echo = terminal::echo(io::stderr);
        let name = position.game().name_of(bot.choose_aloud(&position, &settings, Some(echo))?);
        if self.json { say_json(&json!({ "move": name })) } else { say(name) }?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(Args)]
pub(super) struct Perft {
    /// Plies; a pass is one, and a finished game is one leaf
    #[arg(allow_negative_numbers = true)]
    depth: u32,
    /// Where to count from [default: the start of the seed's first game]
    #[arg(long, allow_hyphen_values = true)]
    position: Option<Position>,
    /// The opponent has just passed
    #[arg(long)]
    after_pass: bool,
    #[command(flatten)]
    board: Board,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Perft {
    pub(super) fn run(self) -> Outcome {
        let Settings { game, seed, .. } = self.board.apply(Settings::default());
        let start = Starts::new(None, game.unwrap_or_default(), seed)?.for_pair(0).start;
        let leaves = flags::position(self.position.unwrap_or(start), game, self.after_pass)?
            .perft(self.depth);
        if self.json { say_json(&json!({ "leaves": leaves })) } else { say(leaves) }?;
        Ok(ExitCode::SUCCESS)
    }
}
