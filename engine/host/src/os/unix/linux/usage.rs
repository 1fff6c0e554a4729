//! Measures the CPU time and memory of processes, by reading `/proc`.

use std::fs;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};

use crate::os::Usage;

pub(crate) fn usage(is_member: impl Fn(i32) -> bool) -> Usage {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let processes = entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    Usage::of_all(processes.filter(|&process| is_member(process)).filter_map(usage_of))
}

/// Reads `/proc/PID/stat`, whose fields are numbered in `proc_pid_stat(5)`.
fn usage_of(process: i32) -> Option<Usage> {
    let stat = fs::read(format!("/proc/{process}/stat")).ok()?;
    let stat = String::from_utf8_lossy(&stat);
    let fields: Vec<_> = stat.rsplit_once(") ")?.1.split(' ').collect();
    let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
    let ticks = number(14)? + number(15)? + number(16)? + number(17)?;
    Some(Usage {
        cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
        resident: number(24)? * page_size() as u64,
        runnable: fields[0] == "R",
    })
}

/// The machine's total memory, in bytes.
pub fn total_memory() -> u64 {
    let machine = rustix::system::sysinfo();
    machine.totalram * u64::from(machine.mem_unit)
}
