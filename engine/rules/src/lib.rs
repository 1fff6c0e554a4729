//! The rules of Reversi on three boards: 6x6, 8x8 and the 61 cells of Hexareversi.
//!
//! A [`Position`] is a small `Copy` value, so looking ahead needs no undo:
//!
//! ```
//! use reversi_rules::{Game, Side};
//!
//! let start = Game::Six.start(0);
//! assert_eq!(start.placements().len(), 4);
//!
//! let next = start.play(Game::Six.parse_move("c2")?)?;
//! assert_eq!(next.side(), Side::White);
//! assert_eq!(next.discs(Side::Black).len(), 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cell;
mod cells;
mod diagram;
mod game;
#[doc(hidden)]
pub mod generator;
mod geometry;
mod goal;
mod notation;
mod perft;
mod position;
mod ring;
mod shape;
mod side;
mod start;

pub use cell::{Cell, Move};
pub use cells::{Cells, CellsIter};
pub use game::Game;
pub use goal::Goal;
pub use notation::ParseError;
pub use position::{IllegalMove, Position};
pub use side::Side;
