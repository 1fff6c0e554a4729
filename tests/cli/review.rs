//! Tests the command `review`, which finds a bot's worst mistakes.

use reversi::rules::Position;
use serde_json::json;

use crate::arena::{Arena, FIRST_PY, HEX_START, command_after, lacks};

/// A 6x6 position that White, to move, can win. An independent solver scores White's moves as b1
/// +18, a2 +6, f6 -2, e2 -4, b5 -4 and a5 -6.
const WON: &str = "O-XXO--OXX-XXXOOXXXXOOXX--OOXX-OOO-- O";

#[test]
fn it_points_at_a_planted_mistake_in_the_bots_own_notation() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let planted =
        FIRST_PY.replace("return", "if ''.join(board).count('.') == 9: return 4, 0\n    return");
    arena.write("bot.py", planted).write("o.txt", WON);
    let arguments = "review bot.py champion --openings o.txt --games 2";

    let review = arena.json(arguments);
    let loss =
        review["losses"].as_array().unwrap().iter().find(|loss| loss["side"] == "white").unwrap();
    let (played, better) = (
        json!({"move": "a5", "discs": -6.0, "exact": true, "certainty": "exact"}),
        json!({"move": "b1", "discs": 18.0, "exact": true, "certainty": "exact"}),
    );
    assert_eq!(
        loss["mistake"],
        json!({"ply": 1, "number": 1, "position": WON, "played": played, "better": better, "proven": true, "after_pass": false, "stage": "endgame"})
    );

    let run = arena
        .run(arguments)
        .prints("the losing mistake was move 1 (proven)")
        .prints("5 ? . O O X X");
    let run = run
        .prints("(4, 0) a5, which loses by 6")
        .prints("(0, 1) b1, which wins by 18")
        .prints("corners given away");
    arena.run(command_after("to see the whole game:", &run.stdout)).succeeds();
}

#[test]
fn the_printed_command_shows_the_reviewed_game_although_the_bot_would_play_another() {
    let arena = Arena::new();
    for flags in ["", "--openings random:4", "--game hex --openings random:4"] {
        // The suggested command names no bot, so its output cannot change if a bot plays
        // differently next time.
        let review = format!("review random champion:nodes=2000 --games 1 {flags}");
        let loss = &arena.json(&review)["losses"][0];
        let printed = arena.run(&review).stdout;
        let command = command_after("to see the whole game:", &printed);
        assert!(!command.contains("random"), "{command}");
        let ([own, other], mistake) = ([0, 1].map(|it| &loss["discs"][it]), &loss["mistake"]);
        let shown = arena.run(command).prints(&format!("Black {own}, White {other}: White")).stdout;

        // `review` and the replayed game must give the mistake the same move number.
        assert!(printed.contains(&format!(" was move {} (", mistake["number"])), "{printed}");
        let start = format!("{}. Black", mistake["number"]);
        let line = shown.lines().find(|it| it.starts_with(&start)).unwrap();
        assert!(line.ends_with(mistake["played"]["move"].as_str().unwrap()), "{line}");
    }
}

#[test]
fn a_game_with_an_illegal_move_as_a_pass_can_be_shown_too() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("bot.py", "def move(board, me):\n    return 2, 2\n");
    let run = arena.run("review bot.py --games 1 --illegal pass");
    for (label, text) in
        [("to see the whole game:", &run.stdout), ("to see it again:", &run.stderr)]
    {
        arena.run(command_after(label, text)).prints("1. Black passes").prints("White wins");
    }
}

#[test]
fn only_a_position_that_was_not_lost_is_thrown_away() {
    let (arena, review) = (
        Arena::new(),
        "review random champion:nodes=2000 --game 8x8 --games 2 --openings random:20",
    );
    // An opening of 20 random moves leaves one colour behind, and each bot plays that colour once.
    let run = arena.run(review);
    let headlines = run.stdout.lines().filter(|it| it.starts_with("game "));
    let mut kept_lost = 0;
    for (headline, loss) in headlines.zip(arena.json(review)["losses"].as_array().unwrap()) {
        if loss["mistake"]["better"]["discs"].as_f64().is_some_and(|it| it < 0.0) {
            assert!(headline.contains("the worst mistake was move"), "{headline}");
            kept_lost += 1;
        }
    }
    assert!(kept_lost > 0);
}

