//! Monte Carlo tree search. It knows only the rules, and learns each position from random games.

use std::ops::Range;

use reversi_strategy::{
    Move, OptionSpec, Position, Result, Rng, Setup, Side, Strategy, Turn, export,
};

/// How much a move that has had few tries is given the benefit of the doubt.
const EXPLORATION: f64 = 0.8;

struct Mcts {
    playouts: u32,
    /// The root first. A node's children lie side by side.
    tree: Vec<Node>,
}

struct Node {
    reached_by: Move,
    visits: f64,
    /// What those visits scored for the side that moved here.
    points: f64,
    children: Range<usize>,
}

impl Node {
    fn new(reached_by: Move) -> Self {
        Self { reached_by, visits: 0.0, points: 0.0, children: 0..0 }
    }

    /// UCB1: the mean score, plus a doubt that shrinks with each visit.
    fn appeal(&self, log_of_parents_visits: f64) -> f64 {
        if self.visits == 0.0 {
            return f64::INFINITY;
        }
        self.points / self.visits + EXPLORATION * (log_of_parents_visits / self.visits).sqrt()
    }
}

impl Strategy for Mcts {
    const ABOUT: &str = "Knows only the rules, and plays out random games.";
    const OPTIONS: &[OptionSpec] =
        &[OptionSpec::integer("playouts", 1..=1_000_000, "random games for each move").or("500")];

    fn new(setup: &Setup) -> Result<Self> {
        Ok(Self { playouts: setup.option("playouts")?, tree: Vec::new() })
    }

    fn choose(&mut self, turn: &Turn, rng: &mut Rng) -> Move {
        self.tree.clear();
        self.tree.push(Node { visits: 1.0, ..Node::new(Move::Pass) });
        for _ in 0..self.playouts {
            self.visit(0, turn.position(), rng);
        }
        self.best_child(0, |child| child.visits + child.points / (1.0 + child.visits))
            .map_or(Move::Pass, |best| self.tree[best].reached_by)
    }
}

impl Mcts {
    /// Descends to a node that is new, plays on at random, and credits the winner on the way back.
    fn visit(&mut self, index: usize, position: Position, rng: &mut Rng) -> Option<Side> {
        let visits = self.tree[index].visits;
        if visits > 0.0 && self.tree[index].children.is_empty() {
            let first = self.tree.len();
            self.tree.extend(position.moves().map(Node::new));
            self.tree[index].children = first..self.tree.len();
        }
        // The C library's logarithm may differ from CPU to CPU, and with it the games.
        let log = libm::log(visits);
        let winner = match self.best_child(index, |child| child.appeal(log)) {
            Some(child) => {
                self.visit(child, position.play_unchecked(self.tree[child].reached_by), rng)
            }
            None => play_out(position, rng),
        };
        self.tree[index].visits += 1.0;
        self.tree[index].points += winner.map_or(0.5, |side| f64::from(side != position.side()));
        winner
    }

    /// The first of the children with the highest worth.
    fn best_child(&self, index: usize, worth: impl Fn(&Node) -> f64) -> Option<usize> {
        let children =
            self.tree[index].children.clone().rev().map(|child| (worth(&self.tree[child]), child));
        children.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, child)| child)
    }
}

fn play_out(mut position: Position, rng: &mut Rng) -> Option<Side> {
    loop {
        let cell = rng.pick(position.placements());
        if cell.is_none() && position.is_over() {
            return position.leader();
        }
        position = position.play_unchecked(cell);
    }
}

export!(Mcts);
