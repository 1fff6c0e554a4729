//! Starting a tournament, and reporting on it.

use std::collections::BTreeMap;

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::judge::{Incident, Played};
use reversi_arena::player::End;
use reversi_arena::results::{self, MOST_CROSSED, Results, Tally};
use reversi_arena::schedule::{Fixture, Header, Kind, MOST_BOTS, check_games};
use reversi_arena::stats::Ratings;
use reversi_arena::text;
use reversi_rules::Game;
use serde::{Deserialize, Serialize};

/// The most games in one, which keeps its record small enough to open again.
const MOST_GAMES: u64 = 500_000;
/// How many tournaments are kept. A new one pushes out the oldest.
const MOST_KEPT: usize = 32;
const MOST_FAULTS: usize = 30;

/// A request for a tournament.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewTournament {
    /// The board.
    #[serde(with = "text::as_text")]
    pub game: Game,
    /// Names from the list of bots.
    pub bots: Vec<String>,
    games: Option<u64>,
    seed: Option<Seed>,
    /// Random plies before each pair of games.
    #[serde(default)]
    pub plies: u32,
    /// The seconds for which the server plays on when nobody asks for a report.
    pub patience: Option<u16>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a seed is a whole number from 0 to 18446744073709551615")]
enum Seed {
    Number(u64),
    Text(#[serde(with = "text::as_text")] u64),
}

impl NewTournament {
    /// Games for each pairing.
    pub fn games(&self) -> u64 {
        self.games.unwrap_or(Header::GAMES)
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        match self.seed {
            Some(Seed::Number(seed) | Seed::Text(seed)) => seed,
            None => Header::SEED,
        }
    }

    /// Two bots play a match, and more a round robin. It fails if there is too much to play.
    pub fn kind(&self) -> Result<Kind> {
        let bots = self.bots.len();
        if !(2..=MOST_BOTS).contains(&bots) {
            return Err(Error::input(format!("a tournament has from 2 to 1,000 bots, not {bots}")));
        }
        if self.games().saturating_mul((bots * (bots - 1) / 2) as u64) > MOST_GAMES {
            return Err(Error::input(
                "the page plays at most 500,000 games: use `reversi tournament` for more",
            ));
        }
        check_games(self.games())?;
        Ok(if bots == 2 { Kind::Match } else { Kind::Tournament })
    }
}

/// The latest tournaments, by number.
pub struct Latest<Tournament>(BTreeMap<u64, Tournament>);

impl<Tournament> Default for Latest<Tournament> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Tournament> Latest<Tournament> {
    /// Keeps a tournament, and returns its number.
    pub fn add(&mut self, tournament: Tournament) -> u64 {
        let id = self.0.last_key_value().map_or(1, |(last, _)| last + 1);
        self.0.insert(id, tournament);
        if self.0.len() > MOST_KEPT {
            self.0.pop_first();
        }
        id
    }

    /// The tournament with this number.
    pub fn find(&mut self, id: u64) -> Result<&mut Tournament> {
        self.0.get_mut(&id).ok_or_else(|| Error::input(format!("there is no tournament {id}")))
    }
}

/// How much a report is to say.
#[derive(Clone, Copy, Deserialize)]
pub struct Detail {
    /// Leaves out the pairings of more bots than a cross table has, which grow with their square.
    #[serde(default)]
    brief: bool,
}

/// The first fault of each kind that each bot has had, with the board and what it printed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Faults(Vec<Fault>);

#[derive(Clone, Serialize, Deserialize)]
struct Fault {
    bot: usize,
    end: End,
    /// The game's.
    number: u64,
    text: String,
}

impl Faults {
    /// Takes note of a game's. `describe` puts one into words, for the bot with that number.
    pub fn add(
        &mut self,
        fixture: Fixture,
        played: &Played,
        describe: impl Fn(usize, &Incident) -> String,
    ) {
        for incident in &played.incidents {
            let (bot, end) = (fixture.bots[incident.side.index()], incident.failure.end);
            if self.0.len() < MOST_FAULTS && self.0.iter().all(|it| (it.bot, it.end) != (bot, end))
            {
                self.0.push(Fault {
                    bot,
                    end,
                    number: fixture.number,
                    text: describe(bot, incident),
                });
            }
        }
    }
}

/// How a tournament is going, apart from its totals.
#[derive(Clone, Default, Serialize)]
pub struct Status {
    /// Whether more games are coming.
    pub running: bool,
    /// Why the games ended early, if nobody asked them to.
    pub failure: Option<String>,
    /// A record does not keep these.
    pub faults: Faults,
}

/// A tournament's results so far.
#[derive(Serialize)]
pub struct Report {
    header: Header,
    /// As text, since JavaScript would round it.
    seed: String,
    played: u64,
    /// The reason for each withdrawn bot.
    withdrawn: BTreeMap<String, String>,
    extent: String,
    /// For each of the standings.
    ratings: Vec<Option<String>>,
    /// None while it is running.
    conclusions: Vec<String>,
    #[serde(flatten)]
    status: Status,
    #[serde(flatten)]
    results: Results,
}

impl Report {
    /// In the words of the command line.
    pub fn new(tally: &Tally, ratings: &Ratings, status: Status, detail: Detail) -> Self {
        let header = tally.header().clone();
        let name = |(&bot, why): (&usize, &String)| (header.name(bot).into(), why.clone());
        let mut results = tally.results_in_brief(ratings);
        if !(detail.brief && header.bots.len() > MOST_CROSSED) {
            results.pairings = tally.summaries();
        }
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
                results::conclusions(tally, ratings, advice)
            },
            header,
            status,
            results,
        }
    }
}

/// The page's words for a hint.
fn advice(hint: Hint) -> &'static str {
    match hint {
        Hint::MoreGames => " More games would say more.",
        Hint::Openings => ", such as 6 random plies",
        _ => "",
    }
}
