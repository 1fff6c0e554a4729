//! The two courses: how each tests a bot, and the bots that its students start from.

use std::time::Duration;

use reversi_rules::Game;

use crate::judge::{Incident, Played};
use crate::schedule::Fixture;

/// What a course asks of a bot.
#[derive(Debug)]
pub struct Course {
    /// The board.
    pub game: Game,
    /// Against each opponent.
    pub games: u64,
    /// Stock bots, by name.
    pub opponents: &'static [&'static str],
    /// What the course allows for all of those games, if it sets a limit.
    time: Option<Duration>,
    starter: &'static str,
    strong: &'static str,
}

/// The course on 6x6, in Python.
pub static SIX: Course = Course {
    game: Game::Six,
    games: 6,
    opponents: &["house"],
    time: Some(Duration::from_secs(1)),
    starter: include_str!("../../templates/bot.py"),
    strong: include_str!("../../templates/strong.py"),
};

/// The course on hex, in JavaScript.
pub static HEX: Course = Course {
    game: Game::Hex,
    games: 10,
    opponents: &["random", "greedy-random", "position-random", "mystery"],
    time: None,
    starter: include_str!("../../templates/bot.js"),
    strong: include_str!("../../templates/strong.js"),
};

/// The team whose prefix the templates' globals have.
const TEMPLATE_TEAM: &str = "t34";

impl Course {
    /// The source of a working bot. A file such as `t12.js` gets that team's prefix.
    pub fn starter(&self, file_name: &str, is_strong: bool) -> String {
        let digits = file_name.strip_prefix('t').unwrap_or_default();
        let team: String = digits.chars().take_while(char::is_ascii_digit).collect();
        let source = if is_strong { self.strong } else { self.starter };
        if team.is_empty() {
            source.to_owned()
        } else {
            source.replace(TEMPLATE_TEAM, &format!("t{team}"))
        }
    }

    /// A remark on a bot that took `time` for so many games, if that is more than it may.
    pub fn excess(&self, time: Duration, games: u64) -> Option<&'static str> {
        let allowed = self.time?.mul_f64((games as f64 / self.games as f64).max(1.0));
        (time > allowed).then_some("slow: the 6x6 course allows about one second for six games")
    }
}

/// Adds each incident of a pairing's first bot that is the first of its kind.
pub fn add_new_kinds(known: &mut Vec<(Fixture, Incident)>, fixture: Fixture, played: &Played) {
    for incident in played.incidents.iter().filter(|it| it.side == fixture.first_side()) {
        if known.iter().all(|(_, other)| other.failure.end != incident.failure.end) {
            known.push((fixture, incident.clone()));
        }
    }
}
