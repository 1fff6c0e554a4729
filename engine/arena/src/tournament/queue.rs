//! A work queue that shares a list of games among the caller's threads.

use std::collections::BTreeMap;
use std::iter::{self, Enumerate, Peekable};
use std::ops::ControlFlow;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::players::GameSetup;
use crate::error::{ErrorKind, Result};
use crate::judge::PlayedGame;
use crate::schedule::Fixture;

/// The most games that a thread takes from the queue at once.
const MAX_BATCH: u64 = 64;
/// How many of a pairing's first games are all timed. Later games are only sampled, because reading
/// the clock takes longer than a quick bot's move.
const TIMED_GAMES: u64 = 100;
/// After a pairing's first [`TIMED_GAMES`] games, one pair of games in this many is timed.
const TIMED_PAIRS: u64 = 64;

/// A callback that receives each finished game, on one thread at a time. Returning `Break` or an
/// error ends the run.
pub type OnGame<'a> = &'a mut (dyn FnMut(Fixture, &PlayedGame) -> Result<ControlFlow<()>> + Send);

/// A queue of games to be played. Each thread calls [`Self::work`]. When all threads have returned,
/// one thread calls [`Self::finish`].
pub struct GameQueue<'a> {
    setup: GameSetup<'a>,
    shared: Mutex<QueueState<'a>>,
}

struct QueueState<'a> {
    /// The games that no thread has taken yet, each with its index in the whole list.
    waiting: Peekable<Enumerate<Box<dyn Iterator<Item = Fixture> + Send + 'a>>>,
    waiting_count: u64,
    /// Whether `on_game` must see the games in the order of the list, as a sequential test does.
    in_order: bool,
    /// With `in_order`, the finished games that wait for an earlier game to finish, by their index.
    early: BTreeMap<usize, (Fixture, PlayedGame)>,
    /// With `in_order`, the index of the next game to pass to `on_game`.
    next_index: usize,
    on_game: OnGame<'a>,
    /// Set if the run ends early: `Ok` if `on_game` asked to stop, or else the error.
    ending: Option<Result<()>>,
}

impl<'a> GameQueue<'a> {
    /// A queue of `count` fixtures. With `in_order`, `on_game` sees them in the order given.
    pub fn new(
        setup: GameSetup<'a>,
        fixtures: impl Iterator<Item = Fixture> + Send + 'a,
        count: u64,
        in_order: bool,
        on_game: OnGame<'a>,
    ) -> Self {
        let fixtures: Box<dyn Iterator<Item = Fixture> + Send> = Box::new(fixtures);
        let state = QueueState {
            waiting: fixtures.enumerate().peekable(),
            waiting_count: count,
            in_order,
            early: BTreeMap::new(),
            next_index: 0,
            on_game,
            ending: None,
        };
        Self { setup, shared: Mutex::new(state) }
    }

    /// Takes games from the queue and plays each with `play`, until none is left. `threads` is the
    /// number of threads that share the queue.
    pub fn work(
        &self,
        threads: usize,
        play: &mut dyn FnMut(GameSetup, Fixture) -> Result<PlayedGame>,
    ) {
        let next_batch = || Some(self.state().next_batch(threads)).filter(|it| !it.is_empty());
        for (index, fixture) in iter::from_fn(next_batch).flatten() {
            let mut setup = self.setup;
            if fixture.place >= TIMED_GAMES && !fixture.pair().is_multiple_of(TIMED_PAIRS) {
                setup.judge.wall_clock = None;
            }
            let outcome = play(setup, fixture);
            let mut state = self.state();
            match outcome {
                Ok(played) => state.complete(index, fixture, played),
                Err(error) if error.kind() == ErrorKind::Stopped => return,
                Err(error) => _ = state.ending.get_or_insert(Err(error)),
            }
            if state.ending.is_some() {
                return;
            }
        }
    }

    /// Returns the error that ended the run early, if any. Cancellation does not count as an error.
    pub fn finish(self) -> Result<()> {
        self.state().ending.take().unwrap_or(Ok(()))
    }

    /// Locks the shared state. A poisoned lock is ignored, because the panic that poisoned it is
    /// reported when its thread is joined.
    fn state(&self) -> MutexGuard<'_, QueueState<'a>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl QueueState<'_> {
    /// Takes the next batch of games, which are all between the same two bots. Batches shrink
    /// towards the end of the list, so that the threads finish together.
    fn next_batch(&mut self, threads: usize) -> Vec<(usize, Fixture)> {
        let longest = if self.in_order { 1 } else { MAX_BATCH };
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

    fn complete(&mut self, index: usize, fixture: Fixture, played: PlayedGame) {
        if !self.in_order {
            return self.report(fixture, &played);
        }
        self.early.insert(index, (fixture, played));
        while let Some((fixture, played)) = self.early.remove(&self.next_index) {
            self.next_index += 1;
            self.report(fixture, &played);
        }
    }

    fn report(&mut self, fixture: Fixture, played: &PlayedGame) {
        if self.ending.is_none() {
            self.ending = (self.on_game)(fixture, played).map(ControlFlow::break_value).transpose();
        }
    }
}
