//! The `gtp` command, which reads Go Text Protocol commands on stdin and answers them on stdout.

use std::io::{self, BufRead, Read, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use anyhow::bail;
use clap::Args;
use reversi::settings::Settings;
use reversi::tournament::Lineup;
use reversi_arena::error::Error;
use reversi_arena::input::LINE_LIMIT;
use reversi_arena::judge::check_cancelled;
use reversi_rules::Game;

use super::flags::{self, BoardFlags, BotFlags};
use super::signals::STOP_POLL_INTERVAL;
use super::terminal::CliResult;
use super::warnings;
use crate::author::gtp::GtpSession;

#[derive(Args)]
pub(super) struct GtpCommand {
    /// The bot that chooses the moves
    #[arg(value_parser = flags::bot())]
    bot: String,
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    bot_flags: BotFlags,
}

impl GtpCommand {
    pub(super) fn run(self) -> CliResult {
        let bot = self.bot_flags.manifest()?.bot(&self.bot)?;
        let mut settings = self.bot_flags.apply(self.board.apply(Settings::default()));
        if settings.game.is_none() && bot.info(&settings)?.games.contains(&Game::Eight) {
            settings.game = Some(Game::Eight);
        }
        // A bot that runs in this process may print to stdout, which would corrupt the protocol. So
        // the real stdout is set aside for the responses alone.
        let mut responses = reversi_host::os::take_stdout()?;

        let lineup = Lineup::alone(&bot, &settings)?;
        let game = lineup.game;
        if game.start_count() > 1 {
            let why =
                format!("GTP supports only square boards, so a bot cannot play {game} over GTP");
            bail!(Error::input(why));
        }
        warnings::announce(&lineup);
        lineup.pool.clear();
        let mut session = GtpSession::new(bot.name(), lineup.entrant(0), game, settings.seed);
        let commands = read_lines();
        loop {
            check_cancelled(&settings.stop).map_err(Error::from)?;
            let line = match commands.recv_timeout(STOP_POLL_INTERVAL) {
                Ok(line) => line?,
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => break,
            };
            let Some((response, quits)) = session.respond(&line) else { continue };
            responses.write_all(response.as_bytes())?;
            if quits {
                break;
            }
        }
        Ok(())
    }
}

/// Returns a channel with the lines of stdin. A separate thread does the blocking reads, so that
/// the main thread can still notice Ctrl-C.
fn read_lines() -> Receiver<io::Result<String>> {
    let (sender, lines) = mpsc::sync_channel(0);
    thread::spawn(move || {
        loop {
            let mut line = Vec::new();
            let length = io::stdin().lock().take(LINE_LIMIT as u64).read_until(b'\n', &mut line);
            let is_end = matches!(length, Ok(0));
            let text = length.map(|_| String::from_utf8_lossy(&line).into());
            if is_end || sender.send(text).is_err() {
                return;
            }
        }
    });
    lines
}
