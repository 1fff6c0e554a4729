//! The protocol of Caltech's course CS 2. The program keeps its own board, and is sent only its
//! opponent's moves.

use std::time::{Duration, Instant};

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Move, Result, Turn};

use super::protocol::{Dialogue, ProgramSetup, Protocol, parse_column_and_row};
use crate::limits::CourseLimits;
use crate::process::Process;

pub const CALTECH: Protocol = Protocol {
    name: "caltech",
    games: &[Game::Eight],
    sends_positions: false,
    takes_depth: false,
    // The tournament allows 16 minutes for a game.
    limits: CourseLimits { game: Some(960.0), ..CourseLimits::NONE },
    start,
};

const PASS: &str = "-1 -1";

struct Caltech {
    process: Process,
    setup: ProgramSetup,
    /// The moves that the program has already applied to its own board.
    known: Vec<Move>,
}

fn start(setup: &ProgramSetup) -> Result<Box<dyn Dialogue>> {
    let mut process = setup.launcher.launch(&[["Black", "White"][setup.side]])?;
    process.read_line()?;
    Ok(Box::new(Caltech { process, setup: setup.clone(), known: Vec::new() }))
}

impl Caltech {
    /// Sends the opponent's last move, if any, and the time left. Reads the program's move.
    fn exchange(&mut self, last: Option<Move>, time_left: Duration) -> Result<Reply> {
        let game = self.setup.game;
        let cell = last.and_then(Move::cell).map(|cell| game.row_and_column(cell));
        let cell = cell.map_or_else(|| PASS.into(), |(row, column)| format!("{column} {row}"));
        // The course's programs take a time that is not positive to mean that there is no limit.
        let answer = self.process.ask(&format!("{cell} {}", time_left.as_millis().max(1)))?;
        let reply = if answer == PASS {
            Reply::Move(Move::Pass)
        } else {
            parse_column_and_row(&answer, game)
        };
        self.known.extend(last);
        if let Reply::Move(chosen) = reply {
            self.known.push(chosen);
        }
        Ok(reply)
    }
}

impl Dialogue for Caltech {
    fn reply(&mut self, turn: &Turn) -> Result<Reply> {
        const OUT_OF_STEP: &str = "the caltech protocol sends only moves, so the program cannot \
                                   continue a game that it has not played from the start: start a \
                                   new game, without an opening";
        let moves: Vec<_> = turn.moves().collect();
        let unsent = moves.strip_prefix(&self.known[..]);
        let unsent =
            unsent.filter(|_| turn.start() == self.setup.game.start(0)).ok_or(OUT_OF_STEP)?;
        // The judge plays forced passes without asking the bot. This protocol expects the program
        // to be asked on every turn, so ask it now for each pass that it has missed.
        let passes = unsent.chunks_exact(2);
        let last = passes.remainder().first().copied();
        let mut time_left = turn.time_left();
        for pair in passes {
            let began = Instant::now();
            if pair[1] != Move::Pass {
                return Err(OUT_OF_STEP.into());
            }
            if self.exchange(Some(pair[0]), time_left)? != Reply::Move(Move::Pass) {
                return Err(format!("the program had to pass, but did not answer `{PASS}`").into());
            }
            time_left = time_left.saturating_sub(began.elapsed());
        }
        self.exchange(last, time_left)
    }
}
