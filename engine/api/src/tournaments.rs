//! The routes under `tournaments`: the request that starts a tournament, the list of recent
//! tournaments, and the report of a tournament's results.

use std::collections::BTreeMap;

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::PAGE_ADVICE;
use reversi_arena::judge::{IllegalRule, Incident, PlayedGame};
use reversi_arena::player::End;
use reversi_arena::results::{self, MAX_TABLE_BOTS, Results, Tally};
use reversi_arena::schedule::{
    Fixture, Header, MAX_BOTS, RunKind, check_games, check_gauntlet, pairing_count,
};
use reversi_arena::stats::Ratings;
use reversi_arena::text;
use reversi_arena::time::{GameTime, TimeControl};
use reversi_rules::{Game, Goal};
use serde::{Deserialize, Serialize};

/// The maximum number of games in a tournament. It keeps the record small enough for the page to
/// open again.
const MAX_GAMES: u64 = 500_000;
/// How many tournaments are stored. When one more is added, the oldest is deleted.
const MAX_SAVED: usize = 32;
/// The maximum number of bots' faults that a report describes.
const MAX_FAULTS: usize = 30;

/// A request to start a tournament.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct NewTournament {
    /// The board.
    #[serde(with = "text::as_text")]
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    pub game: Game,
    /// The bots that take part, by their names in the list of bots.
    pub bots: Vec<String>,
    /// Whether the most discs win, or the fewest.
    #[serde(default, with = "text::as_text")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>"))]
    pub goal: Goal,
    /// The penalty for an illegal move.
    pub illegal: Option<IllegalRule>,
    games: Option<u64>,
    #[cfg_attr(feature = "typescript", ts(optional, type = "number | string"))]
    seed: Option<RequestedSeed>,
    /// How many random moves make up the opening of each pair of games.
    #[serde(default)]
    plies: u32,
    /// Whether the games start from the balanced openings.
    #[serde(default)]
    balanced: bool,
    /// For a gauntlet, how many bots from the start of `bots` play each of the others.
    pub gauntlet: Option<usize>,
    /// Each bot's time for a game, as `GAME` or `GAME+INCREMENT` in seconds.
    time: Option<String>,
    /// The server stops the tournament if nobody asks for its report for this many seconds.
    pub patience: Option<u16>,
}

/// The openings of a requested tournament.
pub enum RequestedOpenings {
    /// Each opening is this many random moves, which may be none.
    Random(u32),
    /// The openings are the built-in balanced ones.
    Balanced,
}

/// A seed may be sent as a string, because JavaScript rounds numbers above 2^53.
#[derive(Deserialize)]
#[serde(untagged, expecting = "the seed must be a whole number from 0 to 18446744073709551615")]
enum RequestedSeed {
    Number(u64),
    Text(#[serde(with = "text::as_text")] u64),
}

impl NewTournament {
    /// The number of games that each pairing plays.
    pub fn games(&self) -> u64 {
        self.games.unwrap_or(Header::GAMES)
    }

    /// The requested seed, or the default seed.
    pub fn seed(&self) -> u64 {
        match self.seed {
            Some(RequestedSeed::Number(seed) | RequestedSeed::Text(seed)) => seed,
            None => Header::SEED,
        }
    }

    /// Each bot's time for a game, if the request has one. Fails if that time is not valid.
    pub fn time(&self) -> Result<Option<GameTime>> {
        let time = self.time.as_deref().map(str::parse).transpose();
        let time = time.map_err(|error: Error| error.at("the time for a game is not valid"))?;
        TimeControl { time, ..TimeControl::UNSET }.check().map(|()| time)
    }

    /// The openings that the games start from. Fails if the request names two kinds.
    pub fn openings(&self) -> Result<RequestedOpenings> {
        match (self.balanced, self.plies) {
            (false, plies) => Ok(RequestedOpenings::Random(plies)),
            (true, 0) => Ok(RequestedOpenings::Balanced),
            (true, _) => Err(Error::input("openings are either `balanced` or have random `plies`")),
        }
    }

    /// A match for two bots, and a tournament for more or for a gauntlet. Fails if the number of
    /// bots or of games is out of range.
    pub fn kind(&self) -> Result<RunKind> {
        let bots = self.bots.len();
        if !(2..=MAX_BOTS).contains(&bots) {
            return Err(Error::input(format!(
                "a tournament needs from 2 to 1,000 bots, not {bots}"
            )));
        }
        self.gauntlet.map(|count| check_gauntlet(count, bots)).transpose()?;
        if self.games().saturating_mul(pairing_count(bots, self.gauntlet)) > MAX_GAMES {
            return Err(Error::input(
                "the page plays at most 500,000 games in a tournament: choose fewer games or bots, \
                 or use `reversi tournament`",
            ));
        }
        check_games(self.games())?;
        Ok(if bots == 2 && self.gauntlet.is_none() { RunKind::Match } else { RunKind::Tournament })
    }
}

/// The answer to a request that starts a tournament or opens a record.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TournamentId {
    id: u64,
}

/// The most recent tournaments, each under its ID.
pub struct RecentTournaments<Tournament>(BTreeMap<u64, Tournament>);

impl<Tournament> Default for RecentTournaments<Tournament> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Tournament> RecentTournaments<Tournament> {
    /// Stores a tournament under a new ID. If too many are stored, the oldest is deleted.
    pub fn add(&mut self, tournament: Tournament) -> TournamentId {
        let id = self.0.last_key_value().map_or(1, |(last, _)| last + 1);
        self.0.insert(id, tournament);
        if self.0.len() > MAX_SAVED {
            self.0.pop_first();
        }
        TournamentId { id }
    }

