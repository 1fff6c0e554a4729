//! As strong as we can make it in a few milliseconds: a book, then a search, then a proof.

mod levels;

use std::ops::RangeInclusive;

use reversi_search::Analyst;
use reversi_search::book::{self, SOLVER_FROM};
use reversi_strategy::{
    Game, Move, OptionSpec, Position, Result, Rng, Setup, Strategy, Thinking, Turn, export,
};

use levels::{HIGHEST, Level};

/// The solver gets this many times the nodes: they are cheaper, and few moves need them.
const SOLVER_SHARE: u64 = 6;
/// The budget for valuing a move from the book, or a forced one.
const AFTERTHOUGHT_NODES: u64 = 50_000;

struct Champion {
    analyst: Analyst,
    nodes: u64,
    /// Its level, unless that is the highest.
    level: Option<Level>,
    /// The position after its last move, and what it found out on the way.
    last: Option<(Position, Thinking)>,
    /// What it has found out about the present position so far.
    thinking: Thinking,
}

impl Strategy for Champion {
    const ABOUT: &str = "A learned evaluation, a deep search and an exact endgame.";
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::integer(
            "nodes",
            1..=1_000_000_000,
            "its usual budget for a move (by default 45000 on 6x6, 120000 on 8x8 and 15000 on hex)",
        ),
        OptionSpec::integer("level", 1..=HIGHEST as i64, "how well it plays").or("10"),
    ];

    fn new(setup: &Setup) -> Result<Self> {
        let level = setup.get("level").map_or(Ok(HIGHEST), str::parse)?;
        let level = Level::of(setup.game(), level);
        let nodes = match (setup.get("nodes"), level, setup.game()) {
            (Some(_), Some(_), _) => return Err("a level below 10 has its own `nodes`".into()),
            (Some(_), None, _) => setup.option("nodes")?,
            (None, Some(Level::Searching(nodes)), _) => nodes,
            (None, _, Game::Six) => 45_000,
            (None, _, Game::Hex) => 15_000,
            (None, _, _) => 120_000,
        };
        let bytes = (8 * nodes as usize).clamp(1 << 20, 256 << 20);
        let analyst = Analyst::with_resources(setup.game(), bytes, 1);
        Ok(Self { analyst, nodes, level, last: None, thinking: Thinking::default() })
    }

    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
        let (position, nodes_before) = (turn.position(), self.analyst.progress().nodes());
        self.thinking = Thinking::default();
        let chosen = self.best_move(position, rng);
        let nodes = self.analyst.progress().nodes() - nodes_before;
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

        if let Some(Level::Guessing(guesser)) = &mut self.level {
            let chosen;
            (chosen, self.thinking) = guesser.choose(&mut self.analyst, &position, rng);
            return chosen;
        }

        // Whatever ends up equal stays in this order, so the seed varies the play at no cost.
        let mut moves: Vec<_> = position.moves().collect();
        for last in (1..moves.len()).rev() {
            moves.swap(last, rng.below(last + 1));
        }
        if let [only] = moves[..] {
            return only;
        }
        let may_prove =
            self.must_prove(&position) || Analyst::may_solve(&position, SOLVER_SHARE * self.nodes);
        self.analyst.allow(if may_prove { self.nodes / 4 } else { self.budget(&position) });
        // Without the lead, a pass offers a draw at best. Opponents err, so only a proof justifies it.
        let needs_proof = |&chosen: &Move| chosen == Move::Pass && position.margin() <= 0;
        moves.sort_by_key(needs_proof);
        let ranked = moves.partition_point(|chosen| !needs_proof(chosen));
        if let Some((depth, discs)) = self.analyst.deepen(&position, &mut moves[..ranked]) {
            self.thinking = Thinking::default().with_margin(discs).with_depth(depth);
        }
        may_prove.then(|| self.proven(&position, &moves, ranked)).flatten().unwrap_or(moves[0])
    }

    /// Nodes gain least in the opening, and most shortly before the end can be seen.
    fn budget(&self, position: &Position) -> u64 {
        match position.empty().len() {
            _ if position.game() == Game::Six => self.nodes,
            43.. => self.nodes / 2,
            ..=30 => self.nodes * 3 / 2,
            _ => self.nodes,
        }
    }

    /// Where the book ends, the proof comes before the budget.
    fn must_prove(&self, position: &Position) -> bool {
        self.level.is_none()
            && position.game() == Game::Six
            && position.empty().len() <= SOLVER_FROM
    }

    /// The best of these moves, as far as the budget can prove anything. In a lost position it is
    /// one of the first `ranked`.
    fn proven(&mut self, position: &Position, moves: &[Move], ranked: usize) -> Option<Move> {
        let budget = SOLVER_SHARE * self.nodes;
        self.analyst.allow(if self.must_prove(position) { u64::MAX } else { budget });
        let win = self.analyst.first_to_reach(position, moves, 1)?;
        if self.must_prove(position) {
            self.analyst.allow(budget);
        }
        if let Some(win) = win {
            self.note_proof(position, 1..=i32::MAX);
            return Some(self.most_discs(position, moves).unwrap_or(win));
        }
        let draw = self.analyst.first_to_reach(position, moves, 0)?;
        self.note_proof(position, if draw.is_some() { 0..=0 } else { i32::MIN..=-1 });
        draw.or_else(|| self.hardest(position, &moves[..ranked]))
    }

    /// Brings its estimate within what a search to the end of the game has shown.
    fn note_proof(&mut self, position: &Position, scores: RangeInclusive<i32>) {
        let (lowest, highest) = scores.into_inner();
        let margin = self.thinking.margin.unwrap_or(0.0).clamp(lowest.into(), highest.into());
        self.thinking = self.thinking.with_margin(margin).with_depth(position.empty().len() as u32);
    }

    fn most_discs(&mut self, position: &Position, moves: &[Move]) -> Option<Move> {
        let score = self.analyst.solve(position)?;
        self.note_proof(position, score..=score);
        self.analyst.first_to_reach(position, moves, score)?
    }

    /// In a lost position, the move after which the largest share of replies lets the win slip.
    fn hardest(&mut self, position: &Position, moves: &[Move]) -> Option<Move> {
        let mut hardest = (0, moves[0]);
        for &chosen in moves {
            let next = position.play_unchecked(chosen);
            let mut slips = 0;
            for reply in next.moves() {
                slips += usize::from(self.analyst.reaches(&next.play_unchecked(reply), 0)?);
            }
            let share = 1000 * slips / next.moves().count().max(1);
            if share > hardest.0 {
                hardest = (share, chosen);
            }
        }
        // With no trap to set, it loses by as little as it can.
        if hardest.0 > 0 { Some(hardest.1) } else { self.most_discs(position, moves) }
    }
}

/// The worth of a move that took no search, from the position after it. Another analyst finds it,
/// so that being asked changes no game. Its depth and nodes did not choose the move, and are not told.
fn margin_of_unsearched(next: &Position) -> Option<f64> {
    let mut analyst = Analyst::new(next.game());
    analyst.allow(AFTERTHOUGHT_NODES);
    let solved = Analyst::may_solve(next, AFTERTHOUGHT_NODES) || next.is_over();
    let solved = solved.then(|| analyst.solve(next)).flatten();
    analyst.allow(AFTERTHOUGHT_NODES);
    let estimate = || Some(analyst.deepen(next, &mut next.moves().collect::<Vec<_>>())?.1);
    solved.map(f64::from).or_else(estimate).map(|discs| -discs)
}

export!(Champion);
