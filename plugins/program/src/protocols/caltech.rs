//! Caltech's CS 2. A program keeps its own board, and hears only its opponent's moves.

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Move, Result, Turn};

use super::process::Process;
use super::protocol::{Dialogue, Protocol, Terms, by_column_and_row};

pub const CALTECH: Protocol = Protocol {
    name: "caltech",
    games: &[Game::Eight],
    sends_positions: false,
    takes_depth: false,
    start,
};

const PASS: &str = "-1 -1";
/// How much of its time a program is told of, since it plans to use it all.
const SHARE_OF_TIME: f64 = 0.5;

struct Caltech {
    process: Process,
    terms: Terms,
    /// The moves on the program's board.
    known: Vec<Move>,
}

fn start(terms: Terms) -> Result<Box<dyn Dialogue>> {
    let mut process = (terms.launch)(&[["Black", "White"][terms.side.index()]])?;
    process.read_line()?;
    Ok(Box::new(Caltech { process, terms, known: Vec::new() }))
}

impl Caltech {
    /// Tells the program of its opponent's move, if there was one, and takes its own.
    fn exchange(&mut self, last: Option<Move>, turn: &Turn) -> Result<Reply> {
        let game = self.terms.game;
        let cell = last.and_then(Move::cell).map(|cell| game.row_and_column(cell));
        let cell = cell.map_or_else(|| PASS.into(), |(row, column)| format!("{column} {row}"));
        let moves_left = turn.position().empty().len().div_ceil(2) as f64;
        let ms_left = (1000.0 * SHARE_OF_TIME * self.terms.seconds * moves_left).min(2e9).ceil();

        let answer = self.process.ask(&format!("{cell} {ms_left}"))?;
        let reply =
            if answer == PASS { Reply::Move(Move::Pass) } else { by_column_and_row(&answer, game) };
        self.known.extend(last);
        if let Reply::Move(chosen) = reply {
            self.known.push(chosen);
        }
        Ok(reply)
    }
}

impl Dialogue for Caltech {
    fn reply(&mut self, turn: &Turn) -> Result<Reply> {
        const ASTRAY: &str = "the caltech protocol sends no position, so a program can go on only \
                              from moves that it has played itself";
        let moves: Vec<_> = turn.moves().collect();
        let unheard = moves.strip_prefix(&self.known[..]);
        let unheard = unheard.filter(|_| turn.start() == self.terms.game.start(0)).ok_or(ASTRAY)?;
        // The judge makes a forced pass by itself, and the program has to be asked for each.
        let passes = unheard.chunks_exact(2);
        let last = passes.remainder().first().copied();
        for pair in passes {
            if pair[1] != Move::Pass {
                return Err(ASTRAY.into());
            }
            if self.exchange(Some(pair[0]), turn)? != Reply::Move(Move::Pass) {
                return Err(format!("it had no move, and did not answer `{PASS}`").into());
            }
        }
        self.exchange(last, turn)
    }
}
