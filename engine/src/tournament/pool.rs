//! Workers that wait for their next game, so that a bot is not loaded anew for each opponent.

use std::collections::HashMap;
use std::sync::Mutex;

use reversi_host::Worker;

use crate::system::parallel::lock;

/// The descriptors that the judge holds for an idle worker, and for one that it is starting.
const FILES_WHILE_IDLE: u64 = 5;
const FILES_WHILE_STARTING: u64 = 10;
/// The descriptors that are left for all else.
const OTHER_FILES: u64 = 64;
/// Each is up to two processes, of which a user may have only so many.
const MOST_IDLE: u64 = 256;

/// The idle workers of all threads, by seat.
#[derive(Debug)]
pub struct WorkerPool {
    idle: Mutex<Idle>,
    most: usize,
    memory_mb: u64,
}

#[derive(Debug, Default)]
struct Idle {
    workers: Vec<(usize, Box<Worker>)>,
    /// The memory of each seat's worker, in MB.
    sizes: HashMap<usize, u64>,
    has_overflowed: bool,
}

impl WorkerPool {
    /// A pool that takes no more memory than one more bot for each job might.
    pub fn new(jobs: usize, memory_limit_mb: u64) -> Self {
        let playing = 2 * jobs as u64 * FILES_WHILE_STARTING;
        let most = (spare_files().saturating_sub(playing) / FILES_WHILE_IDLE).min(MOST_IDLE);
        let memory_mb = memory_limit_mb.saturating_mul(jobs as u64);
        Self { idle: Mutex::default(), most: most as usize, memory_mb }
    }

    pub fn take(&self, seat: usize) -> Option<Box<Worker>> {
        let workers = &mut lock(&self.idle).workers;
        let index = workers.iter().position(|&(other, _)| other == seat)?;
        Some(workers.swap_remove(index).1)
    }

    /// Keeps a worker if there is room. Bots play in turn, so one that has waited is needed sooner,
    /// unless its seat has another.
    pub fn keep(&self, seat: usize, worker: Box<Worker>) {
        let mut idle = lock(&self.idle);
        idle.sizes.entry(seat).or_insert_with(|| worker.memory_mb());
        idle.workers.push((seat, worker));
        let memory_mb: u64 = idle.workers.iter().map(|(seat, _)| idle.sizes[seat]).sum();
        if idle.workers.len() > self.most || memory_mb > self.memory_mb {
            let seats: Vec<_> = idle.workers.iter().map(|&(seat, _)| seat).collect();
            let twin = (0..seats.len()).find(|&index| seats[..index].contains(&seats[index]));
            idle.has_overflowed |= twin.is_none();
            let surplus = idle.workers.swap_remove(twin.unwrap_or(seats.len() - 1));
            // Ending it takes a while, which the other threads need not wait for.
            drop((idle, surplus));
        }
    }

    /// Whether some bot has found no room.
    pub(crate) fn has_overflowed(&self) -> bool {
        lock(&self.idle).has_overflowed
    }

    /// Ends the workers.
    pub fn clear(&self) {
        lock(&self.idle).workers.clear();
    }
}

/// How many of `jobs` can play at once within the limit on open files.
pub fn possible_jobs(jobs: usize) -> usize {
    (jobs as u64).min(spare_files() / (2 * FILES_WHILE_STARTING)).max(1) as usize
}

fn spare_files() -> u64 {
    reversi_host::os::raise_file_limit().saturating_sub(OTHER_FILES)
}
