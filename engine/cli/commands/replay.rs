//! The `replay` command, which lists the games in a file, prints one game move by move, or converts
//! games to PGN or transcripts.

use std::ops::ControlFlow;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use reversi::system::files;
use reversi_arena::game_file::{self, Purpose, SavedGame, to_pgn};
use reversi_arena::text;
use reversi_rules::Side;

use super::flags::GoalFlag;
use super::terminal::{CliResult, note, say, warn};
use super::watch;

#[derive(Args)]
#[command(group = ArgGroup::new("what").args(["file", "moves"]).required(true))]
#[command(mut_arg("goal", |goal| goal.conflicts_with("file")))]
pub(super) struct ReplayCommand {
    /// A file of games: a record from --out, or PGN, GGF, WTHOR, SGF, CSV or transcripts
    file: Option<PathBuf>,
    /// The number of the game to show; the first game is 0 [default: list the games, if there are
    /// several]
    #[arg(allow_negative_numbers = true)]
    number: Option<u64>,
    /// Show the game with these moves, such as f5d6c3, instead of a game from a file
    #[arg(long, value_name = "TRANSCRIPT", allow_hyphen_values = true)]
    moves: Option<String>,
    /// The position from which --moves begins [default: the usual start]
    #[arg(long, allow_hyphen_values = true, conflicts_with = "file")]
    position: Option<String>,
    #[command(flatten)]
    goal: GoalFlag,
    /// Print only the list of moves, for the chosen game or for every game
    #[arg(long)]
    transcript: bool,
    /// Print the chosen game, or every game, in the PGN format that other Reversi programs read
    #[arg(long, conflicts_with = "transcript")]
    pgn: bool,
}

impl ReplayCommand {
    pub(super) fn run(self) -> CliResult {
        let Some(file) = &self.file else {
            let moves = self.moves.as_deref().unwrap_or_default();
            let game = game_file::read_moves(self.position.as_deref(), moves)?;
            return self.print(&game.with_goal(self.goal.goal.unwrap_or_default()), true);
        };
        // A file's only game is printed in full, but several games are printed as a list. So the
        // first game is held back until a second game is read or the file ends.
        let (mut first, mut count, mut written) = (None, 0, Ok(()));
        let purpose = self.number.map_or(Purpose::Games, Purpose::Game);
        let warnings = files::read_games(file, purpose, None, &mut |game| {
            count += 1;
            if count == 1 {
                first = Some(game);
            } else {
                written =
                    first.take().iter().chain([&game]).try_for_each(|it| self.print(it, false));
            }
            let is_done = self.number.is_some() || written.is_err();
            Ok(if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        written?;
        warnings.iter().for_each(warn);

        match first {
            Some(game) => self.print(&game, true)?,
            None if self.pgn || self.transcript => {}
            None => note("To see a game's moves, add the game's number to this command."),
        }
        Ok(())
    }

    /// Prints a game in the chosen format. By default, the only game (`is_alone`) is printed move
    /// by move, and one game of several is printed as a single line.
    fn print(&self, game: &SavedGame, is_alone: bool) -> CliResult {
        if self.pgn {
            say(to_pgn(game))
        } else if self.transcript && self.number.is_none() && !game.played.line.is_standard() {
            // The transcript follows its starting position, so that the output is a file of games
            // that can be read back.
            say(format!("{} {}", game.played.start(), game.played.transcript()).trim_end())
        } else if self.transcript {
            say(game.played.transcript())
        } else if is_alone {
            watch::print_saved(game)
        } else {
            say(heading(game))
        }
    }
}

/// A one-line description of a game, as in "game 3: Ann against Bob on 8x8, 34-30".
pub(super) fn heading(game: &SavedGame) -> String {
    let [black, white] = Side::ALL.map(|side| text::one_line(&game.name(side)));
    let board = game.played.line.game();
    format!("game {}: {black} against {white} on {board}, {}", game.number, game.result())
}
