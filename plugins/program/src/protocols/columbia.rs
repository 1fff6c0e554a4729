//! Columbia's COMS 4701, and Toronto's CSC 384, which adds search settings to the first line.

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Result, Side, Turn};

use super::process::Process;
use super::protocol::{Dialogue, Protocol, Terms, by_column_and_row, rows};

pub const COLUMBIA: Protocol = Protocol {
    name: "columbia",
    games: &[Game::Eight, Game::Six],
    sends_positions: true,
    takes_depth: true,
    start,
};

/// For a Toronto program that is given no depth.
const DEPTH: u32 = 3;

struct Columbia {
    process: Process,
    /// Kept until the program has shown that it takes Columbia's first line.
    unproven: Option<Terms>,
}

fn start(terms: Terms) -> Result<Box<dyn Dialogue>> {
    let process = greet(&terms, terms.depth)?;
    Ok(Box::new(Columbia { process, unproven: terms.depth.is_none().then_some(terms) }))
}

/// With a depth, the line is Toronto's: alpha-beta, with neither caching nor ordering.
fn greet(terms: &Terms, depth: Option<u32>) -> Result<Process> {
    let mut process = (terms.launch)(&[])?;
    process.read_line()?;
    let settings = depth.map(|depth| format!(",{depth},0,0,0")).unwrap_or_default();
    process.say(&format!("{}{settings}", terms.side.index() + 1));
    Ok(process)
}

impl Dialogue for Columbia {
    fn reply(&mut self, turn: &Turn) -> Result<Reply> {
        let position = turn.position();
        let [dark, light] = Side::ALL.map(|side| position.discs(side).len());
        let rows: Vec<_> =
            rows(&position, ["0", "1", "2"]).iter().map(|row| row.join(", ")).collect();
        let question = format!("SCORE {dark} {light}\n(({}))", rows.join("), ("));

        let answer = match (self.process.ask(&question), self.unproven.take()) {
            // Nothing tells the two apart, but that each dies of the other's first line.
            (Err(_), Some(terms)) => {
                eprintln!("(It is started again, with Toronto's first line.)");
                self.process = greet(&terms, Some(DEPTH))?;
                self.process.ask(&question)
            }
            (answer, _) => answer,
        };
        Ok(by_column_and_row(&answer?, position.game()))
    }
}
