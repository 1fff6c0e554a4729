//! A student's report, to hand back and to defend on appeal.

use reversi_arena::judge::colour;
use reversi_arena::schedule::Fixture;
use reversi_arena::text::{self, Table};

use super::advice::advice;
use super::again::show_command;
use crate::course::exam::Mark;
use crate::course::row::Row;
use crate::course::test::Test;

/// The report on a mark. `command` gives this student's row again.
pub(super) fn report(mark: &Mark, command: &str, manifest_flag: &[String]) -> String {
    let row = mark.row();
    let mut parts = vec![facts(&row)];
    match &mark.test {
        Ok(test) => {
            parts.push(results(test));
            parts.extend(incidents(test, &row.file, manifest_flag));
            parts.push(format!("The games:\n\n{}", games(test)));
        }
        Err(error) if error.describe(advice) != row.note => {
            parts.push(format!("In full: {}", error.describe(advice)));
        }
        Err(_) => {}
    }
    parts.push(format!("To get this row again:\n  {command}\n"));
    text::printable(&parts.join("\n\n")).into_owned()
}

fn facts(row: &Row) -> String {
    let quality = row.quality.map(|it| format!(", quality {it:.1}")).unwrap_or_default();
    let mut facts = vec![
        format!("Student: {}", text::one_line(&row.student)),
        format!("File:    {}", text::one_line(&row.file)),
        format!("SHA-256: {}", row.sha256.as_deref().unwrap_or("none")),
        format!("Judge:   reversi {}", env!("CARGO_PKG_VERSION")),
        format!("Status:  {}{quality}", row.status),
    ];
    if !row.note.is_empty() {
        facts.push(format!("Note:    {}", row.note));
    }
    facts.join("\n")
}

fn incidents(test: &Test, name: &str, manifest_flag: &[String]) -> impl Iterator<Item = String> {
    let notation = test.tournament.lineup.seats[0].manner().notation;
    test.incidents.iter().map(move |(fixture, incident)| {
        format!(
            "Game {} against {}: {}\nto see it again: {}",
            fixture.place,
            opponent(test, *fixture),
            incident.describe(name, notation, advice),
            show_command(&test.tournament, *fixture, manifest_flag),
        )
    })
}

fn opponent(test: &Test, fixture: Fixture) -> &str {
    &test.matches[fixture.pairing].bots[1]
}

fn results(test: &Test) -> String {
    let mut table = Table::new(
        ["opponent", "wins", "draws", "losses", "pieces", "theirs", "forfeits", "illegal"],
        &[0],
    );
    for it in &test.matches {
        let figures = [
            it.wins,
            it.draws,
            it.losses,
            it.pieces[0],
            it.pieces[1],
            it.forfeits[0],
            it.illegal[0],
        ];
        table.row([it.bots[1].clone()].into_iter().chain(figures.map(|figure| figure.to_string())));
    }
    format!(
        "Results on {} with seed {}, where half of the points is a pass:\n\n{table}\n\nIn a longer run of {} it took {} of the points.",
        test.tournament.lineup.game,
        test.tournament.settings.seed,
        text::count(test.long_run.games(), "game"),
        text::percent(test.long_run.share().unwrap_or_default()),
    )
}

fn games(test: &Test) -> Table {
    let mut table = Table::new(["game", "opponent", "played as", "discs", "moves"], &[1, 2, 4]);
    for (fixture, played) in &test.games {
        let (side, start) = (fixture.first_side(), played.start());
        let from =
            if played.line.is_standard() { String::new() } else { format!("from {start}: ") };
        table.row([
            fixture.place.to_string(),
            opponent(test, *fixture).to_owned(),
            colour(start.game(), side),
            format!("{}-{}", played.discs[side.index()], played.discs[(!side).index()]),
            format!(
                "{from}{}{}",
                played.transcript(),
                if played.reason.is_some() { " (forfeit)" } else { "" }
            ),
        ]);
    }
    table
}
