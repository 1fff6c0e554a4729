//! The route `test`, which gives a bot the test of its course or of a rubric.

use std::time::Duration;

use reversi_arena::course::{Assessment, Course, CourseTest, MarkingScheme, Problem, TestResults};
use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::hint::PAGE_ADVICE;
use reversi_arena::judge::{Incident, Judge, Ply};
use reversi_arena::player::End;
use reversi_arena::results::{Match, Outcomes, verdict};
use reversi_arena::schedule::Fixture;
use reversi_arena::study::{Review, describe};
use reversi_arena::tournament::{GameSetup, Loader, Players};
use reversi_arena::trial::CodeMark;
use reversi_rules::{Game, Goal};
use serde::Serialize;

use crate::test_game::{SidedGame, TestGame, TurnLog};

/// The maximum number of lost games in a test's answer. Each opponent gets an equal share of them.
const MAX_LOST: usize = 10;

/// The answer of the route `test`: how a bot did in its course's test.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TestAnswer {
    game: String,
    passed: bool,
    verdict: String,
    /// The mark and the points for each test, if the page has a rubric.
    assessment: Option<Assessment>,
    /// The result against each of the course's opponents.
    matches: Vec<Match>,
    warnings: Vec<String>,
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

/// Collects a bot's results, part by part. In every part, the bot is the first of the players.
pub struct TestSheet<'a> {
    /// The bot's name in the verdict.
    name: String,
    /// The name of the bot's file.
    file: &'a str,
    game: Game,
    /// The goal of the games that have been played.
    goal: Goal,
    /// The rubric's rules, or `None` for the test of a built-in course.
    scheme: Option<MarkingScheme>,
    answer: TestAnswer,
    results: TestResults,
    /// The games against each opponent.
    reviews: Vec<Review>,
    lost: Vec<Vec<SidedGame>>,
    time: Duration,
    /// The kinds of fault that the answer describes.
    known_faults: Vec<End>,
}

impl<'a> TestSheet<'a> {
    /// Begins a test on the board `game`. `file` is the name of the bot's file.
    pub fn new(file: &'a str, game: Game, scheme: Option<&MarkingScheme>) -> Self {
        let mut scheme = scheme.cloned();
        let left_out = scheme.as_mut().and_then(MarkingScheme::leave_out_ranks);
        let warnings = Vec::from_iter(left_out);
        Self {
            name: String::new(),
            file,
            game,
            goal: Goal::Most,
            scheme,
            answer: TestAnswer { game: game.to_string(), warnings, ..TestAnswer::default() },
            results: TestResults::default(),
            reviews: Vec::new(),
            lost: Vec::new(),
            time: Duration::ZERO,
            known_faults: Vec::new(),
        }
    }

    /// Plays `games` games against each of the `opponents`, who follow the bot among `players`.
    pub fn play<L: Loader>(
        &mut self,
        players: &mut Players<L>,
        setup: GameSetup,
        opponents: usize,
        games: u64,
    ) -> Result<()> {
        let watched = GameSetup { judge: Judge { asks_printed: true, ..setup.judge }, ..setup };
        self.goal = setup.judge.goal;
        let mut log = TurnLog::default();
        let on_move = |fixture, ply: Ply| log.add(fixture, ply);
        let test = CourseTest::play_watched(players, watched, opponents, games, 1, on_move)?;
        if self.scheme.as_ref().is_some_and(|it| it.requirements.repeatable) {
            self.results.is_erratic |= !test.is_repeatable(players, setup)?;
        }

        let loader = &players.loader;
        loader.name(0).clone_into(&mut self.name);
        for (fixture, incident) in test.incidents.all() {
            self.add_fault(loader, &format!("a game against {}", test.opponent(fixture)), incident);
            self.results.has_faults = true;
        }
        let earlier_games = self.answer.games.len() as u64;
        let mut reviews: Vec<_> = test.matches.iter().map(|_| Review::default()).collect();
        for (fixture, played) in &test.games {
            let numbered = Fixture { number: earlier_games + fixture.number, ..*fixture };
            self.answer.games.push(TestGame::new(loader, numbered, played, log.take(*fixture)));
            reviews[fixture.pairing].add(numbered, played);
        }
        for review in &reviews {
            let lost = review.lost_games().take(MAX_LOST);
            self.lost.push(lost.map(|(it, played)| SidedGame::new(loader, *it, played)).collect());
        }
        self.reviews.extend(reviews);
        self.time += test.time();
        self.answer.matches.extend(test.matches);
        Ok(())
    }

    /// Asks the bot for its move in each of one test's positions.
    pub fn ask<L: Loader>(
        &mut self,
        players: &mut Players<L>,
        judge: Judge,
        problems: &[Problem],
    ) -> Result<()> {
        let mut are_right = Vec::new();
        for (number, problem) in (1..).zip(problems) {
            let answer = problem.ask(players, judge)?;
            if let Err(incident) = &answer {
                self.add_fault(&players.loader, &format!("position {number}"), incident);
            }
            are_right.push(answer.is_ok_and(|chosen| problem.right.contains(&chosen)));
        }
        self.results.positions.push(are_right);
        Ok(())
    }

    /// Describes an incident in the answer, if it is the first of its kind.
    fn add_fault(&mut self, loader: &impl Loader, place: &str, incident: &Incident) {
        if !self.known_faults.contains(&incident.failure.end) {
            self.known_faults.push(incident.failure.end);
            let what = incident.describe(loader.name(0), loader.notation(0), PAGE_ADVICE);
            self.answer.faults.push(format!("in {place}: {what}"));
            self.answer.marks.extend(CodeMark::of(&incident.failure, self.file));
        }
    }

    /// Gives the verdict. A bot passes with half of its games' points, or of a rubric's points.
    pub fn finish(self, course: &Course) -> TestAnswer {
        let Self { mut answer, mut results, game, time, .. } = self;
        let paired = answer.matches.iter().zip(&self.reviews);
        let worst = paired.min_by(|(a, _), (b, _)| {
            a.outcomes()
                .share()
                .unwrap_or_default()
                .total_cmp(&b.outcomes().share().unwrap_or_default())
        });
        let worst = worst.filter(|_| self.goal.is_most());
        let habits = worst.map(|(it, review)| describe::habits(game, it, &review.habits));
        answer.habits = habits.map(|table| table.to_string()).unwrap_or_default();
        let each = (MAX_LOST / self.lost.len().max(1)).max(1);
        let lost = self.lost.into_iter().flat_map(|games| games.into_iter().take(each));
        answer.lost = lost.take(MAX_LOST).collect();
        answer.printed =
            answer.games.iter().rev().find_map(TestGame::last_output).unwrap_or_default().into();

        results.games = answer.matches.iter().map(Match::outcomes).collect();
        results.seconds = time.as_secs_f64();
        if let Some(scheme) = self.scheme {
            let assessment = scheme.assess(Some(&results));
            answer.passed = 2.0 * assessment.mark >= assessment.out_of;
            answer.verdict = format!("{} of {} points.", assessment.mark, assessment.out_of);
            answer.assessment = Some(assessment);
        } else {
            let outcomes: Outcomes = results.games.into_iter().sum();
            let discs = answer.matches.iter().map(|it| it.discs).sum();
            answer.passed = outcomes.quality().is_some();
            answer.verdict = verdict(&self.name, outcomes, discs);
            answer
                .warnings
                .extend(course.time_warning(game, time, outcomes.games()).map(Into::into));
        }
        answer
    }
}

impl TestAnswer {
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
