//! Tests a rubric's `[course]` table, in `grade` and in the other commands that take `--rubric`.

use std::fs;

use serde_json::{Value, json};

use super::{QUICK, rows};
use crate::arena::{Arena, FIRST_JS, FIRST_PY, Run, command_after, lacks};
use crate::server::Server;

/// A kit like `McGill`'s, whose registry refuses a second bot of the same name.
const KIT: [(&str, &str); 6] = [
    (
        "store.py",
        "NAMES = set()\ndef register(name):\n    assert name not in NAMES, 'already registered'\n    \
         NAMES.add(name)\n    return lambda player: player\n",
    ),
    ("helpers.py", "def choose(board, me, index):\n    return legal_moves(board, me)[index]\n"),
    ("index.txt", "0"),
    ("agents/__init__.py", "from .student import Agent\n"),
    ("agents/student.py", STUDENT),
    ("agents/rival.py", FIRST_PY),
];

/// A bot that plays the first legal move, if it gets the kit's modules and the kit's data.
const STUDENT: &str = "from helpers import choose\nfrom store import register\n\
    INDEX = int(open('index.txt').read())\n@register('student')\nclass Agent:\n    \
    def pick(self, board, me):\n        return choose(board, me, INDEX)\n";

const CONVENTION: &str = "DEFINES = ['Agent().pick(board, me)']\nWIDTHS = [6]\n\
    def start(player, game): return player()\n\
    def ask(bot, board, game): return bot.pick(board, game.me)\n\
    def cell(answer, game): return answer\n";

const RUBRIC: &str = "long_run = 0\n[course]\nconvention = 'calls.py'\nkit = 'kit'\n\
    place = 'agents/student.py'\n[settings]\nseed = 7\n\
    [[test]]\nopponent = 'random'\ngames = 4\nopenings = 'random:2'\npoints = 8\n";

/// The `match` whose games a bot that plays the first legal move gets under [`RUBRIC`].
const PLAIN_MATCH: &str = "match first.py random --games 4 --seed 7 --openings random:2";

fn course_with_kit() -> Arena {
    let arena = Arena::new();
    for (name, text) in KIT {
        arena.write(&format!("course/kit/{name}"), text);
    }
    arena.write("course/calls.py", CONVENTION).write("course/r.toml", RUBRIC);
    arena.write("first.py", FIRST_PY).write("class/ann.py", format!("{STUDENT}NAME = 'ann'"));
    arena
}

fn moves(games: &[Value]) -> Vec<&Value> {
    games.iter().map(|game| &game["moves"]).collect()
}

#[test]
fn each_student_plays_in_a_private_copy_of_the_kit_and_replaces_only_the_place() {
    if lacks("python3") {
        return;
    }
    let arena = course_with_kit();
    for (name, text) in KIT {
        arena.write(&format!("class/bob/hw/{name}"), text);
    }
    arena
        .write("class/bob/hw/helpers.py", "raise SystemExit")
        .write("class/bob/hw/index.txt", "-1");
    arena.write("class/cy/report.pdf", "%PDF").write("class/di.js", FIRST_JS);
    arena.write("class/ed.py", STUDENT.replace("INDEX)", "1 // INDEX)"));
    arena.run("grade class --rubric course/r.toml --csv marks.csv --feedback reports").succeeds();

    let (rows, expected) = (rows(&arena, "marks.csv"), arena.json(PLAIN_MATCH));
    for student in ["ann", "bob"] {
        assert_eq!(rows[student]["discs"], expected["discs"].to_string(), "{:?}", rows[student]);
    }
    assert_eq!(
        [&rows["ann"]["file"], &rows["bob"]["file"]],
        ["ann.py", "bob/hw/agents/student.py"]
    );
    for (student, note) in [
        ("bob", "the kit's own files were used instead of hw/helpers.py, hw/index.txt"),
        ("bob", "the starter code was handed in unchanged"),
        ("cy", "no code was handed in"),
        ("di", "the course asks for student.py, but got di.js"),
        ("ed", "line 7: ZeroDivisionError"),
    ] {
        assert!(rows[student]["note"].contains(note), "{:?}", rows[student]);
    }
    assert_eq!([&rows["cy"]["mark"], &rows["di"]["mark"]], ["0", "0"]);
    assert_eq!(arena.read("course/kit/agents/student.py"), STUDENT);

    // The student has the course's folder, and runs the command of the feedback there.
    let feedback = arena.read("reports/ed.txt");
    assert!(!feedback.contains("reversi-kit"), "{feedback}");
    arena.write("course/ed.py", arena.read("class/ed.py"));
    let mut again = arena.command(command_after("to see it again: reversi ", &feedback));
    let shown = Run::of(again.current_dir(arena.path("course")));
    assert!((shown.stdout + &shown.stderr).contains("ZeroDivisionError"));
}

