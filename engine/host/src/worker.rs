//! A player in a process of its own, as the judge sees it.

use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::sync::atomic::Ordering;
use std::time::Duration;
use std::{io, mem};

use reversi_arena::line::Line;
use reversi_arena::player::{Answer, Description, End, Fault, Player, Seed};
use reversi_strategy::{Game, Side, Thinking, abi};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use tempfile::TempDir;

use crate::conditions::Conditions;
use crate::exit;
use crate::linux::{Channel, Gate, Group, Image};
use crate::output::Output;
use crate::protocol::{Question, Request, Response};
use crate::watch::Watch;

/// The time to end a game, however little a bot gets for a move.
const FINISHING_TIME: Duration = Duration::from_secs(1);

/// A process that has loaded a plugin, and forks for each game.
///
/// Dropping it kills the process and all that it started. So does the death of this process.
#[derive(Debug)]
pub struct Worker {
    group: Group,
    channel: Channel,
    output: Output,
    gate: Option<Gate>,
    conditions: Conditions,
    state: State,
    description: Description,
    gaps: Vec<String>,
    // After `group`, so that nobody writes to the folder while it is removed.
    _scratch: Option<TempDir>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Idle,
    Playing,
    Broken,
}

impl Worker {
    /// Starts the worker `program`, and has it load `library`.
    ///
    /// # Errors
    ///
    /// If the process cannot be started, or the library is no plugin.
    pub fn spawn(program: &Image, library: &Image, conditions: Conditions) -> Result<Self, Fault> {
        let (channel, far_end) = Channel::pair()?;
        let (reader, writer) = io::pipe()?;
        let mut command = Command::new(program.path());
        command.arg0("reversi-worker").stdin(far_end).stdout(writer.try_clone()?).stderr(writer);
        let scratch = conditions.sandbox.as_ref().map(|s| s.prepare(&mut command)).transpose()?;

        let mut output = Output::new(reader, conditions.echo.clone())?;
        if let Some(root) = &conditions.copy_root {
            output.alias(root, "");
        }
        if let Some(scratch) = &scratch {
            output.alias(scratch.path(), ".");
        }

        let mut worker = Self {
            group: Group::spawn(command)?,
            channel,
            output,
            gate: None,
            conditions,
            state: State::Idle,
            description: Description::default(),
            gaps: Vec::new(),
            _scratch: scratch,
        };
        worker.confine()?;
        worker.load(library).map_err(|fault| worker.with_output(fault))?;
        Ok(worker)
    }

    fn load(&mut self, library: &Image) -> Result<(), Fault> {
        self.channel.send_with(&Request::Load, Some(library.as_fd()))?;
        match self.wait(self.watch(&Request::Load))?.0 {
            Response::Loaded(description) => self.description = description,
            other => return Err(self.fault(other)),
        }
        Ok(())
    }

    fn confine(&mut self) -> Result<(), Fault> {
        let sandbox = self.conditions.sandbox.as_ref();
        for path in sandbox.iter().flat_map(|sandbox| &sandbox.readable) {
            self.channel.send(&Request::Allow(path.into()))?;
        }
        let memory = self.conditions.memory_mb.map(|mb| mb.saturating_mul(1 << 20));
        let interpreter = self.has_interpreter();
        self.channel.send(&Request::Confine { memory, sandbox: sandbox.is_some(), interpreter })?;
        match self.wait(self.watch(&Request::Load))? {
            (Response::Confined(gaps), gate) => {
                (self.gaps, self.gate) = (gaps, gate.map(Gate::new));
            }
            (other, _) => return Err(io::Error::other(self.fault(other).to_string()).into()),
        }
        Ok(())
    }

    /// What the plugin says about itself.
    #[must_use]
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// The promises of the sandbox that this kernel cannot keep.
    #[must_use]
    pub fn gaps(&self) -> &[String] {
        &self.gaps
    }

    /// Opens the plugin for a game, with the values of its options in their order.
    ///
    /// # Errors
    ///
    /// If the plugin refuses, dies or passes a limit.
    pub fn open(&mut self, game: Game, values: &[Option<String>]) -> Result<(), Fault> {
        let request = Request::Open { game: abi::encode_game(game), values: values.to_vec() };
        // An interpreter takes one fork and one exec.
        self.ask(&request, 2 * u8::from(self.has_interpreter()), ready)
    }

    /// The memory that it holds, in MB.
    #[must_use]
    pub fn memory_mb(&self) -> u64 {
        self.group.usage().resident >> 20
    }

    fn watch(&self, request: &Request) -> Watch {
        let Conditions { time, memory_mb, .. } = self.conditions;
        match request {
            Request::Choose(_) | Request::Think => Watch::new(time, memory_mb),
            Request::Finish => Watch::new(FINISHING_TIME, memory_mb),
            _ => Watch::over_loading(time, memory_mb),
        }
    }

    fn has_interpreter(&self) -> bool {
        self.conditions.sandbox.as_ref().is_some_and(|sandbox| sandbox.interpreter)
    }

