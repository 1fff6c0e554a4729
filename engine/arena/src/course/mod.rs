//! The two courses: how each tests a bot, and the bots that its students start from.

mod test;

use std::time::Duration;

use reversi_rules::Game;

pub use test::{CourseTest, unfit_opponent};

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
    starter: include_str!("../../../templates/bot.py"),
    strong: include_str!("../../../templates/strong.py"),
};

/// The course on hex, in JavaScript.
pub static HEX: Course = Course {
    game: Game::Hex,
    games: 10,
    opponents: &["random", "greedy-random", "position-random", "mystery"],
    time: None,
    starter: include_str!("../../../templates/bot.js"),
    strong: include_str!("../../../templates/strong.js"),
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

    /// A warning for a bot that took `time` for so many games, if the course allows less. The
    /// course's limit holds only on the course's own board.
    pub fn excess(&self, game: Game, time: Duration, games: u64) -> Option<&'static str> {
        let limit = self.time.filter(|_| game == self.game)?;
        let allowed = limit.mul_f64((games as f64 / self.games as f64).max(1.0));
        (time > allowed).then_some("slow: the 6x6 course allows about one second for six games")
    }
}