#[test]
fn a_mistake_too_early_to_solve_is_marked_as_estimated() {
    let review =
        Arena::new().json("review random champion:nodes=2000 --game 8x8 --games 2 --seed 2");
    for mistake in review["losses"].as_array().unwrap().iter().map(|loss| &loss["mistake"]) {
        assert_eq!(mistake["proven"], false);
        assert!(mistake["better"]["discs"].as_f64() > mistake["played"]["discs"].as_f64());
    }
    assert_eq!(review["losses"].as_array().unwrap().len(), 2);
    assert!(review["habits"][0]["corners_given_away"].as_u64() > Some(0));
}

#[test]
fn on_hex_it_never_advises_a_pass_that_gives_up_the_game() {
    let review = Arena::new().json("review greedy-random stable:depth=4 --game hex --games 4");
    let losses = review["losses"].as_array().unwrap();
    assert_eq!(losses.len(), 4);
    for mistake in losses.iter().map(|loss| &loss["mistake"]) {
        let position: Position = mistake["position"].as_str().unwrap().parse().unwrap();
        assert!(mistake["better"]["move"] != "pass" || position.margin() >= 0, "{mistake}");
    }
}

#[test]
fn on_hex_it_explains_a_losing_pass_and_names_an_illegal_move_as_its_cause() {
    let arena = Arena::new();
    // In this start position, White has 6 discs and Black has 4.
    arena.write("o.txt", HEX_START.replacen("XOXO-", "OOXO-", 1));
    arena.write("silent.js", "function t1move(b, s) { t97move(b, s); }");
    arena
        .run("review silent.js champion --openings o.txt --games 1")
        .prints("as Black, X, lost 4-6 with 1 illegal move: the losing mistake was move 1")
        .prints("? played pass, which lets the opponent pass too, and win 6-4")
        .prints("passes while behind")
        .prints("which counted as passes. Fix that error first");
}

#[test]
fn a_mistake_after_a_pass_says_so_since_the_position_does_not() {
    let arena = Arena::new();
    // The bot plays itself and always passes. White is ahead and passes first, so Black's pass ends
    // the game as a loss for Black.
    arena.write("o.txt", HEX_START.replacen("XOXO-", "OOXO-", 1).replace(" X", " O"));
    let arguments = "review t1.js t1.js --openings o.txt --games 1";
    arena
        .write("t1.js", "function t1move() { return 0; }")
        .run(arguments)
        .prints("? played pass, which ends the game and loses 4-6")
        .prints("add --after-pass");
    assert_eq!(arena.json(arguments)["losses"][0]["mistake"]["after_pass"], true);
}

#[test]
fn a_game_that_was_lost_from_the_start_was_not_thrown_away() {
    let review = Arena::new().json("review champion mystery --game hex --games 2 --seed 24");
    let losses = review["losses"].as_array().unwrap();
    assert!(!losses.is_empty() && losses.iter().all(|loss| loss["mistake"].is_null()), "{review}");
}

#[test]
fn a_bot_that_never_loses_still_gets_its_habits() {
    Arena::new()
        .run("review champion random --games 2")
        .succeeds()
        .prints("The bot lost no games")
        .prints("As Black: 1 won");
}

#[test]
fn a_bot_that_only_crashes_is_told_so() {
    let arena = Arena::new();
    arena
        .write("t1.js", "function t1move() { throw 1; }")
        .run("review t1.js")
        .succeeds()
        .prints("Every game that the bot lost was a forfeit");
}

#[test]
fn a_review_saves_the_record_of_its_match() {
    let arena = Arena::new();
    arena.run("match random house --games 4 --out matched").succeeds();
    let review = |flags| arena.run(&format!("review random --games 4 --out reviewed {flags}"));
    review("").succeeds();
    assert_eq!(arena.record("reviewed"), arena.record("matched"));
    review("--seed 2").exits(2).warns("already exists: add --force");
    review("--seed 2 --force").succeeds();
    assert_ne!(arena.record("reviewed"), arena.record("matched"));
}
