//! Plays games with a worker, and measures the time of its moves.

use std::time::Duration;

use reversi_arena::line::Line;
use reversi_arena::player::{Allowance, Answer, Fault, Player, Seed};
use reversi_strategy::{Side, Thinking};

use super::{Worker, WorkerState, ready};
use crate::protocol::{MoveQuery, Spawns, WorkerRequest, WorkerResponse};
use crate::scratch::Scratch;

impl Worker {
    /// The CPU time of the worker's processes before a move. A bot that may not ponder is charged
    /// for all its work since its last move, so it gains nothing by escaping from a pause.
    fn cpu_before_move(&self) -> Duration {
        let after_last_move = self.cpu_after_move.filter(|_| !self.config.ponders);
        after_last_move.unwrap_or_else(|| self.group.usage().cpu)
    }

    /// Pauses the bot after a move, and returns the move's time if that is measured. `cpu_before`
    /// is set if CPU time counts.
    fn end_move(
        &mut self,
        allowance: &Allowance,
        cpu_before: Option<Duration>,
    ) -> Option<Duration> {
        // Under a time control, every move ends with a look for threads that must be paused.
        let usage = self.pausing.end_move(&mut self.group, allowance.is_measured);
        self.cpu_after_move = usage.filter(|_| cpu_before.is_some()).map(|it| it.cpu);
        let cpu = self.cpu_after_move.zip(cpu_before).map(|(after, it)| after.saturating_sub(it));
        cpu.or(allowance.is_measured.then_some(self.response_time))
    }
}

impl Player for Worker {
    fn start(&mut self, side: Side, seed: Seed) -> Result<(), Fault> {
        self.output.clear();
        self.ask(&WorkerRequest::Start { side: side.index(), seed }, ready)?;
        self.state = WorkerState::Playing;
        self.pausing.end_turn(&mut self.group);
        Ok(())
    }

    fn choose(&mut self, line: &Line, allowance: &Allowance) -> Result<Answer, Fault> {
        let counts_cpu = allowance.is_measured && !allowance.counts_wall_time();
        let cpu_before = counts_cpu.then(|| self.cpu_before_move());
        let request = WorkerRequest::Choose(MoveQuery::new(line), *allowance);
        let outcome = self.ask(&request, |response| match response {
            WorkerResponse::Answer(answer, thinking) => Ok((answer, thinking)),
            other => Err(other),
        });
        let mut outcome = outcome.map(|(answer, thinking)| {
            self.thinking = thinking.decode();
            answer
        });
        match &mut outcome {
            Ok(answer) => answer.time = self.end_move(allowance, cpu_before),
            Err(Fault::Bot(failure)) if failure.is_survived => {
                self.state = WorkerState::PlayingAfterError;
                failure.time = self.end_move(allowance, cpu_before);
            }
            // The CPU time of a process that has died can no longer be read.
            Err(Fault::Bot(failure)) => {
                failure.time = allowance.counts_wall_time().then_some(self.response_time);
            }
            Err(Fault::Stopped | Fault::System(_)) => {}
        }
        outcome
    }

    fn reload(&mut self) -> Result<(), Fault> {
        self.replace()
    }

    fn thinking(&mut self) -> Option<Thinking> {
        Some(self.thinking)
    }

    fn finish(&mut self) -> bool {
        if self.state == WorkerState::Playing {
            let response = self.ask(&WorkerRequest::Finish, Ok);
            let ended = matches!(response, Ok(WorkerResponse::Exited(0)));
            let is_reusable = ended && self.scratch.as_ref().is_none_or(Scratch::restore);
            self.state = if is_reusable { WorkerState::Idle } else { WorkerState::Broken };
        }
        // A worker that ran an external program is never reused, because only killing the worker
        // ends any processes that the program left running.
        self.state == WorkerState::Idle && self.config.spawns != Spawns::Program
    }

    fn printed(&mut self) -> String {
        self.read_output();
        let tail = self.output.tail();
        // If the output was echoed as it arrived, the user has already seen it.
        if self.config.echo.is_some() { String::new() } else { tail }
    }

    fn take_printed(&mut self) -> String {
        self.read_output();
        self.output.take()
    }
}
