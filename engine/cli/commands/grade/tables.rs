//! Formats the students' results as a table for the terminal and as rows for the CSV file.

use std::fmt::Write;

use reversi_arena::text::{self, Table};

use crate::commands::csv;
use crate::grading::row::StudentRow;
use reversi_arena::course::{MarkingScheme, rounded};

/// The prefix of the CSV heading for each rubric test's points.
pub(super) const SCORE_PREFIX: &str = "score: ";

/// A column's heading, and a function that formats the column's cell for one student.
type Column = (&'static str, fn(&StudentRow) -> String);

const TERMINAL_COLUMNS: [Column; 12] = [
    ("student", |row| text::shorten(row.student, 40)),
    ("late", |row| match row.late_penalty {
        Some(points @ 0.01..) => format!("late: -{points}"),
        _ if row.late => "late".into(),
        _ => String::new(),
    }),
    ("status", |row| row.status.into()),
    ("mark", mark),
    ("wins", |row| if_played(row, row.outcomes.wins.to_string())),
    ("draws", |row| if_played(row, row.outcomes.draws.to_string())),
    ("losses", |row| if_played(row, row.outcomes.losses.to_string())),
    ("discs", |row| if_played(row, format!("{:+}", row.discs))),
    ("quality", |row| csv::figure(row.quality)),
    ("long run", |row| csv::figure(row.long_run)),
    ("seconds", |row| row.seconds.map(|seconds| format!("{seconds:.2}")).unwrap_or_default()),
    ("note", |row| text::shorten(&row.note, 200)),
];

/// Explanations of the terminal table's columns. Each line starts with its column's heading.
const LEGEND: [&str; 4] = [
    "status: a bot passes if it scores at least 50%, counting a draw as half a win",
    "discs: the bot's lead in discs over its opponents, summed over all games",
    "quality: the bot's score in percent, if it passed",
    "long run: the bot's score in percent over more games, which affects no mark",
];

/// The fixed columns of the CSV file. One column for each rubric test follows them.
const CSV_COLUMNS: [Column; 17] = [
    ("student", |row| csv::text(row.student)),
    ("file", |row| csv::text(row.file)),
    ("status", |row| row.status.into()),
    ("wins", |row| row.outcomes.wins.to_string()),
    ("draws", |row| row.outcomes.draws.to_string()),
    ("losses", |row| row.outcomes.losses.to_string()),
    ("games", |row| row.games.to_string()),
    ("discs", |row| row.discs.to_string()),
    ("quality", |row| csv::figure(row.quality)),
    ("long_run", |row| csv::figure(row.long_run)),
    ("seconds", |row| row.seconds.map(|seconds| format!("{seconds:.3}")).unwrap_or_default()),
    ("sha256", |row| row.sha256.unwrap_or_default().into()),
    ("note", |row| csv::text(&row.note)),
    ("id", |row| csv::text(row.id.unwrap_or_default())),
    ("late", |row| row.late.to_string()),
    ("mark", mark),
    ("similar", |row| {
        let all = row.similar.iter().map(|it| format!("{}: {}", it.student, it.evidence));
        csv::text(&all.collect::<Vec<_>>().join("; "))
    }),
];

fn mark(row: &StudentRow) -> String {
    row.mark.map(|mark| mark.to_string()).unwrap_or_default()
}

fn if_played(row: &StudentRow, figure: String) -> String {
    if row.games == 0 { String::new() } else { figure }
}

/// The text that `grade` prints: the totals, the table, a legend, and any possible copies. Columns
/// that are empty for every student are left out.
pub(super) fn describe(rows: &[StudentRow]) -> String {
    let is_used = |(_, cell): &&Column| rows.iter().any(|row| !cell(row).is_empty());
    let columns: Vec<_> = TERMINAL_COLUMNS.iter().filter(is_used).collect();
    let is_words = |&at: &usize| ["student", "late", "status", "note"].contains(&columns[at].0);
    let words: Vec<_> = (0..columns.len()).filter(is_words).collect();
    let mut table = Table::new(columns.iter().map(|(heading, _)| heading), &words);
    for row in rows {
        table.row(columns.iter().map(|(_, cell)| cell(row)));
    }
    let [passed, failed, untested] = ["pass", "fail", "error"]
        .map(|status| rows.iter().filter(|it| it.status == status).count());
    // A rubric has its own thresholds, so a bot's status may disagree with its mark.
    let results = describe_marks(rows).unwrap_or(format!("{passed} passed, {failed} failed,"));
    let unmarked = match rows.iter().filter(|it| it.no_mark().is_some()).count() {
        0 => String::new(),
        count => format!(", {count} of them with no mark"),
    };
    let legend = LEGEND.iter().filter(|it| columns.iter().any(|column| it.starts_with(column.0)));
    let parts = [
        format!("{results} {untested} could not be tested{unmarked}"),
        table.to_string(),
        legend.copied().collect::<Vec<_>>().join("\n"),
        alike(rows),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The range and the mean of the marks, or `None` if no student has a mark.
fn describe_marks(rows: &[StudentRow]) -> Option<String> {
    let out_of = rows.iter().find_map(|row| row.assessment.as_ref())?.out_of;
    let marks = || rows.iter().filter_map(|row| row.mark);
    let (lowest, highest) = (marks().reduce(f64::min)?, marks().reduce(f64::max)?);
    let mean = rounded(marks().sum::<f64>() / marks().count() as f64);
    Some(format!("Marks out of {out_of}: lowest {lowest}, mean {mean}, highest {highest};"))
}

/// Lists each pair of students with very similar work, or returns "" if there are none.
fn alike(rows: &[StudentRow]) -> String {
    let mut lines = String::new();
    for row in rows {
        for it in row.similar.iter().filter(|it| row.student < it.student) {
            let pair = format!("{} and {}: {}", row.student, it.student, it.evidence);
            let _ = write!(lines, "\n  {}", text::one_line(&pair));
        }
    }
    if lines.is_empty() { lines } else { format!("Possible copies (no mark is affected):{lines}") }
}

pub(super) fn csv_headings(scheme: Option<&MarkingScheme>) -> Vec<String> {
    let tests = scheme.iter().flat_map(|it| &it.tests);
    let tests = tests.map(|it| csv::text(&format!("{SCORE_PREFIX}{}", it.name)));
    CSV_COLUMNS.iter().map(|(heading, _)| (*heading).to_owned()).chain(tests).collect()
}

/// The CSV cells for one student. A student without a mark has no cells for the tests' points.
pub(super) fn csv_cells(row: &StudentRow) -> Vec<String> {
    let scores = row.assessment.iter().flat_map(|it| &it.scores).map(|it| it.earned.to_string());
    CSV_COLUMNS.iter().map(|(_, cell)| cell(row)).chain(scores).collect()
}
