//! Runs work on several threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

/// The size of each thread's stack. A bot gets the same on the main thread or in a worker.
pub const STACK_BYTES: usize = 8 << 20;

/// Calls `work` once on each of `threads` threads, including the current thread, and returns the
/// results.
pub fn run<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let builder = || thread::Builder::new().stack_size(STACK_BYTES);
        let others: Vec<_> =
            (1..threads).map_while(|_| builder().spawn_scoped(scope, &work).ok()).collect();
        let own = work();
        let others =
            others.into_iter().map(|it| it.join().unwrap_or_else(|p| panic::resume_unwind(p)));
        others.chain([own]).collect()
    })
}

/// Calls `work` for each item, on up to `threads` threads, and returns the results in the items'
/// order.
pub fn map<I: Sync, T: Send>(items: &[I], threads: usize, work: impl Fn(&I) -> T + Sync) -> Vec<T> {
    let next = AtomicUsize::new(0);
    let share = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices.map_while(|index| Some((index, work(items.get(index)?)))).collect::<Vec<_>>()
    };
    let mut results: Vec<_> = run(threads.min(items.len()), share).into_iter().flatten().collect();
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

/// Locks a mutex, ignoring poisoning. A thread's panic is reported when that thread is joined.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
