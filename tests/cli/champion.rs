//! Tests the stock bots `champion` and `mcts`. The benchmark measures their strength in longer
//! matches.

use std::collections::HashSet;

use reversi::rules::{Game, Move, Position, Side};
use reversi::{Bot, Settings};
use reversi_search::Analyst;
use serde_json::Value;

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

/// Asserts that `champion` wins a match on each board. `scale` multiplies the number of games.
fn assert_beats_the_other_stock_players(scale: u32) {
    for (pairing, games, least) in [
        ("house", 4, 99.0),
        ("stable:depth=4 --game hex", 4, 80.0),
        ("stable:depth=4 --game 8x8", 1, 90.0),
    ] {
        let result =
            Arena::new().json(&format!("match champion {pairing} --games {}", scale * games));
        assert!(result["quality"].as_f64().unwrap() >= least, "{result}");
    }
}

#[test]
fn it_beats_the_other_stock_players_on_every_board() {
    assert_beats_the_other_stock_players(1);
}

/// Asserts that `house` beats level 1 of `champion`, and that higher levels beat lower ones. Each
/// match between two levels has `games` games.
fn assert_levels_are_in_order(games: u32) {
    let arena = Arena::new();
    for game in ["6x6", "8x8", "hex"] {
        let levels = [1, 4, 7, 9].map(|level| format!("champion:level={level}"));
        let ladder = [["house".to_owned(), levels[0].clone()]].into_iter();
        let steps = levels.windows(2).map(|pair| [pair[1].clone(), pair[0].clone()]);
        for [stronger, weaker] in ladder.chain(steps) {
            let games = if stronger == "house" { 300 } else { games };
            let flags = format!("--game {game} --games {games} --openings random:4");
            let result = arena.json(&format!("match {stronger} {weaker} {flags}"));
            assert!(result["quality"].as_f64() > Some(57.0), "{result}");
        }
    }
}

#[test]
fn the_lowest_level_loses_to_house_and_higher_ones_beat_lower_ones() {
    assert_levels_are_in_order(16);
    let arena = Arena::new();
    let games = |bot| arena.games(&format!("match {bot} --games 2"));
    assert_eq!(games("champion:level=10"), games("champion"));
    arena
        .run("match champion:level=3,nodes=9")
        .exits(2)
        .warns("`nodes` can be set only at level 10");
}

/// Returns true if `winner` can force a win within three plies of its next turn. Three plies is how
/// far the stock bot `mystery` searches.
fn is_decided(position: &Position, winner: Side) -> bool {
    fn wins(position: &Position, winner: Side, plies: u32) -> bool {
        let mut after =
            position.moves().map(|it| wins(&position.play_unchecked(it), winner, plies - 1));
        match plies {
            _ if position.is_over() => position.leader() == Some(winner),
            0 => false,
            _ if position.side() == winner => after.any(|won| won),
            _ => after.all(|won| won),
        }
    }
    wins(position, winner, if position.side() == winner { 3 } else { 4 })
}

fn start_of(game: &Value) -> Position {
    game["start"].as_str().unwrap().parse().unwrap()
}

#[test]
fn some_hex_starts_are_lost_to_mystery_by_any_player() {
    let is_lost = |start: &Position| Side::ALL.iter().any(|&winner| is_decided(start, winner));
    let all = (0..Game::Hex.start_count()).map(|index| Game::Hex.start(index));
    assert_eq!(all.filter(is_lost).count(), 64);

    // Two games in a row share a start position, so only every second game is counted. A start that
    // one colour always loses costs a bot one game of the two.
    let games = Arena::new().games("match random random --game hex --games 1000");
    assert_eq!(games.iter().step_by(2).map(start_of).filter(is_lost).count(), 31);
}

