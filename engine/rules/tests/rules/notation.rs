use reversi_rules::{Game, Move, Position};

#[test]
fn a_position_may_be_spelt_in_the_usual_ways() {
    for text in [
        "--------------OX----XO-------------- X",
        "..............wb....bw.............. b",
        "------ ------ --O*-- --*O-- ------ ------\r\n*",
    ] {
        assert_eq!(text.parse(), Ok(Game::Six.start(0)), "{text}");
    }
}

#[test]
fn a_malformed_position_is_refused_with_its_fault() {
    for (text, fault) in [
        ("", "not 0 cells"),
        ("--OX-- X", "not 6 cells"),
        ("--------------OX----XO--------------", "ends with the side to move"),
        ("--------------OX----XO------------- X", "not 35 cells"),
        ("--------------OX----XO-------------- -", "ends with the side to move"),
        ("--------------OZ----XO-------------- X", "'Z' is not a cell"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(fault), "{text}: {error}");
    }
}

#[test]
fn a_transcript_may_leave_out_a_forced_pass() {
    let start = Game::Eight.start(0);
    let short = start.parse_transcript("d3c3b3b2f5a3a1c1e3").unwrap();
    assert_eq!(short[8], Move::Pass);
    assert_eq!(start.parse_transcript("D3 C3 B3 B2 F5 A3 A1 C1 PASS E3"), Ok(short));
}

#[test]
fn an_illegal_transcript_is_refused_at_its_move() {
    let error = Game::Eight.start(0).parse_transcript("f5d6a1").unwrap_err();
    assert_eq!(error.to_string(), "move 3, a1, flips no discs");
}

#[test]
fn the_diagram_marks_the_legal_placements() {
    let rows = [
        "  a b c d e f",
        "1 . . . . . .",
        "2 . . * . . .",
        "3 . * O X . .",
        "4 . . X O * .",
        "5 . . . * . .",
        "6 . . . . . .",
    ];
    assert_eq!(format!("{:#}", Game::Six.start(0)), rows.join("\n"));
}
