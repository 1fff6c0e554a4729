//! A floating-point version of the evaluation network, which is trained by stochastic gradient
//! descent.
//!
//! The model adds and multiplies in a fixed order, so its results are identical on every CPU.

use std::array;

use reversi_arena::player::{Seed, Stream};
use reversi_rules::{Game, Position};
use reversi_search::evaluation::{self, LARGEST_TOTAL, Layout, SQUARES_PER_DISC};

use crate::self_play::Sample;

/// The learning rate for the patterns' weights.
const PATTERN_RATE: f32 = 0.5;
/// The learning rate for each game stage's output weights.
const STAGE_RATE: f32 = 0.1;
/// A sample's error is clipped to this many discs, which limits the effect of outliers.
const MAX_ERROR: f32 = 12.0;

/// Weights are processed in blocks of this size. A row of weights is a whole number of blocks.
const BLOCK: usize = 16;

type Lanes = [f32; BLOCK];

pub struct Model {
    blocks: usize,
    twins: Vec<usize>,
    /// The weights, in the same order and units as the integer evaluation. Of two rows that are
    /// mirror images (see `twins`), only the first is trained.
    weights: Vec<Lanes>,
    /// For each pattern row, the number of gradient steps that have updated it.
    updates: Vec<f32>,
    /// The pattern rows that the most recently evaluated position used.
    used: Vec<usize>,
    /// The hidden units' totals for the most recently evaluated position, block by block.
    totals: Vec<Lanes>,
}

impl Model {
    pub fn new(game: Game, seed: Seed) -> Self {
        let (layout, blocks) = (Layout::of(game), evaluation::width(game) / BLOCK);
        // The initial weights are random, so that the hidden units learn different features. They
        // are small enough to round to zero.
        let mut weights: Vec<Lanes> = Stream::new(seed).draw(|rng| {
            let block = |_| array::from_fn(|_| rng.below(81) as f32 / 100.0 - 0.4);
            (0..layout.size() * blocks).map(block).collect()
        });
        // A squared total is never negative, so half of the hidden units start with a negative
        // output weight.
        let stages = evaluation::stage(game.cells().len()) + 1;
        let signs = array::from_fn(|lane| if lane % 2 == 0 { 32.0 } else { -32.0 });
        weights.resize(weights.len() + stages * blocks, signs);
        Self {
            blocks,
            twins: layout.twins(),
            weights,
            updates: vec![0.0; layout.size()],
            used: Vec::new(),
            totals: vec![[0.0; BLOCK]; blocks],
        }
    }

    /// The index in `weights` of the first block of output weights for the position's game stage.
    fn stage_of(&self, position: &Position) -> usize {
        (self.twins.len() + evaluation::stage(position.empty().len())) * self.blocks
    }

    /// The model's estimate of the final disc difference for the side to move.
    pub fn value(&mut self, position: &Position) -> f32 {
        evaluation::features(position, &mut self.used);
        self.used.iter_mut().for_each(|row| *row = self.twins[*row]);
        let (stage, most, mut sum) = (self.stage_of(position), f32::from(LARGEST_TOTAL), 0.0);
        for block in 0..self.blocks {
            let mut totals = [0.0; BLOCK];
            for row in &self.used {
                add(&mut totals, &self.weights[row * self.blocks + block], 1.0);
            }
            self.totals[block] = totals.map(|total| total.clamp(-most, most));
            let weighted = self.totals[block].iter().zip(self.weights[stage + block]);
            sum += weighted.map(|(total, weight)| total * total * weight).sum::<f32>();
        }
        sum / SQUARES_PER_DISC as f32
    }

    /// Takes one gradient step towards a sample's label. `rate`, which is at most 1, scales the
    /// learning rates.
    pub fn learn(&mut self, (position, label): &Sample, rate: f32) {
        let error = (label - self.value(position)).clamp(-MAX_ERROR, MAX_ERROR);
        let (stage, step) = (self.stage_of(position), rate * error / SQUARES_PER_DISC as f32);
        let mut slopes = [[0.0; BLOCK]; 2];
        for (block, totals) in self.totals.iter().enumerate() {
            let weights = &mut self.weights[stage + block];
            slopes[block] = array::from_fn(|lane| {
                let is_clamped = totals[lane].abs() >= f32::from(LARGEST_TOTAL);
                if is_clamped { 0.0 } else { 2.0 * totals[lane] * weights[lane] }
            });
            add(weights, &totals.map(|total| total * total), STAGE_RATE * step);
            *weights = weights.map(storable);
        }
        for &row in &self.used {
            // Rows that have had few updates get a higher learning rate.
            self.updates[row] += 1.0;
            let boost = (100.0 / (self.updates[row] + 500.0).sqrt()).max(0.1);
            let blocks = &mut self.weights[row * self.blocks..][..self.blocks];
            for (weights, slopes) in blocks.iter_mut().zip(&slopes) {
                add(weights, slopes, PATTERN_RATE * boost * step);
            }
        }
    }

    /// The weights rounded to bytes, in the format of [`evaluation::Evaluation::new`].
    pub fn rounded(&self) -> Vec<u8> {
        let stages = self.twins.len()..self.weights.len() / self.blocks;
        let rows = self.twins.iter().copied().chain(stages);
        rows.flat_map(|row| &self.weights[row * self.blocks..][..self.blocks])
            .flat_map(|block| block.map(|weight| storable(weight).round() as i8 as u8))
            .collect()
    }
}

fn add(sums: &mut Lanes, terms: &Lanes, factor: f32) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

fn storable(weight: f32) -> f32 {
    weight.clamp(-127.0, 127.0)
}
