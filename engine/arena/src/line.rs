//! A line of play: a starting position and the moves from it. A line can be an opening, a game in
//! progress, or a finished game.

use std::mem;

use reversi_rules::{Game, Goal, IllegalMove, Move, Position};
use reversi_strategy::abi;

/// A starting position, the moves played from it including passes, and the goal of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    start: Position,
    /// The moves in the plugin ABI's encoding, so that a plugin can read them without a copy.
    codes: Vec<i8>,
    end: Position,
    goal: Goal,
}

impl Line {
    /// A line of an ordinary game, with no moves yet.
    pub fn at(start: Position) -> Self {
        Self { start, codes: Vec::new(), end: start, goal: Goal::Most }
    }

    /// This line, in a game with another goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Whether the most discs win, or the fewest.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The line of these moves from `start`. The moves are not checked, so each must be legal, or a
    /// pass that replaces an illegal move.
    pub fn after(start: Position, moves: impl IntoIterator<Item = Move>) -> Self {
        let mut line = Self::at(start);
        for played in moves {
            line.push(played);
        }
        line
    }

    /// The board that the line is played on.
    pub fn game(&self) -> Game {
        self.start.game()
    }

    /// The position before the line's first move.
    #[inline]
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the line's last move.
    #[inline]
    pub fn end(&self) -> &Position {
        &self.end
    }

    /// The line's moves in the plugin ABI's encoding.
    #[inline]
    pub fn codes(&self) -> &[i8] {
        &self.codes
    }

    /// The line's moves, including passes.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = Move> + Clone {
        self.codes.iter().map(|&code| abi::decode_move(code.into()).unwrap_or(Move::Pass))
    }

    /// Each move of the line, with the position in which the move was played.
    pub fn plies(&self) -> impl Iterator<Item = (Position, Move)> {
        self.moves().scan(self.start, |position, played| {
            Some((mem::replace(position, position.play_unchecked(played)), played))
        })
    }

    /// The starting position, and the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.plies().map(|(before, _)| before).chain([self.end])
    }

    /// Appends a move without checking it. The move must be legal, or a pass that replaces an
    /// illegal move.
    #[inline]
    pub fn push(&mut self, played: Move) {
        self.codes.push(abi::encode_move(played));
        self.end = self.end.play_unchecked(played);
    }

    /// Appends a move, or returns an error if the move is illegal.
    pub fn play(&mut self, chosen: Move) -> Result<(), IllegalMove> {
        self.end = self.end.play(chosen)?;
        self.codes.push(abi::encode_move(chosen));
        Ok(())
    }

    /// Appends a move as [`Self::play`] does. With `allows_any_pass`, a pass is accepted even if
    /// the side could place a disc, because the pass may replace an illegal move.
    pub fn replay(&mut self, chosen: Move, allows_any_pass: bool) -> Result<(), IllegalMove> {
        match self.play(chosen) {
            Err(IllegalMove::MustPlace) if allows_any_pass => self.push(chosen),
            outcome => outcome?,
        }
        Ok(())
    }

    /// Appends a pass if the side to move cannot place a disc and the game is not over.
    pub fn pass_if_forced(&mut self) {
        if self.end.placements().is_empty() && !self.end.is_over() {
            self.push(Move::Pass);
        }
    }

    /// The number of the next move, counted from 1. Forced passes are not counted.
    pub fn next_number(&self) -> usize {
        1 + self.plies().filter(|(before, _)| !before.placements().is_empty()).count()
    }

    /// Reserves memory for a whole game's moves, so that appending a move does not allocate.
    pub fn reserve_game(&mut self) {
        self.codes.reserve(80);
    }

    /// Whether this line has the same start as `earlier`, and begins with all the moves of
    /// `earlier`.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.start == earlier.start && self.codes.starts_with(&earlier.codes)
    }

    /// Whether the line begins at the standard starting position of a square board.
    pub fn is_standard(&self) -> bool {
        self.game().start_count() == 1 && self.start == self.game().start(0)
    }

    /// The line's moves as Othello players write them, as in `f5d6c3`, without forced passes.
    pub fn transcript(&self) -> String {
        let game = self.game();
        let chosen = self.plies().filter(|(before, _)| !before.placements().is_empty());
        let names: Vec<_> = chosen.map(|(_, played)| game.name_of(played)).collect();
        names.join(if game.allows_free_pass() { " " } else { "" })
    }
}
