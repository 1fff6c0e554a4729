//! Decides whether a worker is paused during its opponent's turns, and pauses it.

use std::time::{Duration, Instant};

use crate::config::WorkerConfig;
use crate::os::{Group, Usage};
use crate::protocol::Spawns;

/// How often the judge looks for new threads and processes of a bot that has had none. A look takes
/// as long as many moves of a quick bot.
const LOOK_INTERVAL: Duration = Duration::from_millis(50);

/// Keeps a bot from working during its opponent's turn.
///
/// A bot with one thread and one process is blocked until the judge's next request, so it is spared
/// the cost of a pause. An outside program is always paused, because it need not wait for input.
#[derive(Debug)]
pub(super) struct Pausing {
    need: Need,
    is_paused: bool,
    /// Whether the worker has made a move. Until then, each of its turns ends with a look.
    has_moved: bool,
}

#[derive(Clone, Copy, Debug)]
enum Need {
    Never,
    Always,
    /// The bot has not been seen with more than one thread or process.
    NotYet {
        own_processes: u32,
        last_look: Instant,
    },
}

impl Pausing {
    pub(super) fn new(config: &WorkerConfig) -> Self {
        let not_yet = |own_processes| Need::NotYet { own_processes, last_look: Instant::now() };
        // Either the worker or its interpreter has a fork for the current game.
        let need = match config.spawns {
            _ if config.ponders => Need::Never,
            Spawns::Program | Spawns::Build => Need::Always,
            Spawns::Nothing => not_yet(2),
            Spawns::Interpreter => not_yet(3),
        };
        Self { need, is_paused: false, has_moved: false }
    }

    /// Lets a paused worker run again.
    pub(super) fn begin_turn(&mut self, group: &mut Group) {
        if self.is_paused {
            self.is_paused = false;
            group.resume();
        }
    }

    /// Pauses the worker after a request other than a move, if its bot could go on working.
    pub(super) fn end_turn(&mut self, group: &mut Group) {
        self.pause_and_look(group, false);
    }

    /// Pauses the worker after a move, if its bot could go on working. Returns the group's usage if
    /// that was measured, as it always is with `needs_usage`.
    pub(super) fn end_move(&mut self, group: &mut Group, needs_usage: bool) -> Option<Usage> {
        let usage = self.pause_and_look(group, needs_usage);
        self.has_moved = true;
        usage
    }

    fn pause_and_look(&mut self, group: &mut Group, needs_usage: bool) -> Option<Usage> {
        self.pause_if_needed(group);
        let is_due = match self.need {
            Need::NotYet { last_look, .. } => {
                !self.has_moved || last_look.elapsed() >= LOOK_INTERVAL
            }
            Need::Never | Need::Always => false,
        };
        let usage = (needs_usage || is_due).then(|| group.usage())?;
        if let Need::NotYet { own_processes, last_look } = &mut self.need {
            *last_look = Instant::now();
            if usage.has_threads || usage.processes > *own_processes {
                self.need = Need::Always;
                self.pause_if_needed(group);
            }
        }
        Some(usage)
    }

    fn pause_if_needed(&mut self, group: &mut Group) {
        if matches!(self.need, Need::Always) {
            self.is_paused = true;
            group.pause();
        }
    }
}
