//! `new`, `check` and `gtp`.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use reversi_rules::Game;
use serde_json::json;

use super::Outcome;
use super::flags::{self, Board, Hosting};
use super::terminal::{self, say, say_json};
use crate::bot::stock::Role;
use crate::check::{Findings, check};
use crate::lineup::Lineup;
use crate::scaffold::{Language, Scaffold};
use crate::{Error, Settings, gtp, manifest, text};

#[derive(Args)]
pub(super) struct New {
    /// The file to write, or for Rust a crate's folder
    path: PathBuf,
    /// Its language [default: what the path's extension says]
    #[arg(long, ignore_case = true)]
    lang: Option<Language>,
    /// Enter it in the manifest
    #[arg(long)]
    add: bool,
    /// The manifest for --add
    #[arg(long, value_name = "FILE", default_value = manifest::FILE_NAME)]
    manifest: PathBuf,
}

impl New {
    pub(super) fn run(self) -> Outcome {
        let scaffold = Scaffold::new(&self.path, self.lang)?;
        if self.add {
            let name = scaffold.write_and_enter(&self.manifest)?;
            say(format!(
                "Wrote {}, and entered it in {} as {name}.",
                scaffold.path.display(),
                self.manifest.display()
            ))?;
        } else {
            scaffold.write()?;
            say(format!("Wrote {}.", scaffold.path.display()))?;
        }
        let (bot, opponent) = (
            scaffold.word(),
            if scaffold.language == Language::Javascript { "mystery" } else { "house" },
        );
        say(format!("Check it:\n  {}", text::command_line(&["reversi", "check", &bot])))?;
        say(format!("Play it:\n  {}", text::command_line(&["reversi", "match", &bot, opponent])))?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(Args)]
pub(super) struct Check {
    #[arg(value_parser = flags::bot())]
    bot: String,
    #[command(flatten)]
    board: Board,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    hosting: Hosting,
}

impl Check {
    pub(super) fn run(self) -> Outcome {
        let bot = self.hosting.manifest()?.bot(&self.bot)?;
        let base = Settings { stop: terminal::stop_on_signal(), ..Settings::default() };
        let settings = self.hosting.apply(self.board.apply(base));
        let lineup = Lineup::alone(&bot, &settings)?;
        flags::announce(&lineup);

        // An adapter offers more games than the file or engine behind it may know.
        let tries_all = settings.game.is_none() && bot.role() == Role::Player;
        let mut all = Vec::new();
        for game in if tries_all { lineup.entrant(0).games() } else { vec![lineup.game] } {
            all.push(check(bot.name(), lineup.entrant(0), game, &settings)?);
        }
        let faults = all.iter().map(|findings| findings.faults.len() as u64).sum();
        if self.json {
            say_json(&json!({ "bot": bot.name(), "passed": faults == 0, "games": all }))?;
        } else {
            all.iter().try_for_each(print)?;
            say(format!(
                "{} has {}.",
                bot.name(),
                if faults == 0 { "no fault".into() } else { text::count(faults, "fault") }
            ))?;
        }
        Ok(ExitCode::from(u8::from(faults > 0)))
    }
}

fn print(findings: &Findings) -> io::Result<()> {
    let (situations, moves) =
        (text::count(findings.situations, "situation"), text::count(findings.moves, "move"));
    let times = findings.ms_per_move.zip(findings.ms_longest);
    let times =
        times.map(|(mean, longest)| format!(", {mean:.3} ms a move, {longest:.3} ms at most"));
    say(format!("{}: {situations}, {moves}{}", findings.game, times.unwrap_or_default()))?;
    findings.warnings.iter().try_for_each(|warning| say(format!("warning: {warning}")))?;
    findings.faults.iter().try_for_each(|fault| say(format!("\nfault {fault}\n")))
}

#[derive(Args)]
pub(super) struct Gtp {
    #[arg(value_parser = flags::bot())]
    bot: String,
    #[command(flatten)]
    board: Board,
    #[command(flatten)]
    hosting: Hosting,
}

impl Gtp {
    pub(super) fn run(self) -> Outcome {
        let bot = self.hosting.manifest()?.bot(&self.bot)?;
        let mut settings = self.hosting.apply(self.board.apply(Settings::default()));
        if settings.game.is_none() && bot.info(&settings)?.games.contains(&Game::Eight) {
            settings.game = Some(Game::Eight);
        }
        // A bot in this process may print, and nothing but responses may reach the other program.
        let responses = File::from(io::stdout().as_fd().try_clone_to_owned()?);
        rustix::stdio::dup2_stdout(io::stderr())?;

        let lineup = Lineup::alone(&bot, &settings)?;
        if lineup.game.start_count() > 1 {
            return Err(Error::input(format!(
                "GTP has only square boards, and no {}",
                lineup.game
            ))
            .into());
        }
        flags::announce(&lineup);
        lineup.pool.clear();
        let mut engine =
            gtp::Engine::new(bot.name(), lineup.entrant(0), lineup.game, settings.seed);
        engine.serve(io::stdin().lock(), io::BufWriter::new(responses))?;
        Ok(ExitCode::SUCCESS)
    }
}
