//! How the champion plays once the solver can reach the end of the game.

use reversi_search::book::SOLVER_FROM;
use reversi_search::{Analyst, Certainty, Valuation, Verdict};
use reversi_strategy::{Game, Move, Position, Thinking};

use crate::Champion;

/// The solver's node budget, as a multiple of the search's budget. The solver's nodes are cheaper,
/// and only a few moves in a game use the solver.
pub const SOLVER_FACTOR: u64 = 4;
/// The most discs that a trap may cost, if the opponent does not fall into it.
const TRAP_COST: i32 = 2;

/// Whether a move is played only if the solver proves that it saves the game. When the bot is not
/// ahead, a pass gives at best a draw, because the opponent can pass too. Playing on lets the
/// opponent make mistakes.
pub fn needs_proof(position: &Position, chosen: Move) -> bool {
    chosen == Move::Pass && position.margin() <= 0
}

impl Champion {
    /// Whether the solver's budget is likely to give an almost certain score.
    pub(crate) fn is_endgame(&self, position: &Position) -> bool {
        Analyst::may_solve(position, 2 * SOLVER_FACTOR * self.nodes)
    }

    /// Whether the solver must find a win regardless of the node budget. This holds on 6x6 once the
    /// opening book ends, so that the book's proven win is never lost.
    pub(crate) fn must_prove(&self, position: &Position) -> bool {
        self.level.is_none()
            && position.game() == Game::Six
            && position.empty().len() <= SOLVER_FROM
    }

    /// Picks the move with the best score, as certain as the budget allows. In a position that is
    /// proven lost, looks for a trap. `moves` are the legal moves, of which there are at least two.
    pub(crate) fn endgame_move(&mut self, position: &Position, moves: &mut Vec<Move>) -> Move {
        let win = self.must_prove(position).then(|| self.first_win(position, moves)).flatten();
        self.analyst.allow(SOLVER_FACTOR * self.nodes);
        let Some(Verdict { mut score, mut certainty, depth, .. }) =
            self.analyst.judge_moves(position, moves)
        else {
            return win.unwrap_or(moves[0]);
        };
        if let Some(win) = win.filter(|_| certainty != Certainty::Exact) {
            self.report(score.max(1).into(), position.empty().len() as u32);
            return win;
        }
        self.report(score.into(), depth);
        if certainty == Certainty::Exact && score >= 0 {
            // A placement that also draws is better than a pass, since the opponent may go wrong.
            let other = needs_proof(position, moves[0])
                .then(|| self.analyst.first_to_reach(position, &moves[1..], score));
            return other.flatten().flatten().unwrap_or(moves[0]);
        }

        let pass_was_best = needs_proof(position, moves[0]);
        moves.retain(|&chosen| !needs_proof(position, chosen));
        if pass_was_best && let Some(best) = self.best_placement(position, moves) {
            (score, certainty) = (best.discs as i32, best.certainty);
            self.report(best.discs, depth);
        }
        let is_lost = certainty == Certainty::Exact && score < 0;
        is_lost.then(|| self.best_trap(position, moves, score)).flatten().unwrap_or(moves[0])
    }

    fn report(&mut self, margin: f64, depth: u32) {
        self.thinking = Thinking::default().with_margin(margin).with_depth(depth);
    }

    /// A move that is proven to win, whatever that costs in nodes. Proving a win is much quicker
    /// than finding the score, so it comes first, in case the time runs out.
    fn first_win(&mut self, position: &Position, moves: &mut [Move]) -> Option<Move> {
        self.analyst.allow(self.nodes / 8);
        self.analyst.rank(position, moves);
        self.analyst.allow(u64::MAX);
        self.analyst.first_to_reach(position, moves, 1)?
    }

    /// Values the `placements`, and moves the best to the front.
    fn best_placement(
        &mut self,
        position: &Position,
        placements: &mut [Move],
    ) -> Option<Valuation> {
        let all = self.analyst.moves(position, SOLVER_FACTOR * self.nodes);
        let best = all.into_iter().find(|it| placements.contains(&it.chosen))?;
        placements.sort_by_key(|&chosen| chosen != best.chosen);
        Some(best)
    }

    /// In a position that is lost by `score`, picks the cheap move after which the largest share of
    /// the opponent's replies throw away the win. `None` if there is no such move, or if the budget
    /// runs out.
    fn best_trap(&mut self, position: &Position, moves: &[Move], score: i32) -> Option<Move> {
        let mut best_trap = (0, None);
        for &chosen in moves {
            if self.analyst.first_to_reach(position, &[chosen], score - TRAP_COST)?.is_none() {
                continue;
            }
            let (next, mut blunders) = (position.play_unchecked(chosen), 0);
            for reply in next.moves() {
                blunders += usize::from(self.analyst.reaches(&next.play_unchecked(reply), 0)?);
            }
            let share = 1000 * blunders / next.moves().count().max(1);
            if share > best_trap.0 {
                best_trap = (share, Some(chosen));
            }
        }
        best_trap.1
    }
}
