//! Tests the rules of the game against real tournament games, and against the answers of the
//! referee: an independent implementation whose output is stored in `tests/cases`.

use std::fs;
use std::ops::RangeBounds;

use reversi::rules::{Game, Position, Side};

use crate::arena::{Arena, json_lines, public_data};

/// Asserts that `perft` gives each of the referee's counts that lies in `range`.
fn assert_perft_counts(range: impl RangeBounds<u64>) {
    let arena = Arena::new();
    for line in include_str!("../cases/perft.txt").lines() {
        let [game, position, counts] = line.split("; ").collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let counts = (1..).zip(counts.split(' '));
        for (depth, count) in counts.filter(|(_, count)| range.contains(&count.parse().unwrap())) {
            let run = arena.run(&format!("perft {depth} --game {game} --position '{position}'"));
            assert_eq!(run.succeeds().stdout.trim(), count, "{game} at depth {depth}");
        }
    }
}

#[test]
fn perft_gives_the_referees_counts() {
    assert_perft_counts(..30_000_000);
}

#[test]
#[ignore = "slow: it counts over 7 billion positions"]
fn deep_perft_gives_the_referees_counts() {
    assert_perft_counts(30_000_000..);
}

#[test]
fn the_referees_games_replay_move_for_move() {
    for case in json_lines(include_str!("../cases/games.jsonl")) {
        let mut position: Position = case["start"].as_str().unwrap().parse().unwrap();
        for (ply, name) in case["moves"].as_array().unwrap().iter().enumerate() {
            assert_eq!(position.moves().count(), case["choices"][ply], "{position:?}");
            position =
                position.play(position.game().parse_move(name.as_str().unwrap()).unwrap()).unwrap();
        }
        assert!(position.is_over());
        assert_eq!(position.to_string().split(' ').next(), case["final"].as_str());
        assert_eq!(
            serde_json::json!(Side::ALL.map(|side| position.discs(side).len())),
            case["discs"]
        );
    }
}

#[test]
fn the_374_tournament_games_replay_to_their_scores() {
    let Some(path) = public_data("wthor-2024.txt") else { return };
    let (games, start) = (fs::read_to_string(path).unwrap(), Game::Eight.start(0));
    assert_eq!(games.lines().count(), 374);
    for (transcript, score) in games.lines().map(|line| line.split_once(' ').unwrap()) {
        let moves = start.parse_transcript(transcript).unwrap();
        let end = moves.into_iter().fold(start, |position, played| position.play(played).unwrap());
        let bonus = |side| {
            end.leader()
                .map_or(end.empty().len() / 2, |it| usize::from(it == side) * end.empty().len())
        };
        let [black, white] = Side::ALL.map(|side| end.discs(side).len() + bonus(side));
        assert!(end.is_over());
        assert_eq!(format!("{black}-{white}"), score, "{transcript}");
    }
}
