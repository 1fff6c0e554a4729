//! A position, its legal moves, and the result of playing a move.

use std::error::Error;
use std::fmt;

use crate::generator::Functions;
use crate::{Cell, Cells, Game, Move, Side};

/// The discs on a board, the side to move, and whether the last move was a pass.
///
/// As text, a position is its cells in reading order followed by the side to move, as in
/// `--------------OX----XO-------------- X`. The alternate format, `{:#}`, draws the board.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    mover: Cells,
    opponent: Cells,
    /// The legal placements of the side to move. Nearly every use of a position needs them, so they
    /// are computed once, when the position is created.
    placements: Cells,
    game: Game,
    side: Side,
    /// The number of consecutive passes that led to this position. Two passes end the game.
    passes: u8,
}

impl Position {
    /// Makes a position whose last move was not a pass. Returns `None` if the two sets of discs
    /// overlap, or if a disc lies off the board.
    #[inline]
    #[must_use]
    pub fn new(game: Game, black: Cells, white: Cells, side: Side) -> Option<Self> {
        let is_valid = (black & white).is_empty() && ((black | white) - game.cells()).is_empty();
        is_valid.then(|| match side {
            Side::Black => Self::for_mover(game, black, white, side),
            Side::White => Self::for_mover(game, white, black, side),
        })
    }

    #[inline]
    pub(crate) fn for_mover(game: Game, mover: Cells, opponent: Cells, side: Side) -> Self {
        let placements = Cells((Functions::of(game).placements)(mover.0, opponent.0));
        Self::from_parts(game, [mover, opponent, placements], side)
    }

