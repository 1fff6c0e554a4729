//! Plays a ladder's games, round by round, and stores each game in the ladder.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering;

use crate::bot::Bot;
use crate::settings::{Openings, Settings};
use crate::tournament::{Lineup, Unfit};
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::PlayedGame;
use reversi_arena::ladder::{BotVersion, Ladder, OPENING_PLIES, Round};
use reversi_arena::schedule::{Fixture, Pairing};

use super::copy;
use super::store::Store;

/// A callback that receives each game after the game is stored. The fixture's `number` is the
/// game's number in the ladder.
pub type OnStored<'a> = &'a mut (dyn FnMut(Fixture, &PlayedGame) + Send);

/// The ladder's bots that take part in one command.
pub struct Field {
    pub lineup: Lineup,
    /// The unplayed games of an interrupted round. [`Self::place`] plays these games first.
    pub(super) unfinished: Round,
}

impl Field {
    pub(super) fn new(store: &Store, entries: &[BotVersion], settings: &Settings) -> Result<Self> {
        let bot = |entry| Bot { plays_in_ladder: true, ..copy::bot(&store.folder, entry) };
        let bots: Vec<_> = entries.iter().map(bot).collect();
        let settings = Settings {
            game: Some(store.ladder().game()),
            openings: Some(Openings::Random(OPENING_PLIES)),
            ..settings.clone()
        };
        let lineup = Lineup::with_openings(&bots, &[], &settings, Unfit::WithdrawStored)?;
        Ok(Self { lineup, unfinished: Round::new() })
    }

    /// The reason why an entry's bot is withdrawn, or `None` if the bot can play.
    pub(super) fn withdrawal(&self, entry: &BotVersion) -> Option<&Error> {
        let (label, seats) = (entry.label(), &self.lineup.seats);
        seats.iter().find(|seat| seat.name == label)?.withdrawn.as_ref()
    }

    /// Plays placement games, which give a new bot its first rating, until every bot here is
    /// placed.
    pub fn place(&self, store: &mut Store, on_game: OnStored) -> Result<()> {
        if !store.renew_rungs(&self.unfinished)? {
            self.play_round(store, &self.unfinished, on_game)?;
        }
        self.play(store, u64::MAX, on_game, |ladder, _| {
            let (bots, rungs) = self.bots_and_rungs(ladder);
            ladder.next_placements(&bots, &rungs)
        })
    }

    /// Plays `games` games, between the bots whose results would improve the ratings most.
    pub fn run(&self, store: &mut Store, games: u64, on_game: OnStored) -> Result<()> {
        if self.bots_and_rungs(store.ladder()).0.is_empty() {
            let why = "the ladder has no bot that can play: add one with `reversi ladder add`";
            return Err(Error::input(why));
        }
        self.play(store, games, on_game, |ladder, left| {
            let (bots, rungs) = self.bots_and_rungs(ladder);
            ladder.next_round(&bots, &rungs, left)
        })
    }

    /// For each seat, the bot's index among the ladder's members, or `None` if the bot is
    /// withdrawn. A rung's seat stands for the rung's latest version.
    fn members(&self, ladder: &Ladder) -> Vec<Option<usize>> {
        let current = |member: usize| match ladder.entry(member) {
            rung if rung.is_rung() => ladder.latest(&rung.name),
            _ => Some(member),
        };
        let seats = self.lineup.seats.iter();
        seats.map(|seat| current(seat.playing().and(ladder.labelled(&seat.name))?)).collect()
    }

    fn bots_and_rungs(&self, ladder: &Ladder) -> (Vec<usize>, Vec<usize>) {
        self.members(ladder).into_iter().flatten().partition(|&it| !ladder.entry(it).is_rung())
    }

    /// Plays rounds until `left` games are played, no game remains, or the run is cancelled. `next`
    /// is given the number of games left, and returns the pairs of members for the next round.
    fn play(
        &self,
        store: &mut Store,
        mut left: u64,
        on_game: OnStored,
        next: impl Fn(&Ladder, u64) -> Vec<[usize; 2]>,
    ) -> Result<()> {
        while left > 0 && !self.lineup.settings.stop.load(Ordering::Relaxed) {
            let round = store.ladder().round_of(&next(store.ladder(), left), left);
            if store.renew_rungs(&round)? {
                continue;
            }
            match self.play_round(store, &round, on_game)? {
                0 => break,
                count => left -= count,
            }
        }
        Ok(())
    }

    /// Plays a round, except for the games of withdrawn bots. Returns the number of games
    /// scheduled.
    fn play_round(&self, store: &mut Store, round: &Round, on_game: OnStored) -> Result<u64> {
        let members = self.members(store.ladder());
        // The game's number in the ladder is used as its place in the pairing, so that each pair of
        // games gets its own opening and random streams.
        let fixture = |(&number, pair): (&u64, &[usize; 2])| {
            let [a, b] = pair.map(|it| members.iter().position(|&member| member == Some(it)));
            let seats = [a?, b?];
            let [a, b] = seats.map(|seat| Some(store.ladder().entry(members[seat]?).label()));
            Some(Pairing::with_own_streams(seats, [&a?, &b?]).fixture(number))
        };
        let fixtures: Vec<_> = round.iter().filter_map(fixture).collect();
        let count = fixtures.len() as u64;
        if count == 0 {
            return Ok(0);
        }
        store.store_first_limits(&self.lineup.settings)?;
        self.lineup.play(fixtures.into_iter(), count, &mut |fixture, played| {
            let players = fixture.bots.map(|seat| members[seat].expect("it was paired"));
            store.append_game(fixture.number, players, played)?;
            on_game(fixture, played);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(count)
    }
}