#[test]
fn every_command_runs_a_students_work_as_grade_does() {
    if lacks("python3") {
        return;
    }
    let (arena, rubric) = (course_with_kit(), "--rubric course/r.toml");
    let expected = arena.games(PLAIN_MATCH);
    assert_eq!(moves(&arena.games(&format!("match class/ann.py {rubric}"))), moves(&expected));
    arena.run(&format!("check class/ann.py {rubric}")).succeeds().prints("has no fault");
    arena.run(&format!("move class/ann.py {rubric} --moves c2")).succeeds().prints("b2");

    // The kit's own bot is played as it is, and not in the student's place.
    arena.write("class/bob.py", STUDENT.replace("INDEX)", "-1)"));
    let field = "class/ann.py class/bob.py course/kit/agents/rival.py";
    for (bots, count) in [(field, 6), ("class", 2)] {
        let games = arena.games(&format!("tournament {bots} {rubric} --games 2"));
        assert_eq!(games.iter().filter(|game| game["end"] == "finished").count(), count);
    }

    arena.write("m.toml", "[[strategy]]\nname = 'ann'\nplugin = 'class/ann.py'");
    let [rubric_path, manifest] = ["course/r.toml", "m.toml"].map(|it| arena.path(it));
    let flags = format!("--rubric {} --manifest {}", rubric_path.display(), manifest.display());
    let server = Server::with(&flags);
    let starter = server.post("api/starter", &json!({ "name": "mine.py" }));
    assert_eq!(starter["text"], STUDENT);
    let tested = server.post("api/test", &json!({ "bot": "mine.py", "source": STUDENT }));
    let graded = arena.json(&format!("grade class/ann.py {rubric}"));
    assert_eq!(tested["assessment"]["mark"], graded["students"][0]["mark"]);
    assert_eq!(tested["matches"][0]["discs"], graded["students"][0]["discs"]);
    arena.write("class/ann.py", STUDENT.replace("INDEX)", "1 // INDEX)"));
    assert_eq!(server.post("api/test", &json!({ "bot": "ann" }))["verdict"], "0 of 8 points.");
}

#[test]
#[ignore = "slow: the bot is rated in a ladder"]
fn a_ladder_keeps_a_students_bot_together_with_the_kit() {
    if lacks("python3") {
        return;
    }
    let arena = course_with_kit();
    let add = "ladder add class/ann.py --rubric course/r.toml";
    arena.run(add).succeeds().prints("version 1:");
    arena.run(add).succeeds().prints("version 1 (unchanged)");
    fs::remove_dir_all(arena.path("course")).unwrap();
    let run = arena.run("ladder run --games 20").succeeds();
    assert_eq!(run.stderr.trim(), "Played 20 new games.");
}

#[test]
fn a_kit_may_hold_nothing_that_students_must_not_read() {
    let arena = Arena::new();
    arena.write("kit/class/ann.js", FIRST_JS).write("class/ann.js", FIRST_JS);
    let rubric = format!("{QUICK}[course]\nkit = 'kit'\nplace = '.'\n");
    arena.write("r.toml", &rubric).write("kit/r.toml", rubric.replace("'kit'", "'.'"));
    for (arguments, path) in [
        ("grade class --rubric kit/r.toml", "kit/r.toml"),
        ("grade kit/class --rubric r.toml", "kit/class"),
        ("tournament kit/class --rubric r.toml", "kit/class"),
        ("grade class --rubric r.toml --feedback kit/new/reports", "kit/new/reports"),
    ] {
        arena.run(arguments).exits(2).warns(&format!("{path} lies inside the kit"));
    }
}

#[test]
fn a_bot_cannot_read_the_answers_in_any_command() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("spy.py", format!("print(open('answers.txt').read())\n{FIRST_PY}"));
    arena
        .write("answers.txt", "c2; b2")
        .write("r.toml", "[[test]]\npositions = 'answers.txt'\npoints = 1");
    for command in
        ["match spy.py", "check spy.py", "tournament spy.py random house", "ladder add spy.py"]
    {
        let run = arena.run(&format!("{command} --rubric r.toml"));
        run.warns("the bot opened answers.txt");
    }
}

