//! Plays the class's own tournament, and ranks the students' bots.
//!
//! A pairing's games depend only on its two bots. So each pairing's totals are cached, and a new or
//! changed submission plays only its own games.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use reversi::settings::Settings;
use reversi::system::parallel;
use reversi::tournament::{Lineup, Unfit};
use reversi_arena::course::Standing;
use reversi_arena::error::{Error, Result};
use reversi_arena::player::End;
use reversi_arena::results::Outcomes;
use reversi_arena::schedule::Pairing;
use reversi_arena::text;
use reversi_rules::{Game, Side};
use serde::{Deserialize, Serialize};

use super::exam::Series;
use super::run::{Graded, GradingRun};
use crate::class::Opened;

/// One bot's totals in the games of one pairing.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Totals {
    outcomes: Outcomes,
    /// The number of games that were played to their end.
    finished: u64,
    /// The number of games in which the bot had a fault.
    faults: u64,
    first_fault: Option<String>,
}

/// The pairings of one bot with the bots that follow it in the class's order. The key is the
/// opponent's index, and the totals are the bot's and then the opponent's.
type Row = BTreeMap<usize, [Totals; 2]>;

/// How many pairings were played in this run, and how many came from the cache.
#[derive(Default)]
pub(crate) struct PairingCounts {
    pub(crate) played: u64,
    pub(crate) reused: u64,
}

/// One of the rubric's tournaments.
struct ClassTournament<'a> {
    run: &'a GradingRun,
    /// The tournament's index among the rubric's tournaments.
    number: usize,
    series: &'a Series,
    game: Game,
    /// The students whose bots could be tested.
    field: Vec<&'a Graded<'a>>,
}

/// Plays the rubric's tournaments, and adds each bot's standings to its results. `progress` is
/// called after each pairing, with the number of pairings that are to be played.
pub(crate) fn rank(
    run: &GradingRun,
    class: &mut [Graded],
    progress: &(dyn Fn(u64) + Sync),
) -> Result<PairingCounts> {
    let mut counts = PairingCounts::default();
    for (number, series) in run.exam.tests.tournaments.iter().enumerate() {
        let Some(game) = common_board(class)? else { break };
        let field = class.iter().filter(|it| it.evidence.test.is_ok()).collect();
        let totals =
            ClassTournament { run, number, series, game, field }.play(&mut counts, progress)?;

        let standings = Standing::of_all(&totals.iter().map(|it| it.outcomes).collect::<Vec<_>>());
        let tested = class.iter_mut().filter_map(|it| it.evidence.test.as_mut().ok());
        for ((performance, standing), totals) in tested.zip(standings).zip(totals) {
            let is_broken = totals.finished == 0 && totals.faults > 0;
            performance.standings.push(Standing { is_broken, ..standing });
            performance.notes.extend(totals.first_fault.map(|cause| {
                let games = text::count(totals.faults, "game");
                format!("a fault in {games} of the class's tournament: {cause}")
            }));
        }
    }
    Ok(counts)
}

/// The board on which all bots were tested, or `None` if no bot could be tested.
fn common_board(class: &[Graded]) -> Result<Option<Game>> {
    let mut boards = class.iter().filter_map(|it| Some(it.evidence.test.as_ref().ok()?.game));
    let first = boards.next();
    match first.zip(boards.find(|&other| Some(other) != first)) {
        Some((first, other)) => Err(Error::input(format!(
            "the class's tournament needs one board, but some bots play {first} and others \
             {other}: set `game` in the rubric's [settings]"
        ))),
        None => Ok(first),
    }
}

