//! A floating-point version of the evaluation network, which is trained by stochastic gradient
//! descent.
//!
//! The model adds and multiplies in a fixed order, so its results are identical on every CPU.

#![expect(clippy::inline_always, reason = "inlined code gets the SIMD level's instruction set")]

use std::array;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16, u8x64};
use reversi_arena::player::{Seed, Stream};
use reversi_rules::Game;
use reversi_rules::generator::{self, Generator, Task};
use reversi_search::evaluation::{
    self, BLOCK, CacheLine, Features, Layout, Orientation, Row, SCALE, WIDTH,
};

use crate::sample::Sample;

/// The learning rate for the rows of the patterns and the counts.
const ROW_RATE: f32 = 0.05;
/// The learning rate for each game stage's output weights.
const OUTPUT_RATE: f32 = 0.000_2;
/// Each step shrinks a row by this share of its learning rate. That keeps rare rows near zero.
const WEIGHT_DECAY: f32 = 0.05;
/// The share of a row's past squared gradients that each of its steps forgets.
const FORGETTING: f32 = 0.000_05;
/// This is added to a row's past squared gradients, to limit the size of its first steps.
const DAMPING: f32 = 300.0;
/// A sample's error is clipped to this many discs, which limits the effect of outliers.
const MAX_ERROR: f32 = 10.0;
const BLOCKS: usize = WIDTH / BLOCK;
/// The most orientations that a board has.
const ORIENTATIONS: usize = 12;

/// A weight for each hidden unit.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Weights([f32; WIDTH]);

/// A number for each hidden unit, in SIMD vectors.
#[derive(Clone, Copy)]
struct Units<S: Simd>([f32x16<S>; BLOCKS]);

/// For each block of hidden units, a byte shuffle that moves its numbers.
type Shuffle = [[u8; 4 * BLOCK]; BLOCKS];

pub struct Model {
    game: Game,
    layout: Layout,
    /// The rows of the [`Layout`]. Copies of other rows are not used.
    rows: Vec<Weights>,
    /// A running mean of each row over the latest rounds, which is less noisy than the row itself.
    means: Vec<Weights>,
    /// For each row, a sum of its past squared gradients. As in `AdaGrad`, a row with a larger sum
    /// takes smaller steps.
    histories: Vec<f32>,
    /// The output weights of each stage.
    outputs: Vec<Weights>,
    /// For each orientation, the shuffles that move units to that orientation and back from it.
    shuffles: Vec<[Shuffle; 2]>,
}

impl Model {
    pub fn new(game: Game, seed: Seed) -> Self {
        let layout = Layout::new(game);
        // The initial weights are random, so that the hidden units learn different features. They
        // are small enough to round to zero.
        let rows: Vec<_> = Stream::new(seed).draw(|rng| {
            let row = |_| Weights(array::from_fn(|_| rng.below(101) as f32 / 10_000.0 - 0.005));
            (0..layout.rows()).map(row).collect()
        });
        // A squared total is never negative, so half of the hidden units start with a negative
        // output weight.
        let signs = Weights(array::from_fn(|unit| if unit % 2 == 0 { 1.0 } else { -1.0 }));
        let outputs = vec![signs; evaluation::STAGES];
        let shuffles = Orientation::all(game).map(|it| shuffles(game, it)).collect();
        let (means, histories) = (rows.clone(), vec![0.0; layout.rows()]);
        Self { game, layout, rows, means, histories, outputs, shuffles }
    }

    /// Takes a gradient step towards the label of each sample in turn. `rate`, which is at most 1,
    /// scales the learning rates. Returns the mean absolute error before each step, in discs.
    pub fn learn(&mut self, samples: &[Sample], rate: f32) -> f32 {
        match self.game {
            Game::Six => self.learn_on::<{ Game::Six as usize }>(samples, rate),
            Game::Hex => self.learn_on::<{ Game::Hex as usize }>(samples, rate),
            _ => self.learn_on::<{ Game::Eight as usize }>(samples, rate),
        }
    }

    fn learn_on<const GAME: usize>(&mut self, samples: &[Sample], rate: f32) -> f32 {
        let placements = generator::run(self.game, Placements(samples));
        let (mut features, mut errors) = (Features::new(), 0.0);
        dispatch!(evaluation::simd_level(), simd => {
            for (index, (sample, &placements)) in samples.iter().zip(&placements).enumerate() {
                self.layout.features::<GAME>(simd, sample.discs(), placements, index, &mut features);
                errors += self.step(simd, &features, sample, rate).abs();
            }
            errors / samples.len().max(1) as f32
        })
    }

    /// Takes one gradient step, and returns the error before the step.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, features: &Features, sample: &Sample, rate: f32) -> f32 {
        let mut oriented = [Units::zero(simd); ORIENTATIONS];
        for &(row, orientation) in features {
            let sum = &mut oriented[orientation.index()];
            *sum = sum.plus(self.rows[row].load(simd));
        }
        let mut totals = Units::zero(simd);
        for (sum, [there, _]) in oriented.iter().zip(&self.shuffles) {
            totals = totals.plus(sum.shuffled(there));
        }
        let stage = evaluation::stage(sample.empty(self.game));
        let (squares, output) = (totals.times(totals), self.outputs[stage].load(simd));
        let error = sample.label() - squares.times(output).sum();
        let clipped = error.clamp(-MAX_ERROR, MAX_ERROR);

