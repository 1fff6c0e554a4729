//! Some of a ladder's bots, ready to play each other round by round.

use std::sync::atomic::Ordering;

use reversi::settings::{Openings, Settings};
use reversi::tournament::Tournament;
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::Played;
use reversi_arena::ladder::{Entry, Ladder, OPENING_PLIES, Round};
use reversi_arena::results::Tally;
use reversi_arena::schedule::{Fixture, MOST_GAMES};

use super::copy;
use super::store::Store;

/// Is shown each game once that is kept. The fixture has the game's number in the ladder.
pub(crate) type Observer<'a> = &'a mut (dyn FnMut(Fixture, &Played) + Send);

/// It is a round robin without end, of which the ladder picks the games. A game's place in its
/// pairing is its number in the ladder, so each pair has an opening and streams of its own.
pub(crate) struct Field {
    pub(crate) tournament: Tournament,
    /// The rest of a round that was stopped, which a placement plays first.
    unfinished: Round,
}

impl Field {
    pub(super) fn new(store: &Store, entries: &[Entry], settings: &Settings) -> Result<Self> {
        let bots: Vec<_> = entries.iter().map(|entry| copy::bot(store.folder(), entry)).collect();
        let settings = Settings {
            game: Some(store.ladder().game()),
            games: MOST_GAMES,
            openings: Some(Openings::Random(OPENING_PLIES)),
            ..settings.clone()
        };
        Ok(Self { tournament: Tournament::of_kept(&bots, &settings)?, unfinished: Round::new() })
    }

    /// Has its placement begin with the rest of a round.
    pub(super) fn resuming(self, unfinished: Round) -> Self {
        Self { unfinished, ..self }
    }

    /// Why the bot of an entry cannot play, if it cannot.
    pub(super) fn withdrawal(&self, entry: &Entry) -> Option<&Error> {
        let (label, seats) = (entry.label(), &self.tournament.lineup.seats);
        seats.iter().find(|seat| seat.name == label)?.withdrawn.as_ref()
    }

    /// Plays until each of its bots has its placement.
    pub(crate) fn place(&self, store: &mut Store, observe: Observer) -> Result<()> {
        let (bots, rungs) = self.bots_and_rungs(store.ladder());
        self.play_round(
            store,
            &mut Tally::new(self.tournament.header()),
            &self.unfinished,
            observe,
        )?;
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
        let seats = self.tournament.lineup.seats.iter();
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
        let mut tally = Tally::new(self.tournament.header());
        while left > 0 && !self.tournament.settings.stop.load(Ordering::Relaxed) {
            let round = store.ladder().round_of(&next(store.ladder(), left), left);
            match self.play_round(store, &mut tally, &round, observe)? {
                0 => break,
                count => left -= count,
            }
        }
        Ok(())
    }

    /// Plays those games of a round whose bots can play, and returns how many they are.
    fn play_round(
        &self,
        store: &mut Store,
        tally: &mut Tally,
        round: &Round,
        observe: Observer,
    ) -> Result<u64> {
        let members = self.members(store.ladder());
        let number = |(&place, pair): (&u64, &[usize; 2])| {
            let [a, b] = pair.map(|it| members.iter().position(|&member| member == Some(it)));
            Some(tally.schedule().number([a.min(b)?, a.max(b)?], place))
        };
        let numbers: Vec<_> = round.iter().filter_map(number).collect();
        let count = numbers.len() as u64;
        if count == 0 {
            return Ok(0);
        }
        store.settle_limits(&self.tournament.settings)?;
        let numbers = (numbers.into_iter(), count);
        self.tournament.run_round(tally, numbers, 0, &mut |_, fixture, played| {
            let players = fixture.bots.map(|seat| members[seat].expect("it was paired"));
            store.keep(fixture.place, players, played)?;
            observe(Fixture { number: fixture.place, ..fixture }, played);
            Ok(())
        })?;
        Ok(count)
    }
}
