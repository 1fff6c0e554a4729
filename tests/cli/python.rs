//! Players in the 6x6 course's Python interface.

use serde_json::json;

use crate::arena::{Arena, FIRST_JS, FIRST_PY, ROOT, Run, START, as_people_save, lacks};

#[test]
fn a_python_bot_plays_the_same_games_as_a_rust_one() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::with_misfit();
    arena.write("first.py", FIRST_PY);
    for game in ["6x6", "8x8"] {
        let games = |bot| arena.games(&format!("match {bot} random --game {game} --games 30"));
        assert_eq!(games("first.py"), games("misfit.so"));
    }
}

#[test]
fn the_helpers_agree_with_the_referee() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena
        .run(&format!("match '{ROOT}/tests/bots/helpers.py:data={ROOT}/tests/cases' --show 0"))
        .succeeds()
        .prints("helpers agree");
}

#[test]
fn each_game_starts_afresh_with_a_seeded_random() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let source = "import random\nsalt = random.random()\nseen = []\ndef move(board, me):\n    seen.append(board)\n    \
                  moves = legal_moves(board, me)\n    \
                  return moves[int(len(seen) + 99 * salt + 99 * random.random() + hash(me) % 99) % len(moves)]\n";
    arena.write("bot.py", source).write("first.py", FIRST_PY);
    let games = arena.games("match bot.py first.py --jobs 1");
    assert_eq!(arena.games("match bot.py first.py --jobs 4"), games);
    assert_ne!(games[0]["moves"], games[2]["moves"]);
}

#[test]
fn a_wrong_reply_or_an_exception_is_explained_in_the_courses_terms() {
    if lacks("python3") {
        return;
    }
    for (body, explanation) in [
        ("return (0, 0)", "it returned (0, 0), which is a1 and turns nothing"),
        ("return (0, 0)", "* legal: (1, 2) c2, (2, 1) b3, (3, 4) e4, (4, 3) d5"),
        ("pass", "it returned None, which is not (row, col)"),
        ("return -1, 2", "it returned (-1, 2), which is not on the board"),
        ("return 1.0, 2.0", "it returned (1.0, 2.0), which is not (row, col)"),
        ("return 1 // 0", "bot.py, line 2: ZeroDivisionError"),
        ("return flips(board, 'a', 1, me)", "bot.py, line 2: TypeError"),
        ("return move(board, me)", "bot.py, line 2: RecursionError"),
        ("return input()", "EOFError"),
        ("exit()", "SystemExit"),
        ("import os; os._exit(4)", "it exited with status 4"),
        ("return bytearray(1 << 31)", "1024 MB of memory"),
    ] {
        let arena = Arena::new();
        let run = arena
            .write("bot.py", format!("def move(board, me):\n    {body}\n"))
            .run("match bot.py --games 2 --json");
        assert_eq!(run.warns(explanation).json()["forfeits"], json!([2, 0]));
    }
}

#[test]
fn a_file_that_does_not_load_is_refused_with_its_line() {
    if lacks("python3") {
        return;
    }
    for (source, cause) in [
        ("x = 1\ndef move(board, me)\n".into(), "bot.py, line 2: SyntaxError"),
        ("import nowhere\n".into(), "bot.py, line 1: ModuleNotFoundError"),
        ("\ndef move(board): pass\n".into(), "bot.py, line 2: move must take two parameters"),
        ("import sys; sys.exit()".into(), "bot.py, line 1: SystemExit"),
        ("def mvoe(board, me): pass\n".into(), "defines no function move"),
        ("#".repeat((16 << 20) + 1), "larger than 16 MiB"),
    ] {
        Arena::new().write("bot.py", source).run("match bot.py").exits(2).warns(cause);
    }
}

#[test]
fn a_file_plays_however_it_was_saved_and_whatever_lies_beside_it() {
    if lacks("python3") {
        return;
    }
    let (arena, source) = (
        Arena::new(),
        format!("# é\nprint('hi')\n{FIRST_PY}if __name__ == '__main__':\n    exit(1)\n"),
    );
    arena.write("random.py", "raise SystemExit").write("os.py", "raise SystemExit");
    let latin = source.chars().map(|c| c as u8).collect();
    for saved in as_people_save(&source)
        .into_iter()
        .chain([latin, source.encode_utf16().flat_map(u16::to_be_bytes).collect()])
    {
        for flag in ["", "--no-sandbox"] {
            let run = arena
                .write("my bot, v2.PY", &saved)
                .run(&format!("move 'my bot, v2.PY' --position '{START}' {flag}"));
            assert_eq!(run.succeeds().stdout, "c2\n");
        }
    }
}

#[test]
fn a_missing_python_is_no_fault_of_the_bots() {
    let arena = Arena::new();
    arena.write("first.py", FIRST_PY);
    for command in ["match first.py", "tournament first.py house random", "grade first.py"] {
        Run::of(arena.command(command).env("PATH", "/nowhere")).exits(1).warns("it needs Python");
    }
}

#[test]
fn students_habits_change_no_game() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let expected =
        arena.write("alice/bot.py", FIRST_PY).games("match alice/bot.py random --games 4");
    // NumPy's integers are no `int`s, but have `__index__`.
    let index = "class Int:\n    def __init__(self, n): self.n = n\n    def __index__(self): return self.n\n";
    for source in [
        format!("{FIRST_PY}print(play_reversi(move, 6, 1))\n"),
        FIRST_PY.replace("return", "print('é' * 300000)\n    return"),
        format!("def flips(a): return []\ndef place(): pass\n{FIRST_PY}"),
        format!("{index}def move(board, me, depth=3): return [Int(n) for n in legal_moves(board, me)[0]]"),
        "def move(board, me):\n    cell = legal_moves(board, me)[0]\n    board.clear()\n    return cell".into(),
    ] {
        assert_eq!(arena.write("bob, é: b/bot.py", &source).games("match 'bob, é: b/bot.py' random --games 4"), expected);
    }
    arena.write("cy/notes.txt", "").write("t1.js", FIRST_JS);
    let run = arena.run("tournament alice/bot.py 'bob, é: b' cy t1.js").succeeds().prints("3 bots");
    run.warns("cy is withdrawn").warns("t1.js does not play 6x6");
}
