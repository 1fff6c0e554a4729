//! A ladder: bots that come and go, and the totals of all games that they have played.

mod limits;
mod log;
mod pairing;
mod round;
mod rungs;
mod standings;

use std::collections::BTreeMap;

use reversi_rules::{Game, Side};
use serde::{Deserialize, Serialize};

pub use limits::Limits;
pub(crate) use log::Event;
pub use log::{Change, Copied, Entry, Header, Origin};
pub use round::Round;
pub use rungs::{OPENING_PLIES, RUNGS};
pub use standings::Standings;

use crate::error::{Error, Result};
use crate::input::Appended;
use crate::judge::Played;
use crate::stats::{self, Rating, Score};
use crate::text;

/// Its totals. A member is one version of a bot, and is known by its number.
#[derive(Debug, Serialize, Deserialize)]
pub struct Ladder {
    header: Header,
    members: Vec<Member>,
    /// The number of the member with each label.
    numbers: BTreeMap<String, usize>,
    games: u64,
    /// Beyond the number of every game.
    numbered: u64,
    /// The limits of its games, if they are known. They are kept apart from its games.
    #[serde(skip)]
    pub limits: Option<Limits>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Member {
    entry: Entry,
    /// It has been retired, or has a later version.
    has_left: bool,
    forfeits: u64,
    /// Its half-points and its games against each opponent.
    against: BTreeMap<usize, [u64; 2]>,
}

impl Member {
    fn games(&self) -> u64 {
        self.against.values().map(|[_, games]| games).sum()
    }
}

impl Ladder {
    /// One with no members.
    pub fn new(header: Header) -> Self {
        let (members, numbers) = (Vec::new(), BTreeMap::new());
        Self { header, members, numbers, games: 0, numbered: 0, limits: None }
    }

    /// Its board.
    pub fn game(&self) -> Game {
        self.header.game
    }

    /// How many games it has.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// How many games a member has.
    pub fn games_of(&self, member: usize) -> u64 {
        self.members[member].games()
    }

    /// The number for its next game, which begins a pair. No earlier game had that pair's opening
    /// or streams drawn for it.
    fn next_game(&self) -> u64 {
        self.numbered.next_multiple_of(2)
    }

    /// The member that games know by this label.
    pub fn labelled(&self, label: &str) -> Option<usize> {
        self.numbers.get(label).copied()
    }

    /// What a member is.
    pub fn entry(&self, member: usize) -> &Entry {
        &self.members[member].entry
    }

    /// The members that still play.
    pub fn playing(&self) -> impl Iterator<Item = usize> {
        (0..self.members.len()).filter(|&member| !self.members[member].has_left)
    }

    /// The latest version of a bot.
    pub fn latest(&self, name: &str) -> Option<usize> {
        self.members.iter().rposition(|member| member.entry.name == name)
    }

    /// Whether a bot's latest version plays no more.
    pub fn is_retired(&self, name: &str) -> bool {
        self.latest(name).is_some_and(|member| self.members[member].has_left)
    }

    /// The entry that a bot would get, unless its latest version is the same.
    pub fn next_entry(&self, name: &str, origin: Origin) -> Option<Entry> {
        let latest = self.latest(name).map(|member| self.entry(member));
        let version = latest.map_or(1, |it| it.version + 1);
        latest.is_none_or(|it| !it.origin.is_same_as(&origin)).then(|| Entry {
            name: name.into(),
            version,
            origin,
        })
    }

    /// Fails unless a user's bot has this name.
    pub fn check_name(&self, name: &str) -> Result<()> {
        let is_users = |entry: &&Entry| !entry.is_rung();
        match self.latest(name) {
            Some(member) if is_users(&self.entry(member)) => Ok(()),
            Some(_) => Err(Error::input(format!(
                "{name} is a rung (a built-in bot), and stays in every ladder"
            ))),
            None => {
                let names = self.playing().map(|member| self.entry(member)).filter(is_users);
                Err(Error::input(text::unknown("bot", name, names.map(|it| it.name.as_str()))))
            }
        }
    }

    /// Takes in the rest of its file.
    pub fn read(&mut self, lines: &mut Appended) -> Result<()> {
        while let Some(event) = Event::read(lines, self.game())? {
            self.take(event).map_err(|error| error.at(lines.place()))?;
        }
        Ok(())
    }

    fn take(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Change(change) => self.change(change),
            Event::Game { number, labels, played } => {
                match labels.each_ref().map(|label| self.labelled(label)) {
                    [Some(black), Some(white)] if black != white => {
                        self.count(number, [black, white], &played);
                    }
                    _ => {
                        return Err(Error::input(
                            "this game is not between two bots of this ladder",
                        ));
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds a bot, or retires one.
    pub fn change(&mut self, change: Change) {
        let (Change::Add(Entry { name, .. }) | Change::Retire(name)) = &change;
        if let Some(member) = self.latest(name) {
            self.members[member].has_left = true;
        }
        if let Change::Add(entry) = change {
            self.numbers.insert(entry.label(), self.members.len());
            let against = BTreeMap::new();
            self.members.push(Member { entry, has_left: false, forfeits: 0, against });
        }
    }

    /// Counts a game between these members, as Black and White.
    pub fn count(&mut self, number: u64, members: [usize; 2], played: &Played) {
        self.games += 1;
        self.numbered = self.numbered.max(number + 1);
        for side in Side::ALL {
            let member = &mut self.members[members[side.index()]];
            member.forfeits += u64::from(played.was_forfeited_by(side));
            let [half_points, games] = member.against.entry(members[(!side).index()]).or_default();
            *half_points += played.half_points(side) as u64;
            *games += 1;
        }
    }

    fn ratings(&self) -> Vec<Rating> {
        let known: Vec<_> = self.members.iter().map(|it| it.entry.fixed_rating()).collect();
        let scores = self.members.iter().enumerate().flat_map(|(bot, member)| {
            member.against.iter().map(move |(&opponent, &[half_points, games])| Score {
                bot,
                opponent,
                points: half_points as f64 / 2.0,
                games: games as f64,
            })
        });
        stats::anchored(&known, &scores.collect::<Vec<_>>())
    }
}

#[cfg(test)]
mod tests;
