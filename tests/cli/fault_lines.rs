//! Tests that each fault of a Python or JavaScript bot names its line, and that the advice for a
//! fault fits the command line or the web page.

use serde_json::json;

use crate::arena::{Arena, FIRST_JS, FIRST_PY, HEX_START, Run, START, lacks};
use crate::server::Server;

/// A bot from `tests/bots/slips.txt`.
struct Slip {
    name: &'static str,
    source: &'static str,
    /// The start of the fault's message, as in "none.py, line 4: ".
    place: String,
    /// A part of the rest of the message.
    says: &'static str,
}

fn slips() -> impl Iterator<Item = Slip> {
    include_str!("../bots/slips.txt").split("\n=== ").skip(1).map(|text| {
        let (name, source) = text.split_once('\n').unwrap();
        let says = |(number, line): (_, &'static str)| Some((number, line.split_once("<- ")?.1));
        let (number, says) = (1..).zip(source.lines()).find_map(says).unwrap();
        Slip { name, source, place: format!("{name}, line {number}: "), says }
    })
}

fn slip(name: &str) -> Slip {
    slips().find(|it| it.name == name).unwrap()
}

impl Slip {
    #[track_caller]
    fn is_named_in(&self, text: &str) {
        let rest = |line: &str| Some(line.split_once(&self.place)?.1.contains(self.says));
        assert!(text.lines().any(|line| rest(line) == Some(true)), "{}\n{text}", self.place);
    }

    fn is_named_by_move(&self, flags: &str) {
        let position = if self.name.contains(".py") { START } else { HEX_START };
        let command = format!("move {} --position '{position}' {flags}", self.name);
        let stderr = Arena::new().write(self.name, self.source).run(&command).stderr;
        self.is_named_in(&stderr);
        assert!(!stderr.contains("reversi is at"), "{stderr}");
    }
}

#[test]
fn an_error_or_a_wrong_answer_names_its_line() {
    if lacks("python3") {
        return;
    }
    slips().filter(|it| !it.name.starts_with("stuck")).for_each(|it| it.is_named_by_move(""));
}

#[test]
#[ignore = "slow: each bot runs out of time"]
fn a_timeout_names_the_loop_that_does_not_end() {
    if lacks("python3") {
        return;
    }
    for slip in slips().filter(|it| it.name.starts_with("stuck")) {
        slip.is_named_by_move("--move-time 0.3");
    }
}

#[test]
#[ignore = "slow: loading may take 10 s"]
fn an_endless_loop_while_loading_has_its_line_and_output() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("a.py", format!("print('loading')\nwhile True:\n    pass\n{FIRST_PY}"));
    arena.write("a.js", format!("console.log('loading');\nwhile (true) {{\n}}\n{FIRST_JS}"));
    for (name, child) in ["a.py", "a.js"].map(|it| (it, arena.start(&format!("match {it}")))) {
        let run = Run::after(child).warns(&format!("{name}, line 2: it used more"));
        run.warns("while loading").warns("the bot printed:\n  loading");
    }
}

#[test]
fn a_record_has_the_line_of_neither_a_timeout_nor_an_illegal_cell() {
    let arena = Arena::new();
    for (name, reason) in [("illegal.js", "it played 55"), ("stuck-empty.js", "it ")] {
        let command = format!("match {name} --games 1 --illegal lose --move-time 0.2");
        let games = arena.write(name, slip(name).source).games(&command);
        let stored = games[0]["reason"].as_str().unwrap();
        assert!(stored.starts_with(reason) && !stored.contains("line"), "{stored}");
    }
}

#[test]
fn a_bot_that_cannot_be_interrupted_is_stopped_and_keeps_its_output() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("a.py", "def move(board, me):\n    print('adding')\n    sum(iter(int, 1))\n");
    let run = arena.run("match a.py --games 1 --move-time 0.2");
    run.warns("loses on time: it ").warns("the bot printed:\n  adding");
}

