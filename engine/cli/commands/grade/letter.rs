//! A student's feedback as text, to hand back and to defend on appeal.

use reversi_arena::text::{self, Table};

use crate::grading::evidence::{Fault, Performance};
use crate::grading::row::Row;
use crate::grading::score::Assessment;

/// How every letter begins.
pub(super) const START: &str = "Student: ";
/// A line in the letter of a student whose bot has played.
pub(super) const GAMES: &str = "The games:";

/// `command` gives this student's row again.
pub(super) fn letter(row: &Row, command: &str) -> String {
    let mut parts = vec![facts(row)];
    parts.extend(row.assessment.iter().map(scores));
    match &row.evidence.test {
        Ok(test) => {
            parts.push(results(test));
            parts.extend(test.faults.iter().map(fault));
            parts.push(format!("{GAMES}\n\n{}", games(test)));
        }
        Err(untested) if untested.in_full != untested.reason => {
            parts.push(format!("In full: {}", untested.in_full));
        }
        Err(_) => {}
    }
    parts.push(format!("To get this row again:\n  {command}\n"));
    text::printable(&parts.join("\n\n")).into_owned()
}

fn facts(row: &Row) -> String {
    let quality = row.quality.map(|it| format!(", quality {it:.1}")).unwrap_or_default();
    let mut facts = vec![
        format!("{START}{}", text::one_line(row.student)),
        format!("File:    {}", text::one_line(row.file)),
        format!("SHA-256: {}", row.sha256.unwrap_or("none")),
        format!("Judge:   reversi {}", env!("CARGO_PKG_VERSION")),
        format!("Status:  {}{quality}{}", row.status, if row.late { ", late" } else { "" }),
    ];
    facts.extend(row.assessment.iter().map(|it| format!("Mark:    {} of {}", it.mark, it.out_of)));
    facts.extend(row.no_mark().map(|_| "Mark:    none yet".into()));
    if !row.note.is_empty() {
        facts.push(format!("Note:    {}", row.note));
    }
    facts.join("\n")
}

fn scores(assessment: &Assessment) -> String {
    let mut table = Table::new(["test", "points", "of", "result"], &[0, 3]);
    for it in &assessment.scores {
        table.row([
            it.name.clone(),
            it.earned.to_string(),
            it.out_of.to_string(),
            it.reason.clone(),
        ]);
    }
    table.to_string()
}

pub(super) fn fault(Fault { place, opponent, description, command }: &Fault) -> String {
    format!("Game {place} against {opponent}: {description}\nto see it again: {command}")
}

fn results(test: &Performance) -> String {
    let mut table = Table::new(
        ["opponent", "wins", "draws", "losses", "pieces", "theirs", "forfeits", "illegal"],
        &[0],
    );
    for it in &test.pairings {
        let (outcomes, [own, theirs]) = (it.outcomes, it.pieces);
        let figures =
            [outcomes.wins, outcomes.draws, outcomes.losses, own, theirs, it.forfeits, it.illegal];
        table
            .row([it.opponent.clone()].into_iter().chain(figures.map(|figure| figure.to_string())));
    }
    let long_run = test.long_run().share().map(|share| {
        let games = text::count(test.long_run().games(), "game");
        format!("\n\nIn a longer run of {games} it took {} of the points.", text::percent(share))
    });
    format!(
        "Results on {} with seed {}, where half of the games is a pass:\n\n{table}{}",
        test.game,
        test.seed,
        long_run.unwrap_or_default()
    )
}

fn games(test: &Performance) -> Table {
    let mut table = Table::new(["game", "opponent", "played as", "discs", "moves"], &[1, 2, 4]);
    for it in &test.games {
        let discs = format!("{}-{}", it.discs[0], it.discs[1]);
        table.row([
            it.place.to_string(),
            it.opponent.clone(),
            it.colour.clone(),
            discs,
            it.moves.clone(),
        ]);
    }
    table
}