    /// Finds the tournament with this ID.
    pub fn find(&mut self, id: u64) -> Result<&mut Tournament> {
        self.0.get_mut(&id).ok_or_else(|| {
            Error::input(format!("there is no tournament {id}: only the last {MAX_SAVED} are kept"))
        })
    }
}

/// The query string of a request for a tournament's report.
#[derive(Clone, Copy, Deserialize)]
pub struct ReportQuery {
    /// Whether to leave out `pairings` when there are too many bots for a cross table. The number
    /// of pairings grows with the square of the number of bots.
    #[serde(default)]
    brief: bool,
}

/// Each bot's first fault of each kind, such as its first crash and its first illegal move, in the
/// order of the games' numbers. The log does not depend on the order in which the games end.
#[derive(Clone, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FaultLog(Vec<LoggedFault>);

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct LoggedFault {
    /// The bot's index in the record's header.
    bot: usize,
    end: End,
    /// The number of the game in which the fault happened.
    number: u64,
    /// A description of the fault, with the position and the bot's last output.
    text: String,
}

impl FaultLog {
    /// Logs the faults of one game. `describe` is given a bot's index and its fault, and returns
    /// the text to show.
    pub fn add(
        &mut self,
        fixture: Fixture,
        played: &PlayedGame,
        describe: impl Fn(usize, &Incident) -> String,
    ) {
        for incident in &played.incidents {
            let (bot, end) = (fixture.bots[incident.side], incident.failure.end);
            self.insert(bot, end, fixture.number, || describe(bot, incident));
        }
    }

    fn insert(&mut self, bot: usize, end: End, number: u64, text: impl FnOnce() -> String) {
        let is_same_kind = |it: &LoggedFault| (it.bot, it.end) == (bot, end);
        let place = self.0.partition_point(|it| it.number <= number);
        if place < MAX_FAULTS && !self.0[..place].iter().any(is_same_kind) {
            self.0.retain(|it| !is_same_kind(it));
            self.0.insert(place, LoggedFault { bot, end, number, text: text() });
            self.0.truncate(MAX_FAULTS);
        }
    }
}

/// The parts of a tournament's report that cannot be worked out from its record.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TournamentStatus {
    /// Whether the tournament is still being played.
    pub running: bool,
    /// The error that ended the tournament early, if there was one.
    pub failure: Option<String>,
    /// The bots' faults. The log is empty for a tournament that was opened from a record.
    pub faults: FaultLog,
}

/// The answer of `GET tournaments/ID`: a tournament's results so far.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct TournamentReport {
    header: Header,
    /// The header's seed as a string, because JavaScript would round a large number.
    seed: String,
    /// The number of games played so far.
    played: u64,
    /// Why each withdrawn bot was withdrawn, by the bot's name.
    withdrawn: BTreeMap<String, String>,
    /// The number of games, the board and the seed, as in "100 games on 8x8, seed 1".
    extent: String,
    /// Each bot's rating as text, such as "+35 ± 20", in the order of the standings.
    ratings: Vec<Option<String>>,
    /// Sentences that say what the results show. There are none until the tournament ends.
    conclusions: Vec<String>,
    #[serde(flatten)]
    status: TournamentStatus,
    #[serde(flatten)]
    results: Results,
}

impl TournamentReport {
    /// Makes the report. Its sentences are the ones that the command line prints.
    pub fn new(
        tally: &Tally,
        ratings: &Ratings,
        status: TournamentStatus,
        query: ReportQuery,
    ) -> Self {
        let header = tally.header().clone();
        let name = |(&bot, why): (&usize, &String)| (header.name(bot).into(), why.clone());
        let has_pairings = !query.brief || header.bots.len() <= MAX_TABLE_BOTS;
        let results = tally.results_with(ratings, has_pairings);
        let rating = |it| results::rating(it).map(|[elo, reach]| format!("{elo} ± {reach}"));
        Self {
            seed: header.seed.to_string(),
            played: tally.games(),
            withdrawn: tally.withdrawn.iter().map(name).collect(),
            extent: results::extent(tally),
            ratings: results.standings.iter().map(rating).collect(),
            conclusions: if status.running {
                Vec::new()
            } else {
                results::conclusions(tally, ratings, PAGE_ADVICE)
            },
            header,
            status,
            results,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Logs faults, each given as its bot, its kind and its game, and returns those that are kept.
    fn logged(faults: impl IntoIterator<Item = (usize, End, u64)>) -> Vec<(usize, End, u64)> {
        let mut log = FaultLog::default();
        for (bot, end, number) in faults {
            log.insert(bot, end, number, String::new);
        }
        log.0.iter().map(|it| (it.bot, it.end, it.number)).collect()
    }

    #[test]
    fn the_first_fault_of_a_kind_is_the_one_in_the_lowest_game() {
        let (crash, timeout) = (End::Crash, End::Timeout);
        let faults = [(0, crash, 20), (1, crash, 7), (0, crash, 3), (0, timeout, 5), (0, crash, 9)];
        assert_eq!(logged(faults), [(0, crash, 3), (0, timeout, 5), (1, crash, 7)]);
    }

    #[test]
    fn a_full_log_keeps_the_faults_of_the_lowest_games() {
        let faults: Vec<_> = (0..100).map(|bot| (bot, End::Crash, bot as u64)).collect();
        assert_eq!(logged(faults.iter().copied().rev()), faults[..MAX_FAULTS]);
    }
}
