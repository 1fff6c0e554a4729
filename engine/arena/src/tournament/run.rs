//! Playing many games, on as many threads as the caller brings.

use std::collections::BTreeMap;
use std::iter::{Enumerate, Peekable};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::terms::{Players, Terms};
use crate::error::{Error, ErrorKind, Result};
use crate::judge::Played;
use crate::results::Tally;
use crate::schedule::Fixture;

/// The most games that a thread takes at once.
const LONGEST_BATCH: u64 = 64;
/// Reading the clock takes longer than a quick bot's move. So after a pairing's first games, only
/// one pair in this many is timed.
const TIMED_PAIRS: u64 = 64;

/// Is given each game just before it is counted. If it fails, the run ends without that game.
pub type Keep<'a> = &'a mut (dyn FnMut(&Tally, Fixture, &Played) -> Result<()> + Send);

/// Games to be played. Each thread calls [`Run::work`], and then one of them [`Run::finish`].
pub struct Run<'a> {
    terms: Terms<'a>,
    timed_games: u64,
    shared: Mutex<Shared<'a>>,
}

struct Shared<'a> {
    /// The numbers of the games to play, each with its turn in this list.
    queue: Peekable<Enumerate<Box<dyn Iterator<Item = u64> + Send + 'a>>>,
    left: u64,
    /// Games that ended before an earlier one, while a sequential test needs them in order.
    early: BTreeMap<usize, (Fixture, Played)>,
    next_turn: usize,
    tally: &'a mut Tally,
    keep: Keep<'a>,
    failure: Option<Error>,
}

impl<'a> Run<'a> {
    /// A run of `count` games of the tally's schedule, with these numbers.
    pub fn new(
        terms: Terms<'a>,
        tally: &'a mut Tally,
        (numbers, count): (impl Iterator<Item = u64> + Send + 'a, u64),
        keep: Keep<'a>,
    ) -> Self {
        let numbers: Box<dyn Iterator<Item = u64> + Send> = Box::new(numbers);
        let shared = Shared {
            queue: numbers.enumerate().peekable(),
            left: count,
            early: BTreeMap::new(),
            next_turn: 0,
            tally,
            keep,
            failure: None,
        };
        Self { terms, timed_games: 100, shared: Mutex::new(shared) }
    }

    /// Has at least this many of each pairing's first games timed.
    #[must_use]
    pub fn timing(self, games: u64) -> Self {
        Self { timed_games: self.timed_games.max(games), ..self }
    }

    /// Plays games until none is left, as one of `threads`.
    pub fn work(&self, players: &mut dyn Players, threads: usize) {
        let failure = self.play_batches(players, threads).err();
        if let Some(error) = failure.filter(|error| error.kind() != ErrorKind::Stopped) {
            self.shared().failure.get_or_insert(error);
        }
    }

    /// Says why the run ended early, unless it was told to.
    pub fn finish(self) -> Result<()> {
        self.shared().failure.take().map_or(Ok(()), Err)
    }

    fn play_batches(&self, players: &mut dyn Players, threads: usize) -> Result<()> {
        loop {
            let batch = self.shared().next_batch(threads);
            if batch.is_empty() {
                return Ok(());
            }
            for (turn, fixture) in batch {
                let mut terms = self.terms;
                if fixture.place >= self.timed_games && !fixture.pair().is_multiple_of(TIMED_PAIRS)
                {
                    terms.judge.clock = None;
                }
                let played = terms.play(players, fixture, |_| {})?;
                let mut shared = self.shared();
                shared.hand_in(turn, fixture, played);
                if shared.is_closed() {
                    return Ok(());
                }
            }
        }
    }

    /// If a thread has panicked with the lock, that panic is reported where it is joined.
    fn shared(&self) -> MutexGuard<'_, Shared<'a>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Shared<'_> {
    fn is_closed(&self) -> bool {
        self.failure.is_some() || self.tally.is_decided()
    }

    /// Some games of one pairing, fewer towards the end so that the threads finish together.
    fn next_batch(&mut self, threads: usize) -> Vec<(usize, Fixture)> {
        let longest = if self.tally.is_sequential() { 1 } else { LONGEST_BATCH };
        let size = (self.left / (4 * threads.max(1) as u64)).clamp(1, longest) as usize;
        let mut batch: Vec<(usize, Fixture)> = Vec::new();
        while batch.len() < size && !self.is_closed() {
            let Some(&(turn, number)) = self.queue.peek() else { break };
            let fixture = self.tally.schedule().fixture(number);
            if batch.first().is_some_and(|(_, first)| first.pairing != fixture.pairing) {
                break;
            }
            batch.push((turn, fixture));
            self.queue.next();
        }
        self.left = self.left.saturating_sub(batch.len() as u64);
        batch
    }

    fn hand_in(&mut self, turn: usize, fixture: Fixture, played: Played) {
        if !self.tally.is_sequential() {
            return self.count(fixture, &played);
        }
        self.early.insert(turn, (fixture, played));
        while let Some((fixture, played)) = self.early.remove(&self.next_turn) {
            self.next_turn += 1;
            self.count(fixture, &played);
        }
    }

    /// A game is counted only once it has been kept.
    fn count(&mut self, fixture: Fixture, played: &Played) {
        if !self.is_closed() {
            match (self.keep)(self.tally, fixture, played) {
                Ok(()) => self.tally.add(fixture, played),
                Err(error) => self.failure = Some(error),
            }
        }
    }
}
