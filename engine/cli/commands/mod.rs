//! The command line. This module parses the arguments, runs the chosen command, and turns an error
//! into a message and an exit status.
//!
//! In this folder, the doc comments on clap's structs and enums are the text of `--help`.

mod advice;
mod again;
mod analyse;
mod check;
mod csv;
mod flags;
mod grade;
mod gtp;
mod incidents;
mod inspect;
mod ladder;
mod named_bots;
mod new;
mod play;
mod replay;
mod report;
mod review;
mod serve;
mod signals;
mod site;
mod solve;
mod terminal;
mod tune;
mod warnings;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::LazyLock;

use clap::error::ContextKind;
use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use reversi_arena::error::{Error, ErrorKind};
use reversi_rules::generator::Path;

/// The text of `--version`, which also names the move generator that this CPU uses.
static VERSION: LazyLock<String> =
    LazyLock::new(|| format!("{} (move generator: {})", env!("CARGO_PKG_VERSION"), Path::in_use()));

/// The end of `--help` for each command that takes a bot.
const BOT_HELP: &str = "\
A BOT is a name in the manifest, a stock plugin or a path, with any options after a colon:
  house   stable:depth=4   ./mybot   mine.rs   mine.c   mine.py   t34.js
  Bot.java   mine.cpp   mine.ipynb   'program:command=ruby bot.rb'
  'gtp:command=gtp-rhino -l 3'";

/// An arena for Reversi and Hexareversi bots. With no command, it plays the manifest's tournament.
#[derive(Parser)]
#[command(name = "reversi", version = VERSION.as_str(), args_conflicts_with_subcommands = true, args_override_self = true, after_help = BOT_HELP)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    tournament: play::RunFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Play a round robin of these bots, or of the manifest's
    #[command(after_help = BOT_HELP)]
    Tournament(play::TournamentCommand),
    /// Play one pairing, and say whether the first bot takes half of the points
    #[command(after_help = BOT_HELP)]
    Match(play::MatchCommand),
    /// Rate bots and their versions, over games that add up from day to day
    Ladder(ladder::LadderCommand),
    /// Find better values for a bot's numbers, and test them
    #[command(after_help = BOT_HELP)]
    Tune(tune::TuneCommand),
    /// Show the bots, their options and the games that each plays
    List(inspect::ListCommand),
    /// Print a bot's move in a position
    #[command(after_help = BOT_HELP)]
    Move(inspect::MoveCommand),
    /// Count the leaves of the game tree
    Perft(inspect::PerftCommand),
    /// Write a working bot to start from, or a rubric
    New(new::NewCommand),
    /// Try a bot on awkward positions, and say what is wrong with it
    #[command(after_help = BOT_HELP)]
    Check(check::CheckCommand),
    /// Test a class's submissions, and give marks and feedback
    Grade(grade::Grade),
    /// Play a match, and say why the first bot lost the games that it lost
    #[command(after_help = BOT_HELP)]
    Review(review::ReviewCommand),
    /// Find the mistakes in games that were already played
    #[command(alias = "analyze")]
    Analyse(analyse::AnalyseCommand),
    /// Give the exact score and best line of positions
    Solve(solve::SolveCommand),
    /// Offer a bot to other programs over GTP
    #[command(after_help = BOT_HELP)]
    Gtp(gtp::GtpCommand),
    /// Merge records, and print what their tournament printed
    Report(report::ReportCommand),
    /// Show a game of a file, move by move, or write it as PGN
    Replay(replay::ReplayCommand),
    /// Play, watch, study and run tournaments in a browser
    Serve(serve::ServeCommand),
    /// Write that page as plain files, which need no server of ours
    Site(site::SiteCommand),
    /// Print a script that lets a shell complete these commands
    Completions { shell: Shell },
}

/// Replaces clap's error for a flag that comes before its command, as in `--games 6 match`. Clap's
/// own message only says that the flag and the command cannot be used together.
fn explain_flag_order(error: clap::Error) -> clap::Error {
    match (error.get(ContextKind::InvalidSubcommand), error.get(ContextKind::PriorArg)) {
        (Some(command), Some(flags)) => CommandLine::command().error(
            error.kind(),
            format!("flags follow the command: put `{command}` before {flags}"),
        ),
        _ => error,
    }
}

/// Runs the command that the process's arguments name, and returns the exit status.
#[must_use]
pub fn main() -> ExitCode {
    let wanted = std::env::var(Path::VARIABLE).unwrap_or_default();
    if !wanted.is_empty() && !wanted.eq_ignore_ascii_case(&Path::in_use().to_string()) {
        let paths: Vec<_> = Path::available().iter().map(ToString::to_string).collect();
        terminal::note(format!(
            "error: {} is {wanted}, but this CPU has only {}",
            Path::VARIABLE,
            paths.join(", ")
        ));
        return ExitCode::from(2);
    }

    signals::ignore_file_size_signal();
    // Windows' shells do not expand wildcards such as `*.py`, so the `wild` crate expands them.
    let arguments = CommandLine::try_parse_from(wild::args_os())
        .unwrap_or_else(|error| explain_flag_order(error).exit());
    let outcome = match arguments.command {
        None => play::TournamentCommand { bots: Vec::new(), run: arguments.tournament }.run(),
        Some(Command::Tournament(command)) => command.run(),
        Some(Command::Match(command)) => command.run(),
        Some(Command::Ladder(command)) => command.run(),
        Some(Command::Tune(command)) => command.run(),
        Some(Command::List(command)) => command.run(),
        Some(Command::Move(command)) => command.run(),
        Some(Command::Perft(command)) => command.run(),
        Some(Command::New(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Grade(command)) => command.run(),
        Some(Command::Review(command)) => command.run(),
        Some(Command::Analyse(command)) => command.run(),
        Some(Command::Solve(command)) => command.run(),
        Some(Command::Gtp(command)) => command.run(),
        Some(Command::Report(command)) => command.run(),
        Some(Command::Replay(command)) => command.run(),
        Some(Command::Serve(command)) => command.run(),
        Some(Command::Site(command)) => command.run(),
        Some(Command::Completions { shell }) => print_completions(shell),
    };
    outcome.unwrap_or_else(|error| report_error(&error))
}

fn print_completions(shell: Shell) -> terminal::Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut CommandLine::command(), "reversi", &mut script);
    io::stdout().write_all(&script)?;
    Ok(ExitCode::SUCCESS)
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
    terminal::note(format!("error: {}", error.describe(advice::advice)));
    match error.kind() {
        ErrorKind::Input | ErrorKind::Bot => ExitCode::from(2),
        ErrorKind::Stopped => ExitCode::from(signals::INTERRUPTED),
        _ => ExitCode::FAILURE,
    }
}
