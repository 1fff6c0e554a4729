//! Tests the reading of games and positions: typed transcripts, PGN, GGF, SGF, CSV and WTHOR.

use std::fs::File;

use serde_json::json;

use crate::arena::{Arena, HEX_START, START, as_people_save, public_data};

const OPENING: &str = "f5d6c3d3c4";
const EIGHT_START: &str = "---------------------------OX------XO--------------------------- X";

#[track_caller]
fn transcripts(file: impl AsRef<[u8]>) -> Vec<String> {
    let run = Arena::new().write("games", file).run("replay games --transcript").succeeds();
    assert_eq!(run.stderr, "");
    run.stdout.lines().map(str::to_owned).collect()
}

#[test]
fn a_transcript_is_read_however_people_type_it() {
    for typed in [
        "F5 D6 C3 D3 C4",
        "1. F5 d6 2. C3 d3 3. c4",
        "1.f5 2.d6 3.c3 4.d3 5.c4 *",
        "1 f5 d6\n2 c3 d3\n3 c4\n",
        "f5-d6-c3-d3-c4",
        "f5 - d6, c3! d3?? {a slip} c4.",
        "\"f5d6c3d3c4\"",
        "[\"f5\", \"d6\", \"c3\", \"d3\", \"c4\"]",
        "f5d6c3d3c4 (33-31) # the Tiger",
        "f5d6c3\nd3c4 +4",
        &format!("{EIGHT_START}\n\nf5d6c3d3c4"),
    ] {
        assert_eq!(transcripts(typed), [OPENING], "{typed}");
    }
}

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    let (six, board) = ("c2b2", EIGHT_START.replace('X', "*"));
    for file in [
        format!("{OPENING}\n{six}\n"),
        "[Event \"a \\\"b\\\"\"]\n[Black \"Zoë\"]\n\n1. f5 d6 (1... f6 2. e6) 2. c3 $1 {x\n[y]} d3 ; z\n3. c4 *\n\
         [Black \"B\"]\n1. c2 b2\n".into(),
        format!(
            "2 (;GM[Othello]PB[Zoë]TY[8]BO[8 {board}]B[F5//1.5]W[d6/-2.0/]B[c3]W[d3]B[c4];)\n\
             (;GM[Othello]TY[6]B[c2]W[b2];)\n"
        ),
        "(;GM[2]SZ[8]PB[Zoë]C[a \\] (b];B[fe];W[D6]\n(;B[c3];W[dc];B[c4])(;B[c4]))\n(;GM[2]SZ[6];B[c2];W[b2])\n".into(),
        format!("id,Black,black_score,moves\n1,\"Zoë, K\",34,{OPENING}\n2,B,3,{six}\n"),
        format!("Zoë;{OPENING}\nBob;{six}\n"),
        format!("sep=;\n#;moves;opening\n1;{OPENING};f5d6c3d3c4f4\n2;{six};\n"),
        format!("# see (; and [1]\n{OPENING}\n{six}\n"),
        format!("transcript\n{OPENING}\n{six}\n"),
    ] {
        for saved in as_people_save(&file) {
            assert_eq!(transcripts(saved), [OPENING, six], "{file}");
        }
    }
}

#[test]
fn a_pass_has_many_spellings() {
    let arena = Arena::new();
    let after = |moves: &str| arena.json(&format!("perft 3 --position '{HEX_START} {moves}'"));
    for pass in ["PA", "ps", "--", "Pass"] {
        assert_eq!(after(pass), after("pass"));
    }
    assert_ne!(after("pass"), after(""));
}

#[test]
fn a_position_may_end_in_a_word_or_a_score() {
    let (arena, cells) = (Arena::new(), &START[..36]);
    let rows: Vec<_> = (0..6).map(|row| &cells[6 * row..][..6]).collect();
    let choice = |position: &str| arena.json(&format!("move stable --position '{position}'"));
    for (side, endings) in [
        ("X", ["Black", "b", "X +4", "X; C2:-4; B3:-4;"]),
        ("O", ["white to move", "W", "O -4", "O 18-18"]),
    ] {
        let expected = choice(&format!("{cells} {side}"));
        for ending in endings {
            assert_eq!(choice(&format!("{cells} {ending}")), expected, "{ending}");
        }
        assert_eq!(choice(&format!("{}\n{side}", rows.join("\n"))), expected);
    }
    assert_ne!(choice(&format!("{cells} X")), choice(&format!("{cells} O")));
}

