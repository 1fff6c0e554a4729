//! A lost game's worst mistake.

use reversi_rules::{Move, Position, Side};
use reversi_search::{Analyst, Valuation};

use super::habits::gives_up;
use crate::judge::Played;

/// The nodes for proving that one position is lost, and for valuing the moves of one.
const PROOF_NODES: u64 = 6_000_000;
const ESTIMATE_NODES: u64 = 150_000;
/// A lead of this many discs makes a win about three times as likely as a loss.
const TELLING_LEAD: f64 = 6.0;
/// A move that [costs](Mistake::cost) less than this did not decide the game.
const LEAST_COST: f64 = 0.05;

/// The thirds of a game.
pub(super) const STAGES: [&str; 3] = ["opening", "middle game", "endgame"];

/// A move, and a better one.
#[derive(Debug)]
pub struct Mistake {
    /// The move's place among the bots' moves and passes, from 1.
    pub ply: usize,
    /// The move's number in the game's transcript, which has the opening but no forced pass.
    pub number: usize,
    /// Where it was made.
    pub position: Position,
    /// The move that was made.
    pub played: Valuation,
    /// The move that should have been.
    pub better: Valuation,
    /// Whether it is proven that the played move loses and the better one does not.
    pub proven: bool,
}

impl Mistake {
    /// In a game that `side` lost: its last move from a position that was not lost, if the solver
    /// reaches back that far, and otherwise the move that seems to have cost it the most.
    pub fn find(lost: &Played, side: Side) -> Option<Self> {
        let game = lost.line.game();
        let mut analyst = Analyst::with_resources(game, 16 << 20, 1);
        let has_choice = |(_, (position, _)): &(usize, (Position, Move))| {
            position.side() == side && position.moves().count() > 1
        };
        let mut turns: Vec<_> = (1..).zip(lost.plies()).filter(has_choice).collect();

        while let Some(&(ply, (position, chosen))) =
            turns.last().filter(|(_, (it, _))| Analyst::may_solve(it, PROOF_NODES))
        {
            analyst.allow(PROOF_NODES);
            match analyst.reaches(&position, 0) {
                Some(true) => return Self::proven(&mut analyst, lost, ply, position, chosen),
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
        estimates.filter(|it| it.cost() >= LEAST_COST).max_by(|a, b| a.cost().total_cmp(&b.cost()))
    }

    fn proven(
        analyst: &mut Analyst,
        lost: &Played,
        ply: usize,
        position: Position,
        chosen: Move,
    ) -> Option<Self> {
        let all = analyst.moves(&position, PROOF_NODES);
        let ranked: Vec<_> = all.iter().map(|it| it.chosen).filter(|&it| it != chosen).collect();
        analyst.allow(u64::MAX);
        let better = analyst.first_to_reach(&position, &ranked, 0)??;
        let [played, better] =
            [chosen, better].map(|wanted| all.iter().copied().find(|it| it.chosen == wanted));
        let number = lost.number_after(ply - 1);
        Some(Self { ply, number, position, played: played?, better: better?, proven: true })
    }

    /// Whether it turns a position that was not lost into a lost one.
    pub fn throws_away(&self) -> bool {
        self.proven || (self.better.discs >= 0.0 && self.played.discs < 0.0)
    }

    /// How much of a win was given up. Discs matter little in a game that is already decided.
    fn cost(&self) -> f64 {
        let chances = |it: Valuation| {
            if gives_up(&self.position, it.chosen) {
                -1.0
            } else if it.exact {
                it.discs.clamp(-1.0, 1.0)
            } else {
                it.discs / (it.discs.abs() + TELLING_LEAD)
            }
        };
        chances(self.better) - chances(self.played)
    }

    /// The third of the game in which it was made.
    pub fn stage(&self) -> &'static str {
        STAGES[stage(&self.position)]
    }
}

/// Which of the [`STAGES`] a position is in.
pub(super) fn stage(position: &Position) -> usize {
    let most = position.game().start(0).empty().len();
    2 - (3 * position.empty().len() / (most + 1)).min(2)
}
