//! Tests Python bots, which follow the 6x6 course's interface.

mod chance;
mod demonstrations;
mod imports;
mod notebooks;
mod packages;
mod preludes;
mod processes;

use serde_json::json;

use crate::arena::{Arena, FIRST_JS, FIRST_PY, ROOT, Run, START, as_people_save, bot, lacks};

/// Asserts that a bot finishes two games without a forfeit or a warning.
#[track_caller]
fn assert_plays(arena: &Arena, arguments: &str) {
    let run = arena.run(&format!("match {arguments} --games 2 --jobs 1 --json"));
    assert_eq!(run.stderr, "");
    assert_eq!(run.json()["forfeits"], json!([0, 0]));
}

#[test]
fn a_python_bot_plays_the_same_games_as_a_rust_one() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::with_misfit();
    arena.write("first.py", FIRST_PY);
    for game in ["6x6", "8x8"] {
        let games = |bot| arena.games(&format!("match {bot} random --game {game} --games 10"));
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
fn a_wrong_reply_or_an_exception_is_explained_in_the_courses_terms() {
    if lacks("python3") {
        return;
    }
    for (body, explanation) in [
        ("return (0, 0)", "it returned (0, 0), which is a1 and turns nothing"),
        ("return (0, 0)", "* legal: (1, 2) c2, (2, 1) b3, (3, 4) e4, (4, 3) d5"),
        ("pass", "bot.py, line 1: the bot returned None, because the function move ended without"),
        ("return -1, 2", "the bot returned (-1, 2), but rows and columns are 0 to 5"),
        ("return 1.0, 2.0", "the bot returned (1.0, 2.0), but a move must be two integers"),
        ("return 1 // 0", "bot.py, line 2: ZeroDivisionError"),
        ("return flips(board, 'a', 1, me)", "bot.py, line 2: TypeError"),
        ("return move(board, me)", "bot.py, line 2: RecursionError"),
        ("return input()", "EOFError"),
        ("exit()", "SystemExit"),
        ("import os; os._exit(4)", "the bot exited with status 4"),
        ("return bytearray(1 << 31)", "1024 MB of memory"),
    ] {
        let arena = Arena::new();
        let run = arena
            .write("bot.py", format!("def move(board, me):\n    {body}\n"))
            .run("match bot.py --games 2 --jobs 1 --json");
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
        ("def mvoe(board, me): pass\n".into(), "needs a function move"),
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
    for saved in as_people_save(&source).into_iter().chain([latin]) {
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
        Run::of(arena.command(command).env("PATH", "/nowhere"))
            .exits(1)
            .warns("the bot needs Python");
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
    // The class `Int` imitates NumPy's integers, which are not of type `int` but have `__index__`.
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

#[test]
fn a_reason_holds_nothing_that_differs_between_runs() {
    if lacks("python3") {
        return;
    }
    for (deed, reason) in [
        (
            "return (x for x in board)",
            "the bot returned <generator object move.<locals>.<genexpr>>,",
        ),
        (
            "return [Node()] * 4",
            "the bot returned [<Node object>, <Node object>, <Node object>, <Node",
        ),
        ("{}[Node()]", "KeyError: <Node object>"),
        ("raise ValueError(id(board), hex(id(me)), '0x8100')", "ValueError: (…, '…', '0x8100')"),
        ("open(__file__ + '.gone')", "No such file or directory: './bot.py.gone'"),
        ("open(os.path.abspath('gone'))", "No such file or directory: './gone'"),
    ] {
        let arena = Arena::new();
        arena.write("bot.py", bot("import os\nclass Node: pass", deed));
        let games = arena.games("match bot.py --games 1");
        assert!(games[0]["reason"].as_str().unwrap().contains(reason), "{}", games[0]);
    }
}

#[test]
fn a_pickle_that_the_file_saved_as_a_program_loads() {
    if lacks("python3") {
        return;
    }
    let top = "import pickle\nclass Table: pass\n\
               def read(): return pickle.load(open('table.pkl', 'rb'))\n\
               if __name__ == '__main__':\n    \
                   with open('table.pkl', 'wb') as file: pickle.dump(Table(), file)\n    \
                   exit()\n\
               assert type(read()) is Table";
    let arena = Arena::new();
    arena.write("bot.py", bot(top, "assert type(pickle.loads(pickle.dumps(read()))) is Table"));
    Run::of(arena.program("python3").arg("bot.py")).succeeds();
    assert_plays(&arena, "bot.py");
}

#[test]
fn what_works_in_plain_python_works_here() {
    if lacks("python3") {
        return;
    }
    for top in [
        "import dataclasses, typing\n@dataclasses.dataclass\nclass Node:\n    next: 'Node'\n\
         assert typing.get_type_hints(Node) == {'next': Node}",
        "import inspect\nclass Node: pass\nassert inspect.getsource(Node) == 'class Node: pass\\n'",
        "import sys\nassert __spec__ is None and sys.argv[0].endswith('bot.py') and not sys.argv[1:]",
        "import __main__\nassert vars(__main__) is globals()",
        "assert __builtins__.len is len and __loader__.get_source(__name__)",
        "help, exit, quit, copyright, credits, license",
        "import atexit, logging, sys\natexit.register(print)\nlogging.warning('é')\n\
         sys.stdout.reconfigure(encoding='ascii')\nsys.stdout.close()",
    ] {
        let arena = Arena::new();
        arena.write("bot.py", bot(top, "pass"));
        Run::of(arena.program("python3").arg("bot.py")).succeeds();
        assert_plays(&arena, "bot.py");
    }
}

#[test]
fn what_a_bot_prints_through_a_buffer_is_shown() {
    if lacks("python3") {
        return;
    }
    let source = bot("import sys\nsys.stdout = open(1, 'w')", "print('thinking')");
    Arena::new().write("bot.py", source).run("match bot.py --show 0").succeeds().prints("thinking");
}

#[test]
#[cfg_attr(feature = "general-unix", ignore = "it needs the sandbox")]
fn numba_is_given_a_folder_for_its_cache() {
    if lacks("python3") {
        return;
    }
    let top = "import os\ncache = os.environ['NUMBA_CACHE_DIR']\nos.makedirs(cache, exist_ok=True)";
    let source = bot(top, "open(cache + '/index', 'w').close()");
    assert_plays(Arena::new().write("bot.py", source), "bot.py");
}

#[test]
fn a_declared_encoding_is_applied() {
    if lacks("python3") {
        return;
    }
    let head = b"# coding: koi8-r\nDEPTH = 1\nassert ('\xc1', DEPTH) == ('\\u0430', 2)\n";
    Arena::new()
        .write("bot.py", [head, FIRST_PY.as_bytes()].concat())
        .run("match bot.py:DEPTH=2")
        .succeeds();
}
