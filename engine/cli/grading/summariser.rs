//! Summarises a student's games as a [`Performance`]: the results, faults and notes from which the
//! mark and the feedback are made.

use std::collections::HashSet;
use std::time::Duration;

use reversi::bot::languages::is_code;
use reversi::bot::options::Assignment;
use reversi::entrant::Entrant;
use reversi::tournament::Lineup;
use reversi_arena::course::{CourseTest, Problem};
use reversi_arena::judge::{IllegalRule, Incident, Notation, PlayedGame, colour};
use reversi_arena::player::End;
use reversi_arena::results::Outcomes;
use reversi_arena::schedule::Fixture;
use reversi_arena::study::{Habits, Loss, Review, describe};
use reversi_arena::text;

use super::evidence::{FaultReport, GameSummary, LosingMove, Miss, OpponentTotals, Performance};
use super::exam::{Reply, StudentGames};
use super::redact::Redactor;
use crate::advice::advice;
use crate::again;
use crate::class::Opened;

/// The maximum number of lost games that are analysed for one student.
const MAX_MISTAKES: usize = 3;

/// The settings for summarising students' games.
pub(crate) struct Summariser {
    /// The flag `--rubric`, if a student needs the rubric to run the bot as it was graded.
    pub(crate) rubric_flag: Vec<String>,
    /// Whether the instructor named a manifest, which students do not have.
    pub(crate) has_manifest: bool,
    /// Whether to search each lost game for the move that lost it. The search is slow.
    pub(crate) finds_mistakes: bool,
}

impl Summariser {
    pub(super) fn performance(
        &self,
        played: StudentGames,
        problems: &[Vec<Problem>],
        opened: &Opened,
        redactor: &Redactor,
    ) -> Performance {
        let StudentGames { tests, replies, is_repeatable, choices, long_run } = played;
        let (lineups, mut tests): (Vec<_>, Vec<_>) = tests.into_iter().unzip();
        for summary in tests.iter_mut().flat_map(|test| &mut test.matches) {
            summary.bots[1] = redactor.apply(&summary.bots[1]);
        }
        let (seat, lineup) = (&lineups[0].seats[0], &lineups[0]);
        let time = seat.trial.load_time + tests.iter().map(CourseTest::time).sum::<Duration>();
        let first_cause =
            incidents(&tests).first().map(|(.., it)| redactor.apply(&it.failure.message()));
        let skipped: Vec<_> = seat.trial.notes.iter().map(|it| redactor.apply(it)).collect();
        let used = seat.entrant.iter().flat_map(Entrant::files).map(|it| &it.original);

        let mut performance = Performance {
            game: lineup.game,
            seed: lineup.settings.seed,
            games: tests.iter().flat_map(game_lines).collect(),
            positions: positions(problems, &replies, seat.capabilities().notation, redactor),
            standings: Vec::new(),
            prelude_notes: Vec::new(),
            seconds: time.as_secs_f64(),
            is_repeatable,
            faults: self.faults(&lineups, &tests, redactor),
            notes: [opened.notes(), skipped].concat(),
            excess: time_warning(lineup, &tests, time),
            habits: habits(lineup, &tests),
            mistakes: self.finds_mistakes.then(|| mistakes(lineup, &tests)),
            sources: used.filter(|it| is_code(it)).filter_map(|it| opened.name_of(it)).collect(),
            choices,
            gaps: lineup.gaps(),
            pairings: tests.iter().flat_map(|test| pairings(test, long_run > 1)).collect(),
        };
        let played_as = seat.capabilities().recognised_as.as_ref();
        let notes = [
            first_cause.map(|cause| format!("{}: {cause}", fault_count(&performance, lineup))),
            faults_in_positions(&replies).map(|note| redactor.apply(&note)),
            played_as
                .map(|options| format!("the bot was run as {options}, on {}", performance.game)),
            seat.capabilities().is_clocked.then(|| {
                "a time limit may cut the bot's thinking short, so a rerun may give other games"
                    .into()
            }),
            (!lineup.settings.goal.is_most()).then(|| "the fewest discs win".into()),
            time_note(lineup, &tests),
            (!performance.is_repeatable
                && !seat.playing().is_some_and(|it| it.time_control.is_timed()))
            .then(|| {
                "not repeatable: the bot made different moves when the same games were replayed, \
                 perhaps because it reads the clock or seeds its own random numbers"
                    .into()
            }),
        ];
        performance.notes.extend(notes.into_iter().flatten());
        performance
    }

