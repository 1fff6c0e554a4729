//! What the editor's Test shows: the course's verdict, `check`'s faults and `review`'s diagrams.

use std::iter;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use reversi_arena::course::{Course, add_new_kinds};
use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::game_file::SavedGame;
use reversi_arena::hint::NO_ADVICE;
use reversi_arena::judge::{Clock, IllegalRule, Incident, Judge, Notation, Playable, Played};
use reversi_arena::player::{Plugin, Seed};
use reversi_arena::results::{Match, Outcomes, Tally, verdict};
use reversi_arena::schedule::{Entry, Fixture, Header, Kind, Starts};
use reversi_arena::study::{Mistake, Review, describe};
use reversi_arena::tournament::{Run, Terms};
use reversi_arena::trial::{Findings, Flaw, Summary};
use reversi_rules::Side;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::games;
use crate::given::GivenLine;
use crate::players::{SerialPlayers, check_flaws, printed};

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

/// A bot before its course.
pub struct Exam<'a> {
    /// The bot's name.
    pub name: &'a str,
    /// The bot.
    pub bot: &'a dyn Playable,
    /// Its course.
    pub course: &'a Course,
    /// The stock plugin for trial games.
    pub random: Plugin,
    /// Times the moves.
    pub clock: Clock,
    /// Ends the games, once it is set.
    pub stop: &'a AtomicBool,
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

/// What is noted of a test's games.
#[derive(Default)]
struct Notes {
    incidents: Vec<(Fixture, Incident)>,
    /// By opponent.
    reviews: Vec<Review>,
    time: Duration,
}

impl Notes {
    fn add(&mut self, fixture: Fixture, played: &Played) {
        add_new_kinds(&mut self.incidents, fixture, played);
        self.reviews[fixture.pairing].add(fixture, played);
        self.time += played.times[fixture.first_side().index()].total;
    }
}

impl Exam<'_> {
    /// Tries the bot on awkward positions, as `reversi check` does.
    pub fn check(&self) -> Result<Summary> {
        let findings = Findings::of(self.bot, self.course.game, self.judge(), self.random)?;
        let bot = (self.name, self.bot.notation());
        Ok(findings.summary(bot, Some(self.course), NO_ADVICE, |_| String::new()))
    }

    /// Plays the games that `reversi grade` would, against the course's opponents in their order.
    pub fn test(&self, opponents: &[&dyn Playable]) -> Result<Tested> {
        let game = self.course.game;
        let tested = match check_flaws(self.bot, Flaw::IN_TEST, game, self.judge(), self.random) {
            Ok(()) => {
                let (tally, notes) = self.play(opponents)?;
                Tested {
                    printed: printed(self.bot, game, self.judge(), self.random)?,
                    ..self.sum_up(&tally, &notes)
                }
            }
            Err(error) if error.kind() == ErrorKind::Bot => {
                Tested { verdict: format!("FAIL: {}.", error.reason()), ..Tested::default() }
            }
            Err(error) => return Err(error),
        };
        Ok(Tested { game: game.to_string(), ..tested })
    }

    fn judge(&self) -> Judge<'_> {
        Judge {
            illegal: IllegalRule::of(self.course.game),
            seed: Seed::of_game(Header::SEED, 0),
            clock: Some(self.clock),
            asks_thinking: false,
            stop: self.stop,
        }
    }

    fn play(&self, opponents: &[&dyn Playable]) -> Result<(Tally, Notes)> {
        let &Course { game, games, .. } = self.course;
        let names = iter::once(&self.name).chain(self.course.opponents);
        let entries = names.map(|&name| Entry::new(name.to_owned(), None)).collect();
        // Each pairing is a match, and the bot's own are the first of the schedule.
        let mut tally = Tally::new(Header { games, ..Header::new(Kind::Match, game, entries) });
        let count = opponents.len() as u64 * games;

        let reviews = opponents.iter().map(|_| Review::default()).collect();
        let mut notes = Notes { reviews, ..Notes::default() };
        let mut note = |_: &Tally, fixture, played: &Played| {
            notes.add(fixture, played);
            Ok(())
        };
        let terms = Terms { judge: self.judge(), starts: &Starts::plain(game, Header::SEED) };
        let run = Run::new(terms, &mut tally, (0..count, count), &mut note);
        run.work(&mut SerialPlayers::new(game, [&[self.bot], opponents].concat()), 1);
        run.finish()?;
        Ok((tally, notes))
    }

    fn sum_up(&self, tally: &Tally, notes: &Notes) -> Tested {
        let matches: Vec<_> = (0..notes.reviews.len()).map(|it| tally.summary(it)).collect();
        let outcomes: Outcomes = matches.iter().map(Match::outcomes).sum();
        let fault = |(fixture, incident): &(Fixture, Incident)| {
            let what = incident.describe(self.name, self.bot.notation(), NO_ADVICE);
            format!("game {} against {}: {what}", fixture.place, matches[fixture.pairing].bots[1])
        };
        let paired = matches.iter().zip(&notes.reviews);
        let worst = paired.min_by(|(a, _), (b, _)| a.points.total_cmp(&b.points));
        let habits =
            worst.map(|(it, review)| describe::habits(self.course.game, it, &review.habits));
        let each = MOST_LOST / notes.reviews.len();
        let lost = notes.reviews.iter().flat_map(|it| it.lost_games().take(each)).map(
            |(fixture, played)| {
                let mut game =
                    games::describe(&SavedGame::recorded(tally.header(), *fixture, played.clone()));
                game["side"] = fixture.first_side().index().into();
                game
            },
        );
        Tested {
            passed: outcomes.quality().is_some(),
            verdict: verdict(self.name, outcomes, matches.iter().map(|it| it.discs).sum()),
            warnings: Vec::from_iter(self.course.excess(notes.time, outcomes.games())),
            faults: notes.incidents.iter().map(fault).collect(),
            habits: habits.map(|table| table.to_string()).unwrap_or_default(),
            lost: lost.collect(),
            matches,
            ..Tested::default()
        }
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
