//! Tests the flag `--openings`.

use reversi::rules::Position;

use crate::arena::{Arena, START, as_people_save, public_data};

#[test]
fn every_pairing_plays_each_opening_twice_with_colours_swapped() {
    for (game, empty) in [("6x6", 26), ("8x8", 54), ("hex", 45)] {
        let games = Arena::new().games(&format!(
            "tournament house random stable --game {game} --games 6 --openings random:6"
        ));
        for (number, played) in games.iter().enumerate() {
            assert_eq!(played["start"], games[number % 6 / 2 * 2]["start"]);
            assert_eq!(
                played["start"].as_str().unwrap().parse::<Position>().unwrap().empty().len(),
                empty
            );
        }
        assert_ne!(games[0]["start"], games[2]["start"]);
    }
}

#[test]
fn a_file_of_openings_reads_the_same_however_it_was_saved() {
    let (arena, clean) = (Arena::new(), format!("c2b2b3\n{START}\nd5e3\n"));
    let play = |saved: &[u8]| {
        arena.write("o.txt", saved).games("match house random --games 8 --openings o.txt")
    };
    let expected = play(clean.as_bytes());
    assert_eq!(
        [&expected[2]["start"], &expected[6]["start"]],
        [&START.into(), &expected[0]["start"]]
    );
    let spaced = format!("# mine\nC2 B2 B3\n  {}; c2:+0;\nD5, e3 // last\n", START.to_lowercase());
    for saved in as_people_save(&clean).into_iter().chain([spaced.into()]) {
        assert_eq!(play(&saved), expected);
    }
}

#[test]
fn a_bad_opening_is_refused_with_its_line() {
    for (contents, cause) in [
        ("c2b2\r\n\r\nc2a1\r\n".into(), "o.txt:3: move 2, a1, flips no discs"),
        ("c2b2\nc2h8\n".into(), "o.txt:2: move 2, \"h8\", is not a move on 6x6"),
        (format!("{} X", "X".repeat(36)), "o.txt:1: the game is over"),
        (
            format!("c2\n{}XO X", "-".repeat(62)),
            "o.txt:2: this opening is for the 8x8 board, but the games are on 6x6",
        ),
        ("c2".repeat(1 << 20), "o.txt:1: move 2, c2, is not an empty cell"),
        ("# none\n".into(), "o.txt has no openings"),
    ] {
        Arena::new()
            .write("o.txt", contents)
            .run("match house --openings o.txt")
            .exits(2)
            .warns(cause);
    }
    Arena::new().run("match house --openings random:40").exits(2).warns("at most 30 moves");
}

#[test]
fn the_xot_openings_make_every_game_different() {
    let Some(path) = public_data("xot-500.txt") else { return };
    let arguments =
        format!("match stable house --game 8x8 --games 1000 --openings '{}'", path.display());
    assert_eq!(Arena::new().json(&arguments)["distinct"], 1000);
}

#[test]
fn balanced_openings_follow_the_seed_and_are_checked_in_a_record() {
    let arena = Arena::new();
    for game in ["6x6", "8x8", "hex"] {
        let command = format!("match house random --game {game} --games 4 --openings balanced");
        let (first, other) = (arena.games(&command), arena.games(&format!("{command} --seed 2")));
        assert_eq!(first[0]["start"], first[1]["start"]);
        assert!(first[0]["start"] != first[2]["start"] && first[0]["start"] != other[0]["start"]);
    }
    arena.run("match house random --openings balanced --out r").succeeds();
    arena.write("bad", arena.read("r").replace("\"seed\":1", "\"seed\":2"));
    arena.run("report bad").exits(2).warns("not the one that the record's seed gives");

    let games = arena.write("balanced", "c2b2").games("match house --openings balanced");
    assert_eq!(games[0]["opening"], serde_json::json!(["c2", "b2"]));
    let manifest = "tournament.openings = 'balanced'\n\
                    strategy = [{ name = 'a', plugin = 'house' }, { name = 'b', plugin = 'house' }]";
    let elsewhere = Arena::new();
    elsewhere.write("club/balanced", "c2b2").write("club/bots.toml", manifest);
    assert_eq!(
        elsewhere.games("tournament --manifest club/bots.toml")[0]["start"],
        games[0]["start"]
    );
}
