//! Sharing a list of games among as many threads as the caller brings.

use std::collections::BTreeMap;
use std::iter::{Enumerate, Peekable};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::players::GameSetup;
use crate::error::{Error, ErrorKind, Result};
use crate::judge::Played;
use crate::schedule::Fixture;

/// The most games that a thread takes from the queue at once.
const LONGEST_BATCH: u64 = 64;
/// Reading the clock takes longer than a quick bot's move. So only a pairing's first games are all
/// timed, and after them one pair of games in [`TIMED_PAIRS`].
const TIMED_GAMES: u64 = 100;
const TIMED_PAIRS: u64 = 64;

/// Is called with each finished game, by one thread at a time. A `Break` or an error ends the run.
pub type OnGame<'a> = &'a mut (dyn FnMut(Fixture, &Played) -> Result<ControlFlow<()>> + Send);

/// Games to be played. Each thread calls [`Self::work`], and then one thread calls [`Self::finish`].
pub struct GameQueue<'a> {
    setup: GameSetup<'a>,
    shared: Mutex<Progress<'a>>,
}

struct Progress<'a> {
    /// The games that no thread has taken yet, each with its index in the whole list.
    waiting: Peekable<Enumerate<Box<dyn Iterator<Item = Fixture> + Send + 'a>>>,
    waiting_count: u64,
    /// Whether `on_game` must see the games in the order of the list, as a sequential test does.
    in_order: bool,
    /// With `in_order`, the games that ended before an earlier game, by their index.
    early: BTreeMap<usize, (Fixture, Played)>,
    next_index: usize,
    on_game: OnGame<'a>,
    /// How the run has ended, if it has ended before the last game.
    ending: Option<Result<()>>,
}

impl<'a> GameQueue<'a> {
    /// A queue of `count` fixtures. With `in_order`, `on_game` sees them in the order given.
    pub fn new(
        setup: GameSetup<'a>,
        (fixtures, count): (impl Iterator<Item = Fixture> + Send + 'a, u64),
        in_order: bool,
        on_game: OnGame<'a>,
    ) -> Self {
        let fixtures: Box<dyn Iterator<Item = Fixture> + Send> = Box::new(fixtures);
        let progress = Progress {
            waiting: fixtures.enumerate().peekable(),
            waiting_count: count,
            in_order,
            early: BTreeMap::new(),
            next_index: 0,
            on_game,
            ending: None,
        };
        Self { setup, shared: Mutex::new(progress) }
    }

    /// Takes games and has `play` play them until none is left, as one of `threads` threads.
    pub fn work(&self, threads: usize, play: &mut dyn FnMut(GameSetup, Fixture) -> Result<Played>) {
        let failure = self.play_batches(threads, play).err();
        if let Some(error) = failure.filter(|error| error.kind() != ErrorKind::Stopped) {
            self.progress().ending.get_or_insert(Err(error));
        }
    }

    /// Returns the error that ended the run early, if there was one. A stop is not an error.
    pub fn finish(self) -> Result<(), Error> {
        self.progress().ending.take().unwrap_or(Ok(()))
    }

    fn play_batches(
        &self,
        threads: usize,
        play: &mut dyn FnMut(GameSetup, Fixture) -> Result<Played>,
    ) -> Result<()> {
        loop {
            let batch = self.progress().next_batch(threads);
            if batch.is_empty() {
                return Ok(());
            }
            for (index, fixture) in batch {
                let mut setup = self.setup;
                if fixture.place >= TIMED_GAMES && !fixture.pair().is_multiple_of(TIMED_PAIRS) {
                    setup.judge.clock = None;
                }
                let played = play(setup, fixture)?;
                let mut progress = self.progress();
                progress.hand_in(index, fixture, played);
                if progress.ending.is_some() {
                    return Ok(());
                }
            }
        }
    }

    /// If a thread has panicked with the lock, that panic is reported where the thread is joined.
    fn progress(&self) -> MutexGuard<'_, Progress<'a>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Progress<'_> {
    /// The next games between the same two bots. Batches shrink towards the end of the list, so
    /// that the threads finish together.
    fn next_batch(&mut self, threads: usize) -> Vec<(usize, Fixture)> {
        let longest = if self.in_order { 1 } else { LONGEST_BATCH };
        let size = (self.waiting_count / (4 * threads.max(1) as u64)).clamp(1, longest) as usize;
        let mut batch: Vec<(usize, Fixture)> = Vec::new();
        while batch.len() < size && self.ending.is_none() {
            let has_same_bots = |(_, next): &(usize, Fixture)| {
                batch.first().is_none_or(|(_, it)| it.bots.iter().all(|it| next.bots.contains(it)))
            };
            let Some(game) = self.waiting.next_if(has_same_bots) else { break };
            batch.push(game);
        }
        self.waiting_count = self.waiting_count.saturating_sub(batch.len() as u64);
        batch
    }

    fn hand_in(&mut self, index: usize, fixture: Fixture, played: Played) {
        if !self.in_order {
            return self.report(fixture, &played);
        }
        self.early.insert(index, (fixture, played));
        while let Some((fixture, played)) = self.early.remove(&self.next_index) {
            self.next_index += 1;
            self.report(fixture, &played);
        }
    }

    fn report(&mut self, fixture: Fixture, played: &Played) {
        if self.ending.is_none() {
            self.ending = (self.on_game)(fixture, played).map(ControlFlow::break_value).transpose();
        }
    }
}
