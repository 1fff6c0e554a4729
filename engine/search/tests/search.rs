//! Tests the solver and the search against plain alpha-beta, and the opening book against the
//! solver.

use reversi_arena::player::{Seed, Stream};
use reversi_rules::{Game, Goal, Move, Position, Side};
use reversi_search::book::{Book, SOLVER_FROM};
use reversi_search::{Analyst, Certainty};

/// An endless, seeded series of positions from random games. Each has `empty` empty cells, unless
/// its game ended sooner.
fn positions(game: Game, empty: usize) -> impl Iterator<Item = Position> {
    (0..).map(move |place| {
        Stream::new(Seed { place, ..Seed::default() }).draw(|rng| {
            let mut position = game.start(rng.below(game.start_count()));
            while position.empty().len() > empty && !position.is_over() {
                position = position.play_unchecked(Move::from(rng.pick(position.placements())));
            }
            if place % 4 == 0 { position.play(Move::Pass).unwrap_or(position) } else { position }
        })
    })
}

fn final_score(position: &Position) -> i32 {
    let empty = if position.game() == Game::Hex { 0 } else { position.empty().len() as i32 };
    position.margin() + position.margin().signum() * empty
}

/// A reference solver: alpha-beta with no move ordering, table or forward pruning.
fn plain(position: &Position, mut alpha: i32, beta: i32) -> i32 {
    if position.is_over() {
        return final_score(position);
    }
    for chosen in position.moves() {
        if alpha < beta {
            alpha = alpha.max(-plain(&position.play_unchecked(chosen), -beta, -alpha));
        }
    }
    alpha
}

/// The score of a game in which the fewest discs win, by minimax with no pruning at all.
fn minimax_for_fewest(position: &Position) -> i32 {
    let best = position.moves().map(|it| -minimax_for_fewest(&position.play_unchecked(it))).max();
    best.unwrap_or_else(|| {
        let count = |side| position.discs(side).len() as i32;
        let (own, other) = (count(position.side()), count(!position.side()));
        // On a square board, the empty cells widen the winner's lead.
        let empty = if position.game() == Game::Hex { 0 } else { position.empty().len() as i32 };
        other - own + empty * (other - own).signum()
    })
}

#[test]
fn for_the_fewest_discs_the_solver_agrees_with_plain_minimax() {
    let mut endings = 0;
    for &game in Game::ALL {
        let mut analyst = Analyst::with_goal(game, Goal::Fewest, 1 << 14, 1);
        // A side may pass at any time on hex, so its trees are much larger.
        let deepest = if game == Game::Hex { 7 } else { 9 };
        for position in (1..=deepest).flat_map(|empty| positions(game, empty).take(8)) {
            let score = analyst.solve(&position).unwrap();
            assert_eq!(score, minimax_for_fewest(&position), "{position:?}");
            if let Some(&best) = analyst.best_line(&position, score).unwrap().first() {
                assert_eq!(-minimax_for_fewest(&position.play(best).unwrap()), score);
            }
            endings += 1;
        }
    }
    assert_eq!(endings, 200);
}

#[test]
fn for_the_fewest_discs_the_solvers_deep_search_agrees_with_plain_alpha_beta() {
    fn plain_for_fewest(position: &Position, mut alpha: i32, beta: i32) -> i32 {
        if position.is_over() {
            return -final_score(position);
        }
        for next in position.moves().map(|chosen| position.play_unchecked(chosen)) {
            if alpha < beta {
                alpha = alpha.max(-plain_for_fewest(&next, -beta, -alpha));
            }
        }
        alpha
    }
    for &game in Game::ALL {
        let mut analyst = Analyst::with_goal(game, Goal::Fewest, 1 << 16, 1);
        for position in positions(game, 13).take(if game == Game::Six { 12 } else { 2 }) {
            let score = analyst.solve(&position).unwrap();
            assert_eq!(score, plain_for_fewest(&position, score - 1, score + 1), "{position:?}");
        }
    }
}

#[test]
fn the_solver_agrees_with_plain_alpha_beta_and_its_line_gives_its_score() {
    for &game in Game::ALL {
        let mut analyst = Analyst::with_resources(game, 1 << 14, 1);
        for empty in 0..=12 {
            for position in positions(game, empty).take(if empty < 9 { 150 } else { 8 }) {
                let score = analyst.solve(&position).unwrap();
                assert_eq!(score, plain(&position, -99, 99), "{position:?}");
                let line = analyst.best_line(&position, score).unwrap();
                let end =
                    line.into_iter().fold(position, |before, chosen| before.play(chosen).unwrap());
                assert!(end.is_over());
                assert_eq!(
                    final_score(&end) * if end.side() == position.side() { 1 } else { -1 },
                    score
                );
            }
        }
    }
}

#[test]
fn scores_do_not_depend_on_the_threads_or_the_memory() {
    for &game in Game::ALL {
        for position in positions(game, 17).take(6) {
            let score = |bytes, threads| {
                Analyst::with_resources(game, bytes, threads).solve(&position).unwrap()
            };
            assert_eq!(
                [score(1 << 22, 2), score(1 << 12, 5)],
                [score(1 << 22, 1); 2],
                "{position:?}"
            );
        }
    }
}

