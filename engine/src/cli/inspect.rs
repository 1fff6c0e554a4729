//! `list`, `move` and `perft`.

use std::process::ExitCode;

use clap::Args;
use reversi_rules::Position;
use serde_json::json;

use super::Outcome;
use super::flags::{self, Board, Hosting};
use super::terminal::{say, say_json, warn};
use crate::bot::stock::{self, Role};
use crate::openings::Starts;
use crate::text::Table;
use crate::{Bot, BotInfo, ErrorKind, Result, Settings};

#[derive(Args)]
pub(super) struct List {
    /// Only these, instead of the manifest's and the stock bots
    #[arg(value_name = "BOT")]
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
        if self.json { say_json(&json!({ "bots": infos })) } else { say(table(&infos)) }?;
        Ok(status)
    }
}

fn table(infos: &[BotInfo]) -> Table {
    let mut table = Table::new(["bot", "games", "about"], &[0, 1, 2]);
    for info in infos {
        let games: Vec<_> = info.games.iter().map(ToString::to_string).collect();
        table.row([info.name.clone(), games.join(" "), info.about.clone()]);
        for option in &info.options {
            let setting = format!(
                "  {}={}: {}",
                option.name,
                option.value.as_deref().unwrap_or("…"),
                option.help
            );
            table.row([String::new(), String::new(), setting]);
        }
    }
    table
}

#[derive(Args)]
pub(super) struct ChooseMove {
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
        let name = position
            .game()
            .name_of(self.hosting.manifest()?.bot(&self.bot)?.choose(&position, &settings)?);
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
