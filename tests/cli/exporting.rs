//! Tests `export`. `tests/python` also compares its rows with those of the Python module.

use std::collections::HashMap;

use crate::arena::Arena;

/// Black wipes White out in nine moves, with 13 discs.
const SHORTEST_GAME: &str = "e6f4e3f6g5d6e7f5c5";

fn rows(arena: &Arena, arguments: &str) -> Vec<HashMap<String, String>> {
    arena.run(&format!("export {arguments} --out data.csv --force")).succeeds();
    csv::Reader::from_path(arena.path("data.csv")).unwrap().deserialize().flatten().collect()
}

fn cells<'a>(row: &'a HashMap<String, String>, columns: &str) -> Vec<&'a str> {
    columns.split(' ').map(|column| row[column].as_str()).collect()
}

#[test]
fn a_row_has_the_position_the_move_and_the_result_for_the_side_that_moved() {
    let arena = Arena::new();
    arena.write("games.txt", format!("{SHORTEST_GAME}\nf5d6\n"));
    let rows = rows(&arena, "games.txt --nodes 100");
    let columns = "game ply side move legal result margin cell_e6 cell_d4 cell_a1";
    assert_eq!(rows.len(), 11);
    assert_eq!(
        cells(&rows[1], columns),
        ["0", "1", "W", "f4", "f4 d6 f6", "-1", "-13", "-1", "1", "0"]
    );
    assert_eq!(cells(&rows[8], "best value value_c5 value_a1"), ["c5", "64", "64", ""]);
    assert_eq!(cells(&rows[10], "game ply result margin"), ["1", "1", "", ""]);
}

#[test]
fn the_symmetries_of_the_first_move_are_the_four_first_moves_and_their_mirror_images() {
    let arena = Arena::new();
    arena.write("games.txt", "f5\n");
    let mut moves: Vec<_> =
        rows(&arena, "games.txt --symmetries").iter().map(|it| it["move"].clone()).collect();
    moves.sort();
    assert_eq!(moves, ["c4", "c5", "d3", "d6", "e3", "e6", "f4", "f5"]);
}

#[test]
fn a_refused_export_leaves_every_file_as_it_was() {
    let arena = Arena::new();
    arena.write("games.txt", SHORTEST_GAME).write("data.csv", "mine");
    arena.run("match random random --games 1 --goal fewest --out fewest.jsonl").succeeds();
    for (arguments, why) in [
        ("games.txt --out data.csv", "data.csv already exists: add --force"),
        ("games.txt --out games.txt --force", "would overwrite games.txt"),
        ("games.txt --out data.csv --force --nodes 0", "nodes must be from 1"),
        ("fewest.jsonl --out data.csv --force --nodes 9", "assumes that the most discs win"),
    ] {
        arena.run(&format!("export {arguments}")).exits(2).warns(why);
    }
    assert_eq!([arena.read("games.txt"), arena.read("data.csv")], [SHORTEST_GAME, "mine"]);
}