#[test]
fn the_selective_passes_leave_nothing_unproven_in_an_exact_score() {
    for position in positions(Game::Six, 21).take(40).filter(|it| !it.is_over()) {
        let verdict = Analyst::new(Game::Six).judge(&position).unwrap();
        assert_eq!(verdict.certainty, Certainty::Exact);
        assert_eq!(Analyst::new(Game::Six).solve(&position), Some(verdict.score));
        // `reaches` makes no selective pass.
        let mut plain = Analyst::new(Game::Six);
        assert_eq!(plain.reaches(&position, verdict.score + 1), Some(false), "{position:?}");
        let best = [verdict.best.unwrap()];
        assert_eq!(plain.first_to_reach(&position, &best, verdict.score), Some(verdict.best));
    }
}

#[test]
fn more_nodes_give_a_more_certain_verdict_that_is_nearer_the_truth() {
    let mut errors = Certainty::ALL.map(|_| Vec::new());
    for position in positions(Game::Six, 22).take(12).filter(|it| !it.is_over()) {
        let truth = Analyst::new(Game::Six).solve(&position).unwrap();
        for nodes in (0..).map(|power| 1 << power) {
            let mut analyst = Analyst::new(Game::Six);
            analyst.allow(nodes);
            let verdict = analyst.judge(&position).unwrap();
            assert!(analyst.progress().nodes() < nodes + 20_000);
            assert!(position.play(verdict.best.unwrap()).is_ok());
            errors[verdict.certainty as usize].push(f64::from((verdict.score - truth).abs()));
            if verdict.certainty == Certainty::Exact {
                break;
            }
        }
    }
    let [estimate, probable, almost_certain, exact] =
        errors.map(|all| all.iter().sum::<f64>() / all.len() as f64);
    assert!(estimate > probable && probable > almost_certain, "{estimate}, {probable}");
    assert!(almost_certain < 0.5 && exact == 0.0, "{almost_certain}, {exact}");
}

#[test]
fn what_was_just_proved_is_looked_up_in_one_node() {
    // With 10 empty cells the solver uses the thread-local table, and with 14 the shared table.
    for empty in [10, 14] {
        for &game in Game::ALL {
            let position = positions(game, empty).find(|it| !it.is_over()).unwrap();
            let mut analyst = Analyst::new(game);
            let (answer, nodes) = (analyst.reaches(&position, 1), analyst.progress().nodes());
            assert_eq!(analyst.reaches(&position, 1), answer);
            assert_eq!(analyst.progress().nodes() - nodes, 1, "{position:?}");
        }
    }
}

#[test]
fn a_search_as_deep_as_the_game_is_long_finds_the_exact_score() {
    for &game in Game::ALL {
        for position in positions(game, 7).take(60).filter(|it| !it.is_over()) {
            let value = Analyst::new(game).rank_at_depth(
                &position,
                &mut position.moves().collect::<Vec<_>>(),
                20,
            );
            assert_eq!(value, Some(plain(&position, -99, 99) as f32), "{position:?}");
        }
    }
}

#[test]
fn a_search_keeps_to_its_nodes_and_calls_exact_only_what_it_proved() {
    for &game in Game::ALL {
        for (empty, nodes) in [(26, 0), (26, 20_000), (14, 20_000), (9, 100_000)] {
            for position in positions(game, empty).take(5) {
                let mut analyst = Analyst::new(game);
                let valuations = analyst.moves(&position, nodes);
                assert!(analyst.progress().nodes() < 2 * nodes + 5000);
                assert_eq!(valuations.len(), position.moves().count());
                assert!(empty > 9 || valuations.iter().all(|it| it.exact));
                for it in valuations.iter().filter(|it| it.exact) {
                    assert_eq!(
                        Analyst::new(game).solve(&position.play_unchecked(it.chosen)),
                        Some(-it.discs as i32)
                    );
                }
            }
        }
    }
}

#[test]
fn on_hex_a_pass_that_gives_up_the_game_ranks_last_however_small_its_margin() {
    for position in positions(Game::Hex, 40).filter(|it| (-3..0).contains(&it.margin())).take(40) {
        let valuations = Analyst::new(Game::Hex).moves(&position, 5000);
        let last = valuations.last().unwrap();
        assert_eq!(
            (last.chosen, last.exact),
            (Move::Pass, position.opponent_passed()),
            "{position:?}"
        );
    }
}

#[test]
fn the_evaluation_values_mirror_images_alike() {
    for &game in Game::ALL {
        for position in
            positions(game, 24).take(20).filter(|it| !it.opponent_passed() && !it.is_over())
        {
            let value = |it: &Position| {
                Analyst::new(game).rank_at_depth(it, &mut it.moves().collect::<Vec<_>>(), 1)
            };
            assert_eq!(
                value(&position),
                value(&reversi_search::book::canonical_position(&position))
            );
        }
    }
}

#[test]
fn against_a_seeded_sample_of_replies_the_book_ends_in_a_win_for_white() {
    let (mut stream, mut solver) = (Stream::new(Seed::default()), Analyst::new(Game::Six));
    for _ in 0..1000 {
        let mut position = Game::Six.start(0);
        while !position.is_over()
            && (position.side() == Side::Black || position.empty().len() > SOLVER_FROM)
        {
            let choices = if position.side() == Side::White {
                Book::TRAINED.placements(&position)
            } else {
                position.placements()
            };
            position = position.play(stream.draw(|rng| rng.pick(choices))).unwrap();
        }
        let is_white = position.side() == Side::White;
        assert_eq!(solver.reaches(&position, is_white.into()), Some(is_white), "{position}");
    }
}
