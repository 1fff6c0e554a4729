//! Tests the feedback reports that `grade` writes for students.

use super::{QUICK, rows};
use crate::arena::{Arena, FIRST_JS, FIRST_PY, Run, command_after, lacks};

#[test]
fn feedback_shows_none_of_the_instructors_folders_and_its_commands_work_for_the_student() {
    if lacks("python3") {
        return;
    }
    let (arena, elsewhere) = (Arena::new(), Arena::new());
    arena.write("class/ann/src/bot.py", "import kit\ndef move(b, me):\n    return kit.pick()");
    arena.write("class/bob.py", "import kit\nkit.pick()").write("twin.py", FIRST_PY);
    arena.write("kit/kit.py", "def pick():\n    return 1 / 0");
    let root = arena.path("").display().to_string();
    for (opponent, command) in [("random", "reversi match src/bot.py"), ("twin.py", "reversi move")]
    {
        arena.write("r.toml", QUICK.replace("random", opponent));
        let mut grade =
            elsewhere.command(&format!("grade {root}class --rubric {root}r.toml --feedback back"));
        Run::of(grade.env("PYTHONPATH", arena.path("kit"))).succeeds();
        for name in ["ann.txt", "ann.html", "bob.txt", "bob.html"] {
            let report = elsewhere.read(&format!("back/{name}"));
            let folder = root.trim_end_matches('/').rsplit('/').next().unwrap();
            assert!(report.contains("kit.py") && !report.contains(folder), "{report}");
        }
        let letter = elsewhere.read("back/ann.txt");
        let again = command_after("to see it again:", &letter);
        assert!(again.starts_with(command), "{again}");
        let mut again = arena.command(again);
        let run = Run::of(
            again.current_dir(arena.path("class/ann")).env("PYTHONPATH", arena.path("kit")),
        );
        assert!((run.stdout + &run.stderr).contains("ZeroDivisionError"));
    }
}

#[test]
fn an_unchanged_starter_gets_a_note() {
    let arena = Arena::new();
    arena.write("given.js", FIRST_JS).write("r.toml", QUICK);
    arena.write("class/ann.js", format!("// By Ann.\r\n{FIRST_JS}"));
    arena.write("class/bob.js", format!("{FIRST_JS}\nvar t34depth = 2;"));
    arena
        .run("grade class --rubric r.toml --starter given.js --csv marks.csv --feedback back")
        .succeeds();
    let notes = ["the starter code was handed in unchanged", ""];
    assert!(rows(&arena, "marks.csv").values().map(|it| &it["note"]).eq(notes));
    assert!(arena.read("back/ann.html").contains("unchanged"));
}

#[test]
fn a_mistakes_number_is_its_place_in_the_games_moves_with_the_opening() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let rubric = QUICK.replace("'random'", "'stable'\nopenings = 'random:4'");
    arena.write("ann.py", FIRST_PY).write("r.toml", rubric);
    arena.run("grade ann.py --rubric r.toml --feedback back").succeeds();
    let page = arena.read("back/ann.html");
    let after = |text: &str, label: &str| -> String {
        let rest = text.split_once(label).unwrap().1;
        rest.chars().take_while(char::is_ascii_alphanumeric).collect()
    };
    let games = page.split_once("<details>").unwrap().1;
    let games: Vec<_> = games.split("<td>stable").skip(1).map(|it| after(it, "<code>")).collect();
    let figures: Vec<_> = page.split("<figure>").skip(1).collect();
    assert!(!figures.is_empty());
    for figure in figures {
        let [game, number] =
            ["Game ", "at move "].map(|it| after(figure, it).parse::<usize>().unwrap());
        let played = after(figure.split_once("class=\"played\" />").unwrap().1, "\">");
        assert_eq!(games[game][2 * number - 2..2 * number], played);
        let caption = figure.split_once("</figcaption>").unwrap().0;
        assert_eq!(caption.contains("thrown away"), caption.contains("(proven)"));
    }
}

#[test]
fn the_table_of_points_has_the_penalty_and_adds_up_to_the_mark() {
    let arena = Arena::new();
    arena.write("ann.js", FIRST_JS);
    for (penalty, row, mark) in
        [("penalty = 1.5", "-1.5", "8.5"), ("penalty = 12", "-10", "0"), ("", "-10", "0")]
    {
        arena.write("r.toml", format!("{QUICK}[require]\nseconds = 0\n{penalty}"));
        arena.run("grade ann.js --rubric r.toml --feedback back --force").succeeds();
        let (page, letter) = (arena.read("back/ann.html"), arena.read("back/ann.txt"));
        let cells = page.lines().find(|line| line.contains("<td>Penalty</td>")).unwrap();
        assert!(cells.contains("the limit is 0 s") && cells.contains(&format!(">{row}<")));
        assert!(page.contains(&format!(">{mark} of 10 points<")), "{page}");
        let line = letter.lines().find(|line| line.starts_with("penalty")).unwrap();
        assert_eq!(line.split_whitespace().nth(1), Some(row));
    }
}

#[test]
fn a_mark_by_a_rubric_is_never_called_a_lucky_pass() {
    let arena = Arena::new();
    arena.write("t1.js", "function t1move(b, s) { return t99move(b, s); }");
    arena.write("r.toml", "[[test]]\nopponent = 'random'\ngames = 3\npoints = 10");
    for (flags, is_noted) in [("--against random --games 3", true), ("--rubric r.toml", false)] {
        arena.run(&format!("grade t1.js {flags} --seed 6 --feedback {is_noted}")).succeeds();
        assert_eq!(arena.read(&format!("{is_noted}/t1.html")).contains("lucky"), is_noted);
    }
}

#[test]
fn a_fault_has_a_games_number_only_if_the_game_counts() {
    let arena = Arena::new();
    // The bot plays Black in game 0 and White in game 1.
    arena.write("t1.js", "function t1move(b, s) { return s > 0 ? t99move(b, s) : oops; }");
    let test = |games| {
        format!("[[test]]\nname = 'of {games}'\nopponent = 'random'\ngames = {games}\npoints = 1\n")
    };
    for (rubric, heading) in [
        (test(1), "An extra game against random, which does not count"),
        (test(1) + &test(2), "Game 1 against random"),
    ] {
        arena.write("r.toml", rubric);
        arena.run("grade t1.js --rubric r.toml --feedback back --force").succeeds();
        assert!(arena.read("back/t1.html").contains(&format!("<h3>{heading}</h3>")));
        assert!(arena.read("back/t1.txt").contains(&format!("\n{heading}: ")));
    }
}
