//! Tests which students and files are found in each layout of a class.

use std::fs;

use super::*;

const BOT: &str = "def move(board, me): pass\n";

/// Reads a folder of `files`. A file whose name has `bot` in it is a bot, and `NAME=TEXT` gives a
/// file's text. Describes each submission as `NAME#ID: FILES (NOTE)`, and then any warning.
fn read(files: &[&str], pattern: &str) -> Result<Vec<String>> {
    let folder = tempfile::tempdir().unwrap();
    for file in files {
        let usual = if file.contains("bot") { BOT } else { "" };
        let (name, text) = file.split_once('=').unwrap_or((file, usual));
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let pattern = (!pattern.is_empty()).then(|| pattern.parse().unwrap());
    let class = Class::read(folder.path(), &[], &Enrolment::default(), pattern.as_ref())?;
    let describe = |it: &Submission| {
        let id = it.students[0].id.as_ref().map(|id| format!("#{id}")).unwrap_or_default();
        let note = it.note.as_ref().map(|note| format!(" ({note})")).unwrap_or_default();
        format!("{}{id}: {}{note}", it.name(), it.file_names())
    };
    Ok(class.submissions.iter().map(describe).chain(class.warning).collect())
}

fn refusal(files: &[&str], pattern: &str) -> String {
    read(files, pattern).unwrap_err().reason().to_owned()
}

#[test]
fn blackboards_receipts_give_the_names_of_students_and_files() {
    let files = [
        "P_2_a_lee_attempt_2026-01-05-09-00-00_old_bot.py",
        "P_2_a_lee_attempt_2026-01-05-10-00-00.txt=\u{feff}Name: Ann (Jo) Lee (a_lee)\r\n\
         Assignment: P_2\r\n\r\nComments:\r\n\tMine\r\n\r\nFiles:\r\n\
         \tOriginal filename: my bot.py\r\n\
         \tFilename: P_2_a_lee_attempt_2026-01-05-10-00-00_my20bot.py\r\n\r\n",
        "P_2_a_lee_attempt_2026-01-05-10-00-00_my20bot.py",
        "P_2_a_lee_attempt_2026-01-05-10-00-00_weights.txt",
        "P_2_bray_poging_2026-01-05-11-00-00.txt=Naam: Bob Ray (bray)\nOpdracht: P_2\n\
         Bestanden:\n\tOorspronkelijke bestandsnaam: bot.py\n\tBestandsnaam: bot1.py\n",
        "bot1.py",
        "P_2_team_1_attempt_2026-01-05-11-00-00.txt=Name: Cy Ng (cng)\nAssignment: P_2\n",
        "P_2_team_1_attempt_2026-01-05-11-00-00_bot.py",
        "P_2_12_attempt_2026-01-05-11-00-00_bot.py",
    ];
    let expected = [
        "12#12: bot.py",
        "Ann (Jo) Lee#a_lee: my bot.py, weights.txt (the latest of 2 attempts was graded \
         (2026-01-05 10:00:00))",
        "Bob Ray#bray: bot.py",
        "team_1: bot.py",
    ];
    assert_eq!(read(&files, "").unwrap(), expected);
}

#[test]
fn brightspaces_attempts_are_ordered_by_their_dates() {
    let files = [
        "index.html",
        "7-5 - Ann Lee - Mar 9, 2026 1205 PM/old_bot.py",
        "7-5 - Ann Lee - Mar 9, 2026 105 PM/bot.py",
        "7-5 - Ann Lee - Mar 10, 2026 900 AM/report.pdf",
        "8-5 - Bob Ray - 9 maart 2026 1205 - Ray - bot.py",
        "1-5 - Team 1 - Cy Ng - 30 April, 2026 2359/old_bot.py",
        "2-5 - Team 1 - Di Oz - 01 May, 2026 0001/bot.py",
    ];
    let expected = [
        "Ann Lee#7: bot.py (of 3 attempts, the latest with code was graded (2026-03-09 13:05:00))",
        "Bob Ray#8: Ray - bot.py",
        "Team 1: bot.py (the latest of 2 attempts was graded (2026-05-01 00:01:00))",
    ];
    assert_eq!(read(&files, "").unwrap(), expected);
    let undated = [files[4], "8-5 - Bob Ray - 10 maart 2026 1205 - bot.py"];
    assert!(refusal(&undated, "").contains("which attempt of Bob Ray is the latest"));
}

#[test]
fn gradescopes_time_is_the_submissions_own_and_not_its_historys() {
    let folder = tempfile::tempdir().unwrap();
    let index = "s1:\n  :submitters:\n  - :name: Ann\n  :created_at: 2026-03-02 09:00:00.5 Z\n  \
                 :history:\n  - :created_at: 2026-03-01 09:00:00.5 Z\n";
    fs::write(folder.path().join("submission_metadata.yml"), index).unwrap();
    fs::create_dir(folder.path().join("s1")).unwrap();
    let class = Class::read(folder.path(), &[], &Enrolment::default(), None).unwrap();
    let Timing::At(time) = class.submissions[0].timing else { panic!("the time was not read") };
    assert_eq!(time.to_string(), "2026-03-02 09:00:00 UTC");
}

const ILIAS: [&str; 3] = [
    "P 2/Abgaben/Lee_Ann_alee_101/bot.py",
    "P 2/Abgaben/Ray_Bob_bray_102/src/bot.py",
    "P 2/P 2.xlsx",
];

#[test]
fn a_pattern_finds_the_students_and_lists_what_it_leaves_out() {
    let expected = [
        "Lee_Ann#alee: bot.py",
        "Ray_Bob#bray: src",
        "left out 1 path that the pattern `*/Abgaben/{student}_{id}_*` does not fit: P 2/P 2.xlsx",
    ];
    assert_eq!(read(&ILIAS, "*/Abgaben/{student}_{id}_*").unwrap(), expected);
    let only = ["ann_1/my_bot.py", "ann_1/my_util.py"];
    assert_eq!(read(&only, "{student}_{id}").unwrap(), ["ann#1: my_bot.py, my_util.py"]);
    let wrapped = ["all/ann_bot.py", "all/bob_bot.py"];
    assert_eq!(read(&wrapped, "{student}_{file}").unwrap(), ["ann: bot.py", "bob: bot.py"]);
    let attempts = ["ann_9_old_bot.py", "ann_10_bot_2_x.py", "ann_10_util.py"];
    assert_eq!(
        read(&attempts, "{student}_{attempt}_{file}").unwrap(),
        ["ann: bot_2_x.py, util.py (the latest of 2 attempts was graded (number 10))"]
    );
}

#[test]
fn a_pattern_neither_loses_a_bot_nor_joins_two_students() {
    for (files, cause) in [
        (&["ann_1_bot.py", "bob/src/bot.py"][..], "bob/src/bot.py is a bot, but its path does not"),
        (&["team_1_2_bot.py", "team_2_1_bot.py"], "may be from team or from team_1"),
        (&["ann.pdf"], "no path fits"),
    ] {
        let refusal = refusal(files, "{student}_{attempt}_{file}");
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn an_unknown_layout_is_refused_with_a_path_and_a_pattern_that_works() {
    for files in [
        &ILIAS[..],
        &["a_1@x.edu_1_bot.py", "a_1@x.edu_2_handin.zip", "b@x.edu_1_bot.py"],
        &["ann_1_bot.py", "ann_2_bot.py", "bob_1_bot.py"],
        &["ann_2026-01-05-1000.py", "ann_2026-01-06-0900.py", "bob_2026-01-05-1100.py"],
        &["ann_util.py", "ann_bot.py", "bob_bot.py", "bob_util.py"],
    ] {
        let refusal = refusal(files, "");
        assert!(refusal.contains(files[0]), "{refusal}");
        let students = read(files, refusal.split('"').nth(1).unwrap()).unwrap();
        assert_eq!(
            students.iter().filter(|it| !it.starts_with("left out")).count(),
            2,
            "{refusal}"
        );
    }
}

#[test]
fn a_plain_class_with_alike_names_is_not_refused() {
    for files in [
        &["team_1.py", "team_2.py", "group_1.py", "group_2.py"][..],
        &["team_1_bot.py", "team_2_bot.py", "group_3_bot.py"],
        &["team_1/bot.py", "team_2/bot.py"],
        &["ann_lee.py", "ann_smith.py", "bob_lee.py", "bob_smith.py"],
        &["a_1_ann.py", "a_2_bob.py", "b_1_cy.py"],
        &["ann@x.edu.py", "bob@x.edu_3_bot.py"],
    ] {
        assert_eq!(read(files, "").unwrap().len(), files.len());
    }
    assert_eq!(read(&["ann/src/bot.py", "ann/old_version/bot.py"], "").unwrap(), ["ann: ann"]);
}