impl ClassTournament<'_> {
    /// Plays the pairings that are not in the cache, and returns each bot's totals.
    fn play(
        &self,
        counts: &mut PairingCounts,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Totals>> {
        let size = self.field.len();
        let mut rows: Vec<_> = (0..size).map(|bot| self.cached_row(bot)).collect();
        let reused = rows.iter().map(Row::len).sum::<usize>() as u64;
        let missing = (size * (size - 1) / 2) as u64 - reused;
        if missing > 0 {
            rows = self.complete(&rows, &|| progress(missing))?;
        }
        counts.played += missing;
        counts.reused += reused;

        let mut totals = vec![Totals::default(); size];
        for (bot, row) in rows.into_iter().enumerate() {
            for (opponent, [own, theirs]) in row {
                totals[bot].add(own);
                totals[opponent].add(theirs);
            }
        }
        Ok(totals)
    }

    /// Plays the pairings that `rows` lack.
    fn complete(&self, rows: &[Row], progress: &(dyn Fn() + Sync)) -> Result<Vec<Row>> {
        let exam = &self.run.exam;
        let (mut opened, mut bots) = (Vec::new(), Vec::new());
        for graded in &self.field {
            let work = Opened::new(graded.submission, &exam.harness)?;
            bots.push(
                exam.with_include(work.bot(&exam.harness)?).renamed(graded.submission.name()),
            );
            opened.push(work);
        }
        let (game, openings) = (Some(self.game), self.series.openings.clone());
        let settings = Settings { game, openings, ..exam.settings.clone() };
        let lineup = Lineup::with_openings(&bots, &exam.private, &settings, Unfit::Withdraw)?;
        if let Some((seat, error)) =
            lineup.seats.iter().find_map(|it| Some((it, it.withdrawn.as_ref()?)))
        {
            return Err(Error::system(format!(
                "the bot of {} played its tests, but does not load for the class's tournament. Run again, and add \
                 --force if this happens again. The cause: {}",
                seat.name,
                error.reason()
            )));
        }

        let (failure, bots) = (OnceLock::new(), (0..rows.len()).collect::<Vec<_>>());
        let rows = parallel::map(&bots, lineup.settings.jobs, |&bot| {
            let mut row = rows[bot].clone();
            for opponent in (bot + 1..rows.len()).filter(|it| !rows[bot].contains_key(it)) {
                match failure
                    .get()
                    .is_none()
                    .then(|| self.pairing(&lineup, &opened, [bot, opponent]))
                {
                    Some(Ok(totals)) => drop(row.insert(opponent, totals)),
                    Some(Err(error)) => drop(failure.set(error)),
                    None => break,
                }
                progress();
            }
            if row.len() > rows[bot].len() {
                self.store_row(bot, &row);
            }
            row
        });
        failure.into_inner().map_or(Ok(rows), Err)
    }

    /// Plays the games between two bots. They are the games of `reversi tournament`.
    fn pairing(&self, lineup: &Lineup, opened: &[Opened], bots: [usize; 2]) -> Result<[Totals; 2]> {
        let pairing = Pairing::with_own_streams(bots, bots.map(|bot| &*lineup.seats[bot].name));
        let (mut players, mut totals) = (lineup.players(None), <[Totals; 2]>::default());
        for fixture in (0..self.series.games.unwrap_or_default()).map(|it| pairing.fixture(it)) {
            let played = players.play(lineup.setup(), fixture, None)?;
            for side in Side::ALL {
                let (bot, half_points) = (fixture.bots[side], played.half_points(side));
                let redactor = self.run.redactor.within(opened[bot].folders());
                let mut faults = played.incidents_of(side).map(|it| &it.failure);
                let fault = faults.find(|it| it.end != End::Resigned);
                totals[usize::from(bot == bots[1])].add(Totals {
                    outcomes: Outcomes::of_game(half_points),
                    finished: (played.end == End::Finished).into(),
                    faults: fault.is_some().into(),
                    first_fault: fault.map(|it| redactor.apply(&it.message())),
                });
            }
        }
        players.release();
        Ok(totals)
    }

    fn cached_row(&self, bot: usize) -> Row {
        let stored = self.run.cache.as_ref().zip(self.field[bot].cache_key.as_ref());
        let stored = stored.and_then(|(cache, key)| cache.read_pairings(key, self.number));
        let mut stored: BTreeMap<String, _> = stored.unwrap_or_default();
        let mut with = |opponent: usize| stored.remove(self.field[opponent].cache_key.as_ref()?);
        (bot + 1..self.field.len())
            .filter_map(|opponent| Some((opponent, with(opponent)?)))
            .collect()
    }

    fn store_row(&self, bot: usize, row: &Row) {
        if let Some((cache, key)) = self.run.cache.as_ref().zip(self.field[bot].cache_key.as_ref())
        {
            let keyed = row.iter().filter_map(|(&opponent, totals)| {
                Some((self.field[opponent].cache_key.as_ref()?, totals))
            });
            cache.write_pairings(key, self.number, &keyed.collect::<BTreeMap<_, _>>());
        }
    }
}

impl Totals {
    fn add(&mut self, other: Self) {
        self.outcomes = self.outcomes + other.outcomes;
        self.finished += other.finished;
        self.faults += other.faults;
        self.first_fault = self.first_fault.take().or(other.first_fault);
    }
}
