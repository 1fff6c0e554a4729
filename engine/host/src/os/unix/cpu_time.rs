//! Reads the CPU time that the calling process or thread has used.

use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

pub(crate) fn process_cpu_time() -> Duration {
    clock_gettime(ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

pub(crate) fn thread_cpu_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}
