//! The adapter for an Othello engine that speaks the Go Text Protocol (GTP). Each game gets a new
//! process.

use std::env;
use std::io::{self, Write};
use std::time::Duration;

use reversi_interop::process::{Launcher, PARAMETERS, Process};
use reversi_strategy::adapter::{Adapter, Reply};
use reversi_strategy::{Game, Move, OptionSpec, Result, Rng, Setup, Side, Turn, abi, export};

struct GtpAdapter {
    game: Game,
    launcher: Launcher,
    wants_passes: bool,
}

/// A running GTP engine during one game.
struct GtpEngine {
    process: Process,
    /// The moves that the engine has already applied to its own board.
    known: Vec<(Side, Move)>,
    wants_passes: bool,
    /// The number of moves in the last `time_settings` that the engine was sent.
    period_moves: Option<u8>,
}

impl Adapter for GtpAdapter {
    type Bot = GtpEngine;

    const ABOUT: &str = "Any Othello engine that speaks GTP.";
    const GAMES: &[Game] = &[Game::Six, Game::Eight];
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::text("command", "the engine and its arguments, run without a shell"),
        OptionSpec::text("folder", "the folder to run the engine in").or("."),
        OptionSpec::flag("passes", "whether to tell the engine about forced passes").or("false"),
        OptionSpec::text(PARAMETERS, "set automatically from options such as DEPTH=3"),
    ];

    fn open(setup: Setup) -> Result<Self> {
        // Debian installs Othello engines in /usr/games, which is not on every user's PATH.
        let mut path = env::var_os("PATH").unwrap_or_default();
        path.push(if cfg!(unix) { ":/usr/games" } else { "" });
        let launcher = Launcher::new(&setup, vec![("PATH", path)])?;
        Ok(Self { game: setup.game(), launcher, wants_passes: setup.option("passes")? })
    }

    fn start(&mut self, _: Side, _: &mut Rng) -> Result<GtpEngine> {
        let process = self.launcher.launch(&[])?;
        let mut engine = GtpEngine {
            process,
            known: Vec::new(),
            wants_passes: self.wants_passes,
            period_moves: None,
        };
        engine.ask(&format!("boardsize {}", self.game.width()))?;
        engine.ask("clear_board")?;
        Ok(engine)
    }

    fn reply(engine: &mut GtpEngine, turn: &Turn, _: &mut Rng) -> Result<Reply> {
        // An engine that has exited or has refused a move cannot go on with its game.
        Ok(engine.choose(turn).unwrap_or_else(|why| Reply::Died(why.to_string())))
    }
}

impl GtpEngine {
    /// Brings the engine's board up to date, and asks the engine for its move.
    fn choose(&mut self, turn: &Turn) -> Result<Reply> {
        let (game, side) = (turn.position().game(), turn.position().side());
        let moves = moves_to_send(turn, self.wants_passes)?;
        if !moves.starts_with(&self.known) {
            self.ask("clear_board")?;
            self.known.clear();
        }
        for &(side, played) in &moves[self.known.len()..] {
            self.ask(&format!("play {} {}", colour(side), game.name_of(played)))?;
        }
        self.known = moves;
        // Without a time control, the engine's own options decide how long it thinks. Edax would
        // drop its level as soon as it was told a time.
        if turn.time().clock != abi::UNTIMED {
            self.tell_time(turn)?;
        }

        let answer = self.ask(&format!("genmove {}", colour(side)))?;
        Ok(match game.parse_move(&answer) {
            Ok(chosen) => {
                self.known.push((side, chosen));
                Reply::Move(chosen)
            }
            Err(_) if answer.eq_ignore_ascii_case("resign") => Reply::Resign,
            Err(_) => Reply::NoMove(format!("the engine answered {answer:?}, which is not a move")),
        })
    }

    /// Sends the time left, in whole seconds. An engine need not know the commands for time, so it
    /// may refuse them.
    fn tell_time(&mut self, turn: &Turn) -> Result<()> {
        let (time, moves) = period(turn);
        let seconds = time.as_secs();
        if self.period_moves.replace(moves) != Some(moves) {
            // A time of zero would mean that there is no limit.
            let whole = seconds.max(1);
            let (main_time, byo_yomi) = if moves == 0 { (whole, 0) } else { (0, whole) };
            self.exchange(&format!("time_settings {main_time} {byo_yomi} {moves}")).map(drop)?;
        }
        let colour = colour(turn.position().side());
        self.exchange(&format!("time_left {colour} {seconds} {moves}")).map(drop)
    }

    /// Sends a GTP command, and returns the first line of the engine's response. A refusal is an
    /// error.
    fn ask(&mut self, command: &str) -> Result<String> {
        Ok(self
            .exchange(command)?
            .map_err(|why| format!("the engine refused `{command}`: {why}"))?)
    }

    /// Sends a GTP command, and returns the first line of either its result or its refusal.
    fn exchange(&mut self, command: &str) -> Result<std::result::Result<String, String>> {
        self.process.send(command);
        loop {
            let line =
                self.process.receive().map_err(|why| format!("{why} (after `{command}`)"))?;
            match line.split_at_checked(1) {
                Some(("=", result)) => return Ok(Ok(result.trim().to_owned())),
                Some(("?", why)) => return Ok(Err(why.trim().to_owned())),
                // Any other line is a log message, or the rest of the previous response. The judge
                // collects it as the bot's printed output, of which there may be any amount.
                _ => writeln!(io::stdout(), "{line}")?,
            }
            self.process.reset_output_limit();
        }
    }
}

/// Gives the engine 200 ms to quit cleanly before it is killed.
impl Drop for GtpEngine {
    fn drop(&mut self) {
        self.process.send("quit");
        self.process.wait_for_exit(200);
    }
}

/// A turn's time as GTP gives it: a time, and the number of moves that must be made in that time,
/// where 0 means all the rest.
///
/// GTP cannot describe a game clock together with a limit for each move. An engine that has both is
/// given this move's share of the clock.
fn period(turn: &Turn) -> (Duration, u8) {
    let moves_left = turn.position().empty().len().div_ceil(2) as u32;
    match turn.game_time_left() {
        None => (turn.time_left(), 1),
        Some(left) if left <= turn.time_left() => (left, 0),
        Some(left) => (turn.time_left().min(left / moves_left + turn.increment()), 1),
    }
}

/// The moves of the game so far. Some engines need to be sent forced passes, and others reject
/// them, so `with_passes` says whether to include those passes.
fn moves_to_send(turn: &Turn, with_passes: bool) -> Result<Vec<(Side, Move)>> {
    let (mut position, mut moves) = (turn.start(), Vec::new());
    if position != position.game().start(0) {
        return Err("a GTP engine can play only games that begin from the standard start".into());
    }
    for played in turn.moves() {
        if with_passes || !position.placements().is_empty() {
            moves.push((position.side(), played));
        }
        position = position.play_unchecked(played);
    }
    Ok(moves)
}

fn colour(side: Side) -> &'static str {
    ["black", "white"][side]
}

export!(adapter GtpAdapter);
