//! Tests Python files that end by playing a demonstration game. The engine must skip the
//! demonstration, but run the lines that set up the player.

use crate::arena::{Arena, Run, lacks};

/// A player in the convention of Kuramitsu's course. It prints the size of its table, which the
/// class holds. Tests of line numbers rely on its length of seven lines.
const PLAYER: &str = "class Panda:
    table = []
    def learn(self, cell):
        self.table.append(cell)
    def place(self, board, stone):
        print('the student has', len(self.table))
        return (self.table + [(1, 3)])[0]
";

const SAMPLE: &str = "class Panda:
    def place(self, board, stone): raise Exception('the sample plays')
def play_othello(player): raise Exception('the demonstration is played')
";

fn first_move(arena: &Arena, ending: &str) -> Run {
    arena.write("ann.py", format!("{PLAYER}{ending}"));
    let mut command = arena.command("move ann.py --game 6x6 --moves c2");
    Run::of(command.env("PYTHONPATH", arena.path("kit")))
}

#[test]
fn the_students_own_player_plays_with_the_courses_sample_and_without() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let ending = "from course import play_othello, Panda\nplay_othello(Panda())";
    first_move(&arena, ending).warns("the student has 0").warns("line 8").warns("'course'");
    arena.write("kit/course.py", SAMPLE);
    first_move(&arena, ending)
        .warns("the student has 0")
        .warns("ann.py, line 8: this import is ignored: the file's own Panda plays")
        .warns("ann.py, line 9: skipped, because this looks like code for a demo");
}

#[test]
fn statements_that_prepare_the_player_are_run() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let ending = "ai = Panda()\nfor cell in (1, 3), (0, 0):\n    ai.learn(cell)";
    let run = first_move(&arena, ending).warns("the student has 2");
    assert!(!run.stderr.contains("skipped"), "{}", run.stderr);
}

#[test]
fn a_students_row_names_the_skipped_lines() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("class/ann.py", format!("{PLAYER}from course import play\nplay(Panda())"));
    let graded = arena.json("grade class --game 6x6 --games 1");
    assert!(
        graded["students"][0]["note"].as_str().unwrap().contains("line 9: skipped"),
        "{graded}"
    );
}

/// A player that prints the size of its table. Each instance has a table of its own.
const LEARNER: &str = "class Panda:
    def __init__(self): self.table = []
    def study(self): self.table.append(1)
    def place(self, board, stone):
        print('the student has', len(self.table)); return 1, 3
";

fn first_move_of(arena: &Arena, source: &str) -> Run {
    arena.write("ann.py", source).run("move ann.py --game 6x6 --moves c2")
}

#[test]
fn the_instance_that_the_file_has_prepared_plays() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    for (ending, entries) in [
        ("ai = Panda()\nai.study()", 1),
        ("ai = Panda()\nai.table = [1, 2]\nplay(ai)", 2),
        ("def make():\n    it = Panda(); it.study(); return it\nai = make()\nplay(ai)", 1),
        ("other = Panda()\nother.study()\nai = Panda()\nai.table = [1, 2]\nplay(ai)", 2),
        ("ai = Panda()\nai.study()\nplay(Panda())", 0),
    ] {
        let run = first_move_of(&arena, &format!("{LEARNER}{ending}"));
        let run = run.warns(&format!("the student has {entries}"));
        assert_eq!(run.stderr.contains("the object ai plays"), entries > 0, "{ending}");
    }
    let coloured = "class MyPlayer:
    def __init__(self, me, you): self.me, self.depth = me, 1
    def move(self, board): print('colour', self.me, 'depth', self.depth); return 2, 4
ai = MyPlayer(0, 1)
ai.depth = 7";
    arena.write("ctu.py", coloured).run("move ctu.py --moves d3").warns("colour 1 depth 7");
}

#[test]
fn a_class_a_module_or_a_file_may_be_prepared() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("config.py", "def set_up(player):\n    global size\n    size = 4");
    for (size, ending) in [
        ("self.size", "setattr(Panda, 'size', 4)"),
        ("config.size", "import config\nconfig.set_up(Panda)\nconfig.play(Panda())"),
        (
            "open('w').read()",
            "def keep(it):\n    with open('w', 'w') as f: f.write('4')\nkeep(Panda())",
        ),
    ] {
        let player = LEARNER.replace("len(self.table)", size);
        first_move_of(&arena, &format!("{player}{ending}")).warns("the student has 4");
    }
}

#[test]
fn a_player_learns_from_any_loop_of_games() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let player = PLAYER.replace("        print", "        self.learn((1, 3)); print");
    for ending in [
        "i = 0\nwhile i < 3:\n    Panda().place(0, 1); i += 1",
        "def games(n):\n    for i in range(n): Panda().place(i, 1)\ngames(3)",
    ] {
        first_move_of(&arena, &format!("{player}{ending}")).warns("the student has 4");
    }
}

#[test]
fn a_later_import_of_everything_is_reported() {
    if lacks("python3") {
        return;
    }
    let source = "def best(): return 0\nmove = lambda b, me: legal_moves(b, me)[best()]\nfrom course import *";
    let arena = Arena::new();
    arena.write("course.py", "def best(): return -1\ndef move(board, me): 1 / 0");
    first_move_of(&arena, source)
        .succeeds()
        .warns("line 3: this import is ignored: the file's own move plays")
        .warns("line 3: this import replaces the file's own best");
}

#[test]
fn the_other_players_of_a_file_are_named() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("two.py", format!("{PLAYER}class Last(Panda): pass"));
    arena.run("match two.py --games 1").warns("set player= to choose Panda");
}

#[test]
fn only_a_bots_own_failure_becomes_a_mark() {
    if lacks("python3") {
        return;
    }
    let needing = |name| LEARNER.replace("len(self.table)", name);
    let notebook = r#"{"cells": [{"cell_type": "code", "source": "%%writefile helper.py\nA = 1"},
        {"cell_type": "code", "source": "import helper\ndef move(board, me): helper.A"}]}"#;
    let students = [
        (
            "a.py",
            format!("import absent\nwhile True: pass\nfrom absent.b import c\n{}", needing("c")),
            Some("the module absent"),
        ),
        (
            "b.py",
            format!("{}if __name__ == '__main__':\n    W = 1", needing("W")),
            Some("a line of code that the grader skipped"),
        ),
        (
            "c.py",
            LEARNER.replace("__init__(self)", "__init__(self, w)"),
            Some("constructor needs an argument"),
        ),
        ("d.ipynb", notebook.into(), None),
        (
            "e.py",
            format!(
                "{}def gl(): raise ImportError('libGL.so.1: cannot open shared object file')",
                needing("gl()")
            ),
            Some("the library libGL.so.1"),
        ),
        ("f.py", format!("{}play(Panda())", needing("typo")), None),
        (
            "g.py",
            format!("import absent\n{LEARNER}def show(it): absent.image.save(it)\nshow(Panda())"),
            None,
        ),
        ("h.py", format!("from os import typo\n{}", needing("typo")), None),
    ];
    let arena = Arena::new();
    for (file, source, _) in &students {
        arena.write(&format!("class/{file}"), source);
    }
    let run = arena.run("grade class --game 6x6 --games 1 --json");
    let graded: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
    for (index, (_, _, cause)) in students.iter().enumerate() {
        let note = graded["students"][index]["note"].as_str().unwrap();
        assert_eq!(note.starts_with("no mark"), cause.is_some(), "{note}");
        assert!(note.contains(cause.unwrap_or_default()), "{note}");
    }
}
