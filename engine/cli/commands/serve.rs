//! The `serve` command, which starts the local web server and opens its page in a browser.

use std::io::{self, IsTerminal};

use anyhow::{Context, bail};
use clap::Args;
use reversi::ladder;
use reversi::settings::Settings;
use reversi_arena::error::Error;
use reversi_host::os::HAS_SANDBOX;
use reversi_rules::Game;

use super::flags::{BotFlags, RuleFlags};
use super::rubric_flag::RubricFlag;
use super::terminal::{CliResult, note, say, warn};
use super::warnings;
use crate::page;
use crate::server::Server;

/// The port that `serve` tries first. A browser stores the page's preferences separately for each
/// port, so a fixed port lets the preferences last from one run to the next.
const DEFAULT_PORT: u16 = 6464;

#[derive(Args)]
pub(super) struct ServeCommand {
    /// The port to listen on, at 127.0.0.1. 0 picks any free port [default: 6464 if it is free]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    port: Option<u16>,
    /// The board that the page opens on: 6x6, 8x8 or hex [default: 6x6]
    #[arg(long)]
    game: Option<Game>,
    #[command(flatten)]
    rules: RuleFlags,
    /// How many games of a tournament to play at the same time [default: one for each CPU core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    jobs: Option<usize>,
    /// Print the page's address, but do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    bot_flags: BotFlags,
    #[command(flatten)]
    rubric: RubricFlag,
}

impl ServeCommand {
    pub(super) fn run(self) -> CliResult {
        let sources = self.rubric.load(&self.bot_flags)?;
        let base = self.bot_flags.apply(self.rules.apply(sources.settings())).with_jobs(self.jobs);
        let settings = Settings { game: self.game.or(base.game), openings: None, ..base };
        if settings.in_process {
            let why = "`serve` always runs your bots in separate processes: leave out --in-process";
            bail!(Error::input(why));
        }
        settings.check()?;
        sources.rubric.iter().try_for_each(|it| it.harness.check_packages(&settings.stop))?;
        self.bot_flags.ladder.as_deref().map(ladder::read).transpose()?;
        let ladder = self.bot_flags.ladder_folder();

        let bind = |port| {
            Server::bind(port, &sources.manifest, sources.rubric.as_ref(), &ladder, &settings)
        };
        let server = match self.port {
            Some(port) => bind(port)
                .with_context(|| format!("cannot listen on port {port} (--port chooses another)")),
            None => bind(DEFAULT_PORT).or_else(|_| bind(0)).context("cannot listen on any port"),
        }?;
        if settings.sandbox && !HAS_SANDBOX {
            warnings::announce_no_sandbox();
        }
        page::missing_editor_note().into_iter().for_each(note);
        say(server.address())?;
        note("Open that address in a browser. Press Ctrl-C here to stop the server.");
        if io::stdout().is_terminal()
            && !self.no_open
            && let Err(error) = open::that_detached(server.address())
        {
            warn(format!("cannot start a browser, so open the address yourself: {error}"));
        }
        Ok(server.run()?)
    }
}
