//! Finds the worst mistake in a lost game.

use reversi_rules::{Move, Position, Side};
use reversi_search::{Analyst, Valuation};

use super::habits::gives_up;
use crate::judge::PlayedGame;

/// The node budget for proving whether one position is lost.
const PROOF_NODES: u64 = 6_000_000;
/// The node budget for estimating the values of all moves in one position.
const ESTIMATE_NODES: u64 = 150_000;
/// An estimated lead of this many discs makes a win about three times as likely as a loss.
const CLEAR_LEAD: f64 = 6.0;
/// A move whose [cost](Mistake::cost) is below this value is too small a mistake to report.
const MIN_COST: f64 = 0.05;

/// The names of the stages of a game. Each stage is a third of the moves.
pub(super) const STAGES: [&str; 3] = ["opening", "middle game", "endgame"];

/// A move's number as in [`Mistake::ply`], the position before the move, and the move itself.
type NumberedMove = (usize, (Position, Move));

/// A bad move in a lost game, and a better move in the same position.
#[derive(Debug)]
pub struct Mistake {
    /// The move's number among the moves and passes after the opening, counted from 1.
    pub ply: usize,
    /// The move's number in the game's transcript, which includes the opening but omits forced
    /// passes.
    pub number: usize,
    /// The position in which the move was made.
    pub position: Position,
    /// The move that was made, with its value.
    pub played: Valuation,
    /// A better move, with its value.
    pub better: Valuation,
    /// Whether the solver has proved that the played move loses, and that the better move does not.
    pub proven: bool,
}

impl Mistake {
    /// Finds the worst mistake of `side`, which lost this game. The solver works back from the end,
    /// to the last move that `side` made in a position that was not yet lost. If the solver cannot
    /// get back that far, the result is the move with the highest estimated cost.
    pub fn find(lost: &PlayedGame, side: Side) -> Option<Self> {
        let game = lost.line.game();
        let mut analyst = Analyst::with_resources(game, 16 << 20, 1);
        let has_choice = |(_, (position, _)): &NumberedMove| {
            position.side() == side && position.moves().count() > 1
        };
        let mut turns: Vec<_> = (1..).zip(lost.plies()).filter(has_choice).collect();

        while let Some(turn @ (_, (position, _))) =
            turns.last().filter(|(_, (it, _))| Analyst::may_solve(it, PROOF_NODES))
        {
            analyst.allow(PROOF_NODES);
            match analyst.reaches(position, 0) {
                Some(true) => return Self::proven(&mut analyst, lost, *turn),
                Some(false) => turns.pop(),
                None => break,
            };
        }
        let estimates = turns.into_iter().filter_map(|(ply, (position, chosen))| {
            let all = Analyst::new(game).moves(&position, ESTIMATE_NODES);
            let played = *all.iter().find(|it| it.chosen == chosen)?;
            let better = *all.iter().find(|it| !gives_up(&position, it.chosen))?;
            let number = lost.number_after(ply - 1);
            Some(Self { ply, number, position, played, better, proven: false })
        });
        estimates.filter(|it| it.cost() >= MIN_COST).max_by(|a, b| a.cost().total_cmp(&b.cost()))
    }

    /// Builds the mistake for a turn whose move is proven to lose a position that was not lost.
    fn proven(analyst: &mut Analyst, lost: &PlayedGame, turn: NumberedMove) -> Option<Self> {
        let (ply, (position, chosen)) = turn;
        let all = analyst.moves(&position, PROOF_NODES);
        let ranked: Vec<_> = all.iter().map(|it| it.chosen).filter(|&it| it != chosen).collect();
        analyst.allow(u64::MAX);
        let better = analyst.first_to_reach(&position, &ranked, 0)??;
        let [played, better] =
            [chosen, better].map(|wanted| all.iter().copied().find(|it| it.chosen == wanted));
        let number = lost.number_after(ply - 1);
        Some(Self { ply, number, position, played: played?, better: better?, proven: true })
    }

    /// Whether the move turned a position that was won or drawn into a lost position.
    pub fn throws_away(&self) -> bool {
        self.proven || (self.better.discs >= 0.0 && self.played.discs < 0.0)
    }

    /// How much the move lowered the expected result, on a scale from -1 (a loss) to 1 (a win). So
    /// discs that are given away in an already decided game cost little.
    fn cost(&self) -> f64 {
        let chances = |it: Valuation| {
            if gives_up(&self.position, it.chosen) {
                -1.0
            } else if it.exact {
                it.discs.clamp(-1.0, 1.0)
            } else {
                it.discs / (it.discs.abs() + CLEAR_LEAD)
            }
        };
        chances(self.better) - chances(self.played)
    }

    /// The name of the stage of the game in which the mistake was made.
    pub fn stage(&self) -> &'static str {
        STAGES[stage(&self.position)]
    }
}

/// The index in [`STAGES`] of the stage that a position is in, by its number of empty cells.
pub(super) fn stage(position: &Position) -> usize {
    let most = position.game().start(0).empty().len();
    2 - (3 * position.empty().len() / (most + 1)).min(2)
}
