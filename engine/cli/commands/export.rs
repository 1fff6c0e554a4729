//! The `export` command, which writes the moves of saved games as CSV, to train a bot on.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use reversi::dataset::{self, Label, Recipe, Sample};
use reversi::settings::Settings;
use reversi::system::output;
use reversi_arena::error::Error;
use reversi_arena::game_file::SavedGame;
use reversi_arena::hint::Hint;
use reversi_arena::text;
use reversi_rules::{Game, Move};

use super::signals;
use super::terminal::{self, CliResult, note, warn};

#[derive(Args)]
pub(super) struct ExportCommand {
    /// A file of games: a record from --out, or PGN, GGF, WTHOR, SGF, CSV or transcripts
    file: PathBuf,
    /// The CSV file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Overwrite the --out file if it already exists
    #[arg(long)]
    force: bool,
    /// Also give a value for every legal move, from a search of this many positions
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    nodes: Option<u64>,
    /// Also write each position turned and mirrored: 8 rows for each move, or 12 on hex
    #[arg(long)]
    symmetries: bool,
    /// How many positions to search at the same time [default: one for each CPU core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    jobs: Option<usize>,
}

impl ExportCommand {
    pub(super) fn run(self) -> CliResult {
        let settings = Settings { stop: signals::stop_flag(), ..Settings::default() };
        let settings = settings.with_jobs(self.jobs);
        settings.check()?;
        output::check(&self.out, [&self.file])?;
        if self.out.is_file() && !self.force {
            let why = format!("{} already exists", self.out.display());
            return Err(Error::input(why).with_hint(Hint::Replace).into());
        }
        let (games, warnings) = dataset::read_games(&self.file, &settings.stop)?;
        warnings.iter().for_each(warn);
        let games: Vec<_> = games.iter().collect();
        let recipe = Recipe::new(&games, self.nodes, self.symmetries)?;

        let rows = recipe.count(&games) as u64;
        output::stream_atomic(&self.out, |file| write(file, &recipe, &games, &settings, rows))?;
        let [rows, games] = [text::count(rows, "row"), text::count(games.len() as u64, "game")];
        note(format!("wrote {rows} from {games} to {}", self.out.display()));
        Ok(())
    }
}

fn write(
    file: impl Write,
    recipe: &Recipe,
    games: &[&SavedGame],
    settings: &Settings,
    rows: u64,
) -> io::Result<()> {
    let (mut csv, bar) = (::csv::Writer::from_writer(file), terminal::progress(rows, "rows"));
    csv.write_record(header(recipe))?;
    recipe.for_each_sample(games, settings, |sample| {
        bar.inc(1);
        io::Result::Ok(csv.write_record(row(&sample, games[sample.game].number))?)
    })?;
    csv.flush()
}

/// Every move that the board has: its cells in reading order, and then the pass.
fn all_moves(game: Game) -> impl Iterator<Item = Move> {
    game.cells().iter().map(Move::Place).chain([Move::Pass])
}

fn header(recipe: &Recipe) -> Vec<String> {
    let game = recipe.game;
    let first = ["game", "ply", "side", "after_pass", "move", "legal", "result", "margin"];
    let mut names = Vec::from(first.map(String::from));
    names.extend(game.cells().iter().map(|cell| format!("cell_{}", game.name_of(cell))));
    if recipe.has_labels() {
        names.extend(["value", "best", "exact"].map(String::from));
        names.extend(all_moves(game).map(|it| format!("value_{}", game.name_of(it))));
    }
    names
}

fn row(sample: &Sample, number: u64) -> Vec<String> {
    let (position, side) = (&sample.position, sample.position.side());
    let game = position.game();
    let legal: Vec<_> = position.moves().map(|it| game.name_of(it)).collect();
    let mut cells = vec![
        number.to_string(),
        sample.ply.to_string(),
        ["B", "W"][side].into(),
        u8::from(position.opponent_passed()).to_string(),
        game.name_of(sample.chosen).into(),
        legal.join(" "),
        or_blank(sample.result),
        or_blank(sample.margin),
    ];
    let disc = |cell| position.disc_at(cell).map_or("0", |it| if it == side { "1" } else { "-1" });
    cells.extend(game.cells().iter().map(|cell| disc(cell).into()));
    if let Some(label @ Label { value, moves, is_exact }) = &sample.label {
        let best = game.name_of(label.best());
        cells.extend([value.to_string(), best.into(), u8::from(*is_exact).to_string()]);
        let value_of = |wanted| moves.iter().find(|(it, _)| *it == wanted).map(|(_, value)| value);
        cells.extend(all_moves(game).map(|it| or_blank(value_of(it))));
    }
    cells
}

fn or_blank(figure: Option<impl ToString>) -> String {
    figure.map(|it| it.to_string()).unwrap_or_default()
}
