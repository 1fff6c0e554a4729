//! Enforces a worker's time and memory limits while the judge waits for a response.

use std::mem;
use std::time::{Duration, Instant};

use reversi_arena::hint::Hint;
use reversi_arena::player::{Allowance, End, Fault};

use crate::config::WorkerConfig;
use crate::os::Usage;
use crate::protocol::Spawns;

/// The wall-clock timeout, as a multiple of the CPU time limit. It stops a bot that sleeps or
/// blocks instead of computing.
const WALL_CLOCK_FACTOR: u32 = 3;
/// The shortest wall-clock timeout under a time control, which may allow only milliseconds.
const SHORTEST_WAIT: Duration = Duration::from_secs(1);
/// How long a bot with a game clock of CPU time may do nothing at all. Three times such a clock
/// could be most of an hour.
const LONGEST_IDLE_TIME: Duration = Duration::from_secs(15);
const LONGEST_INTERVAL: Duration = Duration::from_millis(50);

/// Checks a worker's CPU time, waiting time and memory at intervals during one request.
///
/// Most responses arrive before the first check, so they cost no measurement. CPU time is counted
/// from the first check. A bot therefore gets somewhat more than its limit, and never less. Under a
/// time control, the judge then compares the move's exact time with the limit.
#[derive(Debug)]
pub(crate) struct Watchdog {
    allowance: Allowance,
    memory_mb: Option<u64>,
    spawns: Spawns,
    /// A suffix for the message about an exceeded limit: either " while loading" or empty.
    doing: &'static str,
    /// The wall time that the request has taken, up to `last_wake`.
    pub(crate) wall_time: Duration,
    last_wake: Instant,
    last_check: Instant,
    /// Whether there has been a check since `last_wake`.
    has_just_checked: bool,
    last_cpu: Option<Duration>,
    worked: Duration,
    waited: Duration,
    /// The part of `waited` since the bot last did any work.
    idle: Duration,
}

impl Watchdog {
    /// A watchdog with a limit of `time` on CPU time.
    pub(crate) fn new(time: Duration, config: &WorkerConfig) -> Self {
        Self::for_move(Allowance::untimed(time), config)
    }

    pub(crate) fn for_move(allowance: Allowance, config: &WorkerConfig) -> Self {
        let began = Instant::now();
        Self {
            allowance,
            memory_mb: config.memory_mb,
            spawns: config.spawns,
            doing: "",
            wall_time: Duration::ZERO,
            last_wake: began,
            last_check: began,
            has_just_checked: false,
            last_cpu: None,
            worked: Duration::ZERO,
            waited: Duration::ZERO,
            idle: Duration::ZERO,
        }
    }

    /// A watchdog for a bot that is loading or starting a game.
    pub(crate) fn for_loading(config: &WorkerConfig) -> Self {
        Self { doing: " while loading", ..Self::new(config.loading_time, config) }
    }

    /// The time between two checks. Under a time control the checks need not be exact, and frequent
    /// checks could take the bot's core from it.
    fn interval(&self) -> Duration {
        if self.allowance.clock.is_some() {
            return LONGEST_INTERVAL;
        }
        (self.allowance.time_left / 10).clamp(Duration::from_millis(1), LONGEST_INTERVAL)
    }

    /// How long the judge may now wait for the response. Just after a check, the judge only looks
    /// whether the response has arrived during that check.
    pub(crate) fn timeout(&self) -> Duration {
        if self.has_just_checked { Duration::ZERO } else { self.interval() }
    }

    /// Notes that the judge has stopped waiting, as it does at least once in each interval.
    ///
    /// The gap since the last call is the bot's time, unless the response may have had to wait for
    /// the judge. That is so if the judge was making a check, or was held up for a long time.
    pub(crate) fn wake(&mut self, now: Instant, has_response: bool) {
        let gap = now - mem::replace(&mut self.last_wake, now);
        let came_during_check = mem::take(&mut self.has_just_checked) && has_response;
        if gap < 2 * LONGEST_INTERVAL && !came_during_check {
            self.wall_time += gap;
        }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.last_wake.saturating_duration_since(self.last_check) >= self.interval()
    }

    pub(crate) fn check(&mut self, usage: Usage) -> Result<(), Fault> {
        self.count(usage);
        let doing = self.doing;
        if let Some(limit) = self.memory_mb.filter(|&limit| usage.resident >> 20 > limit) {
            let reason = format!("it used more than {limit} MB of memory{doing}");
            return Err(Fault::new(End::Crash, reason, Some(Hint::Memory)));
        }
        let is_wall = self.allowance.counts_wall_time();
        let used = if is_wall { self.wall_time } else { self.worked };
        let (mut reason, is_blocked) = if used > self.allowance.deadline() {
            (self.allowance.timeout().reason + doing, is_wall && self.idle > used / 2)
        } else if let Some(reason) = self.overlong_wait().filter(|_| !is_wall) {
            (reason, true)
        } else {
            return Ok(());
        };
        if is_blocked && self.spawns == Spawns::Program {
            reason += "; flush each line of output, and send any greeting the protocol needs \
                       (the option `protocol` chooses the protocol)";
        }
        Err(Fault::new(End::Timeout, reason, Some(self.allowance.hint())))
    }

