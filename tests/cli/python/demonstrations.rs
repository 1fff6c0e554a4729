//! What is skipped in a file that ends with a demonstration game, and what is not.

use crate::arena::{Arena, Run, lacks};

/// A player in Kuramitsu's convention, of seven lines. It answers with the first move of its table.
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
        .warns("ann.py, line 8: the file's own Panda plays")
        .warns("ann.py, line 9: skipped, as part of a demonstration");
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
    let graded = arena.json("grade class --game 6x6 --games 2");
    assert!(
        graded["students"][0]["note"].as_str().unwrap().contains("line 9: skipped"),
        "{graded}"
    );
}
