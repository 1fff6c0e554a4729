//! Trains the search's evaluation weights from scratch, builds and verifies the 6x6 opening book,
//! and makes the sets of balanced openings.
//!
//! The same seed gives the same files on any machine, with any number of threads.

mod book;
mod fit;
mod game_cache;
mod model;
mod openings;
mod plan;
mod progress;
mod sample;
mod self_play;
mod spreads;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};
use reversi_rules::Game;
use reversi_search::book::Book;
use reversi_search::evaluation::{Evaluation, weights_length};

/// Makes the weights of each board by self-play, and then the 6x6 book.
#[derive(Parser)]
struct TrainerArgs {
    #[command(subcommand)]
    only: Option<Step>,
    /// The random seed. The same seed gives the same files
    #[arg(long, default_value_t = 1, global = true)]
    seed: u64,
    /// The folder for the weights and the book
    #[arg(long, global = true, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../search/data"))]
    folder: PathBuf,
    /// The folder in which self-play games are saved, so that an interrupted run can resume
    #[arg(long, global = true, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../../target/training"))]
    store: PathBuf,
}

#[derive(Subcommand)]
enum Step {
    /// Make only one board's weights
    Weights { game: Game },
    /// Measure only one board's spreads for the search's pruning, in its weights in --folder
    Spreads { game: Game },
    /// Make only the book, using the 6x6 weights in --folder
    Book,
    /// Check with the solver that the book in --folder wins against every reply by Black
    Verify,
    /// Make one board's set of balanced openings, using its weights in --folder
    Openings {
        game: Game,
        /// The most openings to make
        #[arg(long, default_value_t = 2000)]
        count: usize,
        /// The folder for the set
        #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../arena/data"))]
        out: PathBuf,
    },
}

fn main() -> Result<()> {
    let TrainerArgs { only, seed, folder, store } = TrainerArgs::parse();
    let store = game_cache::GameCache(store);
    let all = Game::ALL.iter().map(|&game| Step::Weights { game }).chain([Step::Book]);
    let (weights_of, book_path) =
        (|game| folder.join(format!("{game}.weights")), folder.join("6x6.book"));
    for step in only.map_or_else(|| all.collect(), |step| vec![step]) {
        match step {
            Step::Weights { game } => {
                let mut weights = fit::train(game, &plan::TrainingPlan::of(game), seed, &store)?;
                spreads::fit(game, &mut weights, plan::survey(game), seed);
                write(&weights_of(game), &weights)?;
            }
            Step::Spreads { game } => {
                let mut weights = read_weights(&weights_of(game), game)?;
                spreads::fit(game, &mut weights, plan::survey(game), seed);
                write(&weights_of(game), &weights)?;
            }
            Step::Book => {
                let weights = read_weights(&weights_of(Game::Six), Game::Six)?;
                let entries = book::build(&Arc::new(Evaluation::new(Game::Six, &weights)))?;
                write(&book_path, entries.as_flattened())?;
            }
            Step::Openings { game, count, out } => {
                let evaluation = Evaluation::new(game, &read_weights(&weights_of(game), game)?);
                let set = openings::sift(game, &Arc::new(evaluation), count, seed)?;
                write(&out.join(format!("{game}.openings")), set.as_flattened())?;
            }
            Step::Verify => println!("{}", book::verify(Book(read(&book_path)?.as_chunks().0))?),
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn read_weights(path: &Path, game: Game) -> Result<Vec<u8>> {
    let (weights, shown) = (read(path)?, path.display());
    ensure!(
        weights.len() == weights_length(game),
        "{shown} does not fit this network for {game}: make it again with `weights {game}`"
    );
    Ok(weights)
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(path, bytes));
    written.with_context(|| format!("cannot write {}", path.display()))?;
    println!("wrote {} ({} bytes)", path.display(), bytes.len());
    Ok(())
}
