//! Works out why a worker has failed, and whether its bot is to blame.

use std::time::Duration;
use std::{io, mem};

use reversi_arena::player::{End, Failure, Fault, Player};

use super::{Worker, WorkerState};
use crate::protocol::{Spawns, WorkerResponse};
use crate::scratch::{SCRATCH_BYTES, Scratch};
use crate::watch::Watchdog;
use crate::{disk, exit, os};

/// The CPU time that an interpreter gets after a timeout, to find out where its bot is stuck.
const LOCATING_TIME: Duration = Duration::from_millis(200);

impl Worker {
    /// Kills a worker that has closed its channel, and returns a fault that describes how it
    /// exited.
    pub(super) fn exit_fault(&mut self) -> Fault {
        self.state = WorkerState::Broken;
        match self.group.kill() {
            Ok(status) => self.crash(&os::describe_exit(os::raw_status(status))),
            Err(error) => error.into(),
        }
    }

    fn crash(&mut self, reason: &str) -> Fault {
        self.read_output();
        exit::crash(reason, &self.output.tail(), &self.config, self.has_refused)
    }

    /// Converts an unexpected response from the worker into a fault.
    pub(super) fn fault(&mut self, response: WorkerResponse) -> Fault {
        let state = mem::replace(&mut self.state, WorkerState::Broken);
        let playing = matches!(state, WorkerState::Playing | WorkerState::PlayingAfterError);
        let reason = match response {
            WorkerResponse::Failed(End::Resigned, reason) => {
                return Fault::new(End::Resigned, reason, None);
            }
            WorkerResponse::Failed(_, reason) => self.output.with_aliases(&reason),
            WorkerResponse::Erred(reason) => {
                let mut fault = self.crash(&self.output.with_aliases(&reason));
                if let Fault::Bot(failure) = &mut fault {
                    failure.is_survived = true;
                }
                return fault;
            }
            WorkerResponse::Exited(status) => os::describe_exit(status),
            // An OS error stops the whole run, so trust it only before a game starts. During a
            // game, the bot could have forged the message.
            WorkerResponse::Refused(code) if !playing => {
                return io::Error::from_raw_os_error(code).into();
            }
            _ => return bad_response(),
        };
        self.crash(&reason)
    }

    /// Lets the interpreter of a bot that has run out of time report where the bot is. The bot has
    /// already lost, so an answer that arrives meanwhile is ignored.
    fn await_place(&mut self) {
        if self.config.spawns == Spawns::Interpreter {
            self.group.announce_timeout();
            let _ = self.wait(Watchdog::new(LOCATING_TIME, &self.config));
        }
    }

    /// Adds the bot's output to its fault, and the bot's place to a timeout. If a full disk caused
    /// the failure, returns a full-disk fault instead, so that the bot is not blamed.
    pub(super) fn with_details(&mut self, fault: Fault) -> Fault {
        let Fault::Bot(mut failure) = fault else { return fault };
        if failure.end == End::Timeout {
            self.await_place();
            failure.place = self.output.place.take();
        }
        failure.printed = self.printed();
        if self.check_disk().is_err() || self.has_run_out_of_disk(&failure) {
            return disk::full_disk();
        }
        Fault::Bot(failure)
    }

    /// Whether a full disk caused the bot's failure. A sandboxed bot's error message is checked
    /// against the real disk, because otherwise any student could stop a class's grading by
    /// printing that message.
    fn has_run_out_of_disk(&self, failure: &Failure) -> bool {
        let is_credible = |scratch: &Scratch| disk::may_lack_room(scratch.path(), SCRATCH_BYTES);
        [&failure.reason, &failure.printed].into_iter().any(|it| disk::mentions_full_disk(it))
            && self.scratch.as_ref().is_none_or(is_credible)
    }
}

pub(super) fn bad_response() -> Fault {
    Fault::crash("it wrote to a file descriptor that is reserved for the engine")
}
