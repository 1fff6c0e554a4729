//! The routes `test` and `check`, which the Test button of the page's editor calls first.

use reversi_arena::course::{Course, CourseTest};
use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::hint::PAGE_ADVICE;
use reversi_arena::judge::{Incident, Judge, Playable, Ply};
use reversi_arena::results::{Match, Outcomes, verdict};
use reversi_arena::schedule::{Fixture, Starts};
use reversi_arena::study::{Review, describe};
use reversi_arena::tournament::{GameSetup, Loader, Players};
use reversi_arena::trial::{BotSource, CheckReport, CodeMark, Findings, Trial};
use reversi_rules::Game;
use serde::{Deserialize, Serialize};

use crate::test_game::{SidedGame, TestGame, TurnLog};

/// The maximum number of lost games in a test's answer. Each opponent gets an equal share of them.
const MAX_LOST: usize = 10;

/// The script that a request is about.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct ScriptRequest {
    /// The bot's name in the list of bots, or the file name of `source`.
    pub bot: String,
    /// The script's code. If this is given, the list of bots is neither used nor changed.
    pub source: Option<String>,
}

impl ScriptRequest {
    /// The error for a bot that cannot be tested, because no course uses its language.
    pub fn no_course_error(&self) -> Error {
        Error::input(format!(
            "no course has a test for {}: only Python and JavaScript bots can be tested",
            self.bot
        ))
    }
}

/// Looks for errors in a bot by asking it to move in unusual positions, as `reversi check` does.
pub fn check(
    (name, source): (&str, &BotSource),
    bot: &dyn Playable,
    course: &Course,
    trial: Trial,
) -> Result<CheckReport> {
    let (findings, author) = (Findings::of(bot, trial)?, (name, bot.notation()));
    Ok(findings.summary(author, Some(course), Some(source), PAGE_ADVICE, |_| String::new()))
}

/// The answer of the route `test`: how a bot did in its course's test.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TestAnswer {
    game: String,
    passed: bool,
    verdict: String,
    /// The result against each of the course's opponents.
    matches: Vec<Match>,
    warnings: Vec<&'static str>,
    /// A description of the bot's first fault of each kind, such as its first crash.
    faults: Vec<String>,
    /// The lines of the bot's file on which those faults occurred.
    marks: Vec<CodeMark>,
    /// A table that compares the bot's style of play with that of its hardest opponent.
    habits: String,
    /// Every game of the test, with what the bot did on each of its turns.
    games: Vec<TestGame>,
    lost: Vec<SidedGame>,
    /// What the bot printed on the last turn on which it printed anything.
    printed: String,
}

impl TestAnswer {
    /// Plays the course's test. The first of `players` is the bot, and the rest are its opponents.
    /// `file` is the name of the bot's file.
    pub fn play<L: Loader>(
        players: &mut Players<L>,
        file: &str,
        course: &Course,
        trial: Trial,
    ) -> Result<Self> {
        let (game, judge) = (trial.game, Judge { asks_printed: true, ..trial.judge });
        let setup = GameSetup { judge, starts: &Starts::plain(game, judge.seed.run) };
        let (opponents, mut log) = (course.opponents.len(), TurnLog::default());
        let on_move = |fixture, ply: Ply| log.add(fixture, ply);
        let test = CourseTest::play_watched(players, setup, opponents, course.games, 1, on_move)?;

        let loader = &players.loader;
        let fault = |(fixture, incident): (Fixture, &Incident)| {
            let what = incident.describe(loader.name(0), loader.notation(0), PAGE_ADVICE);
            format!("in a game against {}: {what}", test.opponent(fixture))
        };
        let mut reviews: Vec<_> = test.matches.iter().map(|_| Review::default()).collect();
        for (fixture, played) in &test.games {
            reviews[fixture.pairing].add(*fixture, played);
        }
        let paired = test.matches.iter().zip(&reviews);
        let worst = paired.min_by(|(a, _), (b, _)| a.points.total_cmp(&b.points));
        let habits = worst.map(|(it, review)| describe::habits(game, it, &review.habits));
        let lost = reviews.iter().flat_map(|it| it.lost_games().take(MAX_LOST / reviews.len()));
        let games = test
            .games
            .iter()
            .map(|(fixture, played)| TestGame::new(loader, *fixture, played, log.take(*fixture)));
        let games: Vec<_> = games.collect();
        let printed = games.iter().rev().find_map(TestGame::last_output).unwrap_or_default().into();
        let marks = test.incidents.all().filter_map(|(_, it)| CodeMark::of(&it.failure, file));
        let outcomes: Outcomes = test.matches.iter().map(Match::outcomes).sum();
        Ok(Self {
            game: game.to_string(),
            passed: outcomes.quality().is_some(),
            verdict: verdict(
                loader.name(0),
                outcomes,
                test.matches.iter().map(|it| it.discs).sum(),
            ),
            warnings: Vec::from_iter(course.time_warning(game, test.time(), outcomes.games())),
            faults: test.incidents.all().map(fault).collect(),
            marks: marks.collect(),
            habits: habits.map(|table| table.to_string()).unwrap_or_default(),
            games,
            lost: lost.map(|(fixture, played)| SidedGame::new(loader, *fixture, played)).collect(),
            printed,
            matches: test.matches,
        })
    }

    /// A failing verdict for a bot that `error` kept from taking the test. If the error is not the
    /// bot's fault, it is returned instead. `file` is the name of the bot's file.
    pub fn failed(game: Game, file: &str, error: Error) -> Result<Self> {
        if error.kind() != ErrorKind::Bot {
            return Err(error);
        }
        Ok(Self {
            game: game.to_string(),
            verdict: format!("FAIL: {}.", error.advised(PAGE_ADVICE)),
            faults: vec![error.describe(PAGE_ADVICE)],
            marks: Vec::from_iter(CodeMark::of_error(&error, file)),
            printed: error.printed().into(),
            ..Self::default()
        })
    }

    /// Every text that may quote the bot's output.
    pub fn outputs_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.faults
            .iter_mut()
            .chain([&mut self.printed])
            .chain(self.games.iter_mut().flat_map(TestGame::outputs_mut))
    }
}
