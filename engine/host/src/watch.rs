//! Holding a worker to its limits while it thinks.

use std::time::{Duration, Instant};

use reversi_arena::hint::Hint;
use reversi_arena::player::{End, Fault, LOADING_TIME};

use crate::os::Usage;

/// A bot that only waits gets this many times its limit.
const PATIENCE: u32 = 3;

/// The watch over one request.
///
/// Most answers come before the first look, and cost no measuring at all. CPU time counts from
/// that look, so a bot gets up to a tenth more than its limit, and never less.
#[derive(Debug)]
pub(crate) struct Watch {
    time: Duration,
    memory_mb: Option<u64>,
    /// What the bot was doing, to follow the words for a limit that it has passed.
    doing: &'static str,
    last_look: Instant,
    last_cpu: Option<Duration>,
    worked: Duration,
    waited: Duration,
}

impl Watch {
    pub(crate) fn new(time: Duration, memory_mb: Option<u64>) -> Self {
        let (worked, waited) = (Duration::ZERO, Duration::ZERO);
        Self {
            time,
            memory_mb,
            doing: "",
            last_look: Instant::now(),
            last_cpu: None,
            worked,
            waited,
        }
    }

    /// The watch over a bot that loads or starts a game, and has this time for a move.
    pub(crate) fn over_loading(time: Duration, memory_mb: Option<u64>) -> Self {
        Self { doing: " while loading", ..Self::new(time.max(LOADING_TIME), memory_mb) }
    }

    pub(crate) fn interval(&self) -> Duration {
        (self.time / 10).clamp(Duration::from_millis(1), Duration::from_millis(50))
    }

    pub(crate) fn is_due(&self) -> bool {
        self.last_look.elapsed() >= self.interval()
    }

    pub(crate) fn look(&mut self, usage: Usage) -> Result<(), Fault> {
        self.last_look = Instant::now();
        let worked =
            usage.cpu.saturating_sub(self.last_cpu.replace(usage.cpu).unwrap_or(usage.cpu));
        self.worked += worked;
        // Waiting for a core is not the bot's fault, nor is the time that the machine slept.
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
        } else if self.waited + self.worked > self.time * PATIENCE {
            let limit = (self.time * PATIENCE).as_secs_f64();
            let reason = format!("it gave no answer in {limit} s{doing}");
            Err(Fault::new(End::Timeout, reason, Some(Hint::MoveTime)))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many looks, 50 ms apart, a bot survives under a limit of one second.
    fn looks_survived(cpu_ms_per_look: u64, runnable: bool) -> usize {
        let mut watch = Watch::new(Duration::from_secs(1), None);
        let usage = |look| Usage {
            cpu: Duration::from_millis(look * cpu_ms_per_look),
            resident: 0,
            runnable,
        };
        (0..10_000).take_while(|&look| watch.look(usage(look)).is_ok()).count()
    }

    #[test]
    fn a_busy_bot_gets_its_cpu_time_however_loaded_the_machine() {
        assert_eq!(looks_survived(50, true), 21);
        assert_eq!(looks_survived(1, true), 1001);
    }

    #[test]
    fn loading_has_a_limit_and_words_of_its_own() {
        let mut watch = Watch::over_loading(Duration::from_millis(50), None);
        let usage = |cpu| Usage { cpu: Duration::from_secs(cpu), resident: 0, runnable: true };
        assert!(watch.look(usage(0)).and(watch.look(usage(10))).is_ok());
        let fault = watch.look(usage(11)).unwrap_err().to_string();
        assert!(fault.contains("more than 10 s of CPU time while loading"), "{fault}");
    }

    #[test]
    fn a_bot_that_only_waits_gets_three_times_its_limit() {
        assert_eq!(looks_survived(0, false), 60);
    }
}