    /// Sends a request, for which the worker may fork or exec `permits` times. `expect` takes the
    /// response apart, or hands it back if it is another one.
    fn ask<T>(
        &mut self,
        request: &Request,
        permits: u8,
        expect: impl FnOnce(Response) -> Result<T, Response>,
    ) -> Result<T, Fault> {
        if let Some(gate) = &mut self.gate {
            gate.permit(permits);
        }
        let response = match self.channel.send(request) {
            Ok(()) => self.wait(self.watch(request)),
            Err(_) => Err(self.death()),
        };
        let outcome = response.and_then(|(it, _)| expect(it).map_err(|other| self.fault(other)));
        outcome.map_err(|fault| {
            self.state = State::Broken;
            self.with_output(fault)
        })
    }

    /// Waits for a response, and meanwhile drains the output, keeps the gate and watches the limits.
    fn wait(&mut self, mut watch: Watch) -> Result<(Response, Option<OwnedFd>), Fault> {
        loop {
            let [answered, printed, knocked] = self.poll(watch.interval())?;
            if printed {
                self.output.drain();
            }
            if answered {
                return match self.channel.receive_with() {
                    Ok(Some(message)) => Ok(message),
                    Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(garbled()),
                    Ok(None) | Err(_) => Err(self.death()),
                };
            }
            if knocked && let Some(gate) = &mut self.gate {
                gate.answer(&self.group);
            }
            if watch.is_due() {
                if self.conditions.stop.load(Ordering::Relaxed) {
                    return Err(Fault::Stopped);
                }
                watch.look(self.group.usage())?;
            }
        }
    }

    /// Whether the channel, the output and the gate have something to read.
    fn poll(&self, timeout: Duration) -> io::Result<[bool; 3]> {
        let channel = self.channel.as_fd();
        let sources =
            [Some(channel), self.output.descriptor(), self.gate.as_ref().map(AsFd::as_fd)];
        let mut polled =
            sources.map(|fd| PollFd::from_borrowed_fd(fd.unwrap_or(channel), PollFlags::IN));
        match poll(&mut polled, Timespec::try_from(timeout).ok().as_ref()) {
            Ok(_) | Err(rustix::io::Errno::INTR) => Ok(polled.map(|fd| !fd.revents().is_empty())),
            Err(error) => Err(error.into()),
        }
    }

    /// The fault of a worker that has closed its channel.
    fn death(&mut self) -> Fault {
        match self.group.kill() {
            Ok(status) => self.fault(Response::Exited(status.into_raw())),
            Err(error) => error.into(),
        }
    }

    /// The fault behind a response that was not the expected one.
    fn fault(&mut self, response: Response) -> Fault {
        let playing = mem::replace(&mut self.state, State::Broken) == State::Playing;
        let reason = match response {
            Response::Failed(End::Resigned, reason) => {
                return Fault::new(End::Resigned, reason, None);
            }
            Response::Failed(_, reason) => self.output.with_aliases(&reason),
            Response::Exited(status) => exit::describe(ExitStatus::from_raw(status)),
            // Once a game has begun, this could be a bot that wants to end the whole run.
            Response::Refused(code) if !playing => {
                return io::Error::from_raw_os_error(code).into();
            }
            _ => return garbled(),
        };
        let refused = self.gate.as_ref().is_some_and(Gate::has_refused);
        exit::crash(&reason, &self.output.tail(), &self.conditions, refused)
    }

    fn with_output(&mut self, mut fault: Fault) -> Fault {
        if let Fault::Bot(failure) = &mut fault {
            failure.printed = self.printed();
        }
        fault
    }
}

fn ready(response: Response) -> Result<(), Response> {
    if let Response::Ready = response { Ok(()) } else { Err(response) }
}

fn garbled() -> Fault {
    Fault::crash("it wrote to the judge's own channel")
}

impl Player for Worker {
    fn start(&mut self, side: Side, seed: Seed) -> Result<(), Fault> {
        self.output.clear();
        let forks = 1 + u8::from(self.has_interpreter());
        self.ask(&Request::Start { side: side.index(), seed }, forks, ready)?;
        self.state = State::Playing;
        Ok(())
    }

    fn choose(&mut self, line: &Line) -> Result<Answer, Fault> {
        self.ask(&Request::Choose(Question::new(line)), 0, |response| match response {
            Response::Answer(answer) => Ok(answer),
            other => Err(other),
        })
    }

    fn thinking(&mut self) -> Result<Thinking, Fault> {
        self.ask(&Request::Think, 0, |response| match response {
            Response::Thinking(thinking) => Ok(thinking.decode()),
            other => Err(other),
        })
    }

    fn finish(&mut self) -> bool {
        if self.state == State::Playing {
            let ended =
                matches!(self.ask(&Request::Finish, 0, Ok::<_, Response>), Ok(Response::Exited(0)));
            self.state = if ended { State::Idle } else { State::Broken };
        }
        self.state == State::Idle
    }

    fn printed(&mut self) -> String {
        let tail = self.output.tail();
        // What was echoed has been seen already.
        if self.conditions.echo.is_some() { String::new() } else { tail }
    }
}
