//! Tests the scratch folder, which is the only place where a sandboxed bot may write, and what
//! happens when its disk is full.

use std::fs;

use crate::arena::{Arena, FIRST_JS, PROGRAM, Run, bot, lacks, skip};

#[test]
fn each_game_finds_the_folder_as_loading_left_it() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let learner = "import os\nTOP\ndef move(board, me):
    with open('notes', 'a') as notes: notes.write('x')
    moves = legal_moves(board, me)
    return moves[os.path.getsize('notes') % len(moves)]";
    let counter = "def move(board, me):
    move.count += 1
    moves = legal_moves(board, me)
    return moves[move.count % len(moves)]\nmove.count = FIRST";
    for (top, first) in [("", "0"), ("with open('notes', 'w') as notes: notes.write('xx')", "2")] {
        arena.write("learner.py", learner.replace("TOP", top));
        arena.write("counter.py", counter.replace("FIRST", first));
        let games = arena.games("match counter.py random --games 4");
        for jobs in [1, 2] {
            let flags = format!("--games 4 --jobs {jobs}");
            assert_eq!(arena.games(&format!("match learner.py random {flags}")), games);
        }
    }
}

#[test]
fn a_bot_writes_to_a_copy_of_a_file_that_came_with_it() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let append = "with open('log.txt', 'a') as log: log.write('+')\n    \
                  assert open('log.txt').read().startswith('old+')";
    arena.write("ann/bot.py", bot("", append)).write("ann/log.txt", "old");
    assert_eq!(arena.json("match ann random --games 4")["forfeits"][0], 0);
    assert_eq!(arena.read("ann/log.txt"), "old");
}

#[test]
fn a_link_that_a_bot_makes_is_not_copied_for_it() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let secret = arena.write("far/secret", "hush").path("far/secret");
    let top = format!(
        "import os\nos.symlink({:?}[::-1], 'way')\ntry: open('way', 'a')\nexcept OSError: pass\n\
         assert os.path.islink('way')",
        secret.to_str().unwrap().chars().rev().collect::<String>()
    );
    arena.write("ann/bot.py", bot(&top, "pass")).run("move ann --moves c2").succeeds();
}

#[test]
fn a_bot_that_keeps_too_much_there_fails() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    arena.write("hog.py", bot("for name in 'ab': open(name, 'w').truncate(200 << 20)", "pass"));
    arena
        .run("move hog.py --moves c2")
        .exits(2)
        .warns("it wrote more than 256 MiB to its scratch folder");
}

#[test]
fn a_full_disk_stops_the_grading_and_nothing_that_it_spoilt_is_kept() {
    if lacks("python3") {
        return;
    }
    let arena = Arena::new();
    let dump = "try: open('dump', 'w').write('x' * 3_000_000)\n    except OSError: pass";
    arena.write("class/ann.js", FIRST_JS).write("class/bob.py", bot("", dump));
    let on_small_disk = |words: &[&str]| {
        let script = "mount -t tmpfs -o size=2m none \"$TMPDIR\" && \"$@\"";
        Run::of(arena.program("unshare").args(["--mount", "sh", "-c", script, "sh"]).args(words))
    };
    if lacks("unshare") || on_small_disk(&["true"]).status != Some(0) {
        return skip("root, to mount a small disk");
    }
    let run =
        on_small_disk(&[PROGRAM, "grade", "class", "--csv", "m.csv", "--games=1", "--jobs=1"]);
    assert_ne!(run.warns("disk").status, Some(0));
    assert!(!arena.path("m.csv").exists());
    let kept = fs::read_dir(arena.path(".reversi-marks")).unwrap();
    let kept: Vec<_> = kept.map(|it| fs::read_to_string(it.unwrap().path()).unwrap()).collect();
    assert!(matches!(&kept[..], [only] if only.contains("ann.js")), "{kept:?}");
}
