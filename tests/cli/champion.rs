//! `champion` and `mcts`. The benchmark has their strength over longer matches.

use std::collections::HashSet;

use reversi::rules::Position;
use reversi::{Bot, Settings};

use crate::arena::Arena;

#[test]
fn as_white_on_6x6_it_wins_every_game_however_small_its_budget() {
    for (opponent, games) in
        [("champion", 20), ("stable:depth=5", 40), ("mcts", 40), ("random", 200)]
    {
        let result =
            Arena::new().json(&format!("match champion:nodes=1 {opponent} --games {games}"));
        assert_eq!(result["as_white"]["wins"], games / 2, "{result}");
    }
}

#[test]
fn it_beats_the_other_stock_players_on_every_board() {
    for (pairing, least) in [
        ("house --games 40", 99.0),
        ("stable:depth=4 --game hex --games 40", 80.0),
        ("stable:depth=4 --game 8x8", 90.0),
    ] {
        let result = Arena::new().json(&format!("match champion {pairing}"));
        assert!(result["quality"].as_f64().unwrap() >= least, "{result}");
    }
}

#[test]
fn where_it_can_win_it_takes_the_most_discs_and_its_seed_picks_among_equals() {
    let (champion, mut settings) = (Bot::named("champion").unwrap(), Settings::default());
    for line in include_str!("../cases/endgames-6x6.obf")
        .lines()
        .chain(include_str!("../cases/endgames-hex.obf").lines())
    {
        let position: Position = line.split(';').next().unwrap().parse().unwrap();
        let scores: Vec<_> =
            line.split(';').filter_map(|field| field.trim().split_once(':')).collect();
        if scores[0].1.starts_with('+') && position.empty().len() <= 14 {
            let chosen = position.game().name_of(champion.choose(&position, &settings).unwrap());
            assert!(scores.contains(&(chosen, scores[0].1)), "{chosen} in {line}");
        }
    }
    let first_move = |seed| {
        settings.seed = seed;
        champion.choose(&reversi::rules::Game::Six.start(0), &settings).unwrap()
    };
    assert_eq!((0..30).map(first_move).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn mcts_grows_stronger_with_its_playouts() {
    for game in ["6x6", "8x8", "hex"] {
        let result = Arena::new()
            .json(&format!("match mcts:playouts=300 mcts:playouts=10 --game {game} --games 30"));
        assert!(result["quality"].as_f64().unwrap() >= 80.0, "{result}");
    }
}
