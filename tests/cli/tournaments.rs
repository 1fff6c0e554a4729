//! Tests matches and round robins: their figures, their tables, and that the seed alone decides
//! their games.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::arena::{Arena, FIRST_C, ROOT, Run, as_people_save, lacks};

#[test]
fn with_no_command_and_no_manifest_it_plays_the_built_in_tournament() {
    Arena::new()
        .run("--games 2")
        .succeeds()
        .prints("on 6x6, seed 1")
        .prints("stable-4")
        .prints("points won from");
}

#[test]
fn every_bot_in_the_projects_manifest_plays_by_the_rules() {
    let results =
        Arena::new().json(&format!("tournament --manifest '{ROOT}/strategies.toml' --games 2"));
    for standing in results["standings"].as_array().unwrap() {
        assert_eq!([&standing["forfeits"], &standing["illegal"]], [0, 0], "{standing}");
    }
}

#[test]
fn a_matchs_figures_are_those_of_its_recorded_games() {
    let arena = Arena::new();
    let result = arena.json("match greedy-random random --games 101 --out r.jsonl");
    let (mut pieces, mut outcomes) = ([0, 0], [0, 0, 0]);
    for (number, game) in arena.record("r.jsonl").iter().enumerate() {
        assert_eq!(game[["black", "white"][number % 2]], "greedy-random");
        let [own, other] =
            [number % 2, 1 - number % 2].map(|side| game["discs"][side].as_i64().unwrap());
        pieces = [pieces[0] + own, pieces[1] + other];
        outcomes[(1 - (own - other).signum()) as usize] += 1;
    }
    let points = f64::from(outcomes[0]) + f64::from(outcomes[1]) / 2.0;
    let expected = json!({
        "bots": ["greedy-random", "random"], "games": 101, "wins": outcomes[0], "draws": outcomes[1],
        "losses": outcomes[2], "points": points, "pieces": pieces, "discs": pieces[0] - pieces[1],
        "passed": points >= 50.5, "forfeits": [0, 0], "illegal": [0, 0], "distinct": 101,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&result[key], value, "{key}");
    }
}

#[test]
fn a_bot_that_fails_has_no_quality() {
    let result = Arena::new().json("match random stable --games 20");
    assert_eq!([&result["passed"], &result["quality"]], [&json!(false), &Value::Null]);
}

#[test]
fn the_seed_alone_decides_the_games() {
    if lacks("cc") {
        return;
    }
    let arena = Arena::new();
    arena.write("first.c", FIRST_C);
    for game in ["6x6", "8x8", "hex"] {
        let play = |flags| {
            arena.games(&format!(
                "tournament stable random house first.c --game {game} --games 7 {flags}"
            ))
        };
        let expected = play("--jobs 1");
        for flags in
            ["--jobs 2", "--jobs 9", "--in-process", "--no-sandbox", "--move-time 60 --jobs 3"]
        {
            assert_eq!(play(flags), expected, "{game} {flags}");
        }
        assert_ne!(play("--seed 2"), expected);
    }
}

#[test]
fn every_path_of_this_cpu_gives_the_same_games() {
    let arena = Arena::new();
    for game in ["6x6", "8x8", "hex"] {
        let arguments = format!(
            "tournament champion:nodes=3000 mcts:playouts=20 stable --game {game} --games 4"
        );
        let expected = arena.run(&arguments).succeeds().stdout;
        for path in
            reversi::rules::generator::InstructionSet::available().iter().map(ToString::to_string)
        {
            Run::of(arena.command("--version").env("REVERSI_CPU", &path))
                .prints(&format!("generator: {path}"));
            assert_eq!(
                Run::of(arena.command(&arguments).env("REVERSI_CPU", &path)).stdout,
                expected,
                "{path}"
            );
        }
    }
    Run::of(arena.command("list").env("REVERSI_CPU", "abacus"))
        .exits(2)
        .warns("this CPU supports only these values: portable");
}

#[test]
fn both_games_of_a_hex_pair_share_their_start() {
    let games = Arena::new().games("match random random --game hex --games 4");
    assert_eq!([&games[0]["start"], &games[2]["start"]], [&games[1]["start"], &games[3]["start"]]);
    assert_ne!(games[0]["start"], games[2]["start"]);
}

