//! Playing a schedule on all threads, and taking in the games as they end.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::sync::Mutex;

use super::{Bench, Tournament};
use crate::judge::Ply;
use crate::played::Played;
use crate::record::Writer;
use crate::results::{Tally, Timing};
use crate::schedule::Fixture;
use crate::{Error, ErrorKind, Result, parallel};

/// The most games that a thread takes at once.
const LONGEST_BATCH: u64 = 64;

/// Told of each game once it has been recorded and counted.
pub(crate) type Observer<'a> = &'a mut (dyn FnMut(&Tally, Fixture, &Played) + Send);

/// What the threads share.
pub(super) struct Desk<'a, I: Iterator> {
    /// The numbers of the games to play, each with its place in this list.
    queue: Peekable<std::iter::Enumerate<I>>,
    left: u64,
    /// Games that ended before an earlier one, while a sequential test needs them in order.
    early: BTreeMap<usize, Ended>,
    taken_in: usize,
    tally: &'a mut Tally,
    writer: Option<&'a mut Writer>,
    observer: Observer<'a>,
    failure: Option<Error>,
}

type Ended = (Fixture, Played, [Timing; 2]);

impl<'a, I: Iterator<Item = u64> + Send> Desk<'a, I> {
    pub(super) fn new(
        numbers: I,
        left: u64,
        tally: &'a mut Tally,
        writer: Option<&'a mut Writer>,
        observer: Observer<'a>,
    ) -> Self {
        let (queue, early) = (numbers.enumerate().peekable(), BTreeMap::new());
        Self { queue, left, early, taken_in: 0, tally, writer, observer, failure: None }
    }

    pub(super) fn run(self, tournament: &Tournament) -> Result<()> {
        let threads = tournament.settings.jobs.min(self.left as usize);
        let desk = Mutex::new(self);
        parallel::run(threads, || {
            let failure = work(&desk, Bench::new(tournament, None), threads.max(1)).err();
            if let Some(error) = failure.filter(|error| error.kind() != ErrorKind::Stopped) {
                parallel::lock(&desk).failure.get_or_insert(error);
            }
        });
        parallel::lock(&desk).failure.take().map_or(Ok(()), Err)
    }

    fn is_closed(&self) -> bool {
        self.failure.is_some() || self.tally.is_decided()
    }

    /// Some games of one pairing, fewer towards the end so that the threads finish together.
    fn next_batch(&mut self, threads: usize) -> Vec<(usize, Fixture)> {
        let longest = if self.tally.is_sequential() { 1 } else { LONGEST_BATCH };
        let size = (self.left / (4 * threads as u64)).clamp(1, longest);
        let mut batch: Vec<(usize, Fixture)> = Vec::new();
        while let Some(&(turn, number)) = self.queue.peek().filter(|_| (batch.len() as u64) < size)
        {
            let fixture = self.tally.schedule().fixture(number);
            if self.is_closed()
                || batch.first().is_some_and(|(_, first)| first.pairing != fixture.pairing)
            {
                break;
            }
            batch.push((turn, fixture));
            self.queue.next();
        }
        self.left = self.left.saturating_sub(batch.len() as u64);
        batch
    }

    fn hand_in(&mut self, turn: usize, ended: Ended) {
        if !self.tally.is_sequential() {
            return self.take_in(&ended);
        }
        self.early.insert(turn, ended);
        while let Some(ended) = self.early.remove(&self.taken_in) {
            self.taken_in += 1;
            self.take_in(&ended);
        }
    }

    /// A game is counted only once it is in the record.
    fn take_in(&mut self, (fixture, played, timings): &Ended) {
        if self.is_closed() {
            return;
        }
        if let Some(writer) = &mut self.writer
            && let Err(error) = writer.append(self.tally.header(), *fixture, played)
        {
            self.failure = Some(error);
            return;
        }
        self.tally.add(*fixture, played, *timings);
        (self.observer)(self.tally, *fixture, played);
    }
}

fn work<I: Iterator<Item = u64> + Send>(
    desk: &Mutex<Desk<I>>,
    mut bench: Bench,
    threads: usize,
) -> Result<()> {
    loop {
        let batch = parallel::lock(desk).next_batch(threads);
        if batch.is_empty() {
            return Ok(());
        }
        for (turn, fixture) in batch {
            // Reading the clock takes longer than a quick bot's move, so later games are sampled.
            let timed = fixture.pair() < 50 || fixture.pair() % 64 == 0;
            let mut timings = [Timing::default(); 2];
            let played = bench.play(fixture, timed, |Ply { before, time, .. }| {
                if let Some(time) = time {
                    timings[before.side().index()].add(time);
                }
            })?;
            let mut desk = parallel::lock(desk);
            desk.hand_in(turn, (fixture, played, timings));
            if desk.is_closed() {
                return Ok(());
            }
        }
    }
}
