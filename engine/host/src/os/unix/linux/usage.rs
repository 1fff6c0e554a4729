//! Measures the CPU time and memory of processes, by reading `/proc`.

use std::time::Duration;
use std::{fs, mem};

use rustix::param::{clock_ticks_per_second, page_size};

use crate::os::Usage;

pub(crate) fn usage(is_member: impl Fn(i32) -> bool) -> Usage {
    Usage::of_all(all_processes().filter(|&process| is_member(process)).filter_map(usage_of))
}

pub(super) fn all_processes() -> impl Iterator<Item = i32> {
    numbers_in("/proc")
}

/// The IDs of the processes or threads in a folder of `/proc`.
fn numbers_in(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

fn usage_of(process: i32) -> Option<Usage> {
    let stat = Stat::read(&format!("/proc/{process}"))?;
    let ticks_of_ended_children = stat.number(16)? + stat.number(17)?;
    let children = Duration::from_millis(ticks_of_ended_children * 1000 / clock_ticks_per_second());
    let has_threads = stat.number(20)? > 1;
    Some(Usage {
        cpu: cpu_time(process)? + children,
        resident: stat.number(24)? * page_size() as u64,
        runnable: stat.is_runnable() || (has_threads && has_runnable_thread(process)),
        has_threads,
        processes: 1,
    })
}

/// A process's own state is that of its first thread, which in a JVM only waits for the others.
fn has_runnable_thread(process: i32) -> bool {
    let folder = format!("/proc/{process}/task");
    let mut threads = numbers_in(&folder).filter_map(|it| Stat::read(&format!("{folder}/{it}")));
    threads.any(|thread| thread.is_runnable())
}

/// The CPU time of all a process's threads. This clock counts nanoseconds, whereas `/proc` counts
/// hundredths of a second.
fn cpu_time(process: i32) -> Option<Duration> {
    // SAFETY: both values are plain integers, and each call only fills in one of them.
    let time = unsafe {
        let (mut clock, mut time) = (0, mem::zeroed::<libc::timespec>());
        let is_read = libc::clock_getcpuclockid(process, &raw mut clock) == 0
            && libc::clock_gettime(clock, &raw mut time) == 0;
        is_read.then_some(time)?
    };
    Some(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// The file `stat` of a process or thread, from its third field on.
struct Stat(String);

impl Stat {
    fn read(folder: &str) -> Option<Self> {
        let bytes = fs::read(format!("{folder}/stat")).ok()?;
        Some(Self(String::from_utf8_lossy(&bytes).rsplit_once(") ")?.1.to_owned()))
    }

    /// The field that has this number in `proc_pid_stat(5)`.
    fn number(&self, field: usize) -> Option<u64> {
        self.0.split(' ').nth(field - 3)?.parse().ok()
    }

    fn is_runnable(&self) -> bool {
        self.0.starts_with('R')
    }
}

/// The machine's total memory, in bytes.
pub fn total_memory() -> u64 {
    let machine = rustix::system::sysinfo();
    machine.totalram * u64::from(machine.mem_unit)
}
