//! The protocol of Columbia's course COMS 4701. Toronto's CSC 384 uses the same protocol, but adds
//! search settings to the first line that the program is sent.

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Result, Side, Turn};

use super::protocol::{Dialogue, ProgramSetup, Protocol, parse_column_and_row, rows};
use crate::limits::CourseLimits;
use crate::process::Process;

pub const COLUMBIA: Protocol = Protocol {
    name: "columbia",
    games: &[Game::Eight, Game::Six],
    sends_positions: true,
    takes_depth: true,
    limits: CourseLimits { each_move: Some(10.0), ..CourseLimits::NONE },
    start,
};

/// The search depth for a Toronto program, if the user has not set the option `depth`.
const DEFAULT_DEPTH: u32 = 3;

struct Columbia {
    process: Process,
    /// The setup for restarting the program as a Toronto program. It is dropped after the first
    /// move, by when the program has shown which course's first line it accepts.
    retry: Option<ProgramSetup>,
}

fn start(setup: &ProgramSetup) -> Result<Box<dyn Dialogue>> {
    let process = greet(setup, setup.depth)?;
    Ok(Box::new(Columbia { process, retry: setup.depth.is_none().then(|| setup.clone()) }))
}

/// Starts the program and sends the first line. With a `depth`, the line has Toronto's format, and
/// asks for alpha-beta search without caching or move ordering.
fn greet(setup: &ProgramSetup, depth: Option<u32>) -> Result<Process> {
    let mut process = setup.launcher.launch(&[])?;
    process.read_line()?;
    let settings = depth.map(|depth| format!(",{depth},0,0,0")).unwrap_or_default();
    process.send(&format!("{}{settings}", setup.side.index() + 1));
    Ok(process)
}

impl Dialogue for Columbia {
    fn reply(&mut self, turn: &Turn) -> Result<Reply> {
        let position = turn.position();
        let [dark, light] = Side::ALL.map(|side| position.discs(side).len());
        let rows: Vec<_> =
            rows(&position, ["0", "1", "2"]).iter().map(|row| row.join(", ")).collect();
        let question = format!("SCORE {dark} {light}\n(({}))", rows.join("), ("));

        let answer = match (self.process.ask(&question), self.retry.take()) {
            // The only way to tell the two courses' programs apart is that each crashes on the
            // other course's first line.
            (Err(_), Some(setup)) => {
                eprintln!("(The program is restarted, in case it expects Toronto's first line.)");
                self.process = greet(&setup, Some(DEFAULT_DEPTH))?;
                self.process.ask(&question)
            }
            (answer, _) => answer,
        };
        Ok(parse_column_and_row(&answer?, position.game()))
    }
}
