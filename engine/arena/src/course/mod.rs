//! Tests of a student's bot: the tests and starter bots of the two built-in courses, and the tests
//! and marks of a rubric.

mod incidents;
mod long_run;
mod marking;
mod problem;
mod progress;
mod test;

use std::time::Duration;

use reversi_rules::{Game, Goal};

use crate::judge::STOCK_FOR_FEWEST;

pub use incidents::FirstIncidents;
pub use long_run::{LongRun, LongRunRound};
pub use marking::{
    Assessment, MarkingScheme, Requirements, Standing, TestKind, TestPoints, TestResults,
    TestScore, rounded,
};
pub use problem::Problem;
pub use progress::Progress;
pub use test::{CourseTest, unfit_opponent};

/// The test that a course gives a student's bot, and the course's starter bots.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    /// The board that the course uses.
    pub game: Game,
    /// The number of games against each opponent.
    pub games: u64,
    /// The names of the stock bots that are the test's opponents.
    pub opponents: &'static [&'static str],
    /// The total time that a bot may take for the test's games, if the course sets a limit.
    time: Option<Duration>,
    /// Whether the course asks for a bot that values stable discs and looks ahead.
    pub(crate) sets_goals: bool,
    /// The source of a simple bot for students to start from.
    starter: &'static str,
    /// The source of a stronger example bot.
    strong: &'static str,
}

/// The course whose students write Python bots for the 6x6 board.
pub static SIX: Course = Course {
    game: Game::Six,
    games: 6,
    opponents: &["house"],
    time: Some(Duration::from_secs(1)),
    sets_goals: true,
    starter: include_str!("../../../templates/bot.py"),
    strong: include_str!("../../../templates/strong.py"),
};

/// The course whose students write JavaScript bots for the hex board.
pub static HEX: Course = Course {
    game: Game::Hex,
    games: 10,
    opponents: &["random", "greedy-random", "position-random", "mystery"],
    time: None,
    sets_goals: false,
    starter: include_str!("../../../templates/bot.js"),
    strong: include_str!("../../../templates/strong.js"),
};

/// The team name with which the global names in the JavaScript templates begin.
const TEMPLATE_TEAM: &str = "t34";

impl Course {
    /// This course without its own test, goals and time limit, because a rubric takes their place.
    #[must_use]
    pub fn under_rubric(self) -> Self {
        Self { opponents: &[], time: None, sets_goals: false, ..self }
    }

    /// The source of a starter bot, to be saved as `file_name`. If the file is named after a team,
    /// as `t12.js` is, the bot's global names begin with that team's name.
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

    /// The total time that a bot may take for the test's games, if the course sets a limit. The
    /// limit applies only on the course's own board.
    pub fn time_limit(&self, game: Game) -> Option<Duration> {
        self.time.filter(|_| game == self.game)
    }

    /// The test's opponents under a goal. The course's own opponents play only for the most discs.
    pub fn opponents_for(&self, goal: Goal) -> &'static [&'static str] {
        if goal.is_most() { self.opponents } else { STOCK_FOR_FEWEST }
    }

    /// The number of games in the test, against all opponents together.
    pub fn test_games(&self) -> u64 {
        self.games * self.opponents.len() as u64
    }

    /// Returns a warning if a bot took more `time` for `games` games than the course allows.
    pub fn time_warning(&self, game: Game, time: Duration, games: u64) -> Option<&'static str> {
        let allowed = self.time_limit(game)?.mul_f64((games as f64 / self.games as f64).max(1.0));
        (time > allowed).then_some(
            "slow: the bot took longer than the 6x6 course allows, about one second for six games",
        )
    }
}