#[test]
fn a_bot_entered_twice_is_numbered() {
    assert_eq!(Arena::new().json("match random random")["bots"], json!(["random", "random#2"]));
}

#[test]
fn show_plays_the_recorded_game_of_that_number() {
    let arena = Arena::new();
    let moves: Vec<String> =
        serde_json::from_value(arena.games("match random house")[3]["moves"].take()).unwrap();
    let transcript = moves.concat().replace("pass", "");
    arena
        .run("match random house --show 3")
        .prints("house (Black) against random (White)")
        .prints(&transcript);
}

const MANIFEST: &str = "[tournament]\ngame = \"hex\"\ngames = 4\nseed = 7\n\n[[strategy]]\nname = \"deep\"\nplugin = \"stable\"\n\
                        options = { depth = 3 }\n\n[[strategy]]\nname = \"b\"\nplugin = \"random\"\n";

#[test]
fn the_manifests_settings_apply_only_when_no_bot_is_named_and_flags_override_them() {
    let arena = Arena::new();
    arena.write("strategies.toml", MANIFEST);
    assert_eq!(
        arena.games("tournament"),
        arena.games("tournament deep b --game hex --games 4 --seed 7")
    );
    arena.run("--games 2 --game 8x8").prints("2 games on 8x8, seed 7");
    arena.run("tournament deep b").prints("10 games on 6x6, seed 1");
    assert_eq!(arena.games("match deep:depth=1 b"), arena.games("match stable:depth=1 random"));
}

#[test]
fn settings_of_the_manifest_that_are_not_applied_are_named() {
    let arena = Arena::new();
    arena.write("strategies.toml", MANIFEST);
    for command in ["match deep b", "tournament deep:depth=1 house", "review deep random"] {
        arena.run(command).succeeds().warns("add --game hex --seed 7 --games 4\n");
    }
    arena.run("match deep b --game 8x8 --games 2").warns("add --seed 7\n");
    for command in
        ["tournament", "match house random", "match deep b --game hex --seed 7 --games 4"]
    {
        assert_eq!(arena.run(&format!("{command} --json")).succeeds().stderr, "");
    }
}

#[test]
fn a_manifest_reads_the_same_however_it_was_saved() {
    let arena = Arena::new();
    let expected = arena.write("strategies.toml", MANIFEST).run("").succeeds().stdout;
    for saved in as_people_save(MANIFEST) {
        assert_eq!(arena.write("strategies.toml", saved).run("").succeeds().stdout, expected);
    }
}

#[test]
fn list_shows_each_bots_games_and_options() {
    Arena::new()
        .run("list")
        .succeeds()
        .prints("depth=4")
        .prints("6x6 8x8 hex")
        .prints("from 1 to 12");
    let listed = Arena::new().run("list").stdout;
    assert!(listed.lines().all(|line| line.chars().count() <= 80), "{listed}");
}

#[test]
fn a_name_stays_text_in_a_terminal() {
    let arena = Arena::new();
    let run = arena
        .write("strategies.toml", MANIFEST.replace("deep", "a\\u001b[2J\\nb"))
        .run("")
        .succeeds();
    assert!(!run.stdout.contains('\x1b'));
    run.prints(r"a\u{1b}[2J b");
}

#[test]
fn the_cross_table_is_left_out_past_16_bots() {
    let has_table = |bots| {
        Arena::new()
            .run(&format!("tournament {}", "random ".repeat(bots)))
            .succeeds()
            .stdout
            .contains("points won from")
    };
    assert_eq!([has_table(16), has_table(17)], [true, false]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (arena, (reader, writer)) = (Arena::new(), std::io::pipe().unwrap());
    drop(reader);
    assert_eq!(Run::of(arena.command("list").stdout(Stdio::from(writer))).succeeds().stderr, "");
}

#[test]
fn the_built_in_manifest_is_the_shipped_part_of_the_projects() {
    let (arena, manifest) = (Arena::new(), include_str!("../../strategies.toml"));
    let built_in = arena.json("list");
    arena.write("strategies.toml", manifest.split_once("# Your own bots").unwrap().0);
    assert_eq!(arena.json("list"), built_in);
}