    /// Makes a position from the mover's discs, the opponent's discs and the mover's legal
    /// placements. Nothing is checked, so the three sets must come from a valid position.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub const fn from_parts(
        game: Game,
        [mover, opponent, placements]: [Cells; 3],
        side: Side,
    ) -> Self {
        Self { mover, opponent, placements, game, side, passes: 0 }
    }

    /// Returns a copy of this position that records the opponent's last move as a pass.
    #[inline]
    #[must_use]
    pub const fn after_pass(self) -> Self {
        self.after_passes(1)
    }

    /// Returns a copy of this position that follows this many passes in a row, from 0 to 2.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub const fn after_passes(self, passes: u8) -> Self {
        Self { passes, ..self }
    }

    /// The number of passes in a row that led to this position, from 0 to 2.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub const fn passes(&self) -> u8 {
        self.passes
    }

    /// The game that is being played.
    #[inline]
    #[must_use]
    pub const fn game(&self) -> Game {
        self.game
    }

    /// The side to move.
    #[inline]
    #[must_use]
    pub const fn side(&self) -> Side {
        self.side
    }

    /// Whether the last move was a pass, in which case a second pass would end the game.
    #[inline]
    #[must_use]
    pub const fn opponent_passed(&self) -> bool {
        self.passes > 0
    }

    /// The discs of one side.
    #[inline]
    #[must_use]
    pub fn discs(&self, side: Side) -> Cells {
        if side == self.side { self.mover } else { self.opponent }
    }

    /// The cells with no disc.
    #[inline]
    #[must_use]
    pub fn empty(&self) -> Cells {
        self.game.cells() - (self.mover | self.opponent)
    }

    /// The colour of the disc on a cell, or `None` if the cell is empty.
    #[inline]
    #[must_use]
    pub fn disc_at(&self, cell: Cell) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.discs(side).contains(cell))
    }

    /// The disc difference: the number of discs of the side to move, minus the opponent's number.
    #[inline]
    #[must_use]
    pub const fn margin(&self) -> i32 {
        self.mover.len() as i32 - self.opponent.len() as i32
    }

    /// The cells where the side to move may place a disc.
    #[inline]
    #[must_use]
    pub fn placements(&self) -> Cells {
        if self.passes >= 2 { Cells::EMPTY } else { self.placements }
    }

    /// The cells where `side` could place a disc if it were to move.
    #[inline]
    #[must_use]
    pub fn placements_of(&self, side: Side) -> Cells {
        if side == self.side {
            return self.placements;
        }
        Cells((Functions::of(self.game).placements)(self.opponent.0, self.mover.0))
    }

    /// Every legal move: the placements in reading order, followed by a pass if passing is legal.
    #[inline]
    pub fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        let placements = self.placements();
        let pass = self.may_pass(placements).then_some(Move::Pass);
        placements.iter().map(Move::Place).chain(pass)
    }

    #[inline]
    fn may_pass(&self, placements: Cells) -> bool {
        if placements.is_empty() { !self.is_over() } else { self.game.allows_free_pass() }
    }

    /// The discs that a placement on `cell` would flip. The set is empty if the placement is
    /// illegal.
    #[inline]
    #[must_use]
    pub fn flips(&self, cell: Cell) -> Cells {
        if !self.placements.contains(cell) {
            return Cells::EMPTY;
        }
        Cells((Functions::of(self.game).flips)(self.mover.0, self.opponent.0, cell.index()))
    }

    /// The stable discs of `side`, which no later move can flip. The result may miss some stable
    /// discs, but never includes a disc that can be flipped.
    #[inline]
    #[must_use]
    pub fn stable(&self, side: Side) -> Cells {
        let (own, other) = (self.discs(side).0, self.discs(!side).0);
        Cells((Functions::of(self.game).stable)(own, other))
    }

    /// The cells that are adjacent to an empty corner, whether or not they hold a disc.
    #[must_use]
    pub fn next_to_empty_corners(&self) -> Cells {
        self.game.next_to(self.game.corners() & self.empty())
    }

    /// Whether the game is over: neither side can place a disc, or both sides have just passed.
    #[inline]
    #[must_use]
    pub fn is_over(&self) -> bool {
        self.passes >= 2
            || (self.placements.is_empty() && self.placements_of(!self.side).is_empty())
    }

    /// The side with more discs, or `None` for a tie. If the game is over, this is the winner of
    /// ordinary Reversi. [`Goal::leader`](crate::Goal::leader) gives the winner under either goal.
    #[inline]
    #[must_use]
    pub fn leader(&self) -> Option<Side> {
        let margin = self.margin();
        (margin != 0).then_some(if margin > 0 { self.side } else { !self.side })
    }

    /// The position after a move.
    ///
    /// # Errors
    ///
    /// If the move is not legal in this position.
    #[inline]
    pub fn play(&self, chosen: impl Into<Move>) -> Result<Self, IllegalMove> {
        let chosen = chosen.into();
        let legal = match chosen {
            Move::Place(cell) => self.placements().contains(cell),
            Move::Pass => self.may_pass(self.placements()),
        };
        match chosen {
            _ if legal => Ok(self.play_unchecked(chosen)),
            _ if self.is_over() => Err(IllegalMove::GameOver),
            Move::Pass => Err(IllegalMove::MustPlace),
            Move::Place(cell) if self.empty().contains(cell) => Err(IllegalMove::TurnsNothing),
            Move::Place(_) => Err(IllegalMove::NotEmpty),
        }
    }

    /// Like [`Position::play`], but never fails. Use it for a move that is known to be legal.
    ///
    /// A pass is always accepted, and an illegal placement is treated as a pass.
    #[inline]
    #[must_use]
    pub fn play_unchecked(&self, chosen: impl Into<Move>) -> Self {
        match chosen.into() {
            Move::Place(cell) if self.placements.contains(cell) => {
                let (flips, placements) =
                    (Functions::of(self.game).play)(self.mover.0, self.opponent.0, cell.index());
                let sets = [self.opponent.0 ^ flips, self.mover.0 | flips | cell.bit(), placements];
                Self::from_parts(self.game, sets.map(Cells), !self.side)
            }
            _ => Self {
                passes: (self.passes + 1).min(2),
                ..Self::for_mover(self.game, self.opponent, self.mover, !self.side)
            },
        }
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}{}", ", after a pass".repeat(self.passes.into()))
    }
}

/// The reason why a move is illegal. The message is worded to follow the move's name, as in "a1
/// flips no discs".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The cell already has a disc, or is not on the board.
    NotEmpty,
    /// The placement would flip none of the opponent's discs.
    TurnsNothing,
    /// The move is a pass, but the side can place a disc and this game allows only forced passes.
    MustPlace,
    /// The game is already over.
    GameOver,
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotEmpty => "is not an empty cell",
            Self::TurnsNothing => "flips no discs",
            Self::MustPlace => "is not allowed while a disc can be placed",
            Self::GameOver => "comes after the end of the game",
        })
    }
}

impl Error for IllegalMove {}
