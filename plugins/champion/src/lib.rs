//! The strongest stock bot, which takes a few milliseconds for a move. It uses an opening book on
//! 6x6, an alpha-beta search in the midgame, and an exact solver in the endgame.

mod levels;
mod pace;

use std::ops::RangeInclusive;

use reversi_search::Analyst;
use reversi_search::book::{self, SOLVER_FROM};
use reversi_strategy::{
    Game, Move, OptionSpec, Position, Result, Rng, Setup, Stopwatch, Strategy, Thinking, Turn,
    export,
};

use levels::{HIGHEST, WeakLevel};
use pace::{Pace, Plan};

/// The endgame solver's node budget, as a multiple of the search's budget. The solver's nodes are
/// cheaper, and only a few moves in a game use the solver.
const SOLVER_FACTOR: u64 = 6;
/// The node budget for finding a score to display for a move that needed no search, such as a book
/// move or a forced move.
const DISPLAY_NODES: u64 = 50_000;

struct Champion {
    analyst: Analyst,
    nodes: u64,
    /// The settings of a weaker level, or `None` at full strength.
    level: Option<WeakLevel>,
    /// The speed of the search, if the budget comes from the clock.
    pace: Option<Pace>,
    /// The position after the bot's last move, and the search statistics for that move.
    last: Option<(Position, Thinking)>,
    /// The search statistics so far for the move that is being chosen.
    thinking: Thinking,
}

impl Strategy for Champion {
    const ABOUT: &str = "A learned evaluation, a deep search and an exact endgame.";
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::integer(
            "nodes",
            1..=1_000_000_000,
            "positions to search per move (default: 45000 on 6x6, 120000 on 8x8 and 15000 on hex)",
        ),
        OptionSpec::integer("level", 1..=HIGHEST as i64, "playing strength; 10 is the best")
            .or("10"),
        OptionSpec::flag("timed", "whether to search for as long as the clock allows").or("false"),
    ];

    fn new(setup: &Setup) -> Result<Self> {
        let level = setup.get("level").map_or(Ok(HIGHEST), str::parse)?;
        let level = WeakLevel::of(setup.game(), level);
        let pace = (setup.get("timed") == Some("true")).then(Pace::new);
        if pace.is_some() && (level.is_some() || setup.get("nodes").is_some()) {
            return Err(
                "`timed` lets the clock set the strength: leave out `nodes` and `level`".into()
            );
        }
        let nodes = match (setup.get("nodes"), level, setup.game()) {
            (Some(_), Some(_), _) => return Err("`nodes` can be set only at level 10".into()),
            (Some(_), None, _) => setup.option("nodes")?,
            (None, Some(WeakLevel::Searching(nodes)), _) => nodes,
            (None, _, Game::Six) => 45_000,
            (None, _, Game::Hex) => 15_000,
            (None, _, _) => 120_000,
        };
        let analyst = Analyst::with_resources(setup.game(), table_bytes(nodes), 1);
        Ok(Self { analyst, nodes, level, pace, last: None, thinking: Thinking::default() })
    }

    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
        let stopwatch = self.follow_clock(turn);
        let (position, nodes_before) = (turn.position(), self.analyst.progress().nodes());
        self.thinking = Thinking::default();
        let chosen = self.best_move(position, rng);
        let nodes = self.analyst.progress().nodes() - nodes_before;
        if let Some((pace, stopwatch)) = self.pace.as_mut().zip(stopwatch)
            && !Analyst::may_solve(&position, SOLVER_FACTOR * self.nodes)
        {
            pace.record(nodes, stopwatch.elapsed());
        }
        self.last = Some((position.play_unchecked(chosen), self.thinking.with_nodes(nodes)));
        chosen
    }

    fn thinking(&self) -> Thinking {
        let Some((next, mut thinking)) = self.last else { return Thinking::default() };
        thinking.margin = thinking.margin.or_else(|| margin_of_unsearched(&next));
        thinking
    }
}

impl Champion {
    /// Under the option `timed`, sets this move's budget and deadline, and returns a stopwatch for
    /// the move.
    fn follow_clock(&mut self, turn: &Turn) -> Option<Stopwatch> {
        let Plan { nodes, deadline } = self.pace.as_mut()?.plan(turn, SOLVER_FACTOR);
        let stopwatch = turn.stopwatch();
        // The clock is not known before the first move, so the tables are sized only now.
        if self.last.is_none() && table_bytes(nodes) > 2 * table_bytes(self.nodes) {
            self.analyst = Analyst::with_resources(turn.position().game(), table_bytes(nodes), 1);
        }
        self.nodes = nodes;
        self.analyst.stop_when(move || stopwatch.elapsed() >= deadline);
        Some(stopwatch)
    }

    fn best_move(&mut self, position: Position, rng: &mut Rng) -> Move {
        if self.level.is_none()
            && let Some(cell) = rng.pick(book::placements(&position))
        {
            return cell.into();
        }
        if position.game().allows_free_pass() && position.opponent_passed() && position.margin() > 0
        {
            return Move::Pass;
        }

        if let Some(WeakLevel::Noisy(player)) = &mut self.level {
            let chosen;
            (chosen, self.thinking) = player.choose(&mut self.analyst, &position, rng);
            return chosen;
        }

        // Shuffle the moves. Moves of equal value keep this order, so different seeds give
        // different games without weakening the play.
        let mut moves: Vec<_> = position.moves().collect();
        for last in (1..moves.len()).rev() {
            moves.swap(last, rng.below(last + 1));
        }
        if let [only] = moves[..] {
            return only;
        }
        let may_prove =
            self.must_prove(&position) || Analyst::may_solve(&position, SOLVER_FACTOR * self.nodes);
        // When the bot is not ahead, a pass gives at best a draw, because the opponent can pass
        // too. Playing on lets the opponent make mistakes, so such a pass is played only if the
        // solver proves it best.
        let needs_proof = |&chosen: &Move| chosen == Move::Pass && position.margin() <= 0;
        moves.sort_by_key(needs_proof);
        let ranked = moves.partition_point(|chosen| !needs_proof(chosen));
        if let Some((depth, discs)) = self.search(&position, &mut moves[..ranked], may_prove) {
            self.thinking = Thinking::default().with_margin(discs).with_depth(depth);
        }
        may_prove.then(|| self.proven_move(&position, &moves, ranked)).flatten().unwrap_or(moves[0])
    }

