//! A student's report, to hand back and to defend on appeal.

use super::{Exam, Mark, Test};
use crate::incident::{Notation, colour};
use crate::schedule::Fixture;
use crate::text::{self, Table};

impl Mark {
    /// The report. `command` gives this student's row again.
    pub(crate) fn feedback(&self, exam: &Exam, command: &str) -> String {
        let row = self.row();
        let mut facts = vec![
            format!("Student: {}", text::one_line(&row.student)),
            format!("File:    {}", text::one_line(&row.file)),
            format!("SHA-256: {}", row.sha256.as_deref().unwrap_or("none")),
            format!("Judge:   reversi {}", env!("CARGO_PKG_VERSION")),
            format!(
                "Status:  {}{}",
                row.status,
                row.quality.map(|it| format!(", quality {it:.1}")).unwrap_or_default()
            ),
        ];
        if !row.note.is_empty() {
            facts.push(format!("Note:    {}", row.note));
        }

        let mut parts = vec![facts.join("\n")];
        if let Some(error) = self.test.as_ref().err().filter(|it| it.to_string() != it.reason()) {
            parts.push(format!("In full: {error}"));
        }
        if let Ok(test) = &self.test {
            parts.push(results(test));
            parts.extend(test.incidents.iter().map(|(fixture, incident)| {
                let seat = &test.tournament.lineup.seats[0];
                format!(
                    "Game {} against {}: {}\nto see it again: {}",
                    fixture.place,
                    opponent(test, *fixture),
                    incident.describe(&row.file, Notation::of(seat.bot.role())),
                    test.tournament.show_command(*fixture, &exam.manifest_flag),
                )
            }));
            parts.push(format!("The games:\n\n{}", games(test)));
        }
        parts.push(format!("To get this row again:\n  {command}\n"));
        text::printable(&parts.join("\n\n")).into_owned()
    }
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
        let (side, start) = (fixture.first_side(), played.opening.start);
        let from =
            if played.opening.is_standard() { String::new() } else { format!("from {start}: ") };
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