    /// The student's first fault of each kind, over all series.
    fn faults(
        &self,
        lineups: &[Lineup],
        tests: &[CourseTest],
        redactor: &Redactor,
    ) -> Vec<FaultReport> {
        let (mut kinds, mut faults) = (Vec::new(), Vec::new());
        for (series, fixture, incident) in incidents(tests) {
            if kinds.contains(&incident.failure.end) {
                continue;
            }
            kinds.push(incident.failure.end);
            let (lineup, test) = (&lineups[series], &tests[series]);
            let seat = &lineup.seats[0];
            let description =
                incident.describe(&seat.bot.name, seat.capabilities().notation, advice);
            let command = again::fault_command(
                lineup,
                fixture,
                incident,
                self.has_manifest,
                &self.rubric_flag,
            );
            faults.push(FaultReport {
                place: fixture.place,
                opponent: test.opponent(fixture).to_owned(),
                is_extra: is_extra(test, fixture),
                description: redactor.apply(&description),
                command: redactor.apply(&command),
            });
        }
        faults
    }
}

/// The student's incidents, each with the index of its series. The incidents in games that count
/// come first, so that an extra game never hides the fault that has cost points.
fn incidents(tests: &[CourseTest]) -> Vec<(usize, Fixture, &Incident)> {
    let mut all = Vec::new();
    for (series, test) in tests.iter().enumerate() {
        all.extend(test.incidents.all().map(|(fixture, incident)| (series, fixture, incident)));
    }
    all.sort_by_key(|&(series, fixture, _)| is_extra(&tests[series], fixture));
    all
}

/// Compares a bot's `replies` with the right moves of the `problems`.
fn positions(
    problems: &[Vec<Problem>],
    replies: &[Vec<Reply>],
    notation: Notation,
    redactor: &Redactor,
) -> Vec<Vec<Option<Miss>>> {
    let miss = |(problem, reply): (&Problem, &Reply)| {
        let write = |&chosen: &_| notation.write(problem.line.game(), chosen);
        let reason = match reply {
            Ok(chosen) if problem.right.contains(chosen) => return None,
            Ok(chosen) => {
                let right: Vec<_> = problem.right.iter().map(write).collect();
                format!(
                    "the bot played {}, but the best move is {}",
                    write(chosen),
                    right.join(" or ")
                )
            }
            Err(incident) => redactor.apply(&incident.failure.message()),
        };
        Some(Miss { position: problem.line.end().to_string(), reason })
    };
    let tests = problems.iter().zip(replies);
    tests.map(|(problems, replies)| problems.iter().zip(replies).map(miss).collect()).collect()
}

fn faults_in_positions(replies: &[Vec<Reply>]) -> Option<String> {
    let faults: Vec<_> = replies.iter().flatten().filter_map(|it| it.as_ref().err()).collect();
    let count = text::count(faults.len() as u64, "position");
    Some(format!("a fault in {count}: {}", faults.first()?.failure.message()))
}

/// Whether a game belongs only to the longer run.
fn is_extra(test: &CourseTest, fixture: Fixture) -> bool {
    test.games.iter().all(|(counted, _)| counted.place != fixture.place)
}

/// Returns a warning if the bot's total `time` exceeds its course's limit. The limit does not apply
/// if the instructor set a time limit, or if the bot follows another course's convention.
fn time_warning(lineup: &Lineup, tests: &[CourseTest], time: Duration) -> Option<String> {
    let seat = &lineup.seats[0];
    let is_other_course = lineup.settings.time_control().has_limits()
        || seat.capabilities().recognised_as.is_some()
        || Assignment::last(&seat.bot.options, "convention").is_some();
    let course = seat.bot.language().course.filter(|_| !is_other_course);
    course?.time_warning(lineup.game, time, all_games(tests).count() as u64).map(Into::into)
}

