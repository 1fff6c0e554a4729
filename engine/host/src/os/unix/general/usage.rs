//! Measures the CPU time and memory of processes, using the `sysinfo` crate.

use std::time::Duration;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::os::Usage;

pub(crate) fn usage(is_member: impl Fn(i32) -> bool) -> Usage {
    let (mut system, nothing) = (System::new(), ProcessRefreshKind::nothing().without_tasks());
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, nothing);
    let processes = system.processes().keys().copied();
    let members: Vec<_> = processes.filter(|process| is_member(process.as_u32() as i32)).collect();
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&members),
        true,
        nothing.with_cpu().with_memory(),
    );
    Usage::of_all(members.iter().filter_map(|&member| system.process(member)).map(|process| {
        Usage {
            cpu: Duration::from_millis(process.accumulated_cpu_time()),
            resident: process.memory(),
            runnable: false,
            has_threads: true,
            processes: 1,
        }
    }))
}

/// The machine's total memory, in bytes.
pub fn total_memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory();
    system.total_memory()
}
