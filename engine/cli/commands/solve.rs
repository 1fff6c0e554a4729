//! The `solve` command, which finds the exact result of a position under perfect play.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{ArgGroup, Args};
use reversi::settings::Settings;
use reversi::system::files;
use reversi_arena::error::Result;
use reversi_arena::game_file::Purpose;
use reversi_arena::study::{self, Solution};
use reversi_arena::text::{self, thousands};
use reversi_rules::{Game, Goal, Move, Position};
use serde_json::json;

use super::flags::{GoalFlag, PositionFlags, check_board};
use super::terminal::{self, CliResult, say, say_json, warn};

#[derive(Args)]
#[command(group = ArgGroup::new("what").args(["file", "position", "moves", "game"]).multiple(true).required(true))]
pub(super) struct SolveCommand {
    /// A file of positions or games, such as an .obf file. For a game, the last position is solved
    #[arg(conflicts_with_all = ["position", "moves", "after_pass"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionFlags,
    /// The board: 6x6, 8x8 or hex. With no file or position, the board's starting position is
    /// solved
    #[arg(long)]
    game: Option<Game>,
    #[command(flatten)]
    goal: GoalFlag,
    /// Also give the exact score of every legal move
    #[arg(long)]
    all: bool,
    /// How many threads search at the same time [default: one for each CPU core]
    #[arg(long, value_name = "N")]
    jobs: Option<usize>,
    /// The most memory that the solver may use to remember positions
    #[arg(long, value_name = "MB", default_value_t = 512)]
    memory: u64,
    /// Print a line of JSON for each position, instead of text
    #[arg(long)]
    json: bool,
}

impl SolveCommand {
    pub(super) fn run(self) -> CliResult {
        let mut settings = Settings { memory_mb: Some(self.memory), ..Settings::default() };
        settings.jobs = self.jobs.unwrap_or(settings.jobs);
        settings.check()?;
        let start = self.game.unwrap_or_default().start(0);
        let positions = if let Some(path) = &self.file {
            self.read(path)?
        } else {
            let line = self.position.line(self.game, start)?;
            vec![(*line.end(), line.goal())]
        };
        for (number, (position, own_goal)) in (1..).zip(&positions) {
            let goal = self.goal.goal.unwrap_or(*own_goal);
            let solver = study::solver(position, goal, self.table_bytes(), settings.jobs);
            let (progress, total) = (solver.progress(), positions.len());
            let spinner = terminal::spinner(move || {
                let nodes = thousands(progress.nodes());
                format!("solving {number} of {total}, {nodes} positions searched")
            });
            let began = Instant::now();
            let solution = Solution::find(solver, position, self.all);
            let seconds = began.elapsed().as_secs_f64();
            drop(spinner);
            if self.json {
                self.print_json(position.game(), &solution, seconds)
            } else {
                say(describe(position, goal, &solution, seconds))
            }?;
        }
        Ok(())
    }

    /// Reads the positions to solve from a file, each with its goal. A game in the file gives its
    /// final position.
    fn read(&self, path: &Path) -> Result<Vec<(Position, Goal)>> {
        let mut positions = Vec::new();
        let warnings = files::read_games(path, Purpose::Positions, None, &mut |saved| {
            let position = *saved.played.line.end();
            check_board(position.game(), self.game)?;
            positions.push((position, saved.played.line.goal()));
            Ok(ControlFlow::Continue(()))
        })?;
        warnings.iter().for_each(warn);
        Ok(positions)
    }

    /// The size limit of the solver's transposition tables, in bytes: `--memory`, but at most half
    /// of the machine's memory.
    fn table_bytes(&self) -> u64 {
        self.memory.saturating_mul(1 << 20).min(reversi_host::os::total_memory() / 2)
    }

    fn print_json(&self, game: Game, solution: &Solution, seconds: f64) -> CliResult {
        let line: Vec<_> = solution.line.iter().map(|&chosen| game.name_of(chosen)).collect();
        let mut object = json!({
            "score": solution.score, "move": line.first(), "nodes": solution.nodes, "seconds": seconds, "line": line,
        });
        if self.all {
            let named = |&(chosen, score): &(Move, _)| (game.name_of(chosen), score);
            object["moves"] = solution.moves.iter().map(named).collect();
        }
        say_json(&object)
    }
}

fn describe(position: &Position, goal: Goal, solution: &Solution, seconds: f64) -> String {
    let name = |chosen: &Move| position.game().name_of(*chosen);
    let (score, side) = (solution.score, position.side());
    let margin = text::count(score.unsigned_abs().into(), "disc");
    let goal = if goal.is_most() { "" } else { " (fewest discs win)" };
    let result = match score {
        0 => format!("it is a draw{goal}"),
        _ => format!("{} wins by {margin}{goal}", if score > 0 { side } else { !side }),
    };
    let answer = match solution.line.first().map(name) {
        Some(best) => format!("With perfect play, {result}. The best move for {side} is {best}."),
        None => format!("The game is over: {result}."),
    };
    let cost = format!("{} searched in {seconds:.3} s", text::count(solution.nodes, "position"));
    let mut lines =
        vec![format!("{answer}\n  position: {position}\n  score: {score:+} for {side} ({cost})")];
    if !solution.line.is_empty() {
        let moves: Vec<_> = solution.line.iter().map(name).collect();
        lines.push(format!("  best line: {}", moves.join(" ")));
    }
    if !solution.moves.is_empty() {
        let with_score = |(chosen, score): &(Move, _)| format!("{} {score:+}", name(chosen));
        let scores: Vec<_> = solution.moves.iter().map(with_score).collect();
        lines.push(format!("  scores of all moves: {}", scores.join(", ")));
    }
    lines.join("\n")
}
