//! Pins a judge thread and its workers to one CPU core. Only one of them runs at a time, and waking
//! a second core for each move takes several times as long as a fast bot's move.

use std::marker::PhantomData;
use std::sync::{Mutex, PoisonError};

use rustix::process::Pid;
use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

use super::usage::all_processes;
use crate::os::Group;

/// The cores to which threads of this process are currently pinned.
static HELD: Mutex<Vec<usize>> = Mutex::new(Vec::new());

/// A guard that keeps a thread pinned to one core until it is dropped. Any thread or process that
/// the pinned thread starts inherits the pinning.
#[derive(Debug)]
pub struct PinnedCore {
    number: usize,
    allowed: CpuSet,
    /// Makes the guard `!Send`, because it must be dropped on the thread that it pinned.
    _thread: PhantomData<*const ()>,
}

impl PinnedCore {
    /// Pins the calling thread to its current core, or to another core if a second thread is pinned
    /// there. Returns `None` if no core is free.
    pub fn hold() -> Option<Self> {
        let (allowed, present) = (sched_getaffinity(None).ok()?, sched_getcpu());
        let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
        let mut cores = (present..CpuSet::MAX_CPU).chain(0..present.min(CpuSet::MAX_CPU));
        let number = cores.find(|core| allowed.is_set(*core) && !held.contains(core))?;
        sched_setaffinity(None, &only(number)).ok()?;
        held.push(number);
        Some(Self { number, allowed, _thread: PhantomData })
    }

    pub(crate) fn number(&self) -> usize {
        self.number
    }
}

impl Drop for PinnedCore {
    fn drop(&mut self) {
        let _ = sched_setaffinity(None, &self.allowed);
        HELD.lock().unwrap_or_else(PoisonError::into_inner).retain(|&core| core != self.number);
    }
}

/// Copies the calling thread's CPU affinity to a group's processes, whose later forks inherit it. A
/// failure only costs speed, so it is ignored.
pub(crate) fn copy_affinity_to(group: &Group) {
    let Ok(cores) = sched_getaffinity(None) else { return };
    for process in all_processes().filter(|&process| group.contains(process)) {
        let _ = sched_setaffinity(Pid::from_raw(process), &cores);
    }
}

fn only(core: usize) -> CpuSet {
    let mut set = CpuSet::new();
    set.set(core);
    set
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_threads_hold_different_cores_and_each_gets_the_others_back() {
        let all = sched_getaffinity(None).unwrap();
        let (ask, asked) = std::sync::mpsc::channel();
        let other = std::thread::spawn(move || {
            asked.recv().map(|()| PinnedCore::hold().map(|it| it.number))
        });
        let core = PinnedCore::hold().unwrap();
        assert_eq!(sched_getaffinity(None).unwrap(), only(core.number));
        ask.send(()).unwrap();
        let second = other.join().unwrap().unwrap();
        assert!(second != Some(core.number) && second.is_some() == (all.count() > 1));
        drop(core);
        assert_eq!(sched_getaffinity(None).unwrap(), all);
    }
}
