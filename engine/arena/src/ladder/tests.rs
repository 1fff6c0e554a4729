//! Tests of the pairing and the ratings, on simulated ladders whose bots have known strengths.

use super::*;
use crate::line::Line;
use crate::player::{Seed, Stream};

const BOTS: usize = 50;
const RUNG_RATINGS: [i32; 9] = [0, 150, 300, 500, 700, 900, 1100, 1300, 1500];

struct Simulation {
    ladder: Ladder,
    /// The true rating of each member: first the bots, and then the rungs.
    truth: Vec<f64>,
    stream: Stream,
}

impl Simulation {
    fn new(run: u64) -> Self {
        let (mut ladder, mut stream) =
            (Ladder::new(LadderHeader::new(Game::Six)), Stream::new(Seed::of_game(run, 0)));
        let mut truth: Vec<_> =
            (0..BOTS).map(|_| stream.draw(|it| it.below(1500)) as f64).collect();
        truth.extend(RUNG_RATINGS.map(f64::from));
        let copy = CopiedBot {
            sha256: String::new(),
            plugin: String::new(),
            options: [].into(),
            folder: None,
        };
        let origins =
            vec![Origin::Copy(copy); BOTS].into_iter().chain(RUNG_RATINGS.map(Origin::Rung));
        for (name, origin) in origins.enumerate() {
            ladder.change(Change::Add(ladder.next_entry(&name.to_string(), origin).unwrap()));
        }
        Self { ladder, truth, stream }
    }

    fn play(&mut self, pairs: Vec<[usize; 2]>) {
        for members in pairs.into_iter().flat_map(|pair| [pair; 2]) {
            let lead = self.truth[members[0]] - self.truth[members[1]];
            let lot = self.stream.next_u64() as f64 / u64::MAX as f64;
            let mut played = PlayedGame::new(Line::at(Game::Six.start(0)));
            let black_wins = lot < 1.0 / (1.0 + libm::exp10(-lead / 400.0));
            played.winner = Some(if black_wins { Side::Black } else { Side::White });
            self.ladder.count(self.ladder.games, members, &played);
        }
    }

    /// Plays as the `ladder` commands do: first the placements, and then rounds among all members.
    fn climb(&mut self, games: u64) {
        let all: Vec<_> = (0..self.truth.len()).collect();
        let (bots, rungs) = all.split_at(BOTS);
        while self.ladder.games < games {
            let pairs = self.ladder.next_placements(bots, rungs);
            let left = games - self.ladder.games;
            self.play(if pairs.is_empty() {
                self.ladder.next_round(bots, rungs, left)
            } else {
                pairs
            });
        }
    }

    /// How many bots have their true rating inside the confidence interval of their fitted rating.
    fn covered(&self) -> usize {
        let intervals = self.ladder.ratings().into_iter().map(Rating::interval);
        intervals
            .zip(&self.truth[..BOTS])
            .filter(|([low, high], it)| (low..high).contains(it))
            .count()
    }

    /// How many pairs of bots the fitted ratings put in the wrong order.
    fn swapped(&self) -> usize {
        let ratings = self.ladder.ratings();
        let pairings = (0..BOTS).flat_map(|a| (0..BOTS).map(move |b| (a, b)));
        pairings
            .filter(|&(a, b)| self.truth[a] > self.truth[b] && ratings[a].value < ratings[b].value)
            .count()
    }
}

#[test]
#[ignore = "slow: it simulates 40 ladders"]
fn intervals_cover_the_truth_and_the_order_takes_half_the_games_of_a_round_robin() {
    const RUNS: u64 = 40;
    let pairings: Vec<_> = (0..BOTS).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
    let (mut covered, mut swapped) = (0, [0; 2]);
    for run in 0..RUNS {
        let (mut ladder, mut round_robin) = (Simulation::new(run), Simulation::new(run));
        round_robin.play(pairings.repeat(5));
        ladder.climb(round_robin.ladder.games / 2);
        assert!(ladder.ladder.games <= round_robin.ladder.games / 2 + 1);
        covered += ladder.covered();
        swapped = [swapped[0] + ladder.swapped(), swapped[1] + round_robin.swapped()];
    }
    let coverage = covered as f64 / (RUNS as f64 * BOTS as f64);
    println!("coverage {coverage}; swapped in the ladder and the round robin: {swapped:?}");
    assert!((0.92..=0.98).contains(&coverage) && swapped[0] <= swapped[1]);
}

#[test]
fn a_bot_that_beats_all_others_gets_few_games() {
    let mut simulation = Simulation::new(0);
    simulation.truth[0] = 9000.0;
    simulation.climb(10_000);
    assert!(simulation.ladder.games_of(0) * 2 < simulation.ladder.games_of(1));
}
