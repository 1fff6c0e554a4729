//! Tests JavaScript bots, which follow the hex course's interface.

use serde_json::json;

use crate::arena::{Arena, FIRST_JS, HEX_START, PROGRAM, ROOT, Run, as_people_save};

#[test]
fn both_forms_play_the_same_games_as_a_rust_bot() {
    let arena = Arena::with_misfit();
    let expected = arena.games("match misfit.so mystery --game hex --games 4");
    let sloppy = "function YourPlayer(side) { this.nextMove = function (board) {\n\
                  if (Object.keys(board).length != 61 || 16 in board) throw 'a dense board';\n\
                  for (c in board) with (window) if (t97alldirect(c, board, side)) { board[c] = 010; return c; } }; }";
    let modern = FIRST_JS
        .replace("function t34move(board, side)", "const t97value = 0, t34move = (board, side) =>");
    let chatty =
        format!("var é = 1; alert(é); document.write('<p>'); console.log({{}}, é);\n{FIRST_JS}");
    let latin = chatty.chars().map(|c| c as u8).collect();
    let sources = [sloppy.into(), modern.into(), chatty.into(), latin]
        .into_iter()
        .chain(as_people_save(FIRST_JS));
    for source in sources {
        assert_eq!(arena.write("bot.js", source).games("match bot.js mystery --games 4"), expected);
    }
}

#[test]
fn the_helpers_agree_with_the_referee() {
    let games: Vec<_> =
        include_str!("../cases/games.jsonl").lines().filter(|line| line.contains("hex")).collect();
    let arena = Arena::new();
    arena.write("games.js", format!("var games = [{}];", games.join(",")));
    let run = arena.run(&format!(
        "match '{ROOT}/tests/bots/helpers.js:include=games.js' --show 0 --move-time 60"
    ));
    run.succeeds().prints(&format!("helpers agree on {} games", games.len()));
}

#[test]
fn each_game_starts_afresh_with_a_seeded_math_random() {
    let arena = Arena::new();
    let source = "var calls = 0, salt = Math.random();\n\
                  function t5move(b, s) { return (++calls + salt * 99 | 0) % 2 ? t99move(b, s) : t97move(b, s); }";
    let games = arena.write("bot.js", source).games("match bot.js house --jobs 1");
    assert_eq!(arena.games("match bot.js house --jobs 4"), games);
    arena.write("t34.js", FIRST_JS).write("one.txt", HEX_START);
    assert_eq!(arena.json("match bot.js t34.js --openings one.txt")["distinct"], 10);
}

#[test]
fn passnum_tells_of_the_opponents_pass() {
    let arena = Arena::new();
    arena.write("bot.js", "function t1move(b, s) { return passnum == 1 ? 0 : t97move(b, s); }");
    let reply =
        |flag| arena.json(&format!("move bot.js --position '{HEX_START}' {flag}"))["move"].take();
    assert_eq!(reply("--after-pass"), "pass");
    assert_ne!(reply(""), "pass");
}

#[test]
fn the_player_is_chosen_as_the_course_would() {
    let arena = Arena::new();
    arena.write(
        "course.js",
        "function t96move() { throw 'the course'; } function t50move() { throw 'included'; }",
    );
    for (source, options, chosen) in [
        (
            "function t1move() { throw 1; } function YourPlayer() { this.nextMove = () => { throw 2; }; }",
            "",
            "threw 2",
        ),
        ("function t97move() { throw 1; } function t12move() { throw 2; }", "", "threw 2"),
        ("function t98move() { throw 3; }", "", "threw 3"),
        (
            "function t1move() {} function t2move() {}",
            "",
            "defines more than one player: t1move, t2move; choose one with function=NAME",
        ),
        (
            "function t1move() { throw 1; } function t2move() { throw 2; }",
            ":function=t2move",
            "threw 2",
        ),
        ("function t1move() { t50move(); }", ":include=course.js", "threw included"),
        ("function t1move() { t96move(); }", "", "add the option include="),
        ("var nothing = t97move;", "", "must define YourPlayer, or a function"),
    ] {
        arena
            .write("bot.js", source)
            .run(&format!("match bot.js{options} --games 1"))
            .warns(chosen);
    }
}