#[test]
fn an_answer_that_comes_while_the_line_is_sought_is_too_late() {
    if lacks("python3") {
        return;
    }
    let source = "import signal\n\
                  def move(board, me):\n    \
                      woken = []\n    \
                      signal.signal(signal.SIGURG, lambda *_: woken.append(1))\n    \
                      while not woken: pass\n    \
                      return legal_moves(board, me)[0]\n";
    let games = Arena::new().write("a.py", source).games("match a.py --games 1 --move-time 0.2");
    assert_eq!([&games[0]["end"], &games[0]["moves"]], [&json!("timeout"), &json!([])]);
}

#[test]
fn looking_for_a_slow_scripts_line_leaves_its_errors_and_random_numbers_alone() {
    let source = |milliseconds: u32| {
        format!(
            "function t1move() {{
               Error.stackTraceLimit = 3;
               for (var end = Date.now() + {milliseconds}; Date.now() < end; );
               throw [Math.random(), Error.stackTraceLimit, typeof new Error().stack];
             }}"
        )
    };
    let [quick, slow] = [0, 800].map(|milliseconds| {
        let arena = Arena::new();
        arena.write("a.js", source(milliseconds)).games("match a.js --games 1 --move-time 1")
    });
    assert!(quick[0]["reason"].as_str().unwrap().ends_with(",3,string"), "{quick:?}");
    assert_eq!(quick, slow);
}

#[test]
fn a_bot_of_another_course_gets_the_line_of_its_return() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let head =
        "class MyPlayer:\n    def __init__(self, me, you): pass\n    def move(self, board):\n";
    for (body, message) in [
        ("return 0, 0", "a.py, line 4: it played a1"),
        ("return 'c2'", "a.py, line 4: the bot returned 'c2', which is not a cell"),
        ("pass", "a.py, line 3: the bot returned None, because the function move ended without"),
    ] {
        arena.write("a.py", format!("{head}        {body}\n"));
        arena.run("match a.py --games 1").warns(message);
    }
}

#[test]
fn feedback_has_the_line_and_the_output_of_a_bot_that_is_always_stuck() {
    let (arena, slip) = (Arena::new(), slip("stuck-helper.js"));
    arena.write("class/stuck-helper.js", slip.source);
    arena.run("grade class --move-time 0.2 --feedback out").exits(2);
    let feedback = arena.read("out/stuck-helper.txt");
    slip.is_named_in(&feedback);
    assert!(feedback.contains("it ran out of time in two games in a row"), "{feedback}");
    assert!(feedback.contains("first\n") && feedback.contains("second"), "{feedback}");
}

#[test]
fn a_traceback_is_not_shown_as_the_bots_own_output() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("a.py", "def move(board, me):\n    print('hi')\n    1 / 0\n");
    arena.run("match a.py --games 1").warns("the bot printed:\n  hi\nPython reported:\n    File");
    arena.write("a.py", "def move(board, me):\n    1 / 0\n");
    assert!(!arena.run("match a.py --games 1").stderr.contains("the bot printed"));
}

#[test]
fn the_page_and_the_command_line_each_get_their_own_advice() {
    if lacks("python3") {
        return;
    }
    let (arena, server) = (Arena::new(), Server::start());
    for (name, source, flag, step) in [
        ("a.py", "import nosuch\nmove = nosuch.move", "PYTHONPATH", "this computer's Python"),
        ("a.py", "input()", "protocol=NAME", "remove that call"),
        ("a.js", "require('./mine.js');", "include=FILE", "copy the code"),
        ("a.js", "t96move();", "include=randommove.js", "copy its definition"),
        ("a.js", "function t1move() {} function t2move() {}", "function=NAME", "Keep one"),
    ] {
        arena.write(name, source).run(&format!("match {name}")).warns(flag);
        let answer = server.ask("PUT", &format!("api/bots/{name}"), source).json();
        let fault = answer["fault"].as_str().unwrap();
        assert!(fault.contains(step) && !fault.contains(flag), "{fault}");
    }
}
