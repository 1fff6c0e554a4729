//! Trying a bot on awkward positions, before a tournament does.

mod situations;

use std::time::Duration;

use reversi_rules::{Game, Position, Side};
use serde::Serialize;

use crate::bot::stock::Role;
use crate::incident::Notation;
use crate::judge::Contestant;
use crate::lineup::Entrant;
use crate::played::{End, Played};
use crate::{Result, Settings, text, trial};

/// A bot's moves in the 6x6 course's six games, which should take a second.
const MOVES_IN_COURSE_TEST: f64 = 6.0 * 16.0;
const MOST_FAULTS: usize = 4;

/// What trying a bot on one game's positions showed.
#[derive(Debug, Default, Serialize)]
pub(crate) struct Findings {
    #[serde(with = "crate::as_text")]
    pub(crate) game: Game,
    pub(crate) situations: u64,
    pub(crate) moves: u64,
    pub(crate) ms_per_move: Option<f64>,
    pub(crate) ms_longest: Option<f64>,
    /// What would cost it games, or make its results worthless.
    pub(crate) faults: Vec<String>,
    pub(crate) warnings: Vec<String>,
}

struct Checker<'a> {
    name: &'a str,
    entrant: &'a Entrant,
    settings: &'a Settings,
    times: Vec<Duration>,
    remark: Option<String>,
    /// The reasons that have been reported.
    reasons: Vec<String>,
}

/// Plays each situation twice against `random`, with a freshly loaded bot and the same seed.
pub(crate) fn check(
    name: &str,
    entrant: &Entrant,
    game: Game,
    settings: &Settings,
) -> Result<Findings> {
    let mut checker =
        Checker { name, entrant, settings, times: Vec::new(), remark: None, reasons: Vec::new() };
    let mut findings = Findings { game, ..Findings::default() };
    for (place, situation) in (0..).zip(situations::all(game)) {
        findings.situations += 1;
        let first = checker.play(&situation, place)?;
        let fault = if first.incidents.is_empty() {
            let second = checker.play(&situation, place)?;
            checker
                .incident(&second)
                .or_else(|| checker.difference(&first, &second, situation.side))
        } else {
            checker.incident(&first)
        };
        findings.faults.extend(fault.map(|fault| format!("{}: {fault}", situation.name)));
        if first.end == End::Timeout || findings.faults.len() == MOST_FAULTS {
            break;
        }
    }

    let milliseconds = checker.times.iter().map(|time| 1000.0 * time.as_secs_f64());
    findings.moves = checker.times.len() as u64;
    findings.ms_longest = milliseconds.clone().reduce(f64::max);
    findings.ms_per_move =
        findings.ms_longest.map(|_| milliseconds.sum::<f64>() / findings.moves as f64);
    findings.warnings.extend(checker.remark);
    let course_seconds = findings.ms_per_move.unwrap_or_default() * MOVES_IN_COURSE_TEST / 1000.0;
    if entrant.role == Role::Python && game == Game::Six && course_seconds > 1.0 {
        findings.warnings.push(format!(
            "the 6x6 course's six games would take about {course_seconds:.1} s, and it allows one"
        ));
    }
    Ok(findings)
}

impl Checker<'_> {
    fn play(&mut self, situation: &situations::Situation, place: u64) -> Result<Played> {
        let mut remark = None;
        let mut loaded = self.entrant.load(situation.opening.start.game(), None)?;
        let played = trial::play(
            Contestant { player: loaded.player(), notation: Notation::of(self.entrant.role) },
            situation.side,
            situation.opening.clone(),
            place,
            self.settings,
            |ply| {
                if ply.before.side() == situation.side {
                    self.times.extend(ply.time);
                    remark = remark.take().or(ply.remark.map(str::to_owned));
                }
            },
        )?;
        if played.incidents.is_empty() {
            self.remark = self.remark.take().or(remark);
        }
        Ok(played)
    }

    fn is_new(&mut self, reason: &str) -> bool {
        let is_new = !self.reasons.iter().any(|known| known == reason);
        self.reasons.push(reason.to_owned());
        is_new
    }

    fn incident(&mut self, played: &Played) -> Option<String> {
        let incident = played.incidents.iter().find(|incident| self.is_new(&incident.reason))?;
        let what = incident.describe(self.name, Notation::of(self.entrant.role));
        Some(format!("{what}\n{}", self.question(&incident.position)))
    }

    fn difference(&mut self, first: &Played, second: &Played, side: Side) -> Option<String> {
        let (position, moves) = first.parting(second)?;
        let [one, other] =
            moves.map(|chosen| Notation::of(self.entrant.role).write(position.game(), chosen));
        self.is_new("it differs").then(|| {
            format!(
                "two runs with the same seed differ: {} ({side}) played {one}, and then {other}. Does it read a clock, \
                 or take chances that the judge has not seeded?\n{}",
                self.name,
                text::indent(&format!("{position:#}"))
            )
        })
    }

    fn question(&self, position: &Position) -> String {
        let words =
            ["reversi", "move", self.name, "--position", &position.to_string(), "--after-pass"];
        format!(
            "to ask it again: {}",
            text::command_line(&words[..5 + usize::from(position.opponent_passed())])
        )
    }
}