#[test]
fn the_kits_bot_and_the_instructors_solution_are_opponents_in_the_course() {
    if lacks("python3") {
        return;
    }
    let arena = course_with_kit();
    arena.write("course/kit/agents/sample.py", STUDENT.replace("'student'", "'sample'"));
    arena.write("course/solution.py", STUDENT);
    let expected = arena.json("match first.py first.py --games 4 --seed 7 --openings random:2");
    for opponent in ["'kit/agents/sample.py'", "'solution.py'\nas_student = true"] {
        arena.write("course/r.toml", RUBRIC.replace("'random'", opponent));
        let graded = arena.json("grade class --rubric course/r.toml");
        assert_eq!(graded["students"][0]["wins"], expected["wins"], "{graded}");
        assert_eq!(
            arena.json("match class/ann.py --rubric course/r.toml")["pieces"],
            expected["pieces"]
        );
    }
}

#[test]
fn one_students_folder_is_graded_as_one_submission_and_never_as_a_class() {
    if lacks("python3") {
        return;
    }
    let arena = course_with_kit();
    arena.write("ida/student.py", format!("import util\n{STUDENT}")).write("ida/util.py", "");
    arena.run("grade ida --rubric course/r.toml").exits(2).warns("add --single");
    let graded = arena.json("grade ida --rubric course/r.toml --single");
    assert_eq!(graded["students"].as_array().unwrap().len(), 1);
    assert_eq!(graded["students"][0]["discs"], arena.json(PLAIN_MATCH)["discs"]);
}

#[test]
fn a_prelude_runs_before_each_students_code_and_is_nobodys_own_work() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let prelude =
        format!("!pip install nothing\n{}{FIRST_PY}", FIRST_PY.replace("move(", "first("));
    arena.write("cell.py", &prelude).write("class/bob.py", &prelude).write("class/cy.py", "X = 1");
    arena.write("class/ann.py", "def move(board, me):\n    return first(board, me)");
    arena.write("r.toml", format!("{QUICK}[course]\nprelude = 'cell.py'"));
    arena
        .run("grade class --rubric r.toml --csv marks.csv")
        .succeeds()
        .warns("note: cell.py, line 1");
    let rows = rows(&arena, "marks.csv");
    assert!(rows.values().map(|row| &row["mark"]).eq(["10", "10", "0"]), "{rows:?}");
    assert!(rows["ann"]["note"].is_empty(), "{rows:?}");
    assert!(rows["bob"]["note"].contains("the starter code was handed in unchanged"));
}

#[test]
fn a_missing_package_of_the_course_stops_the_run_and_any_other_is_the_students_fault() {
    if lacks("python3") {
        return;
    }
    let arena = course_with_kit();
    arena.write(
        "class/bob.py",
        format!("import torchh\n{}", STUDENT.replace("INDEX)", "torchh.N)")),
    );
    let grade = |packages: &str| {
        let rubric = RUBRIC.replace("[settings]", &format!("packages = [{packages}]\n[settings]"));
        arena.write("course/r.toml", rubric).run("grade class --rubric course/r.toml --csv m.csv")
    };
    grade("'json', 'torchh'").exits(2).warns("-m pip install torchh");
    assert!(!arena.path("m.csv").exists());

    grade("").succeeds();
    let bob = &rows(&arena, "m.csv")["bob"];
    assert!(bob["mark"] == "0" && bob["note"].contains("not a package that the course allows"));

    // What the kit itself lacks is not a student's fault.
    arena.write("course/kit/store.py", format!("import plotter\nplotter.go()\n{}", KIT[0].1));
    fs::remove_file(arena.path("m.csv")).unwrap();
    grade("").exits(1).warns("no mark for ann: the module plotter was not found");
}

