//! The strongest stock bot, which takes a few milliseconds for a move. It uses an opening book on
//! 6x6, an alpha-beta search in the midgame, and an exact solver in the endgame.

mod endgame;
mod levels;
mod pace;

use reversi_search::Analyst;
use reversi_search::book;
use reversi_strategy::{
    Game, Move, OptionSpec, Position, Result, Rng, Setup, Stopwatch, Strategy, Thinking, Turn,
    export,
};

use endgame::{SOLVER_FACTOR, needs_proof};
use levels::{HIGHEST, WeakLevel};
use pace::{Pace, Plan};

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
            "positions to search per move (default: 45000 on 6x6, 60000 on 8x8 and 12000 on hex)",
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
            (None, _, Game::Hex) => 12_000,
            (None, _, _) => 60_000,
        };
        let analyst = Analyst::with_resources(setup.game(), table_bytes(nodes), 1);
        Ok(Self { analyst, nodes, level, pace, last: None, thinking: Thinking::default() })
    }

    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
        let stopwatch = self.follow_clock(turn);
        let (position, nodes_before) = (turn.position(), self.analyst.progress().nodes());
        self.thinking = Thinking::default();
        let (chosen, is_endgame) = (self.best_move(position, rng), self.is_endgame(&position));
        let nodes = self.analyst.progress().nodes() - nodes_before;
        if let Some((pace, stopwatch)) = self.pace.as_mut().zip(stopwatch)
            && !is_endgame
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

        // Shuffle the moves. Before the endgame, moves of equal value keep this order, so different
        // seeds give different games without weakening the play.
        let mut moves: Vec<_> = position.moves().collect();
        rng.shuffle(&mut moves);
        if let [only] = moves[..] {
            return only;
        }
        if self.must_prove(&position) || self.is_endgame(&position) {
            return self.endgame_move(&position, &mut moves);
        }
        moves.retain(|&chosen| !needs_proof(&position, chosen));
        if let Some((depth, discs)) = self.search(&position, &mut moves) {
            self.thinking = Thinking::default().with_margin(discs).with_depth(depth);
        }
        moves[0]
    }

    /// Moves the best of `moves` to the front, and returns the search's depth and value.
    fn search(&mut self, position: &Position, moves: &mut [Move]) -> Option<(u32, f64)> {
        if self.pace.is_some() {
            self.analyst.allow(pace::OVERRUN_FACTOR * self.nodes);
            return self.analyst.deepen_while(
                position,
                moves,
                pace::is_worth_deepening(self.nodes),
            );
        }
        self.analyst.allow(self.budget(position));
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
