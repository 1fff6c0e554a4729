//! A bot that uses Monte Carlo tree search. It has no evaluation function, and estimates each
//! move's value from random playouts.

use std::ops::Range;

use reversi_strategy::{
    Goal, Move, OptionSpec, Position, Result, Rng, Setup, Side, Strategy, Turn, export,
};

/// The exploration constant of UCB1. A higher value spends more playouts on rarely tried moves.
const EXPLORATION: f64 = 0.8;

struct Mcts {
    playouts: u32,
    goal: Goal,
    /// The search tree, with the root at index 0. The children of a node are stored consecutively.
    tree: Vec<TreeNode>,
}

struct TreeNode {
    reached_by: Move,
    visits: f64,
    /// The total result of this node's playouts for the side that moved into it: 1 for each win and
    /// 0.5 for each draw.
    points: f64,
    children: Range<usize>,
}

impl TreeNode {
    fn new(reached_by: Move) -> Self {
        Self { reached_by, visits: 0.0, points: 0.0, children: 0..0 }
    }

    /// The node's UCB1 value: its mean result, plus an exploration bonus that shrinks with each
    /// visit.
    fn ucb1(&self, log_parent_visits: f64) -> f64 {
        if self.visits == 0.0 {
            return f64::INFINITY;
        }
        self.points / self.visits + EXPLORATION * (log_parent_visits / self.visits).sqrt()
    }
}

impl Strategy for Mcts {
    const ABOUT: &str = "Picks the move that does best in many random games.";
    const OPTIONS: &[OptionSpec] =
        &[OptionSpec::integer("playouts", 1..=1_000_000, "random games to try per move").or("500")];

    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { playouts: setup.option("playouts")?, goal: setup.goal(), tree: Vec::new() })
    }

    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
        self.tree.clear();
        self.tree.push(TreeNode { visits: 1.0, ..TreeNode::new(Move::Pass) });
        for _ in 0..self.playouts {
            self.visit(0, turn.position(), rng);
        }
        self.best_child(0, |child| child.visits + child.points / (1.0 + child.visits))
            .map_or(Move::Pass, |best| self.tree[best].reached_by)
    }
}

impl Mcts {
    /// Runs one iteration: descends the tree to an unvisited node, plays a random game from there,
    /// and records the result in each node on the way back up. Returns the winner.
    fn visit(&mut self, index: usize, position: Position, rng: &mut Rng) -> Option<Side> {
        let visits = self.tree[index].visits;
        if visits > 0.0 && self.tree[index].children.is_empty() {
            let first = self.tree.len();
            self.tree.extend(position.moves().map(TreeNode::new));
            self.tree[index].children = first..self.tree.len();
        }
        // The system's logarithm can differ between CPUs, which would change the games. `libm`
        // gives the same result everywhere.
        let log = libm::log(visits);
        let winner = match self.best_child(index, |child| child.ucb1(log)) {
            Some(child) => {
                self.visit(child, position.play_unchecked(self.tree[child].reached_by), rng)
            }
            None => self.goal.leader(&play_out(position, rng)),
        };
        self.tree[index].visits += 1.0;
        self.tree[index].points += winner.map_or(0.5, |side| f64::from(side != position.side()));
        winner
    }

    /// The index of the child with the highest `key`. The first such child wins a tie.
    fn best_child(&self, index: usize, key: impl Fn(&TreeNode) -> f64) -> Option<usize> {
        let children =
            self.tree[index].children.clone().rev().map(|child| (key(&self.tree[child]), child));
        children.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, child)| child)
    }
}

/// Plays random moves to the end of the game, and returns the last position.
fn play_out(mut position: Position, rng: &mut Rng) -> Position {
    loop {
        let cell = rng.pick(position.placements());
        if cell.is_none() && position.is_over() {
            return position;
        }
        position = position.play_unchecked(cell);
    }
}

export!(Mcts);