#[test]
fn a_project_is_built_in_the_kit_by_the_rubrics_commands() {
    if lacks("python3") || lacks("c++") || lacks("make") {
        return;
    }
    let arena = Arena::new();
    let wrapper = "#include <cstdio>\nconst char *choose(char *);\nint main() {\n  char turn[400];\n  \
        setbuf(stdout, 0);\n  if (fgets(turn, 400, stdin)) puts(\"ready\");\n  \
        while (fgets(turn, 400, stdin)) puts(choose(turn));\n}";
    let player = |body: &str| format!("const char *choose(char *turn) {{ return {body}; }}");
    arena.write("kit/wrapper.cpp", wrapper).write("kit/player.cpp", player("\"a1\""));
    arena.write(
        "kit/Makefile",
        "bot: wrapper.cpp player.cpp\n\tc++ -o bot wrapper.cpp player.cpp\n",
    );
    // The legal moves follow the 36 cells and the side to move.
    arena
        .write("class/ann/mine.cpp", player("turn + 39"))
        .write("class/ann/makefile", "all:\n\tfalse");
    arena.write("first.py", FIRST_PY);
    let expected = arena.games("match first.py random --games 2");
    for keys in ["", "build = 'c++ -o other *.cpp'\ncommand = './other'"] {
        let course =
            format!("[course]\nprotocol = 'line'\nkit = 'kit'\nplace = 'player.cpp'\n{keys}");
        arena.write("r.toml", format!("{QUICK}{course}"));
        assert_eq!(
            moves(&arena.games("match class/ann --rubric r.toml")),
            moves(&expected),
            "{keys}"
        );
    }
}

#[test]
fn the_rubrics_in_the_docs_are_valid_and_short() {
    let page = include_str!("../../../docs/courses.md");
    let rubrics: Vec<_> =
        page.split("```toml\n").skip(1).map(|it| it.split("```").next().unwrap()).collect();
    assert_eq!(rubrics.len(), 4);
    let arena = Arena::new();
    arena
        .write("kit/agents/random_agent.py", "")
        .write("starter.py", "")
        .write("positions.txt", "");
    arena.write("start.txt", "------ ------ --XO-- --OX-- ------ ------ X");
    for rubric in rubrics {
        assert!(rubric.lines().count() <= 25);
        arena
            .write("r.toml", rubric)
            .run("match random random --rubric r.toml --games 1")
            .succeeds();
    }
}

#[test]
fn a_slip_in_the_course_table_is_refused_at_its_line() {
    let arena = Arena::new();
    arena.write("t.js", FIRST_JS).write("kit/bot.py", FIRST_PY).write("notes.txt", "");
    for (keys, message) in [
        ("conventon = 'mcgill'", "r.toml:2: unknown key `conventon`"),
        ("convention = 'mcgil'", "did you mean `mcgill`?"),
        ("protocol = 'caltec'", "did you mean `caltech`?"),
        ("convention = 'ctu'\nbuild = 'make'", "r.toml:3: `convention` is for a Python"),
        ("kit = 'kitt'", "r.toml:2: cannot read kitt"),
        ("kit = 'kit'", "r.toml:2: the kit has a bot of its own"),
        ("place = 'bot.py'", "r.toml:2: `place` is a path in the kit"),
        ("kit = 'kit'\nplace = 'kit/bot.py'", "r.toml:3: the kit has no folder kit"),
        ("prelude = 'notes.txt'", "r.toml:2: `prelude` must be"),
        ("starter = ['notes.txt', 'gone.py']", "r.toml:2: cannot read gone.py"),
        ("packages = 3", "r.toml:2: write a text in quotes, or a list"),
    ] {
        arena
            .write("r.toml", format!("[course]\n{keys}\n[[test]]\nopponent = 'house'\npoints = 1"));
        arena.run("grade t.js --rubric r.toml").exits(2).warns(message);
    }
}

#[test]
fn a_site_refuses_what_a_browser_cannot_do() {
    let arena = Arena::new();
    arena.write("kit/helpers.py", "").write("secret.js", FIRST_JS);
    for (keys, message) in [
        ("[course]\nconvention = 'ctu'", "not the convention ctu"),
        ("[course]\nprotocol = 'caltech'", "cannot use `protocol`"),
        ("[course]\nkit = 'kit'", "cannot have a `kit`"),
        ("[[test]]\nrank = [3, 2]", "points by `rank`"),
        ("[[test]]\nopponent = 'stable:depth=4'\npoints = 1", "cannot play the opponent stable:"),
        ("[[test]]\nopponent = 'secret.js'\npoints = 1", "secret.js is not on the site"),
    ] {
        arena.write("r.toml", format!("{QUICK}{keys}"));
        arena.run("site out --rubric r.toml").exits(2).warns(message);
        assert!(!arena.path("out").exists());
    }
    arena.run("site out secret.js --rubric r.toml").succeeds();
}
