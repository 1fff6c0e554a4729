//! The description of a protocol, and the formatting and parsing that several protocols share.

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Position, Result, Side, Thinking, Turn};

use crate::limits::CourseLimits;
use crate::process::Launcher;

/// A protocol's name and abilities, and the function that starts a game in it.
pub struct Protocol {
    /// The value of the option `protocol` that selects this protocol.
    pub name: &'static str,
    /// The games that the protocol can describe, with the most usual game first.
    pub games: &'static [Game],
    /// Whether the program is sent whole positions. A program that is sent only moves must play
    /// every game from the standard start.
    pub sends_positions: bool,
    /// Whether the protocol can tell the program how deep to search.
    pub takes_depth: bool,
    /// The time limits of the protocol's course or contest.
    pub limits: CourseLimits,
    /// Starts the program for one game.
    pub start: fn(&ProgramSetup) -> Result<Box<dyn Dialogue>>,
}

/// Everything that a protocol needs to start a program for one game.
#[derive(Clone)]
pub struct ProgramSetup {
    /// The board to play on.
    pub game: Game,
    /// The side that the program plays.
    pub side: Side,
    /// A seed for the program's random numbers.
    pub seed: u64,
    /// The search depth in plies, if the user has set the option `depth`.
    pub depth: Option<u32>,
    /// The program's command.
    pub launcher: Launcher,
}

/// The conversation with a running program during one game.
pub trait Dialogue {
    /// Asks the program for its move.
    fn reply(&mut self, turn: &Turn) -> Result<Reply>;

    /// The program's evaluation of its last move, if the protocol reports one.
    fn thinking(&self) -> Thinking {
        Thinking::default()
    }
}

/// The rows of a square board. `marks` are the symbols for an empty cell, Black and White.
pub fn rows(position: &Position, marks: [&'static str; 3]) -> Vec<Vec<&'static str>> {
    let mark = |cell| marks[position.disc_at(cell).map_or(0, |side| 1 + side.index())];
    let cells: Vec<_> = position.game().cells().iter().map(mark).collect();
    cells.chunks(position.game().width()).map(<[_]>::to_vec).collect()
}

/// Parses a program's answer whose first word is the name of a move, such as `d3`.
pub fn parse_move_name(answer: &str, game: Game) -> Reply {
    let name = answer.split_whitespace().next().unwrap_or_default();
    game.parse_move(name).map_or_else(|_| not_a_move(answer), Reply::Move)
}

/// Parses a program's answer that begins with a column number and a row number, counted from 0.
pub fn parse_column_and_row(answer: &str, game: Game) -> Reply {
    let mut numbers = answer.split_whitespace().map_while(|word| word.parse().ok());
    let cell = numbers.next().zip(numbers.next()).and_then(|(x, y)| game.cell_at(y, x));
    cell.map_or_else(|| not_a_move(answer), |cell| Reply::Move(cell.into()))
}

fn not_a_move(answer: &str) -> Reply {
    let start = &answer[..answer.floor_char_boundary(100)];
    Reply::NoMove(format!(
        "the program answered {start:?}, which is not a move: print other text to standard error"
    ))
}
