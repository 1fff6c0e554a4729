//! Builds the 6x6 opening book, which is a winning strategy for White, and verifies it.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result, anyhow, ensure};
use rayon::prelude::*;
use reversi_rules::{Cell, Game, Move, Position, Side};
use reversi_search::Analyst;
use reversi_search::book::{self, Book, BookEntry, SOLVER_FROM};
use reversi_search::evaluation::Evaluation;

use crate::progress;

/// The depth, in plies, of the search that chooses among several winning placements.
const DEPTH: u32 = 8;
const TABLE_BYTES: usize = 512 << 20;

/// Builds the book. In each position it stores the winning placement that the search rates highest.
pub fn build(evaluation: &Arc<Evaluation>) -> Result<Vec<BookEntry>> {
    // Each thread keeps one solver, so that results in the solver's transposition table are reused
    // for later positions.
    let solvers: Vec<_> = (0..rayon::current_num_threads())
        .map(|_| Mutex::new(Analyst::with_evaluation(evaluation.clone(), TABLE_BYTES, 1)))
        .collect();
    let choose = |position: &Position| {
        let mut solver = solvers[rayon::current_thread_index().unwrap_or(0)]
            .lock()
            .map_err(|_| anyhow!("a solver panicked"))?;
        let mut analyst = Analyst::with_evaluation(evaluation.clone(), 1 << 19, 1);
        let mut moves: Vec<_> = position.moves().collect();
        for tried in 0..moves.len() {
            analyst.rank_at_depth(position, &mut moves[tried..], DEPTH);
            let win = solver.first_to_reach(position, &moves[tried..=tried], 1);
            if let Some(Some(Move::Place(cell))) = win {
                return Ok(cell);
            }
        }
        Err(anyhow!("White has no win in {position}"))
    };
    let (mut entries, _) = walk(choose)?;
    entries.sort_unstable();
    Ok(entries)
}

/// Plays the book against every possible reply by Black, and checks with the solver that White wins
/// each position where the book ends.
pub fn verify(book: Book) -> Result<String> {
    let choose = |position: &Position| {
        let cell = book.placements(position).first();
        let cell = cell.with_context(|| format!("the book has no move for {position}"))?;
        ensure!(position.play(cell).is_ok(), "the book has an illegal move for {position}");
        Ok(cell)
    };
    let (entries, ends) = walk(choose)?;
    let bar = progress::bar(ends.len(), "solving the positions where the book ends".into());
    ends.par_iter().try_for_each_init(
        || Analyst::new(Game::Six),
        |solver, position| {
            bar.inc(1);
            solver.allow(u64::MAX);
            let is_white = position.side() == Side::White;
            let reaches = solver.reaches(position, is_white.into());
            ensure!(reaches == Some(is_white), "White does not win {position}");
            Ok(())
        },
    )?;
    bar.finish();
    Ok(format!(
        "White wins against every reply: {} positions are in the book, and the {} after them are solved",
        entries.len(),
        ends.len()
    ))
}

/// Walks the game tree breadth first, playing the placement that `choose` picks for White and every
/// move for Black. Returns a book entry for each of White's choices, and the leaf positions, where
/// the game is over or the solver takes over.
fn walk(
    choose: impl Fn(&Position) -> Result<Cell> + Sync,
) -> Result<(Vec<BookEntry>, Vec<Position>)> {
    let (mut level, mut seen) = (vec![Game::Six.start(0)], HashSet::new());
    let (mut entries, mut ends) = (Vec::new(), Vec::new());
    while !level.is_empty() {
        ends.extend(level.extract_if(.., |it| {
            it.is_over() || (it.side() == Side::White && it.empty().len() <= SOLVER_FROM)
        }));
        let is_choice = |it: &Position| it.side() == Side::White && !it.placements().is_empty();
        let (choices, others): (Vec<_>, Vec<_>) = level.into_iter().partition(is_choice);

        let bar = progress::bar(choices.len(), format!("book: {} positions so far", entries.len()));
        let cells: Vec<_> =
            choices.par_iter().map(&choose).inspect(|_| bar.inc(1)).collect::<Result<_>>()?;
        bar.finish_and_clear();
        let mut next = Vec::new();
        for (position, cell) in choices.iter().zip(cells) {
            entries.push(book::entry(position, Some(cell)));
            next.push(position.play_unchecked(cell));
        }
        for position in others {
            next.extend(position.moves().map(|reply| position.play_unchecked(reply)));
        }
        level = next.iter().map(book::canonical_position).filter(|&it| seen.insert(it)).collect();
    }
    Ok((entries, ends))
}
