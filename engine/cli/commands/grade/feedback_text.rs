//! Renders a student's feedback as plain text, with enough detail to settle an appeal.

use reversi_arena::text::{self, Table};

use crate::grading::evidence::{FaultReport, Miss, Performance};
use crate::grading::row::StudentRow;
use reversi_arena::course::{Assessment, rounded};

/// The start of every feedback text. Later runs recognise feedback files by this prefix, so it must
/// not change.
pub(super) const START: &str = "Student: ";
/// The heading of the list of games. Later runs search for this line to tell whether the student's
/// bot played, so it must not change.
pub(super) const GAMES_HEADING: &str = "The games:";

/// Renders the feedback. `command` is the command line that grades this student again.
pub(super) fn render(row: &StudentRow, command: &str) -> String {
    let mut parts = vec![heading(row)];
    parts.extend(row.assessment.iter().map(scores));
    match &row.evidence.test {
        Ok(test) => {
            parts.push(results(test));
            parts.extend(misses(test));
            parts.extend(test.faults.iter().map(fault));
            parts.push(format!("{GAMES_HEADING}\n\n{}", games(test)));
        }
        Err(untested) if untested.in_full != untested.reason => {
            parts.push(format!("The full error:\n{}", untested.in_full));
        }
        Err(_) => {}
    }
    let hash =
        row.sha256.map(|it| format!(" The file's SHA-256 hash is {it}.")).unwrap_or_default();
    parts.push(format!("Graded by reversi {}.{hash}", env!("CARGO_PKG_VERSION")));
    parts.push(format!("Command for the instructor to grade this work again:\n  {command}\n"));
    text::printable(&parts.join("\n\n")).into_owned()
}

/// The student's overall result in one line, which opens both the text and the web page.
pub(super) fn verdict(row: &StudentRow) -> String {
    let score = row.outcomes.share().map(text::percent);
    match (&row.assessment, score) {
        (Some(it), _) => format!("{} of {} points", it.mark, it.out_of),
        (None, Some(score)) if row.quality.is_some() => format!("Passed: your bot scored {score}"),
        (None, Some(score)) => format!("Not passed: your bot scored {score}, and needs 50%"),
        _ if row.no_mark().is_some() => "No mark yet: the error may not be your fault".into(),
        _ => "Your bot could not be tested".into(),
    }
}

fn heading(row: &StudentRow) -> String {
    let late = if row.late { " (handed in late)" } else { "" };
    let mut lines = vec![
        format!("{START}{}", text::one_line(row.student)),
        format!("Result:  {}", verdict(row)),
        format!("File:    {}{late}", text::one_line(row.file)),
    ];
    lines.extend((!row.note.is_empty()).then(|| format!("Note:    {}", row.note)));
    lines.join("\n")
}

fn scores(assessment: &Assessment) -> String {
    let mut table = Table::new(["test", "points", "out of", "result"], &[0, 3]);
    for it in &assessment.scores {
        let [earned, out_of] = [it.earned, it.out_of].map(|points| points.to_string());
        table.row([it.name.clone(), earned, out_of, it.reason.clone()]);
    }
    if let Some((points, reason)) = penalty(assessment) {
        table.row(["penalty".into(), points.to_string(), String::new(), reason]);
    }
    table.to_string()
}

/// The points that unmet requirements have cost, as a negative number or 0, and the reasons. With
/// this row, the table of points adds up to the mark.
pub(super) fn penalty(assessment: &Assessment) -> Option<(f64, String)> {
    let earned = rounded(assessment.scores.iter().map(|it| it.earned).sum());
    let reasons = (!assessment.unmet.is_empty()).then(|| assessment.unmet.join("; "))?;
    Some((rounded(assessment.mark - earned), reasons))
}

pub(super) fn fault(report: &FaultReport) -> String {
    format!("{}: {}\nto see it again: {}", report.heading(), report.description, report.command)
}

fn results(test: &Performance) -> String {
    let headings =
        ["opponent", "won", "drawn", "lost", "your discs", "theirs", "forfeits", "illegal moves"];
    let mut table = Table::new(headings, &[0]);
    for it in &test.pairings {
        let (outcomes, [own, theirs]) = (it.outcomes, it.pieces);
        let figures =
            [outcomes.wins, outcomes.draws, outcomes.losses, own, theirs, it.forfeits, it.illegal];
        table
            .row([it.opponent.clone()].into_iter().chain(figures.map(|figure| figure.to_string())));
    }
    let long_run = test.long_run().share().map(|share| {
        let games = text::count(test.long_run().games(), "game");
        let score = text::percent(share);
        format!("\n\nYour bot scored {score} in a longer run of {games}, which affects no mark.")
    });
    format!(
        "Results on the {} board, with seed {} (a draw counts as half a win):\n\n{table}{}",
        test.game,
        test.seed,
        long_run.unwrap_or_default()
    )
}

fn misses(test: &Performance) -> Option<String> {
    let describe = |(number, miss): (usize, &Miss)| {
        format!("Position {number}: {}\n  {}", miss.reason, miss.position)
    };
    let all: Vec<_> = test.misses().map(describe).collect();
    (!all.is_empty()).then(|| format!("The positions that your bot missed:\n\n{}", all.join("\n")))
}

fn games(test: &Performance) -> Table {
    let mut table =
        Table::new(["game", "opponent", "played as", "discs (you-them)", "moves"], &[1, 2, 4]);
    for it in &test.games {
        let discs = format!("{}-{}", it.discs[0], it.discs[1]);
        let number = it.place.to_string();
        table.row([number, it.opponent.clone(), it.colour.clone(), discs, it.moves.clone()]);
    }
    table
}
