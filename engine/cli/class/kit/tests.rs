use std::fs;

use tempfile::TempDir;

use super::*;

const KIT: [&str; 7] = [
    "Makefile",
    "helpers.py",
    "sample_bot.py",
    "agents/base.py",
    "agents/student.py",
    "team/bot.py",
    "team/search.py",
];

/// Lays a student's files into [`KIT`]. Returns the student's files in the copy, and the original of
/// the file that plays.
///
/// A file's text is made from its path. So a file with a path of the kit is unchanged, unless the
/// path ends with a star. A file defines a player if its name has `student`, `bot` or `mine`.
fn laid(places: &[&str], own: &[&str], options: &str) -> Result<[String; 2]> {
    let (root, options) = (TempDir::new().unwrap(), Assignment::parse_list(options)?);
    let player = if options.is_empty() { "def move(b, me): pass" } else { "print(input())" };
    for (folder, files) in [("kit", &KIT[..]), ("ann", own)] {
        for file in files {
            let path = root.path().join(folder).join(file.trim_end_matches('*'));
            let plays =
                ["student", "bot", "mine"].iter().any(|it| file.to_lowercase().contains(it));
            let code = format!("# {file}\n{}\n", if plays { player } else { "" });
            let notebook =
                serde_json::json!({ "cells": [{ "cell_type": "code", "source": code }] });
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, if file.ends_with("ipynb") { notebook.to_string() } else { code })
                .unwrap();
        }
    }
    if !options.is_empty() {
        fs::remove_file(root.path().join("kit/Makefile")).unwrap();
    }
    let (mut kit, work) = (Kit::read(&root.path().join("kit"))?, root.path().join("ann"));
    places.iter().try_for_each(|place| kit.add_place(place))?;
    let copy = KitCopy::new(&kit, &work, &options)?;
    for (file, original) in &copy.originals {
        assert_eq!(fs::read(file).unwrap(), fs::read(original).unwrap());
    }
    let names: Vec<_> = copy.originals.keys().map(|it| paths::relative(it, &copy.folder)).collect();
    let playing = copy.bot(&options, &[])?.path().and_then(|it| copy.originals.get(&it));
    Ok([names.join(" "), playing.map(|it| paths::relative(it, &work)).unwrap_or_default()])
}

const FILE: &[&str] = &["agents/student.py"];

#[test]
fn a_students_files_go_to_their_place_however_they_were_handed_in() {
    for (places, own, expected) in [
        (FILE, &["x.py"][..], "agents/student.py"),
        (FILE, &["mine.ipynb"], "agents/student.ipynb"),
        (FILE, &["v2/Student.py", "v2/w.txt", "a.pdf"], "a.pdf agents/student.py agents/w.txt"),
        (FILE, &["old/student.py", "hw/agents/student.py", "hw/w.txt"], "agents/student.py w.txt"),
        (&["team"], &["ours/bot.py", "ours/lib/helpers.py"], "team/bot.py team/lib/helpers.py"),
        (&["team"], &["team/bot.py*", "agents/base.py", "x.py"], "team/bot.py x.py"),
        (&["new/"], &["a.py"], "new/a.py"),
        (&[], &["src/a.py", "src/data/w.txt"], "a.py data/w.txt"),
    ] {
        assert_eq!(laid(places, own, "").unwrap()[0], expected, "{own:?}");
    }
}

#[test]
fn the_students_own_player_plays_and_never_the_kits() {
    let whole_kit_and = |file| [&KIT[..], &[file]].concat();
    for (places, own, options, expected) in [
        (FILE, whole_kit_and("agents/mine.py"), "", "agents/mine.py"),
        (FILE, whole_kit_and("student.py"), "", "student.py"),
        (FILE, whole_kit_and("agents/student.ipynb"), "", "agents/student.ipynb"),
        (FILE, whole_kit_and("notes.py"), "", "agents/student.py"),
        (FILE, vec!["mine.py"], "protocol=line", "mine.py"),
        (&["team"], whole_kit_and("team/mine.py"), "", "team/mine.py"),
        (&["team/bot.py", "team/search.py"], vec!["mine.py", "search.py"], "", "mine.py"),
    ] {
        assert_eq!(laid(places, &own, options).unwrap()[1], expected, "{own:?}");
    }
}

#[test]
fn a_student_can_neither_replace_nor_hide_the_kits_other_files() {
    let own = ["agents/student.py*", "agents/base.py*", "agents/helpers.py", "helpers.py*"];
    assert_eq!(laid(FILE, &own, "").unwrap()[0], "agents/student.py");
    let own = [
        "mine.py",
        "GNUmakefile",
        "HELPERS.py",
        "agents.py",
        "helpers/__init__.py",
        "helpers.py/x",
    ];
    assert_eq!(laid(&["."], &own, "").unwrap()[0], "mine.py");
}

#[test]
fn what_would_need_a_guess_is_refused() {
    for (places, own, options, expected) in [
        (FILE, &["a/student.py", "b/student.py"][..], "", "several files could be"),
        (FILE, &["mine.py", "mine2.py"], "", "several files define a player"),
        (FILE, &["Bot.java"], "", "asks for student.py, but got Bot.java"),
        (&["team/bot.py", "team/search.py"], &["search.py"], "", "asks for bot.py, which was not"),
        (&["team"], &["ann.py"], "command=python3 team/bot.py", "no file replaces the kit's team/"),
        (&["."], &["a.py", "b.py"], "", "none of the files defines a player"),
        (&["."], &["sample_bot.py*"], "", "would replace a file of the course's kit"),
        (&["agents/students.py"], &["a.py"], "", "did you mean `agents/student.py`?"),
        (&["student.py"], &["a.py"], "", "did you mean `agents/student.py`?"),
        (&["kit/agents/student.py"], &["a.py"], "", "the kit has no folder kit/agents"),
        (&["../student.py"], &["a.py"], "", "must be a path inside the kit"),
    ] {
        let refusal = laid(places, own, options).unwrap_err();
        assert!(refusal.reason().contains(expected), "{own:?}: {refusal}");
    }
}
