//! The command line. This module parses the arguments, runs the chosen command, and turns an error
//! into a message and an exit status.
//!
//! In this folder, the doc comments on clap's structs and enums are the text of `--help`.

mod analyse;
mod check;
mod csv;
mod export;
mod flags;
mod grade;
mod gtp;
mod inspect;
mod ladder;
mod named_bots;
mod new;
mod play;
mod replay;
mod report;
mod review;
mod rubric_flag;
mod serve;
mod signals;
mod site;
mod slips;
mod solve;
mod terminal;
mod tune;
mod warnings;
mod watch;

use std::io::{self, Write};
use std::process::{ExitCode, Termination};
use std::sync::LazyLock;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use reversi_arena::error::{Error, ErrorKind};
use reversi_rules::generator::InstructionSet;

use crate::advice::advice;
use terminal::CliResult;

/// The text of `--version`, which also names the move generator that this CPU uses.
static VERSION: LazyLock<String> = LazyLock::new(|| {
    format!("{} (move generator: {})", env!("CARGO_PKG_VERSION"), InstructionSet::in_use())
});

/// The end of `--help` for each command that takes a bot.
const BOT_HELP: &str = "\
A BOT is one of these:
  your own file or folder   mine.py  t34.js  mine.c  mine.cpp  mine.rs  Bot.java
                            mine.ipynb  ./mybot
  a stock (built-in) bot    house  random  stable  (`reversi list` shows all)
  a name in the manifest    stable-4
  another program           'program:command=ruby bot.rb'
                            'gtp:command=gtp-rhino -l 3'
A bot's options follow a colon, as in stable:depth=4.";

/// The start of `reversi --help`.
const ABOUT: &str = "\
Write, test and compare bots that play Reversi and Hexareversi.

To write your first bot, run `reversi new mine.py`.
For help with a command, run `reversi COMMAND --help`.
With no command, `reversi` runs `reversi tournament`.";

#[derive(Parser)]
#[command(name = "reversi", version = VERSION.as_str(), about = ABOUT, after_help = BOT_HELP)]
#[command(args_conflicts_with_subcommands = true, args_override_self = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    tournament: play::RunFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Create a working bot to start from, or a rubric for `grade`
    New(new::NewCommand),
    /// Test a bot in unusual positions, and report crashes and illegal moves
    #[command(after_help = BOT_HELP)]
    Check(check::CheckCommand),
    /// Play two bots against each other, and say which is stronger
    #[command(after_help = BOT_HELP)]
    Match(play::MatchCommand),
    /// Play a match, and show the first bot's mistakes in the games it lost
    #[command(after_help = BOT_HELP)]
    Review(review::ReviewCommand),
    /// Play every bot against every other bot, and rank them
    #[command(after_help = BOT_HELP)]
    Tournament(play::TournamentCommand),
    /// Open a web page where you can play, watch and study games
    Serve(serve::ServeCommand),
    /// List the available bots, with their boards and options
    List(inspect::ListCommand),
    /// Ask a bot for its move in one position
    #[command(after_help = BOT_HELP)]
    Move(inspect::MoveCommand),
    /// Keep ratings for bots and their versions, from one run to the next
    Ladder(ladder::LadderCommand),
    /// Search for better values of a bot's numbers, such as its weights
    #[command(after_help = BOT_HELP)]
    Tune(tune::TuneCommand),
    /// Test a class's submissions, and give marks and feedback
    Grade(grade::Grade),
    /// Print the results of a tournament that --out saved
    Report(report::ReportCommand),
    /// Show a saved game move by move, or convert games to PGN
    Replay(replay::ReplayCommand),
    /// Find the mistakes in saved games
    #[command(alias = "analyze")]
    Analyse(analyse::AnalyseCommand),
    /// Write the positions of saved games as CSV, to train a bot on
    Export(export::ExportCommand),
    /// Find who wins a position with perfect play, and the best moves
    Solve(solve::SolveCommand),
    /// Count the possible sequences of moves, to test a move generator
    Perft(inspect::PerftCommand),
    /// Let another Reversi program use a bot, through the Go Text Protocol
    #[command(after_help = BOT_HELP)]
    Gtp(gtp::GtpCommand),
    /// Write the web page of `serve` as files for any web host
    Site(site::SiteCommand),
    /// Print a script that makes the Tab key complete these commands
    Completions {
        /// The shell that will run the script
        shell: Shell,
    },
}

/// Runs the command that the process's arguments name, and returns the exit status.
#[must_use]
pub fn main() -> ExitCode {
    let wanted = std::env::var(InstructionSet::VARIABLE).unwrap_or_default();
    if !wanted.is_empty() && !wanted.eq_ignore_ascii_case(&InstructionSet::in_use().to_string()) {
        let paths: Vec<_> = InstructionSet::available().iter().map(ToString::to_string).collect();
        terminal::note(format!(
            "error: {} is set to {wanted}, but this CPU supports only these values: {}",
            InstructionSet::VARIABLE,
            paths.join(", ")
        ));
        return ExitCode::from(2);
    }

    signals::ignore_file_size_signal();
    // Windows' shells do not expand wildcards such as `*.py`, so the `wild` crate expands them.
    let arguments = CommandLine::try_parse_from(wild::args_os())
        .unwrap_or_else(|error| slips::explain(error).exit());
    let tournament =
        play::TournamentCommand { bots: Vec::new(), gauntlet: None, run: arguments.tournament };
    let command = arguments.command.unwrap_or(Command::Tournament(tournament));
    run(command).unwrap_or_else(|error| report_error(&error))
}

/// Runs a command. `report` passes on a command's own exit status, and turns `()` into success.
fn run(command: Command) -> CliResult<ExitCode> {
    Ok(match command {
        Command::Tournament(command) => command.run()?.report(),
        Command::Match(command) => command.run()?.report(),
        Command::Ladder(command) => command.run()?.report(),
        Command::Tune(command) => command.run()?.report(),
        Command::List(command) => command.run()?.report(),
        Command::Check(command) => command.run()?.report(),
        Command::Grade(command) => command.run()?.report(),
        Command::Move(command) => command.run()?.report(),
        Command::Perft(command) => command.run()?.report(),
        Command::New(command) => command.run()?.report(),
        Command::Review(command) => command.run()?.report(),
        Command::Analyse(command) => command.run()?.report(),
        Command::Export(command) => command.run()?.report(),
        Command::Solve(command) => command.run()?.report(),
        Command::Gtp(command) => command.run()?.report(),
        Command::Report(command) => command.run()?.report(),
        Command::Replay(command) => command.run()?.report(),
        Command::Serve(command) => command.run()?.report(),
        Command::Site(command) => command.run()?.report(),
        Command::Completions { shell } => print_completions(shell)?.report(),
    })
}

fn print_completions(shell: Shell) -> io::Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "reversi", &mut script);
    io::stdout().write_all(&script)
}

/// Tells the user why a command failed, and returns the exit status for that.
fn report_error(error: &anyhow::Error) -> ExitCode {
    // A broken pipe is no error: the reader of stdout, such as `head`, has read all that it wanted.
    if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let Some(error) = error.downcast_ref::<Error>() else {
        terminal::note(format!("error: {error:#}"));
        return ExitCode::FAILURE;
    };
    terminal::note(format!("error: {}", error.describe(advice)));
    match error.kind() {
        ErrorKind::Input | ErrorKind::Bot => ExitCode::from(2),
        ErrorKind::Stopped => ExitCode::from(signals::INTERRUPTED),
        _ => ExitCode::FAILURE,
    }
}