#[test]
fn errors_have_their_line_and_a_wrong_reply_counts_as_a_pass() {
    let arena = Arena::new();
    arena
        .write("bot.js", "\n\nfunction t1move( {")
        .run("match bot.js")
        .exits(2)
        .warns("bot.js, line 3: SyntaxError");
    for (body, explanation, forfeits) in [
        ("return board.nothing.here;", "bot.js, line 2: TypeError", 2),
        ("return t97alldirect(11);", "bot.js, line 2: TypeError", 2),
        ("return t1move(board);", "RangeError", 2),
        ("for (var a = []; ; ) a.push(new Array(1e6).fill(1));", "of memory", 2),
        ("", "line 1: the bot returned undefined, because the function ended without", 0),
        ("return NaN;", "the bot returned NaN, not a cell number", 0),
        ("return 16;", "the bot returned 16, not a cell number", 0),
        ("return [45];", "the bot returned [45], not a cell number", 0),
        ("return 55;", "it played 55, which is taken", 0),
    ] {
        arena.write("bot.js", format!("function t1move(board) {{\n{body}\n}}"));
        let result =
            arena.run("match bot.js --games 2 --memory 100 --json").warns(explanation).json();
        assert_eq!(result["forfeits"], json!([forfeits, 0]), "{body}");
    }
}

#[test]
fn a_bot_sits_out_a_tournament_of_a_game_that_it_does_not_play() {
    let arena = Arena::new();
    let run =
        arena.write("t34.js", FIRST_JS).run("tournament t34.js house random --game 6x6 --json");
    assert_eq!(
        run.warns("t34.js does not play 6x6").json()["standings"].as_array().unwrap().len(),
        2
    );
    arena.run("match t34.js --game 8x8").exits(2).warns("does not play 8x8; it plays hex");
}

#[test]
#[ignore = "slow: it plays a large tournament"]
fn many_scripts_play_within_a_small_limit_on_open_files() {
    let arena = Arena::new();
    for student in 0..24 {
        arena.write(&format!("class/{student}.js"), FIRST_JS);
    }
    let script = "ulimit -n 128 && exec \"$0\" tournament class/*.js --games 1 --jobs 50 --json";
    let results = Run::of(arena.program("sh").args(["-c", script, PROGRAM])).json();
    assert!(
        results["standings"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| it["games"] == 23 && it["forfeits"] == 0)
    );
}

#[test]
fn a_thrown_null_is_told_from_a_lack_of_memory() {
    for (body, reason, other) in [
        ("throw null;", "the bot threw null", "memory"),
        ("for (globalThis.list = null; ; ) list = { list };", "of memory", "null"),
    ] {
        let arena = Arena::new();
        arena.write("bot.js", format!("function t1move() {{ {body} }}"));
        let games = arena.games("match bot.js --games 1 --memory 100");
        let given = games[0]["reason"].as_str().unwrap();
        assert!(given.contains(reason) && !given.contains(other), "{given}");
    }
}

#[test]
fn a_file_plays_whether_it_uses_tests_or_declares_nodes_names() {
    let arena = Arena::new();
    let games = |source: &str| arena.write("bot.js", source).games("match bot.js --games 2");
    let expected = games(FIRST_JS);
    for ending in [
        "module.exports = { t34move };",
        "module.exports = t34move;",
        "exports.t34move = t34move;",
        "if (require.main === module || !module.parent) throw 'main';",
        "if (typeof module !== 'undefined') require('fs');",
        "if (typeof require !== 'undefined' && require.main === module) throw 'main';",
        "const module = 1, exports = 2, console = 3; let structuredClone; class require {}",
    ] {
        assert_eq!(games(&format!("{FIRST_JS}\n{ending}")), expected, "{ending}");
    }
    assert_eq!(
        games(&FIRST_JS.replace("function t34move", "exports.t34move = function")),
        expected
    );
    let run = arena.write("bot.js", "\nrequire('fs');").run("match bot.js");
    run.exits(2).warns("bot.js, line 2: Error: cannot require fs");
}

#[test]
fn the_whole_console_is_there() {
    let calls = "console.assert(true, 'no'); console.assert(false, 'yes'); console.group('g');\n\
                 console.count(); console.count(); console.groupEnd(); console.table({ a: [1] });\n\
                 for (const name of 'clear countReset debug dir dirxml error groupCollapsed info \
                 time timeLog timeEnd timeStamp trace warn'.split(' ')) console[name]();";
    let arena = Arena::new();
    let run = arena.write("bot.js", format!("{calls}\n{FIRST_JS}")).run("match bot.js --show 0");
    let run =
        run.succeeds().prints("Assertion failed: yes").prints("  default: 2").prints("a: [1]");
    assert!(!run.stdout.contains("failed: no"));
}

#[test]
fn structured_clone_copies_as_a_browser_does() {
    let arena = Arena::new();
    arena.run(&format!("match '{ROOT}/tests/bots/clone.js' --show 0")).succeeds().prints("cloned");
}

#[test]
fn a_player_that_only_node_would_see_plays() {
    let arena = Arena::new();
    let export = "if (typeof module !== 'undefined') module.exports = { t34move };";
    arena.write("plain.js", FIRST_JS);
    arena.write("wrapped.js", format!("(function () {{\n{FIRST_JS}\n{export}\n}})();"));
    let games = |bot| arena.games(&format!("match {bot} random --games 2"));
    assert_eq!(games("wrapped.js"), games("plain.js"));
}