    /// Counts the time since the last check as work or as waiting.
    fn count(&mut self, usage: Usage) {
        (self.last_check, self.has_just_checked) = (Instant::now(), true);
        let worked =
            usage.cpu.saturating_sub(self.last_cpu.replace(usage.cpu).unwrap_or(usage.cpu));
        self.worked += worked;
        // Count waiting time only while the bot is blocked, because waiting for a free core is not
        // the bot's fault. Add at most one interval, so that time when the machine was suspended
        // does not count.
        let waited =
            if usage.runnable { Duration::ZERO } else { self.interval().saturating_sub(worked) };
        self.waited += waited;
        // A JVM uses a little CPU time even while its program is blocked.
        let has_worked = worked > self.interval() / 20;
        self.idle = if has_worked { Duration::ZERO } else { self.idle + waited };
    }

    /// The reason for a timeout, if the bot has been blocked for too long.
    fn overlong_wait(&self) -> Option<String> {
        let shortest = if self.allowance.clock.is_some() { SHORTEST_WAIT } else { Duration::ZERO };
        let limit = shortest.max(self.allowance.deadline() * WALL_CLOCK_FACTOR);
        if self.waited + self.worked > limit {
            Some(format!("it gave no answer in {} s{}", limit.as_secs_f64(), self.doing))
        } else if self.allowance.game_time_left.is_some() && self.idle > LONGEST_IDLE_TIME {
            Some(format!(
                "it gave no answer, and did nothing for {} s",
                LONGEST_IDLE_TIME.as_secs()
            ))
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use reversi_arena::player::{ClockKind, Limit};

    use super::*;

    const SECOND: Allowance = Allowance::untimed(Duration::from_secs(1));

    fn game_clock(milliseconds: u64) -> Allowance {
        let left = Duration::from_millis(milliseconds);
        let (clock, game_time_left) = (Some(ClockKind::Cpu), Some(left));
        Allowance { limit: Limit::Game, clock, game_time_left, ..Allowance::untimed(left) }
    }

    /// The number of checks, 50 ms apart, that a bot passes.
    fn checks_survived(allowance: Allowance, cpu_ms_per_check: u64, runnable: bool) -> usize {
        let mut watch = Watchdog::for_move(allowance, &WorkerConfig::default());
        let usage = |check| Usage {
            cpu: Duration::from_millis(check * cpu_ms_per_check),
            runnable,
            ..Usage::default()
        };
        (0..10_000).take_while(|&check| watch.check(usage(check)).is_ok()).count()
    }

    #[test]
    fn a_busy_bot_gets_its_cpu_time_however_loaded_the_machine() {
        assert_eq!(checks_survived(SECOND, 50, true), 21);
        assert_eq!(checks_survived(SECOND, 1, true), 1001);
    }

    #[test]
    fn loading_has_its_own_time_limit_and_message() {
        let config = WorkerConfig { loading_time: Duration::from_secs(10), ..Default::default() };
        let mut watch = Watchdog::for_loading(&config);
        let usage =
            |cpu| Usage { cpu: Duration::from_secs(cpu), runnable: true, ..Usage::default() };
        assert!(watch.check(usage(0)).and(watch.check(usage(10))).is_ok());
        let fault = watch.check(usage(11)).unwrap_err().to_string();
        assert!(fault.contains("more than 10 s of CPU time while loading"), "{fault}");
    }

    #[test]
    fn a_bot_that_only_waits_gets_three_times_its_limit() {
        assert_eq!(checks_survived(SECOND, 0, false), 60);
    }

    #[test]
    fn the_wall_clock_stops_while_the_judge_is_held_up() {
        let mut watch = Watchdog::for_move(SECOND, &WorkerConfig::default());
        let began = watch.last_wake;
        for ms in [50, 100, 5000, 5030] {
            watch.wake(began + Duration::from_millis(ms), false);
        }
        assert_eq!(watch.wall_time, Duration::from_millis(130));
    }

    #[test]
    fn a_check_is_not_charged_if_the_response_arrives_during_it() {
        for (has_response, charged_ms) in [(true, 50), (false, 70)] {
            let mut watch = Watchdog::for_move(SECOND, &WorkerConfig::default());
            watch.wake(watch.last_wake + LONGEST_INTERVAL, false);
            watch.check(Usage::default()).unwrap();
            assert_eq!(watch.timeout(), Duration::ZERO);
            watch.wake(watch.last_wake + Duration::from_millis(20), has_response);
            assert_eq!(watch.wall_time, Duration::from_millis(charged_ms));
            assert_eq!(watch.timeout(), LONGEST_INTERVAL);
        }
    }

    #[test]
    fn a_program_that_waits_out_the_wall_clock_is_told_to_flush() {
        let config = WorkerConfig { spawns: Spawns::Program, ..WorkerConfig::default() };
        for runnable in [false, true] {
            let allowance = Allowance { clock: Some(ClockKind::Wall), ..SECOND };
            let mut watch = Watchdog::for_move(allowance, &config);
            let fault = (0..100).find_map(|_| {
                watch.wake(watch.last_wake + LONGEST_INTERVAL, false);
                watch.check(Usage { runnable, ..Usage::default() }).err()
            });
            assert_eq!(fault.unwrap().to_string().contains("flush"), !runnable);
        }
    }

    #[test]
    fn under_a_time_control_one_check_that_finds_a_bot_blocked_does_not_end_its_game() {
        let move_time = Allowance::untimed(Duration::from_millis(10));
        let allowance = Allowance { clock: Some(ClockKind::Cpu), ..move_time };
        assert_eq!(checks_survived(allowance, 0, false), 20);
    }

    #[test]
    fn under_a_game_clock_a_bot_may_wait_from_one_second_to_fifteen() {
        assert_eq!(checks_survived(game_clock(5), 0, false), 20);
        assert_eq!(checks_survived(game_clock(960_000), 0, false), 300);
        assert_eq!(checks_survived(game_clock(960_000), 10, false), 10_000);
    }
}