#[test]
fn solve_and_move_take_a_transcript() {
    let arena = Arena::new();
    arena.run("match house stable --games 1 --out r").succeeds();
    let game = arena.run("replay r --transcript").succeeds().stdout;
    let (most, last) = game.trim().split_at(game.trim().len() - 2);
    assert_eq!(
        arena.json(&format!("solve --moves {most}"))["line"].as_array().unwrap().last(),
        Some(&json!(last))
    );
    assert_eq!(
        arena.json("move random --moves f5d6"),
        arena.json(&format!("move random --position '{EIGHT_START}' --moves 'f5 d6'"))
    );
    arena
        .run("move random --moves f5d6 --game 6x6")
        .exits(2)
        .warns("on the 8x8 board, but --game is 6x6");
}

#[test]
fn an_error_names_the_game_the_move_and_the_board() {
    for (file, error) in [
        ("\n\nf5d6c3a1", "games:3: game 0: move 4, a1, flips no discs on 8x8"),
        ("c2b2z9", "games:1: game 0: move 3, \"z9\", is not a move on 6x6"),
        ("1. f5 d6\n2. c3 h8", "games:2: game 0: move 4, h8, flips no discs on 8x8"),
        ("[Black \"B\"]\n1. f5 f5", "games:1: game 0: move 2, f5, is not an empty cell on 8x8"),
        ("\n(;GM[2];B[f5", "games:2: game 0: the closing bracket is missing"),
        ("f5\nd6\nc3\nd3\nc9\nf4", "games:5: game 0: move 5, \"c9\", is not a move on 8x8"),
        ("[Event \"a\"]\n1. f5 {oops d6", "a { is never closed"),
        ("(;GM[2];B[f5];B[d6])", "move 2, pass, is not allowed"),
        ("start,moves\nXO- X,f5", "the starting position is not valid"),
        ("45 46", "write the starting position before the moves"),
        ("PK\x03\x04", "if it is compressed, unpack it"),
        ("", "games has no games"),
    ] {
        Arena::new().write("games", file).run("replay games --transcript").exits(2).warns(error);
    }
}

#[test]
fn another_size_or_variant_is_skipped_with_a_warning() {
    for (file, warning) in [
        (
            "(;GM[Othello]TY[10]B[g6];)(;GM[Othello]TY[8]B[f5];)",
            "game 0: this game is skipped, because it is on a board of size 10",
        ),
        ("(;GM[Othello]TY[8a]B[d3];)(;GM[Othello]TY[s8]B[f5];)", "anti-Reversi"),
        ("(;GM[1]SZ[19];B[dd])(;GM[2];B[f5])", "SGF game type 1"),
        ("[Variant \"Anti\"]\nd3\n[Variant \"Othello\"]\nf5", "the variant anti"),
    ] {
        let run = Arena::new().write("games", file).run("replay games --transcript").succeeds();
        assert_eq!(run.warns(warning).stdout, "f5\n");
    }
}

#[test]
fn a_stated_score_is_checked_against_the_moves() {
    let arena = Arena::new();
    arena.run("match house stable --games 1 --out r").succeeds();
    let game = arena.run("replay r --transcript").succeeds().stdout;
    let discs = &arena.record("r")[0]["discs"];
    assert_eq!(transcripts(format!("{} {}-{}", game.trim(), discs[0], discs[1])).len(), 1);
    let wrong = format!("{} {}-{}", game.trim(), discs[1], discs[0]);
    arena.write("games", wrong).run("replay games").succeeds().warns("the file gives the score as");
}

#[test]
fn one_game_can_be_had_although_another_is_damaged() {
    let arena = Arena::new();
    arena.write("games", "[Black \"A\"]\nf5 a1\n[Black \"B\"]\nf5 d6");
    assert_eq!(arena.run("replay games 1 --transcript").succeeds().stdout, "f5d6\n");
    assert_eq!(arena.json("analyse games 1")["games"][0]["black"], "B");
    arena.run("replay games 2").exits(2).warns("games has no game 2");
    arena.run("replay games 0").exits(2).warns("games:1: game 0: move 2, a1");
    let run = arena.run("replay games --transcript").succeeds();
    assert_eq!(run.warns("games:1: game 0: move 2, a1, flips no discs").stdout, "f5d6\n");
}

