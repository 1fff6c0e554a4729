//! A start and its moves: an opening, a game under way, or a whole one.

use std::mem;

use reversi_rules::{Game, IllegalMove, Move, Position};
use reversi_strategy::abi;

/// A position and the moves from it, passes included.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    start: Position,
    /// The moves as the ABI encodes them, so that a plugin can read them in place.
    codes: Vec<i8>,
    end: Position,
}

impl Line {
    /// A line with no moves yet.
    pub fn at(start: Position) -> Self {
        Self { start, codes: Vec::new(), end: start }
    }

    /// A line of moves that are known to count.
    pub fn after(start: Position, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut line = Self::at(start);
        for played in moves {
            line.push(played);
        }
        line
    }

    /// The board that it is played on.
    pub fn game(&self) -> Game {
        self.start.game()
    }

    /// The position before its first move.
    #[inline]
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after its last move.
    #[inline]
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// Its moves, as the ABI encodes them.
    #[inline]
    pub fn codes(&self) -> &[i8] {
        &self.codes
    }

    /// Its moves.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + Clone {
        self.codes.iter().map(|&code| abi::decode_move(code.into()).unwrap_or(Move::Pass))
    }

    /// Each move, with the position before it.
    pub fn plies(&self) -> impl Iterator<Item = (Position, Move)> {
        self.moves().scan(self.start, |position, played| {
            Some((mem::replace(position, position.play_unchecked(played)), played))
        })
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.plies().map(|(before, _)| before).chain([self.end])
    }

    /// Adds a legal move, or a pass that stands for an illegal one.
    #[inline]
    pub fn push(&mut self, played: Move) {
        self.codes.push(abi::encode_move(played));
        self.end = self.end.play_unchecked(played);
    }

    /// Adds a move if it is legal.
    pub fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        self.end = self.end.play(chosen)?;
        self.codes.push(abi::encode_move(chosen));
        Ok(())
    }

    /// Adds a pass if the side to move has nothing else, and the game goes on.
    pub fn pass_if_forced(&mut self) {
        if self.end.placements().is_empty() && !self.end.is_over() {
            self.push(Move::Pass);
        }
    }

    /// The number of the next move, from 1. A forced pass has none.
    pub fn next_number(&self) -> usize {
        1 + self.plies().filter(|(before, _)| !before.placements().is_empty()).count()
    }

    /// Makes room for the rest of a game, so that its moves allocate nothing.
    pub fn reserve_game(&mut self) {
        self.codes.reserve(80);
    }

    /// Whether it goes on from another line.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.start == earlier.start && self.codes.starts_with(&earlier.codes)
    }

    /// Whether it begins at the one start of a square board.
    pub fn is_standard(&self) -> bool {
        self.game().start_count() == 1 && self.start == self.game().start(0)
    }

    /// Its moves as Othello players write them, with no forced pass.
    pub fn transcript(&self) -> String {
        let game = self.game();
        let chosen = self.plies().filter(|(before, _)| !before.placements().is_empty());
        let names: Vec<_> = chosen.map(|(_, played)| game.name_of(played)).collect();
        names.join(if game.allows_free_pass() { " " } else { "" })
    }
}
