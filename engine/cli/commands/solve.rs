//! The `solve` command, which finds the result of a position under perfect play.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use clap::{ArgGroup, Args};
use reversi::settings::Settings;
use reversi::system::files;
use reversi_arena::error::Result;
use reversi_arena::game_file::Purpose;
use reversi_arena::study::{self, MoveEval, Solution};
use reversi_arena::text::{self, thousands};
use reversi_rules::{Game, Goal, Move, Position, Side};
use reversi_search::Certainty;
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
    /// Also give the score of every legal move
    #[arg(long)]
    all: bool,
    /// Stop after about this many positions, and give the best answer so far with its certainty.
    /// The search then uses one thread, so that the answer is the same on every machine. It
    /// cannot be combined with --jobs
    #[arg(long, value_name = "N", conflicts_with = "jobs")]
    nodes: Option<u64>,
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
        let (nodes, threads) = self.nodes.map_or((u64::MAX, settings.jobs), |nodes| (nodes, 1));
        let start = self.game.unwrap_or_default().start(0);
        let positions = if let Some(path) = &self.file {
            self.read(path)?
        } else {
            let line = self.position.line(self.game, start)?;
            vec![(*line.end(), line.goal())]
        };
        for (number, (position, own_goal)) in (1..).zip(&positions) {
            let goal = self.goal.goal.unwrap_or(*own_goal);
            let solver = study::solver(position, goal, nodes, self.table_bytes(), threads);
            let (progress, total) = (solver.progress(), positions.len());
            let spinner = terminal::spinner(move || {
                let nodes = thousands(progress.nodes());
                format!("solving {number} of {total}, {nodes} positions searched")
            });
            let began = Instant::now();
            let solution = match self.nodes {
                Some(nodes) => Solution::within(solver, position, self.all, nodes),
                None => Solution::exact(solver, position, self.all),
            };
            let solution = solution.map_err(|it| it.at(format!("position {number} of {total}")))?;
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
            "score": solution.score, "certainty": solution.certainty.name(), "move": line.first(),
            "nodes": solution.nodes, "seconds": seconds, "line": line,
        });
        if self.all {
            let named = || solution.moves.iter().map(|it| (game.name_of(it.chosen), it));
            object["moves"] = named().map(|(name, it)| (name, it.discs)).collect();
            object["certainties"] = named().map(|(name, it)| (name, it.certainty.name())).collect();
        }
        say_json(&object)
    }
}

/// A score with the word for its certainty, as in "probably +4". An exact score needs no word.
fn hedged(score: i32, certainty: Certainty) -> String {
    match certainty {
        Certainty::Exact => format!("{score:+}"),
        _ => format!("{certainty} {score:+}"),
    }
}

/// Says who wins, as in "Black probably wins by 4 discs". `score` is the lead of `side`.
fn result(score: i32, side: Side, certainty: Certainty) -> String {
    let winner = if score > 0 { side } else { !side };
    let margin = text::count(score.unsigned_abs().into(), "disc");
    match (certainty, score) {
        (Certainty::Exact, 0) => "it is a draw".into(),
        (Certainty::Estimate, 0) => "the game looks even".into(),
        (_, 0) => format!("it is {certainty} a draw"),
        (Certainty::Exact, _) => format!("{winner} wins by {margin}"),
        (Certainty::Estimate, _) => format!("{winner} seems to win by about {margin}"),
        (_, _) => format!("{winner} {certainty} wins by {margin}"),
    }
}

fn describe(position: &Position, goal: Goal, solution: &Solution, seconds: f64) -> String {
    let name = |chosen: &Move| position.game().name_of(*chosen);
    let (score, side) = (solution.score, position.side());
    let goal = if goal.is_most() { "" } else { " (fewest discs win)" };
    let result = result(score, side, solution.certainty) + goal;
    let answer = match solution.line.first() {
        None => format!("The game is over: {result}."),
        Some(best) => {
            let verb = if solution.certainty == Certainty::Exact { "is" } else { "seems to be" };
            let advice = if position.placements().is_empty() {
                format!("{side} must pass")
            } else {
                format!("The best move for {side} {verb} {}", name(best))
            };
            format!("With perfect play, {result}. {advice}.")
        }
    };
    let cost = format!("{} searched in {seconds:.3} s", text::count(solution.nodes, "position"));
    let score = hedged(score, solution.certainty);
    let mut lines =
        vec![format!("{answer}\n  position: {position}\n  score: {score} for {side} ({cost})")];
    let end = solution.line.iter().fold(*position, |it, &chosen| it.play_unchecked(chosen));
    if !solution.line.is_empty() && end.is_over() {
        let moves: Vec<_> = solution.line.iter().map(name).collect();
        lines.push(format!("  best line: {}", moves.join(" ")));
    }
    if !solution.moves.is_empty() {
        let with_score =
            |it: &MoveEval| format!("{} {}", name(&it.chosen), hedged(it.discs, it.certainty));
        let scores: Vec<_> = solution.moves.iter().map(with_score).collect();
        lines.push(format!("  scores of all moves: {}", scores.join(", ")));
    }
    if !end.is_over() || solution.moves.iter().any(|it| !it.is_exact()) {
        lines.push("  for a fuller answer, raise --nodes".into());
    }
    lines.join("\n")
}
