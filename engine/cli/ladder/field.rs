//! Some of a ladder's bots, ready to play each other round by round.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering;

use reversi::settings::{Openings, Settings};
use reversi::tournament::{Lineup, Unfit};
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::Played;
use reversi_arena::ladder::{Entry, Ladder, OPENING_PLIES, Round};
use reversi_arena::schedule::{Fixture, Pairing};

use super::copy;
use super::store::Store;

/// Is shown each game once that is kept. The fixture has the game's number in the ladder.
pub(crate) type Observer<'a> = &'a mut (dyn FnMut(Fixture, &Played) + Send);

/// The ladder's bots that take part in one command.
pub(crate) struct Field {
    pub(crate) lineup: Lineup,
    /// The rest of a round that was stopped, which a placement plays first.
    unfinished: Round,
}

impl Field {
    pub(super) fn new(store: &Store, entries: &[Entry], settings: &Settings) -> Result<Self> {
        let bots: Vec<_> = entries.iter().map(|entry| copy::bot(store.folder(), entry)).collect();
        let settings = Settings {
            game: Some(store.ladder().game()),
            openings: Some(Openings::Random(OPENING_PLIES)),
            ..settings.clone()
        };
        let lineup = Lineup::with_openings(&bots, &[], &settings, Unfit::WithdrawKept)?;
        Ok(Self { lineup, unfinished: Round::new() })
    }

    /// Has its placement begin with the rest of a round.
    pub(super) fn resuming(self, unfinished: Round) -> Self {
        Self { unfinished, ..self }
    }

    /// Why the bot of an entry cannot play, if it cannot.
    pub(super) fn withdrawal(&self, entry: &Entry) -> Option<&Error> {
        let (label, seats) = (entry.label(), &self.lineup.seats);
        seats.iter().find(|seat| seat.name == label)?.withdrawn.as_ref()
    }

    /// Plays until each of its bots has its placement.
    pub(crate) fn place(&self, store: &mut Store, observe: Observer) -> Result<()> {
        let (bots, rungs) = self.bots_and_rungs(store.ladder());
        self.play_round(store, &self.unfinished, observe)?;
        self.play(store, u64::MAX, observe, |ladder, _| ladder.next_placements(&bots, &rungs))
    }

    /// Plays this many games, where they tell most.
    pub(crate) fn run(&self, store: &mut Store, games: u64, observe: Observer) -> Result<()> {
        let (bots, rungs) = self.bots_and_rungs(store.ladder());
        if bots.is_empty() {
            return Err(Error::input("the ladder has no bot that can play: add one"));
        }
        self.play(store, games, observe, |ladder, left| ladder.next_round(&bots, &rungs, left))
    }

    /// The member in each seat that can play.
    fn members(&self, ladder: &Ladder) -> Vec<Option<usize>> {
        let seats = self.lineup.seats.iter();
        seats.map(|seat| seat.playing().and(ladder.labelled(&seat.name))).collect()
    }

    fn bots_and_rungs(&self, ladder: &Ladder) -> (Vec<usize>, Vec<usize>) {
        self.members(ladder).into_iter().flatten().partition(|&it| !ladder.entry(it).is_rung())
    }

    /// `next` gives the members for each round's pairs, and is told how many games are left.
    fn play(
        &self,
        store: &mut Store,
        mut left: u64,
        observe: Observer,
        next: impl Fn(&Ladder, u64) -> Vec<[usize; 2]>,
    ) -> Result<()> {
        while left > 0 && !self.lineup.settings.stop.load(Ordering::Relaxed) {
            let round = store.ladder().round_of(&next(store.ladder(), left), left);
            match self.play_round(store, &round, observe)? {
                0 => break,
                count => left -= count,
            }
        }
        Ok(())
    }

    /// Plays those games of a round whose bots can play, and returns how many they are.
    fn play_round(&self, store: &mut Store, round: &Round, observe: Observer) -> Result<u64> {
        let members = self.members(store.ladder());
        // A game's number in the ladder is its place in its pairing, so that each pair of games has
        // an opening and random streams of its own.
        let fixture = |(&number, pair): (&u64, &[usize; 2])| {
            let [a, b] = pair.map(|it| members.iter().position(|&member| member == Some(it)));
            let seats = [a.min(b)?, a.max(b)?];
            let names = seats.map(|seat| self.lineup.seats[seat].name.as_str());
            Some(Pairing::with_own_streams(seats, names).fixture(number))
        };
        let fixtures: Vec<_> = round.iter().filter_map(fixture).collect();
        let count = fixtures.len() as u64;
        if count == 0 {
            return Ok(0);
        }
        store.settle_limits(&self.lineup.settings)?;
        self.lineup.play((fixtures.into_iter(), count), &mut |fixture, played| {
            let players = fixture.bots.map(|seat| members[seat].expect("it was paired"));
            store.keep(fixture.number, players, played)?;
            observe(fixture, played);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(count)
    }
}