/// For a bot that has lost on time under a time control, says what time it had and how it used it.
fn time_note(lineup: &Lineup, tests: &[CourseTest]) -> Option<String> {
    let control = lineup.seats[0].playing()?.time_control;
    let has_lost_on_time = incidents(tests).iter().any(|(.., it)| it.failure.end == End::Timeout);
    let own_times =
        all_games(tests).flat_map(|(fixture, played)| played.move_times_of(fixture.first_side()));
    let times: Vec<_> = own_times.map(text::milliseconds).collect();
    let longest = times.iter().copied().reduce(f64::max)?;
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    has_lost_on_time.then(|| {
        let [mean, longest] = [mean, longest].map(text::time);
        format!("the bot had {control}, and its moves took {mean} on average and {longest} at most")
    })
}

fn fault_count(performance: &Performance, lineup: &Lineup) -> String {
    let is_random = lineup.settings.illegal == Some(IllegalRule::Random);
    let random = |moves| text::count(moves, "random move");
    match (performance.forfeits(), performance.illegal()) {
        (0, 0) => "a fault in the extra games that do not count".into(),
        (0, moves) if is_random => random(moves),
        (forfeits, moves @ 1..) if is_random => {
            format!("{} and {}", text::count(forfeits, "forfeit"), random(moves))
        }
        (0, illegal) => text::count(illegal, "illegal move"),
        (forfeits, _) => text::count(forfeits, "forfeit"),
    }
}

fn pairings(test: &CourseTest, has_long_run: bool) -> impl Iterator<Item = OpponentTotals> {
    test.matches.iter().zip(&test.long_run).map(move |(summary, &long_run)| OpponentTotals {
        opponent: summary.bots[1].clone(),
        outcomes: summary.outcomes(),
        long_run: if has_long_run { long_run } else { Outcomes::default() },
        discs: summary.discs,
        pieces: summary.pieces,
        forfeits: summary.forfeits[0],
        illegal: summary.illegal[0],
    })
}

fn all_games(tests: &[CourseTest]) -> impl Iterator<Item = &(Fixture, PlayedGame)> {
    tests.iter().flat_map(|test| &test.games)
}

fn game_lines(test: &CourseTest) -> impl Iterator<Item = GameSummary> {
    test.games.iter().map(|(fixture, played)| {
        let (side, start) = (fixture.first_side(), played.start());
        let from =
            if played.line.is_standard() { String::new() } else { format!("from {start}: ") };
        let forfeit = if played.reason.is_some() { " (forfeit)" } else { "" };
        GameSummary {
            place: fixture.place,
            opponent: test.opponent(*fixture).to_owned(),
            colour: colour(start.game(), side),
            discs: [side, !side].map(|side| played.discs[side]),
            moves: format!("{from}{}{forfeit}", played.transcript()),
        }
    })
}

fn habits(lineup: &Lineup, tests: &[CourseTest]) -> Vec<(String, [u64; 2])> {
    if !lineup.settings.goal.is_most() {
        return Vec::new();
    }
    let mut review = Review::default();
    all_games(tests).for_each(|(fixture, played)| review.add(*fixture, played));
    let has_passes = lineup.game.allows_free_pass();
    let habits = Habits::named(&review.habits, has_passes);
    habits.into_iter().map(|(name, both)| (name.into(), both)).collect()
}

/// The losing move in each of the first few games that the bot lost. Forfeits and repeats of an
/// earlier game are skipped. The search cannot judge a game in which the fewest discs win.
fn mistakes(lineup: &Lineup, tests: &[CourseTest]) -> Vec<LosingMove> {
    let (notation, mut seen) = (lineup.seats[0].capabilities().notation, HashSet::new());
    let lost = all_games(tests).enumerate().filter(|(_, (fixture, played))| {
        let is_lost = played.end == End::Finished && played.winner == Some(!fixture.first_side());
        is_lost && played.line.goal().is_most() && seen.insert(played.transcript())
    });
    let mistake = |(game, (fixture, played)): (usize, &(Fixture, PlayedGame))| {
        let mistake = Loss::of(*fixture, played).mistake?;
        let board = mistake.position.game();
        Some(LosingMove {
            game,
            ply: mistake.number,
            is_proven: mistake.proven,
            position: mistake.position.to_string(),
            moves: [mistake.played, mistake.better].map(|it| board.name_of(it.chosen).to_owned()),
            outlooks: describe::outlooks(&mistake, notation),
        })
    };
    lost.take(MAX_MISTAKES).filter_map(mistake).collect()
}
