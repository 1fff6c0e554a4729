//! A pool of idle worker processes, so that a bot need not be reloaded for each opponent.

use std::collections::HashMap;
use std::sync::Mutex;

use reversi_host::Worker;

use crate::system::parallel::lock;

/// How many file descriptors the judge holds for an idle worker.
const FILES_WHILE_IDLE: u64 = 5;
/// How many file descriptors the judge holds while it starts a worker.
const FILES_WHILE_STARTING: u64 = 10;
/// How many file descriptors are reserved for everything other than workers.
const OTHER_FILES: u64 = 64;
/// The maximum number of idle workers. Each worker is up to two processes, and the operating system
/// limits a user's processes.
const MAX_IDLE: u64 = 256;

/// The idle workers of all threads. The pool is limited both in number and in total memory.
#[derive(Debug)]
pub struct WorkerPool {
    idle: Mutex<Idle>,
    max_workers: usize,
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
    /// Creates an empty pool. The idle workers together may use `memory_limit_mb` for each job.
    pub fn new(jobs: usize, memory_limit_mb: u64) -> Self {
        let playing = 2 * jobs as u64 * FILES_WHILE_STARTING;
        let max_workers = (spare_files().saturating_sub(playing) / FILES_WHILE_IDLE).min(MAX_IDLE);
        let memory_mb = memory_limit_mb.saturating_mul(jobs as u64);
        Self { idle: Mutex::default(), max_workers: max_workers as usize, memory_mb }
    }

    pub fn take(&self, seat: usize) -> Option<Box<Worker>> {
        let workers = &mut lock(&self.idle).workers;
        let index = workers.iter().position(|&(other, _)| other == seat)?;
        Some(workers.swap_remove(index).1)
    }

    /// Adds an idle worker to the pool. If the pool is then too full, one worker is ended: a second
    /// worker of the same bot if there is one, or else the new worker. Bots play in rotation, so
    /// the workers that have waited longer are needed sooner.
    pub fn keep(&self, seat: usize, worker: Box<Worker>) {
        let mut idle = lock(&self.idle);
        idle.sizes.entry(seat).or_insert_with(|| worker.memory_mb());
        idle.workers.push((seat, worker));
        let memory_mb: u64 = idle.workers.iter().map(|(seat, _)| idle.sizes[seat]).sum();
        if idle.workers.len() > self.max_workers || memory_mb > self.memory_mb {
            let seats: Vec<_> = idle.workers.iter().map(|&(seat, _)| seat).collect();
            let twin = (0..seats.len()).find(|&index| seats[..index].contains(&seats[index]));
            idle.has_overflowed |= twin.is_none();
            let surplus = idle.workers.swap_remove(twin.unwrap_or(seats.len() - 1));
            // Ending a worker takes a while, so the lock is released first.
            drop((idle, surplus));
        }
    }

    /// Whether the pool has ever been too full to keep a bot's only idle worker.
    pub(crate) fn has_overflowed(&self) -> bool {
        lock(&self.idle).has_overflowed
    }

    /// Ends all idle workers.
    pub fn clear(&self) {
        lock(&self.idle).workers.clear();
    }
}

/// Reduces `jobs` to the number of parallel games that the limit on open files allows.
pub fn possible_jobs(jobs: usize) -> usize {
    (jobs as u64).min(spare_files() / (2 * FILES_WHILE_STARTING)).max(1) as usize
}

fn spare_files() -> u64 {
    reversi_host::os::raise_file_limit().saturating_sub(OTHER_FILES)
}