/// Plays `champion` against `mystery` on hex with these flags. Asserts that `champion` fails to win
/// some games, and that each of those games was already lost before its first move.
fn assert_loses_only_lost_starts(flags: &str) {
    let mut losses = 0;
    for (number, game) in
        Arena::new().games(&format!("match champion mystery --game hex {flags}")).iter().enumerate()
    {
        let (mystery, mut position) = (!Side::ALL[number % 2], start_of(game));
        if game["winner"] != ["black", "white"][number % 2] {
            if mystery == Side::Black {
                let first = Game::Hex.parse_move(game["moves"][0].as_str().unwrap()).unwrap();
                position = position.play(first).unwrap();
            }
            assert!(is_decided(&position, mystery), "{game}");
            losses += 1;
        }
    }
    assert!(losses > 0);
}

#[test]
fn on_hex_it_loses_to_mystery_only_what_is_lost_before_its_first_move() {
    assert_loses_only_lost_starts("--games 6 --seed 3");
}

#[test]
#[ignore = "slow: it plays hundreds of games at full strength"]
fn it_keeps_its_strength_over_many_games() {
    assert_beats_the_other_stock_players(10);
    assert_levels_are_in_order(30);
    assert_loses_only_lost_starts("--games 200");
}

#[test]
fn where_it_can_win_it_takes_the_most_discs_and_its_seed_picks_among_equals() {
    let (champion, mut settings) =
        (Bot::named("champion:nodes=1000000").unwrap(), Settings::default());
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
    let champion = Bot::named("champion:nodes=5000").unwrap();
    let first_move = |seed| {
        settings.seed = seed;
        champion.choose(&Game::Six.start(0), &settings).unwrap()
    };
    assert_eq!((0..30).map(first_move).collect::<HashSet<_>>().len(), 4);
}

#[test]
fn in_a_lost_game_it_sets_only_traps_that_cost_two_discs_at_most() {
    let champion = Bot::named("champion").unwrap();
    let (mut solver, mut costs) = (Analyst::new(Game::Eight), HashSet::new());
    for game in Arena::new().games("match stable mcts:playouts=50 --game 8x8 --games 60") {
        let moves = game["moves"].as_array().unwrap().iter();
        let played = moves.map(|it| Game::Eight.parse_move(it.as_str().unwrap()).unwrap());
        let positions = played.scan(start_of(&game), |it, chosen| {
            *it = it.play(chosen).unwrap();
            Some(*it)
        });
        for position in positions.filter(|it| (8..12).contains(&it.empty().len())) {
            let best = solver.solve(&position).unwrap();
            if best < 0 && !position.is_over() {
                let chosen = champion.choose(&position, &Settings::default()).unwrap();
                costs.insert(best + solver.solve(&position.play(chosen).unwrap()).unwrap());
            }
        }
    }
    assert_eq!(costs, HashSet::from([0, 2]));
}

#[test]
fn in_a_lost_game_of_hex_it_plays_on_although_a_pass_would_lose_by_less() {
    let cases =
        include_str!("../cases/endgames-hex.obf").lines().filter(|it| it.contains("pass:-"));
    let positions: Vec<Position> =
        cases.map(|it| it.split(';').next().unwrap().parse().unwrap()).collect();
    assert_eq!(positions.len(), 4);
    for position in positions.iter().filter(|it| it.margin() < 0) {
        let chosen = Bot::named("champion").unwrap().choose(position, &Settings::default());
        let (chosen, mut solver) = (chosen.unwrap(), Analyst::new(Game::Hex));
        assert_ne!(chosen, Move::Pass, "{position}");
        let mut score = |chosen: Move| -solver.solve(&position.play(chosen).unwrap()).unwrap();
        let best = position.placements().iter().map(|cell| score(cell.into())).max().unwrap();
        assert!(score(chosen) >= best - 2, "{position}");
    }
}

#[test]
fn mcts_grows_stronger_with_its_playouts() {
    for game in ["6x6", "8x8", "hex"] {
        let result = Arena::new()
            .json(&format!("match mcts:playouts=300 mcts:playouts=10 --game {game} --games 10"));
        assert!(result["quality"].as_f64().unwrap() >= 80.0, "{result}");
    }
}
