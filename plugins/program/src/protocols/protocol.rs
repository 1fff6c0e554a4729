//! What a protocol is, and the wording that several of them share.

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Position, Result, Side, Thinking, Turn};

use super::process::Process;

/// Only the engine reads what it can do.
#[allow(dead_code, reason = "the engine and the plugin each use a part")]
pub struct Protocol {
    pub name: &'static str,
    /// The usual one comes first.
    pub games: &'static [Game],
    /// Whether it sends positions. If not, a program must play each game from the start.
    pub sends_positions: bool,
    pub takes_depth: bool,
    /// Starts the program for a game.
    pub start: fn(Terms) -> Result<Box<dyn Dialogue>>,
}

/// Starts the program, with these arguments after its own.
pub type Launch = Box<dyn Fn(&[&str]) -> Result<Process>>;

/// What a game is played on.
pub struct Terms {
    pub game: Game,
    pub side: Side,
    pub seed: u64,
    pub depth: Option<u32>,
    /// The time for a move.
    pub seconds: f64,
    pub launch: Launch,
}

/// A running program, during one game.
pub trait Dialogue {
    fn reply(&mut self, turn: &Turn) -> Result<Reply>;

    fn thinking(&self) -> Thinking {
        Thinking::default()
    }
}

/// The rows of a square board, with these marks for an empty cell, Black and White.
pub fn rows(position: &Position, marks: [&'static str; 3]) -> Vec<Vec<&'static str>> {
    let mark = |cell| marks[position.disc_at(cell).map_or(0, |side| 1 + side.index())];
    let cells: Vec<_> = position.game().cells().iter().map(mark).collect();
    cells.chunks(position.game().width()).map(<[_]>::to_vec).collect()
}

/// The reply in an answer that begins with a move's name.
pub fn by_name(answer: &str, game: Game) -> Reply {
    let name = answer.split_whitespace().next().unwrap_or_default();
    game.parse_move(name).map_or_else(|_| nonsense(answer), Reply::Move)
}

/// The reply in an answer of a column and a row.
pub fn by_column_and_row(answer: &str, game: Game) -> Reply {
    let mut numbers = answer.split_whitespace().map_while(|word| word.parse().ok());
    let cell = numbers.next().zip(numbers.next()).and_then(|(x, y)| game.cell_at(y, x));
    cell.map_or_else(|| nonsense(answer), |cell| Reply::Move(cell.into()))
}

fn nonsense(answer: &str) -> Reply {
    let start = &answer[..answer.floor_char_boundary(100)];
    Reply::NoMove(format!(
        "it answered {start:?}, which is no move: print all else to standard error"
    ))
}