        // Units that an orientation swaps share their output weight, so they share its steps too.
        let (slopes, mut shared) = (totals.times(output).scaled(2.0 * clipped), Units::zero(simd));
        for (seen, [_, back]) in oriented.iter_mut().zip(&self.shuffles) {
            *seen = slopes.shuffled(back);
            shared = shared.plus(squares.shuffled(back));
        }
        let step = OUTPUT_RATE * rate * clipped / self.shuffles.len() as f32;
        self.outputs[stage].store(output.plus(shared.scaled(step)));

        let size = slopes.times(slopes).sum() / WIDTH as f32;
        for &(row, orientation) in features {
            let history = &mut self.histories[row];
            *history = *history * (1.0 - FORGETTING) + size;
            let step = ROW_RATE * rate / (*history + DAMPING).sqrt();
            let kept = self.rows[row].load(simd).scaled(1.0 - WEIGHT_DECAY * step);
            self.rows[row].store(kept.plus(oriented[orientation.index()].scaled(step)));
        }
        error
    }

    /// Moves each row's running mean by this `share` of the way to the row.
    pub fn update_means(&mut self, share: f32) {
        for (mean, row) in self.means.iter_mut().zip(&self.rows) {
            for (mean, weight) in mean.0.iter_mut().zip(row.0) {
                *mean += share * (weight - *mean);
            }
        }
    }

    /// The running means of the rows, and the output weights, rounded to bytes.
    pub fn rounded(&self) -> Vec<Row> {
        let all: Vec<_> = Orientation::all(self.game).collect();
        let rounded_row = |(row, weights): (usize, &Weights)| match self.layout.twin(row) {
            Some((twin, _)) if twin < row => [0; WIDTH],
            Some((twin, mirror)) if twin == row => {
                weights.symmetric(self.game, &[Orientation::default(), mirror])
            }
            _ if self.layout.is_count(row) => weights.symmetric(self.game, &all),
            _ => weights.0.map(to_byte),
        };
        let mut rows: Vec<_> =
            self.means.iter().enumerate().map(rounded_row).map(CacheLine).collect();
        self.layout.fill_copies(&mut rows);
        let outputs = self.outputs.iter().map(|output| output.symmetric(self.game, &all));
        rows.into_iter().map(|row| row.0).chain(outputs).collect()
    }
}

/// Finds the legal placements of the mover and of the opponent in each sample.
struct Placements<'a>(&'a [Sample]);

impl Task for Placements<'_> {
    type Output = Vec<[u64; 2]>;

    fn run<G: Generator>(self, rules: G) -> Vec<[u64; 2]> {
        let of = |[mover, opponent]: [u64; 2]| {
            rules.enter(
                #[inline(always)]
                || [rules.placements(mover, opponent), rules.placements(opponent, mover)],
            )
        };
        self.0.iter().map(|sample| of(sample.discs())).collect()
    }
}

/// The shuffles that move the hidden units to an orientation, and back from it.
fn shuffles(game: Game, orientation: Orientation) -> [Shuffle; 2] {
    let [mut there, mut back]: [Shuffle; 2] = [[[0; _]; _]; 2];
    for unit in 0..WIDTH {
        let (block, from, to) = (unit / BLOCK, unit % BLOCK, orientation.unit(game, unit) % BLOCK);
        for byte in 0..4 {
            there[block][4 * to + byte] = (4 * from + byte) as u8;
            back[block][4 * from + byte] = (4 * to + byte) as u8;
        }
    }
    [there, back]
}

impl<S: Simd> Units<S> {
    #[inline(always)]
    fn zero(simd: S) -> Self {
        Self([f32x16::splat(simd, 0.0); BLOCKS])
    }

    #[inline(always)]
    fn plus(mut self, terms: Self) -> Self {
        for block in 0..BLOCKS {
            self.0[block] += terms.0[block];
        }
        self
    }

    #[inline(always)]
    fn times(mut self, factors: Self) -> Self {
        for block in 0..BLOCKS {
            self.0[block] *= factors.0[block];
        }
        self
    }

    #[inline(always)]
    fn scaled(self, factor: f32) -> Self {
        self.times(Self([f32x16::splat(self.0[0].simd, factor); BLOCKS]))
    }

    #[inline(always)]
    fn shuffled(mut self, shuffle: &Shuffle) -> Self {
        for (block, bytes) in self.0.iter_mut().zip(shuffle) {
            *block = block.swizzle_dyn(u8x64::load_array_ref(block.simd, bytes));
        }
        self
    }

    #[inline(always)]
    fn sum(self) -> f32 {
        let [a, b, c, d] = self.0;
        let (low, high) = ((a + b) + (c + d)).split();
        let (low, high) = (low + high).split();
        let [a, b, c, d] = (low + high).to_array();
        (a + b) + (c + d)
    }
}

impl Weights {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> Units<S> {
        let mut units = Units::zero(simd);
        for (block, weights) in units.0.iter_mut().zip(self.0.as_chunks().0) {
            *block = f32x16::load_array_ref(simd, weights);
        }
        units
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, units: Units<S>) {
        for (block, weights) in units.0.iter().zip(self.0.as_chunks_mut().0) {
            block.store_array(weights);
        }
    }

    /// The mean of these weights over a group of orientations, rounded to bytes.
    fn symmetric(&self, game: Game, group: &[Orientation]) -> Row {
        array::from_fn(|unit| {
            // The sum is wide enough to be the same in any order, and so for each of those units.
            let sum: f64 = group.iter().map(|it| f64::from(self.0[it.unit(game, unit)])).sum();
            to_byte(sum as f32 / group.len() as f32)
        })
    }
}

fn to_byte(weight: f32) -> u8 {
    (weight * SCALE as f32 + 0.5_f32.copysign(weight)) as i8 as u8
}
