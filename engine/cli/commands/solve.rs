//! The `solve` command, which finds the exact result of a position under perfect play.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::{ArgGroup, Args};
use reversi::settings::Settings;
use reversi::system::files;
use reversi_arena::error::Result;
use reversi_arena::game_file::Purpose;
use reversi_arena::study::{self, Solution};
use reversi_arena::text::thousands;
use reversi_rules::{Game, Move, Position};
use serde_json::{Map, json};

use super::flags::{PositionFlags, check_board};
use super::terminal::{self, Outcome, say, say_json, warn};

#[derive(Args)]
#[command(group = ArgGroup::new("what").args(["file", "position", "moves", "game"]).multiple(true).required(true))]
pub(super) struct SolveCommand {
    /// A file of positions or transcripts, such as an .obf file
    #[arg(conflicts_with_all = ["position", "moves", "after_pass"])]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionFlags,
    /// 6x6, 8x8 or hex. With no file or position, its start is solved
    #[arg(long)]
    game: Option<Game>,
    /// Score every move
    #[arg(long)]
    all: bool,
    /// Threads [default: all cores]
    #[arg(long, value_name = "N")]
    jobs: Option<usize>,
    /// The most memory for the solver's tables
    #[arg(long, value_name = "MB", default_value_t = 512)]
    memory: u64,
    /// Print a line of JSON for each position
    #[arg(long)]
    json: bool,
}

impl SolveCommand {
    pub(super) fn run(self) -> Outcome {
        let mut settings = Settings { memory_mb: Some(self.memory), ..Settings::default() };
        settings.jobs = self.jobs.unwrap_or(settings.jobs);
        settings.check()?;
        let start = self.game.unwrap_or_default().start(0);
        let positions = match &self.file {
            Some(path) => self.read(path)?,
            None => vec![*self.position.line(self.game, start)?.end()],
        };

        for (number, position) in (1..).zip(&positions) {
            let solver = study::solver(position, self.table_bytes(), settings.jobs);
            let (progress, total) = (solver.progress(), positions.len());
            let spinner = terminal::spinner(move || {
                format!("position {number} of {total}, {} nodes", thousands(progress.nodes()))
            });
            let began = Instant::now();
            let solution = Solution::find(solver, position, self.all);
            let seconds = began.elapsed().as_secs_f64();
            drop(spinner);
            if self.json {
                self.print_json(position.game(), &solution, seconds)
            } else {
                say(describe(position, &solution, seconds))
            }?;
        }
        Ok(ExitCode::SUCCESS)
    }

    /// Reads the positions to solve from a file. A game in the file gives its final position.
    fn read(&self, path: &Path) -> Result<Vec<Position>> {
        let mut positions = Vec::new();
        let warnings = files::read_games(path, Purpose::Positions, None, &mut |saved| {
            let position = *saved.played.line.end();
            check_board(position.game(), self.game)?;
            positions.push(position);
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

    fn print_json(&self, game: Game, solution: &Solution, seconds: f64) -> std::io::Result<()> {
        let line: Vec<_> = solution.line.iter().map(|&chosen| game.name_of(chosen)).collect();
        let mut object = json!({
            "score": solution.score, "move": line.first(), "nodes": solution.nodes, "seconds": seconds, "line": line,
        });
        if self.all {
            let scores = solution
                .moves
                .iter()
                .map(|&(chosen, score)| (game.name_of(chosen).into(), score.into()));
            object["moves"] = scores.collect::<Map<_, _>>().into();
        }
        say_json(&object)
    }
}

fn describe(position: &Position, solution: &Solution, seconds: f64) -> String {
    let name = |chosen: &Move| position.game().name_of(*chosen);
    let best = solution
        .line
        .first()
        .map_or_else(|| "the game is over".into(), |first| format!("best move {}", name(first)));
    let cost = format!("{} nodes in {seconds:.3} s", thousands(solution.nodes));
    let mut lines = vec![
        position.to_string(),
        format!("  {:+} for {}, {best} ({cost})", solution.score, position.side()),
    ];
    if !solution.line.is_empty() {
        lines.push(format!(
            "  line: {}",
            solution.line.iter().map(name).collect::<Vec<_>>().join(" ")
        ));
    }
    if !solution.moves.is_empty() {
        let scores: Vec<_> = solution
            .moves
            .iter()
            .map(|(chosen, score)| format!("{} {score:+}", name(chosen)))
            .collect();
        lines.push(format!("  moves: {}", scores.join(", ")));
    }
    lines.join("\n")
}
