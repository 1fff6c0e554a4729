//! Tests the command `solve`, which finds endgame scores.

use std::fs;
use std::path::Path;

use reversi::rules::Position;
use serde_json::json;

use crate::arena::{Arena, ROOT, as_people_save, json_lines, public_data};

/// Solves each position in an OBF file, and asserts that every move gets the score that the file
/// lists.
fn assert_solves(path: &Path) {
    let text = fs::read_to_string(path).unwrap();
    let solutions = json_lines(
        &Arena::new().run(&format!("solve '{}' --all --json", path.display())).succeeds().stdout,
    );
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    assert_eq!(solutions.len(), lines.len());
    for (line, solution) in lines.into_iter().zip(solutions) {
        let scores: Vec<_> =
            line.split(';').filter_map(|field| field.trim().split_once(':')).collect();
        for (name, score) in &scores {
            assert_eq!(
                solution["moves"][name.to_lowercase()],
                score.parse::<i32>().unwrap(),
                "{name} in {line}"
            );
        }
        assert_eq!(solution["score"], scores[0].1.parse::<i32>().unwrap(), "{line}");
        assert_eq!(
            solution["moves"][solution["move"].as_str().unwrap()],
            solution["score"],
            "{line}"
        );
    }
}

#[test]
fn the_referees_endgames_come_out_right() {
    for name in ["endgames-6x6.obf", "endgames-hex.obf"] {
        assert_solves(&Path::new(ROOT).join("tests/cases").join(name));
    }
}

#[test]
fn the_first_nineteen_ffo_problems_come_out_right() {
    if let Some(path) = public_data("fforum-1-19.obf") {
        assert_solves(&path);
    }
}

#[test]
fn a_wipe_out_from_34_empty_cells_is_proven_in_few_nodes() {
    let Some(path) = public_data("fforum-40-59.obf") else { return };
    let problem = fs::read_to_string(path).unwrap().lines().nth(19).unwrap().to_owned();
    let solution = Arena::new().write("59.obf", problem).json("solve 59.obf --nodes 30000000");
    assert_eq!([&solution["score"], &solution["certainty"]], [&json!(64), &json!("exact")]);
    assert!(solution["line"].as_array().unwrap().len() > 1, "{solution}");
}

#[test]
fn a_limit_on_the_nodes_gives_the_best_answer_so_far_and_its_certainty() {
    let (arena, solve) = (Arena::new(), "solve --game 6x6 --moves c2b4c5d2e4e3d1c1b1d5d6");
    let exact = arena.json(solve);
    assert_eq!(exact["certainty"], "exact");
    assert_eq!(arena.json(&format!("{solve} --nodes 100000000"))["score"], exact["score"]);

    let mut seen = Vec::new();
    for nodes in (0..24).map(|step| 1000 * 3_u64.pow(step) / 2_u64.pow(step)) {
        let answer = arena.json(&format!("{solve} --nodes {nodes}"));
        assert!(answer["nodes"].as_u64() < Some(nodes + 20_000), "{answer}");
        let words = match answer["certainty"].as_str().unwrap() {
            "estimate" => "score: about ",
            "probable" => "score: probably ",
            "almost_certain" => "score: almost certainly ",
            _ => break,
        };
        if !seen.contains(&words) {
            arena.run(&format!("{solve} --nodes {nodes}")).prints(words).prints(" seems to be ");
            seen.push(words);
        }
    }
    assert_eq!(seen.len(), 3, "{seen:?}");

    let all = arena.json(&format!("{solve} --nodes 1 --all"));
    assert_eq!(all["certainties"][all["move"].as_str().unwrap()], "estimate");
    assert_eq!(all["moves"][all["move"].as_str().unwrap()], all["score"]);
    // The best move's score can be proven while some of the others are not.
    let nodes = 3 * exact["nodes"].as_u64().unwrap();
    let all = arena.json(&format!("{solve} --nodes {nodes} --all"));
    assert_eq!([&all["score"], &all["certainty"]], [&exact["score"], &json!("exact")]);
    arena.run(&format!("{solve} --nodes 9 --goal fewest")).exits(2).warns("raise --nodes");
}

const ENDGAME: &str = "OOOO-OOOXXXXOOOXXOOOXXO-OOXOXX-OOX-X X";

#[test]
fn the_text_has_the_score_the_line_and_the_cost() {
    let run = Arena::new().run(&format!("solve --position '{ENDGAME}' --all"));
    run.prints("Black wins by 4 discs. The best move for Black is f4.")
        .prints("+4 for Black (")
        .prints(" positions searched in ")
        .prints("line: f4 ")
        .prints("moves: f4 +4, e6 -4, a6 -6");
}

#[test]
fn a_finished_game_and_a_pending_pass_are_scored() {
    let solve = |arguments: String| Arena::new().json(&format!("solve {arguments}"));
    let over = solve(format!("--position 'XX{} O'", "-".repeat(34)));
    assert_eq!([&over["score"], &over["move"]], [&json!(-36), &json!(null)]);

    // Black has more discs, but loses with best play. If White has just passed, Black wins by
    // passing too, which ends the game.
    let hex: Position =
        "XXXXXOOOXXXOOXXXOOOOOXXXXXOOXOXOXXXOXXOXOX-XXXXXXX-XXO--XXXO- X".parse().unwrap();
    let ended = solve(format!("--position '{hex}' --after-pass"));
    assert_eq!([&ended["score"], &ended["move"]], [&json!(hex.margin()), &json!("pass")]);
    assert_eq!(solve(format!("--position '{hex}'"))["score"], -5);
}

#[test]
fn a_file_is_read_in_the_usual_spellings_or_refused_at_its_line() {
    let arena = Arena::new();
    let respelt = ENDGAME.replace('X', "b").replace('O', "w").replace('-', ".");
    let file =
        format!("% a comment\n{ENDGAME}; f4:+4;\n{respelt} # too\n{}\n", ENDGAME.replace('X', "*"));
    for saved in as_people_save(&file) {
        let solutions =
            json_lines(&arena.write("p.obf", saved).run("solve p.obf --json").succeeds().stdout);
        assert_eq!(solutions.iter().map(|it| &it["score"]).collect::<Vec<_>>(), [4; 3]);
    }
    assert_eq!(
        arena
            .write("p.obf", file + "\nXO X")
            .run("solve p.obf")
            .exits(2)
            .warns("p.obf:6: a position has")
            .stdout,
        ""
    );
    arena.run("solve").exits(2);
}
