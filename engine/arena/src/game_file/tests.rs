//! Tests that read whole files in each format.

use reversi_rules::{Game, Side};

use super::*;

/// The board of problem 1 in the FFO endgame test suite. Its last two cells are empty, so the text
/// ends in `--`, like a pass.
const CELLS: &str = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO--";
/// A complete game, which Black wins 13-0.
const WIPE_OUT: &str = "e6f4e3f6g5d6e7f5c5";

fn read(bytes: impl Into<Vec<u8>>) -> Result<(Vec<SavedGame>, Vec<String>)> {
    let mut games = Vec::new();
    let warnings = GameFile::default().read(Cursor::new(bytes.into()), &mut |game| {
        games.push(game);
        Ok(ControlFlow::Continue(()))
    })?;
    Ok((games, warnings))
}

#[track_caller]
fn only_game(text: &str) -> SavedGame {
    let (mut games, warnings) = read(text).unwrap();
    assert_eq!((games.len(), warnings), (1, Vec::new()), "{text}");
    games.remove(0)
}

fn transcripts(games: &[SavedGame]) -> Vec<String> {
    games.iter().map(|game| game.played.transcript()).collect()
}

#[test]
fn a_position_without_its_side_is_never_read_as_another_board() {
    let spaced = CELLS.replace('-', "- ").replace('X', "X ").replace('O', "O ");
    let rows: Vec<_> = (0..8).map(|row| &CELLS[8 * row..][..8]).collect();
    for cells in [CELLS, &spaced, &rows.join(" "), &rows.join("\n")] {
        for ending in ["", " -4", " --", " +18", " to move", "; G8:+18;"] {
            let text = format!("{cells}{ending}");
            assert!(read_pasted(&text, None).is_err(), "{text}");
            assert!(read(&*text).is_err(), "{text}");
        }
    }
    let error = read_pasted(CELLS, None).unwrap_err().to_string();
    assert!(error.contains("add X or O after these 64 cells"), "{error}");

    // A hex board with its side to move and a pass has 64 characters, as an 8x8 board does. Only
    // the spaces tell the two apart.
    let hex = format!("{} --", Game::Hex.start(0));
    assert_eq!(read_pasted(&hex, None).unwrap()[0].transcript(), "pass");
}

#[test]
fn the_numbers_after_a_solved_position_are_no_moves_and_no_result() {
    for ending in ["White 5 46", "White 32 -34", "O 8", "O -4 5"] {
        let game = only_game(&format!("{CELLS} {ending}"));
        assert_eq!(game.played.line, Line::at(format!("{CELLS} O").parse().unwrap()));
        assert_eq!(game.result(), "unfinished");
    }
}

#[test]
fn names_verdicts_and_logistellos_signs_are_no_moves() {
    for text in [
        "f5d6c3    Tiger",
        "f5 d6 c3\tParallel opening, 2",
        "f5d6c3 (X-square)",
        "f5d6c3 虎",
        "f5d6c3 {a fine move}",
        "+f5-d6+c3: +00 10",
        "[Black \"Ann\"]\n1. f5 d6 += 2. c3 *",
        "[Black \"Ann\"]\n1. f5 +/- d6 -+ 2. c3 ± 1-0",
    ] {
        assert_eq!(only_game(text).played.transcript(), "f5d6c3", "{text}");
    }
    for slip in ["f5 d6 cc3", "f5 d6 cc", "f5 d6 oops c3", "f5d6Tiger", "f5 d6 z9 Tiger"] {
        assert!(read(slip).is_err(), "{slip}");
    }
}

#[test]
fn a_stated_result_is_kept_when_the_moves_stop_short_and_when_written_again() {
    let [black, white] = Side::ALL.map(Some);
    for (text, winner, words, tag) in [
        ("[Result \"0-1\"]\n[Termination \"normal\"]\n1. f5 d6 0-1", white, "White won", "0-1"),
        ("[Result \"*\"]\n1. f5 d6 1-0", black, "Black won", "1-0"),
        ("[Result \"1/2-1/2\"]\n1. f5 d6", None, "a draw", "1/2-1/2"),
        ("f5d6 20-44", white, "20-44", "20-44"),
        ("+f5-d6: -04 10", white, "White won by 4", "W+4"),
        ("(;GM[Othello]RE[+6.00]B[f5];)", black, "Black won by 6", "B+6"),
        ("(;GM[2]RE[Draw];B[f5])", None, "a draw", "1/2-1/2"),
        ("winner,moves\n-1,f5d6", white, "White won", "0-1"),
    ] {
        let pgn = to_pgn(&only_game(text));
        assert!(pgn.contains(&format!("[Result \"{tag}\"]")), "{pgn}");
        for game in [only_game(text), only_game(&pgn)] {
            assert_eq!(
                (game.played.winner, game.result()),
                (winner, format!("{words}, as stated"))
            );
        }
    }
    for text in ["f5d6 +4", "[Result \"*\"]\nf5", "[Result \"0-0\"]\nf5", "winner,moves\n1,f5d6"] {
        assert_eq!(only_game(text).result(), "unfinished", "{text}");
    }
}

