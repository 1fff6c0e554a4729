//! The routes `test`, `check` and `review`, which the Test button of the page's editor calls.

use reversi_arena::course::{Course, CourseTest};
use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::game_file::SavedGame;
use reversi_arena::hint::NO_ADVICE;
use reversi_arena::judge::{Incident, Notation, Playable, PlayedGame};
use reversi_arena::results::{Match, Outcomes, verdict};
use reversi_arena::schedule::{Fixture, Starts};
use reversi_arena::study::{Mistake, Review, describe};
use reversi_arena::tournament::{GameSetup, Loader, Players};
use reversi_arena::trial::{CheckReport, Findings, Trial};
use reversi_rules::{Game, Side};
use serde::{Deserialize, Serialize};

use crate::answers::SideNumber;
use crate::games::ListedGame;
use crate::line_request::LineRequest;

/// The maximum number of lost games in a test's answer. Each opponent gets an equal share of them.
const MAX_LOST: usize = 10;

/// A request to test or check a bot.
#[derive(Deserialize)]
pub struct TestRequest {
    /// The bot's name in the list of bots.
    pub bot: String,
}

impl TestRequest {
    /// The error for a bot that cannot be tested, because no course uses its language.
    pub fn no_course_error(&self) -> Error {
        Error::input(format!(
            "no course has a test for {}: only Python and JavaScript bots can be tested",
            self.bot
        ))
    }
}

/// Looks for errors in a bot by asking it to move in unusual positions, as `reversi check` does.
pub fn check(name: &str, bot: &dyn Playable, course: &Course, trial: Trial) -> Result<CheckReport> {
    let findings = Findings::of(bot, trial)?;
    Ok(findings.summary((name, bot.notation()), Some(course), NO_ADVICE, |_| String::new()))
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
    pub faults: Vec<String>,
    /// A table that compares the bot's style of play with that of its hardest opponent.
    habits: String,
    lost: Vec<LostGame>,
    /// The last output that the bot printed in one extra game.
    printed: String,
}

/// A game that the tested bot lost, and the side that the bot played.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct LostGame {
    #[serde(flatten)]
    game: ListedGame<String>,
    side: SideNumber,
}

impl TestAnswer {
    /// Plays the course's test. The first of `players` is the bot, and the rest are its opponents.
    pub fn play<L: Loader>(
        players: &mut Players<L>,
        course: &Course,
        trial: Trial,
    ) -> Result<Self> {
        let Trial { game, judge, .. } = trial;
        let setup = GameSetup { judge, starts: &Starts::plain(game, judge.seed.run) };
        let test = CourseTest::play(players, setup, course.opponents.len(), course.games, 1)?;
        let (_, printed) = trial.whole_game(players, 0, Side::Black)?;

        let (name, notation) = (players.loader.name(0), players.loader.notation(0));
        let fault = |(fixture, incident): &(Fixture, Incident)| {
            let what = incident.describe(name, notation, NO_ADVICE);
            format!("game {} against {}: {what}", fixture.place, test.opponent(*fixture))
        };
        let mut reviews: Vec<_> = test.matches.iter().map(|_| Review::default()).collect();
        for (fixture, played) in &test.games {
            reviews[fixture.pairing].add(*fixture, played);
        }
        let paired = test.matches.iter().zip(&reviews);
        let worst = paired.min_by(|(a, _), (b, _)| a.points.total_cmp(&b.points));
        let habits = worst.map(|(it, review)| describe::habits(game, it, &review.habits));
        let lost = reviews.iter().flat_map(|it| it.lost_games().take(MAX_LOST / reviews.len()));
        let lost = lost.map(|(fixture, played)| {
            let names = fixture.bots.map(|seat| Some(players.loader.name(seat).to_owned()));
            let saved = SavedGame::new(fixture.number, names, played.clone());
            let game = ListedGame::new(saved, Option::unwrap_or_default);
            LostGame { game, side: fixture.first_side().into() }
        });
        let outcomes: Outcomes = test.matches.iter().map(Match::outcomes).sum();
        Ok(Self {
            game: game.to_string(),
            passed: outcomes.quality().is_some(),
            verdict: verdict(name, outcomes, test.matches.iter().map(|it| it.discs).sum()),
            warnings: Vec::from_iter(course.time_warning(game, test.time(), outcomes.games())),
            faults: test.incidents.iter().map(fault).collect(),
            habits: habits.map(|table| table.to_string()).unwrap_or_default(),
            lost: lost.collect(),
            printed,
            matches: test.matches,
        })
    }

    /// A failing verdict for a bot that `error` kept from taking the test. If the error is not the
    /// bot's fault, it is returned instead.
    pub fn failed(game: Game, error: Error) -> Result<Self> {
        if error.kind() != ErrorKind::Bot {
            return Err(error);
        }
        let verdict = format!("FAIL: {}.", error.reason());
        Ok(Self { game: game.to_string(), verdict, ..Self::default() })
    }
}

/// A request to review a game that a bot has lost.
#[derive(Deserialize)]
pub struct ReviewRequest {
    /// The bot's name in the list of bots.
    pub bot: String,
    /// The side that the bot played: 0 for Black and 1 for White.
    side: usize,
    #[serde(flatten)]
    line: LineRequest,
}

/// The answer of the route `review`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ReviewAnswer {
    text: String,
    /// The index of the losing move among the line's moves, if such a move was found.
    at: Option<usize>,
}

impl ReviewRequest {
    /// Finds the move that lost the game, and describes it as `reversi review` does.
    pub fn review(&self, notation: Notation) -> Result<ReviewAnswer> {
        let line = self.line.validate()?;
        let side = Side::ALL
            .get(self.side)
            .ok_or_else(|| Error::input("`side` must be 0 for Black or 1 for White"))?;
        let mistake = Mistake::find(&PlayedGame::saved(line, 0), *side);
        let text = describe::mistake(mistake.as_ref(), notation, NO_ADVICE);
        Ok(ReviewAnswer { text, at: mistake.map(|it| it.ply - 1) })
    }
}
