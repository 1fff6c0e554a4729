//! Enforces a worker's time and memory limits while the judge waits for a response.

use std::time::{Duration, Instant};

use reversi_arena::hint::Hint;
use reversi_arena::player::{End, Fault, LOADING_TIME};

use crate::config::WorkerConfig;
use crate::os::Usage;
use crate::protocol::Spawns;

/// The wall-clock timeout, as a multiple of the CPU time limit. It stops a bot that sleeps or
/// blocks instead of computing.
const WALL_CLOCK_FACTOR: u32 = 3;

/// Checks a worker's CPU time, waiting time and memory at intervals during one request.
///
/// Most responses arrive before the first check, so they cost no measurement. CPU time is counted
/// from the first check. A bot therefore gets up to a tenth more than its limit, and never less.
#[derive(Debug)]
pub(crate) struct Watchdog {
    time: Duration,
    memory_mb: Option<u64>,
    spawns: Spawns,
    /// A suffix for the message about an exceeded limit: either " while loading" or empty.
    doing: &'static str,
    last_check: Instant,
    last_cpu: Option<Duration>,
    worked: Duration,
    waited: Duration,
}

impl Watchdog {
    pub(crate) fn new(time: Duration, config: &WorkerConfig) -> Self {
        let (worked, waited) = (Duration::ZERO, Duration::ZERO);
        Self {
            time,
            memory_mb: config.memory_mb,
            spawns: config.spawns,
            doing: "",
            last_check: Instant::now(),
            last_cpu: None,
            worked,
            waited,
        }
    }

    /// A watchdog for a bot that is loading or starting a game. The time limit is the larger of the
    /// limit for a move and [`LOADING_TIME`].
    pub(crate) fn for_loading(config: &WorkerConfig) -> Self {
        Self { doing: " while loading", ..Self::new(config.time.max(LOADING_TIME), config) }
    }

    pub(crate) fn interval(&self) -> Duration {
        (self.time / 10).clamp(Duration::from_millis(1), Duration::from_millis(50))
    }

    pub(crate) fn is_due(&self) -> bool {
        self.last_check.elapsed() >= self.interval()
    }

    pub(crate) fn check(&mut self, usage: Usage) -> Result<(), Fault> {
        self.last_check = Instant::now();
        let worked =
            usage.cpu.saturating_sub(self.last_cpu.replace(usage.cpu).unwrap_or(usage.cpu));
        self.worked += worked;
        // Count waiting time only while the bot is blocked, because waiting for a free core is not
        // the bot's fault. Add at most one interval, so that time when the machine was suspended
        // does not count.
        if !usage.runnable {
            self.waited += self.interval().saturating_sub(worked);
        }

        let doing = self.doing;
        if let Some(limit) = self.memory_mb.filter(|&limit| usage.resident >> 20 > limit) {
            let reason = format!("it used more than {limit} MB of memory{doing}");
            Err(Fault::new(End::Crash, reason, Some(Hint::Memory)))
        } else if self.worked > self.time {
            let limit = self.time.as_secs_f64();
            let reason = format!("it used more than {limit} s of CPU time{doing}");
            Err(Fault::new(End::Timeout, reason, Some(Hint::MoveTime)))
        } else if self.waited + self.worked > self.time * WALL_CLOCK_FACTOR {
            let limit = (self.time * WALL_CLOCK_FACTOR).as_secs_f64();
            let mut reason = format!("it gave no answer in {limit} s{doing}");
            if self.spawns == Spawns::Program {
                reason += "; flush each line of output, and send any greeting the protocol needs";
            }
            Err(Fault::new(End::Timeout, reason, Some(Hint::MoveTime)))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The number of checks, 50 ms apart, that a bot passes under a time limit of one second.
    fn checks_survived(cpu_ms_per_check: u64, runnable: bool) -> usize {
        let mut watch = Watchdog::new(Duration::from_secs(1), &WorkerConfig::default());
        let usage = |check| Usage {
            cpu: Duration::from_millis(check * cpu_ms_per_check),
            resident: 0,
            runnable,
        };
        (0..10_000).take_while(|&check| watch.check(usage(check)).is_ok()).count()
    }

    #[test]
    fn a_busy_bot_gets_its_cpu_time_however_loaded_the_machine() {
        assert_eq!(checks_survived(50, true), 21);
        assert_eq!(checks_survived(1, true), 1001);
    }

    #[test]
    fn loading_has_its_own_time_limit_and_message() {
        let mut watch = Watchdog::for_loading(&WorkerConfig::default());
        let usage = |cpu| Usage { cpu: Duration::from_secs(cpu), resident: 0, runnable: true };
        assert!(watch.check(usage(0)).and(watch.check(usage(10))).is_ok());
        let fault = watch.check(usage(11)).unwrap_err().to_string();
        assert!(fault.contains("more than 10 s of CPU time while loading"), "{fault}");
    }

    #[test]
    fn a_bot_that_only_waits_gets_three_times_its_limit() {
        assert_eq!(checks_survived(0, false), 60);
    }
}