#[test]
fn a_wthor_file_takes_its_names_from_the_tables_beside_it() {
    let header = |games, names| [20, 24, 1, 1, games, 0, 0, 0, names, 0, 0xe8, 7, 8, 0, 22, 0];
    let table = |names: &[&[u8]], width: usize| {
        let padded = names.iter().flat_map(|name| [name, &*vec![0; width - name.len()]].concat());
        header(0, names.len() as u8).into_iter().chain(padded).collect::<Vec<_>>()
    };
    // The game is between players number 1 and 9. The table of names has no player 9.
    let game = [&header(1, 0)[..], &[0, 0, 1, 0, 9, 0, 40, 40, 56, 64], &[0; 58]].concat();
    for players in ["WTHOR.JOU", "WTH.JOU", "wthor.jou"] {
        let arena = Arena::new();
        arena.write("a.wtb", &game).write(players, table(&[b"???", b"Fran\xe7ois Ann"], 20));
        arena
            .write("WTHOR.TRN", table(&[b"Paris"], 26))
            .run("replay a.wtb --pgn")
            .prints("[Event \"Paris\"]")
            .prints("[White \"player 9\"]");
        let analysis = arena.json("analyse a.wtb --player 'françois ann' --nodes 100");
        assert_eq!(analysis["player"]["as_black"]["wins"], 1);
        arena.write(players, "x").run("replay a.wtb").prints("player 1").warns("JOU is damaged");
    }
}

#[test]
fn short_games_stay_apart() {
    assert_eq!(transcripts("d3c3\nc4e3\nf5d6").len(), 3);
    Arena::new().run("perft 1 --moves 'f5d6c3\na1d3'").exits(2).warns("move 4, a1");
}

#[test]
fn a_game_that_was_given_up_has_its_winner() {
    for file in [
        "[Result \"0-1\" ]\n[Date \"?\"]\n[Date \"?\"]\n[Termination \"time forfeit\"]\n1. f5 0-1",
        "(;GM[Othello]TY[8k]RE[-64.0:r]B[f5];)",
        "(;GaMe[2]REsult[W+F];Black[fe])",
    ] {
        Arena::new()
            .write("game", file)
            .run("replay game")
            .prints("White wins by forfeit")
            .prints("plays f5");
    }
}

#[test]
fn pgn_keeps_all_of_a_recorded_game() {
    let arena = Arena::new();
    arena.write("a \"b\\.js", "function t1move() { throw Error('no \"]\\\\'); }");
    for bots in [
        "house random",
        "house random --game 8x8 --openings random:5",
        "random mystery --game hex",
        "'a \"b\\.js' random",
    ] {
        arena.run(&format!("match {bots} --games 4 --jobs 1 --out r --force")).succeeds();
        let pgn = arena.run("replay r --pgn").succeeds().stdout;
        arena.write("r.pgn", &pgn);
        assert_eq!(arena.run("replay r.pgn --pgn").succeeds().stdout, pgn);
        for command in ["", "--transcript"] {
            let [ours, theirs] = ["r", "r.pgn"]
                .map(|file| arena.run(&format!("replay {file} {command}")).succeeds().stdout);
            assert_eq!(ours, theirs, "{bots}");
        }
    }
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let arena = Arena::new();
    let file = arena.write("games", "f5d6\n\n".repeat(20_000)).path("games");
    File::options().write(true).open(file).unwrap().set_len((256 << 20) + 1).unwrap();
    arena.run("analyse games").exits(2).warns("games is too large (the limit is 256 MiB)");
}

#[test]
fn public_games_replay_to_their_stated_scores() {
    let read = |name| public_data(name).map(|path| transcripts(std::fs::read(path).unwrap()));
    for (name, games) in [
        ("wthor-2024.txt", 374),
        ("ggs.ggf", 12),
        ("playok.pgn", 1),
        ("wthor-1977.pgn", 12),
        ("xot-500.txt", 500),
        ("side-words.txt", 8),
        ("eothello.csv", 20),
        ("flyordie.pgn", 1),
        ("fforum-20-39.obf", 20),
    ] {
        let Some(transcripts) = read(name) else { return };
        assert_eq!(transcripts.len(), games, "{name}");
    }
    assert_eq!(read("wthor-1977.wtb"), read("wthor-1977.pgn"));
}
