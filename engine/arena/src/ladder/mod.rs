//! A ladder rates bots over games that accumulate from run to run, while bots join, change and
//! retire. This module holds a ladder's totals, its file format, and the choice of who plays next.

mod limits;
mod log;
mod lone;
mod pairing;
mod round;
mod rungs;
mod standings;

use std::collections::BTreeMap;

use reversi_rules::{Game, Side};
use serde::{Deserialize, Serialize};

pub use limits::Limits;
pub(crate) use log::Event;
pub use log::{BotVersion, Change, CopiedBot, LadderHeader, Origin};
pub(crate) use lone::LoneBot;
pub use round::Round;
pub use rungs::{OPENING_PLIES, RUNGS};
pub use standings::Standings;

use crate::error::{Error, Result};
use crate::input::JournalLines;
use crate::judge::PlayedGame;
use crate::stats::{self, HeadToHead, Rating};
use crate::text;

/// The members of a ladder, and the totals of their games. A member is one version of a bot, and is
/// identified by its index in `members`.
#[derive(Debug, Serialize, Deserialize)]
pub struct Ladder {
    header: LadderHeader,
    members: Vec<Member>,
    /// Maps each member's label, such as `mine.py@2`, to the member's index.
    numbers: BTreeMap<String, usize>,
    games: u64,
    /// One more than the highest game number so far.
    numbered: u64,
    /// The time and memory limits of the ladder's games, if known. The limits are stored in a file
    /// of their own, and not with these totals.
    #[serde(skip)]
    pub limits: Option<Limits>,
}

/// One version of a bot, with the totals of its games.
#[derive(Debug, Serialize, Deserialize)]
struct Member {
    entry: BotVersion,
    /// Whether the member has stopped playing, because it was retired or a later version replaced
    /// it.
    has_left: bool,
    forfeits: u64,
    /// Maps an opponent's index to this member's [half-points, games] against that opponent.
    against: BTreeMap<usize, [u64; 2]>,
}

impl Member {
    fn games(&self) -> u64 {
        self.against.values().map(|[_, games]| games).sum()
    }
}

impl Ladder {
    /// Creates a ladder with no members.
    pub fn new(header: LadderHeader) -> Self {
        let (members, numbers) = (Vec::new(), BTreeMap::new());
        Self { header, members, numbers, games: 0, numbered: 0, limits: None }
    }

    /// The board on which the ladder's games are played.
    pub fn game(&self) -> Game {
        self.header.game
    }

    /// How many games have been played in the ladder.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// How many games a member has played.
    pub fn games_of(&self, member: usize) -> u64 {
        self.members[member].games()
    }

    /// The number for the ladder's next game. The number is even, so that the game starts a new
    /// pair of games, with an opening and random streams that no earlier game has used.
    fn next_game(&self) -> u64 {
        self.numbered.next_multiple_of(2)
    }

    /// The index of the member with this label, such as `mine.py@2`.
    pub fn labelled(&self, label: &str) -> Option<usize> {
        self.numbers.get(label).copied()
    }

    /// A member's name, version and origin.
    pub fn entry(&self, member: usize) -> &BotVersion {
        &self.members[member].entry
    }

    /// The indices of the members that are neither retired nor replaced by a later version.
    pub fn playing(&self) -> impl Iterator<Item = usize> {
        (0..self.members.len()).filter(|&member| !self.members[member].has_left)
    }

    /// The member index of the latest version of the bot with this name.
    pub fn latest(&self, name: &str) -> Option<usize> {
        self.members.iter().rposition(|member| member.entry.name == name)
    }

    /// Whether the bot with this name has been retired.
    pub fn is_retired(&self, name: &str) -> bool {
        self.latest(name).is_some_and(|member| self.members[member].has_left)
    }

    /// The next version of the bot with this name, to be added to the ladder. `None` if the bot has
    /// not changed since its latest version.
    pub fn next_entry(&self, name: &str, origin: Origin) -> Option<BotVersion> {
        let latest = self.latest(name).map(|member| self.entry(member));
        let version = latest.map_or(1, |it| it.version + 1);
        let has_changed = latest.is_none_or(|it| !it.origin.is_same_as(&origin));
        has_changed.then(|| BotVersion { name: name.into(), version, origin })
    }

    /// Returns an error unless `name` is a bot that a user added, rather than a rung.
    pub fn check_can_retire(&self, name: &str) -> Result<()> {
        let is_users = |entry: &&BotVersion| !entry.is_rung();
        match self.latest(name) {
            Some(member) if is_users(&self.entry(member)) => Ok(()),
            Some(_) => Err(Error::input(format!(
                "{name} is a rung (a built-in bot), so it cannot be retired"
            ))),
            None => {
                let names = self.playing().map(|member| self.entry(member)).filter(is_users);
                Err(Error::input(text::unknown("bot", name, names.map(|it| it.name.as_str()))))
            }
        }
    }

    /// Reads the remaining lines of the ladder's journal, and adds them to the totals.
    pub fn read(&mut self, lines: &mut JournalLines) -> Result<()> {
        while let Some(event) = Event::read(lines, self.game())? {
            self.take(event).map_err(|error| error.at(lines.place()))?;
        }
        Ok(())
    }

    fn take(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Change(change) => self.change(change),
            Event::Game { number, labels, played } => {
                let [black, white] = labels.map(|label| self.labelled(&label));
                let members = black.zip(white).filter(|(black, white)| black != white);
                let unknown = || Error::input("this game is not between two bots of this ladder");
                self.count(number, members.ok_or_else(unknown)?.into(), &played);
            }
        }
        Ok(())
    }

    /// Adds a version of a bot, or retires a bot. Either way, the previous version stops playing.
    pub fn change(&mut self, change: Change) {
        let (Change::Add(BotVersion { name, .. }) | Change::Retire(name)) = &change;
        if let Some(member) = self.latest(name) {
            self.members[member].has_left = true;
        }
        if let Change::Add(entry) = change {
            self.numbers.insert(entry.label(), self.members.len());
            let against = BTreeMap::new();
            self.members.push(Member { entry, has_left: false, forfeits: 0, against });
        }
    }

    /// Adds a game to the totals. `members` holds the indices of Black and White.
    pub fn count(&mut self, number: u64, members: [usize; 2], played: &PlayedGame) {
        self.games += 1;
        self.numbered = self.numbered.max(number + 1);
        for side in Side::ALL {
            let member = &mut self.members[members[side]];
            member.forfeits += u64::from(played.was_forfeited_by(side));
            let [half_points, games] = member.against.entry(members[!side]).or_default();
            *half_points += played.half_points(side) as u64;
            *games += 1;
        }
    }

    /// Fits a rating for each member. The rungs keep their fixed ratings.
    fn ratings(&self) -> Vec<Rating> {
        let known: Vec<_> = self.members.iter().map(|it| it.entry.fixed_rating()).collect();
        let scores = self.members.iter().enumerate().flat_map(|(bot, member)| {
            member.against.iter().map(move |(&opponent, &[half_points, games])| HeadToHead {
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
