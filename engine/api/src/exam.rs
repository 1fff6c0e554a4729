//! What the editor's Test shows: the course's verdict, `check`'s faults and `review`'s diagrams.

use reversi_arena::course::{Course, CourseTest};
use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::game_file::SavedGame;
use reversi_arena::hint::NO_ADVICE;
use reversi_arena::judge::{Incident, Notation, Playable, Played};
use reversi_arena::results::{Match, Outcomes, verdict};
use reversi_arena::schedule::{Fixture, Starts};
use reversi_arena::study::{Mistake, Review, describe};
use reversi_arena::tournament::{GameSetup, Loader, Players};
use reversi_arena::trial::{Findings, Summary, Trial};
use reversi_rules::{Game, Side};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::games;
use crate::given::GivenLine;

/// The most lost games that are listed, shared equally among the opponents.
const MOST_LOST: usize = 10;

/// A request to test or check a bot.
#[derive(Deserialize)]
pub struct Candidate {
    /// Its name on the list.
    pub bot: String,
}

impl Candidate {
    /// The refusal for a bot that is no course's script.
    pub fn has_no_course(&self) -> Error {
        Error::input(format!("no course has a test for {}", self.bot))
    }
}

/// Tries a bot on awkward positions, as `reversi check` does.
pub fn check(name: &str, bot: &dyn Playable, course: &Course, trial: Trial) -> Result<Summary> {
    let findings = Findings::of(bot, trial)?;
    Ok(findings.summary((name, bot.notation()), Some(course), NO_ADVICE, |_| String::new()))
}

/// The outcome of a course's test. The fields are the JSON's keys.
#[derive(Default, Serialize)]
pub struct Tested {
    game: String,
    passed: bool,
    verdict: String,
    /// One for each opponent.
    matches: Vec<Match>,
    warnings: Vec<&'static str>,
    /// The bot's first fault of each kind.
    pub faults: Vec<String>,
    /// Its habits beside those of the opponent that it did worst against.
    habits: String,
    lost: Vec<Value>,
    /// The end of its output in a trial game.
    pub printed: String,
}

impl Tested {
    /// Plays the course's test. The bot is in seat 0, and the course's opponents follow it.
    pub fn play<L: Loader>(
        players: &mut Players<L>,
        course: &Course,
        trial: Trial,
    ) -> Result<Self> {
        let Trial { game, judge, .. } = trial;
        let setup = GameSetup { judge, starts: &Starts::plain(game, judge.seed.run) };
        let test = CourseTest::play(players, setup, course.opponents.len(), [course.games, 1])?;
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
        let lost = reviews.iter().flat_map(|it| it.lost_games().take(MOST_LOST / reviews.len()));
        let lost = lost.map(|(fixture, played)| {
            let names = fixture.bots.map(|seat| Some(players.loader.name(seat).to_owned()));
            let mut game = games::describe(&SavedGame::new(fixture.number, names, played.clone()));
            game["side"] = fixture.first_side().index().into();
            game
        });
        let outcomes: Outcomes = test.matches.iter().map(Match::outcomes).sum();
        Ok(Self {
            game: game.to_string(),
            passed: outcomes.quality().is_some(),
            verdict: verdict(name, outcomes, test.matches.iter().map(|it| it.discs).sum()),
            warnings: Vec::from_iter(course.excess(game, test.time(), outcomes.games())),
            faults: test.incidents.iter().map(fault).collect(),
            habits: habits.map(|table| table.to_string()).unwrap_or_default(),
            lost: lost.collect(),
            printed,
            matches: test.matches,
        })
    }

    /// The verdict on a bot that could not take the test. An error that is not the bot's is kept.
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
pub struct LostGame {
    /// Its name on the list.
    pub bot: String,
    side: usize,
    #[serde(flatten)]
    line: GivenLine,
}

impl LostGame {
    /// The move that threw it away, as `reversi review` tells it.
    pub fn review(&self, notation: Notation) -> Result<Value> {
        let line = self.line.check()?;
        let side = Side::ALL.get(self.side).ok_or_else(|| Error::input("a side is 0 or 1"))?;
        let mistake = Mistake::find(&Played::saved(line, None), *side);
        let text = describe::mistake(mistake.as_ref(), notation, NO_ADVICE);
        Ok(json!({ "text": text, "at": mistake.map(|it| it.ply - 1) }))
    }
}