#[test]
fn a_loss_on_time_stands_although_the_loser_went_on_to_win_the_board() {
    let game = only_game(&format!("[Result \"0-1\"]\n[Termination \"time forfeit\"]\n{WIPE_OUT}"));
    assert_eq!(game.result(), "0-64 by forfeit");
    assert_eq!(only_game(&to_pgn(&game)).result(), "0-64 by forfeit");
}

#[test]
fn one_bad_game_spoils_no_other_and_is_reported_with_its_place() {
    let pgn =
        |bad| format!("[Black \"A\"]\nf5 d6\n[Black \"B\"]\n{bad}\n[Black \"C\"]\nc4 {{x}} e3");
    let sgf = |bad| format!("(;GM[2];B[f5];W[d6])\n{bad}\n(;GM[2];B[c4];W[e3])");
    for (text, warning) in [
        (pgn("f5 a1"), "line 3: game 1: move 2, a1, flips no discs"),
        (pgn("f5 {oops"), "line 3: game 1: a { is never closed"),
        (pgn("f5 (d6"), "line 3: game 1: a ( is never closed"),
        (sgf("(;GM[2];B[a1])"), "line 2: game 1: move 1, a1"),
        (sgf("(;GM[2];B[f5]"), "line 2: game 1: the closing bracket is missing"),
        (sgf("(;GM[2];B[f"), "line 2: game 1: the closing bracket is missing"),
        ("id,moves\n1,f5d6\n2\n3,c4e3".into(), "line 3: game 1: the row has no column 2"),
        ("f5d6\nf5f6a1\nc4e3".into(), "line 2: game 1: move 3, a1"),
        ("f5d6\nlost\nc4e3".into(), "line 2: game 1: move 1, \"lo\""),
        ("f5d6\n\n1. f5 f6\n2. a1 f4\n3. c4 e3\n\nc4e3".into(), "line 4: game 1: move 3, a1"),
        ("f5d6\n\nf5\na1\nc4\nb3\n\nc4e3".into(), "line 4: game 1: move 2, a1"),
    ] {
        let (games, warnings) = read(&*text).unwrap();
        assert_eq!(transcripts(&games), ["f5d6", "c4e3"], "{text}");
        assert_eq!(games[1].number, 2, "{text}");
        assert!(warnings.len() == 1 && warnings[0].starts_with(warning), "{warnings:?}");
        assert!(read_pasted(&text, None).is_err(), "{text}");
    }
    let (games, warnings) = read(format!("{CELLS}\n{CELLS} X")).unwrap();
    assert_eq!((games.len(), warnings.len()), (1, 1));
}

#[test]
fn punctuation_alone_is_no_game() {
    for text in [&"[".repeat(1_000_000), "[\n]\n", "1.", "33-31", "{a comment}"] {
        assert!(read(text).is_err(), "{text:.20}");
        assert!(read_pasted(text, None).is_err(), "{text:.20}");
    }
    let (games, _) = read(format!("[\n\"{WIPE_OUT}\",\n\"c4e3\"\n]")).unwrap();
    assert_eq!(transcripts(&games), [WIPE_OUT, "c4e3"]);
    assert_eq!(read("[[[\n[Black \"A\"]\nf5").unwrap().0.len(), 1);
}

#[test]
fn pgn_keeps_an_imposed_opening() {
    let xot = only_game(&format!("[Variant \"xot\"]\n{WIPE_OUT}"));
    assert_eq!(xot.played.opening_plies(), 8);
    assert_eq!(only_game(&to_pgn(&xot)).played.opening_plies(), 8);
}

#[test]
fn a_wthor_file_that_is_cut_short_gives_its_whole_games() {
    let mut bytes = vec![20, 24, 1, 1, 2, 0, 0, 0, 0, 0, 0xe8, 7, 8, 0, 22, 0];
    bytes.extend([0, 0, 1, 0, 2, 0, 40, 40, 56, 64]);
    bytes.resize(16 + 68 + 30, 0);
    let (games, warnings) = read(bytes).unwrap();
    assert_eq!(transcripts(&games), ["f5d6"]);
    assert_eq!(games[0].result(), "40-24, as stated");
    assert!(warnings[0].starts_with("game 1: the file is cut short"), "{warnings:?}");
}
