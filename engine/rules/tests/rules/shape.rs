use std::collections::HashSet;

use reversi_rules::{Cells, Game, IllegalMove, Move, Position, Side};

fn names(game: Game, cells: Cells) -> String {
    cells.iter().map(|cell| game.name_of(cell)).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_corners_are_those_of_the_rules() {
    assert_eq!(names(Game::Six, Game::Six.corners()), "a1 f1 a6 f6");
    assert_eq!(names(Game::Eight, Game::Eight.corners()), "a1 h1 a8 h8");
    assert_eq!(names(Game::Hex, Game::Hex.corners()), "11 15 51 59 95 99");
}

#[test]
fn the_ranks_are_those_of_the_rules() {
    let ranks = |game: Game| -> String {
        game.cells().iter().map(|cell| char::from(b'0' + game.rank(cell))).collect()
    };
    assert_eq!(ranks(Game::Six), "936639 312213 623326 623326 312213 936639".replace(' ', ""));
    let hex = "93639 312213 6233326 32333323 913333319 32333323 6233326 312213 93639";
    assert_eq!(ranks(Game::Hex), hex.replace(' ', ""));
}

#[test]
fn hex_has_1022_starts_with_both_colours_on_the_same_ten_cells() {
    let starts: HashSet<_> = (0..2000).map(|lot| Game::Hex.start(lot)).collect();
    assert_eq!(starts.len(), 1022);
    for start in starts {
        let taken = Game::Hex.cells() - start.empty();
        assert_eq!(names(Game::Hex, taken), "34 44 45 54 55 56 64 65 66 67");
        assert!(Side::ALL.iter().all(|&side| !start.discs(side).is_empty()));
    }
}

#[test]
fn stability_spreads_from_a_corner_and_fills_a_full_edge() {
    let position: Position = "XXX--- XX---- X-O--- ---X-- ------ OXOXXO X".parse().unwrap();
    assert_eq!(names(Game::Six, position.stable(Side::Black)), "a1 b1 c1 a2 b2 a3 b6 d6 e6");
    assert_eq!(names(Game::Six, position.stable(Side::White)), "a6 c6 f6");
}

#[test]
fn only_hex_allows_a_free_pass_and_two_end_the_game() {
    assert_eq!(Game::Six.start(0).play(Move::Pass), Err(IllegalMove::MustPlace));
    let once = Game::Hex.start(100).play(Move::Pass).unwrap();
    assert!(once.opponent_passed() && !once.is_over());
    let twice = once.play(Move::Pass).unwrap();
    assert!(twice.is_over());
    assert_eq!(twice.moves().count(), 0);
}