    /// Moves the best of `moves` to the front, and returns the search's depth and value. If the
    /// solver may prove the result, this search only orders the moves for it.
    fn search(
        &mut self,
        position: &Position,
        moves: &mut [Move],
        may_prove: bool,
    ) -> Option<(u32, f64)> {
        if self.pace.is_some() && !may_prove {
            self.analyst.allow(pace::OVERRUN_FACTOR * self.nodes);
            return self.analyst.deepen_while(
                position,
                moves,
                pace::is_worth_deepening(self.nodes),
            );
        }
        self.analyst.allow(if may_prove { self.nodes / 4 } else { self.budget(position) });
        self.analyst.deepen(position, moves)
    }

    /// The node budget for this move. Extra nodes help least in the opening, and most just before
    /// the solver can take over.
    fn budget(&self, position: &Position) -> u64 {
        match position.empty().len() {
            _ if position.game() == Game::Six => self.nodes,
            43.. => self.nodes / 2,
            ..=30 => self.nodes * 3 / 2,
            _ => self.nodes,
        }
    }

    /// Whether the solver must find a win regardless of the node budget. This holds on 6x6 once the
    /// opening book ends, so that the book's proven win is never lost.
    fn must_prove(&self, position: &Position) -> bool {
        self.level.is_none()
            && position.game() == Game::Six
            && position.empty().len() <= SOLVER_FROM
    }

    /// Uses the solver to pick a winning move, or else a drawing move. In a lost position, picks
    /// one of the first `ranked` moves. Returns `None` if the node budget runs out first.
    fn proven_move(&mut self, position: &Position, moves: &[Move], ranked: usize) -> Option<Move> {
        let budget = SOLVER_FACTOR * self.nodes;
        self.analyst.allow(if self.must_prove(position) { u64::MAX } else { budget });
        let win = self.analyst.first_to_reach(position, moves, 1)?;
        if self.must_prove(position) {
            self.analyst.allow(budget);
        }
        if let Some(win) = win {
            self.record_proof(position, 1..=i32::MAX);
            return Some(self.most_discs(position, moves).unwrap_or(win));
        }
        let draw = self.analyst.first_to_reach(position, moves, 0)?;
        self.record_proof(position, if draw.is_some() { 0..=0 } else { i32::MIN..=-1 });
        draw.or_else(|| self.best_trap(position, &moves[..ranked]))
    }

    /// Clamps the score that the bot reports to the range that the solver has proven, and reports a
    /// search depth that reaches the end of the game.
    fn record_proof(&mut self, position: &Position, scores: RangeInclusive<i32>) {
        let (lowest, highest) = scores.into_inner();
        let margin = self.thinking.margin.unwrap_or(0.0).clamp(lowest.into(), highest.into());
        self.thinking = self.thinking.with_margin(margin).with_depth(position.empty().len() as u32);
    }

    fn most_discs(&mut self, position: &Position, moves: &[Move]) -> Option<Move> {
        let score = self.analyst.solve(position)?;
        self.record_proof(position, score..=score);
        self.analyst.first_to_reach(position, moves, score)?
    }

    /// In a lost position, picks the move after which the largest share of the opponent's replies
    /// throw away the win.
    fn best_trap(&mut self, position: &Position, moves: &[Move]) -> Option<Move> {
        let mut best_trap = (0, moves[0]);
        for &chosen in moves {
            let next = position.play_unchecked(chosen);
            let mut blunders = 0;
            for reply in next.moves() {
                blunders += usize::from(self.analyst.reaches(&next.play_unchecked(reply), 0)?);
            }
            let share = 1000 * blunders / next.moves().count().max(1);
            if share > best_trap.0 {
                best_trap = (share, chosen);
            }
        }
        // If no move gives the opponent a chance to go wrong, lose by as few discs as possible.
        if best_trap.0 > 0 { Some(best_trap.1) } else { self.most_discs(position, moves) }
    }
}

/// The bytes of transposition table that suit a budget of `nodes`.
fn table_bytes(nodes: u64) -> usize {
    nodes.saturating_mul(8).clamp(1 << 20, 256 << 20) as usize
}

/// The expected disc difference for a move that was chosen without a search, given the position
/// after the move. A separate `Analyst` computes it, so that displaying the score cannot affect
/// later moves. This search did not choose the move, so its depth and nodes are not reported.
fn margin_of_unsearched(next: &Position) -> Option<f64> {
    let mut analyst = Analyst::new(next.game());
    analyst.allow(DISPLAY_NODES);
    let solved = Analyst::may_solve(next, DISPLAY_NODES) || next.is_over();
    let solved = solved.then(|| analyst.solve(next)).flatten();
    analyst.allow(DISPLAY_NODES);
    let estimate = || Some(analyst.deepen(next, &mut next.moves().collect::<Vec<_>>())?.1);
    solved.map(f64::from).or_else(estimate).map(|discs| -discs)
}

export!(Champion);
