//! A player in a process of its own, as the judge sees it.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{io, mem};

use reversi_arena::line::Line;
use reversi_arena::player::{Answer, Description, End, Failure, Fault, Player, Seed};
use reversi_strategy::{Game, Side, Thinking, abi};

use crate::conditions::{Conditions, Sandbox};
use crate::os::{self, Connection, Core, Group, Image};
use crate::output::Output;
use crate::protocol::{Confinement, Question, Request, Response, Starts};
use crate::scratch::{SCRATCH_BYTES, Scratch};
use crate::watch::Watch;
use crate::withheld::Objection;
use crate::{disk, exit};

/// The time to end a game, however little a bot gets for a move.
const FINISHING_TIME: Duration = Duration::from_secs(1);
/// How often the judge checks the limits on space that the kernel does not enforce.
const SPACE_CHECK: Duration = Duration::from_millis(50);

/// How many forks and execs a program or a compiler gets in all, its own included.
const PROGRAM_PERMITS: u8 = 128;

/// A process that has loaded a plugin, and forks for each game where it can.
///
/// Dropping it kills the process and all that it started. So does the death of this process.
#[derive(Debug)]
pub struct Worker {
    group: Group,
    connection: Connection,
    output: Output,
    conditions: Conditions,
    state: State,
    description: Description,
    gaps: Vec<String>,
    space_checked: Instant,
    /// What to say of a withheld file that the bot has tried to read.
    objection: Option<Objection>,
    /// What its adapter had to say as it opened.
    notes: Vec<String>,
    /// The one that it is kept on.
    core: Option<usize>,
    // After `group`, so that nobody writes to the folder while it is removed.
    scratch: Option<Scratch>,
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
        let mut worker = Self::confined(program, conditions, None)?;
        worker.load(library).map_err(|fault| worker.explained(fault))?;
        Ok(worker)
    }

    /// Runs a command in a folder, under the conditions of a bot. In a sandbox, it can write only there.
    ///
    /// # Errors
    ///
    /// If the command cannot be run, fails or passes a limit.
    pub fn run(
        program: &Image,
        conditions: Conditions,
        folder: &Path,
        command: Vec<OsString>,
    ) -> Result<(), Fault> {
        let mut worker = Self::confined(program, conditions, Some(folder))?;
        worker.ask(&Request::Run(command), Some(PROGRAM_PERMITS), |response| match response {
            Response::Exited(0) => Ok(()),
            other => Err(other),
        })
    }

    /// Starts a worker in `folder`. Without one, a sandboxed worker gets a scratch folder.
    fn confined(
        program: &Image,
        conditions: Conditions,
        folder: Option<&Path>,
    ) -> Result<Self, Fault> {
        let mut command = Command::new(program.path());
        let turn = os::turn_to_spawn();
        let connection = Connection::attach(&mut command)?;
        let scratch = conditions.prepare(&mut command)?;
        if let Some(folder) = folder {
            command.current_dir(folder).env("TMPDIR", folder);
        }

        let mut output = Output::new(conditions.echo.clone());
        if let Some(root) = &conditions.copy_root {
            output.alias(root, "");
        }
        if let Some(scratch) = &scratch {
            output.alias(scratch.path(), ".");
        }

        let mut worker = Self {
            group: Group::spawn(command)?,
            connection,
            output,
            conditions,
            state: State::Idle,
            description: Description::default(),
            gaps: Vec::new(),
            space_checked: Instant::now(),
            objection: None,
            notes: Vec::new(),
            core: None,
            scratch,
        };
        drop(turn);
        worker.confine()?;
        Ok(worker)
    }

    fn load(&mut self, library: &Image) -> Result<(), Fault> {
        self.connection.send_library(library)?;
        match self.wait(self.watch_loading())? {
            Response::Loaded(description) => self.description = description,
            other => return Err(self.fault(other)),
        }
        Ok(())
    }

    fn confine(&mut self) -> Result<(), Fault> {
        let sandbox = self.conditions.sandbox.as_ref();
        for path in sandbox.iter().flat_map(|sandbox| &sandbox.readable) {
            self.connection.send(&Request::Allow(path.into()))?;
        }
        let memory = self.conditions.memory_mb.map(|mb| mb.saturating_mul(1 << 20));
        let starts = self.conditions.starts;
        self.connection.send(&Request::Confine(Confinement {
            memory,
            sandbox: sandbox.is_some(),
            starts,
            shows_openings: sandbox.is_some_and(Sandbox::needs_openings),
        }))?;
        match self.wait(self.watch_loading())? {
            Response::Confined(gaps) => self.gaps = gaps,
            other => return Err(io::Error::other(self.fault(other).to_string()).into()),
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
        self.ask(
            &request,
            Some(2 * u8::from(self.conditions.starts == Starts::Interpreter)),
            ready,
        )?;
        if let Some(scratch) = &mut self.scratch {
            scratch.check_size()?;
            scratch.set_baseline()?;
        }
        self.output.add(&self.connection.read_output());
        self.notes = self.output.notes();
        Ok(())
    }

    /// What its adapter had to tell the user as it opened.
    #[must_use]
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// To be called at the end of a game, before [`Player::finish`].
    ///
    /// # Errors
    ///
    /// If the disk of its scratch folder has been full, so that the game must not count.
    pub fn check_disk(&self) -> Result<(), Fault> {
        match &self.scratch {
            Some(scratch) if scratch.disk.has_been_full(scratch.path()) => Err(disk::full_disk()),
            _ => Ok(()),
        }
    }

    /// The memory that it holds, in MB.
    #[must_use]
    pub fn memory_mb(&self) -> u64 {
        self.group.usage().resident >> 20
    }

    /// Whether its bot is in its own process, and so could share a core with the judge.
    #[must_use]
    pub fn is_one_process(&self) -> bool {
        self.conditions.starts == Starts::Nothing
    }

    /// Has its next games played on the core that this thread holds, or else on any.
    pub fn follow(&mut self, core: Option<&Core>) {
        let number = core.map(Core::number);
        if mem::replace(&mut self.core, number) != number {
            os::bring_along(self.group.id());
        }
    }

    fn watch(&self, request: &Request) -> Watch {
        let Conditions { time, memory_mb, .. } = self.conditions;
        match request {
            Request::Choose(_) | Request::Think => Watch::new(time, memory_mb),
            Request::Finish => Watch::new(FINISHING_TIME, memory_mb),
            _ => self.watch_loading(),
        }
    }

    fn watch_loading(&self) -> Watch {
        Watch::over_loading(self.conditions.time, self.conditions.memory_mb)
    }

    /// The permits for a request during a game. A program keeps what it has left of its own.
    fn permits_in_game(&self) -> Option<u8> {
        (self.conditions.starts != Starts::Program).then_some(0)
    }

    /// Sends a request, for which the worker may fork or exec `permits` times. `expect` takes the
    /// response apart, or hands it back if it is another one.
    fn ask<T>(
        &mut self,
        request: &Request,
        permits: Option<u8>,
        expect: impl FnOnce(Response) -> Result<T, Response>,
    ) -> Result<T, Fault> {
        if let Some(permits) = permits {
            self.connection.permit(permits);
        }
        let response = match self.connection.send(request) {
            Ok(()) => self.wait(self.watch(request)).and_then(|it| self.check_space().map(|()| it)),
            Err(_) => Err(self.death()),
        };
        let outcome = response.and_then(|it| expect(it).map_err(|other| self.fault(other)));
        let outcome = match (outcome, self.objection.take()) {
            // Whatever the bot went on to do, it did without the file.
            (Ok(_) | Err(Fault::Bot(_)), Some(objection)) => {
                Err(Fault::new(End::Crash, objection.reason, objection.hint))
            }
            (outcome, _) => outcome,
        };
        outcome.map_err(|fault| {
            self.state = State::Broken;
            self.explained(fault)
        })
    }

    /// Waits for a response, and meanwhile reads the output and watches the limits.
    fn wait(&mut self, mut watch: Watch) -> Result<Response, Fault> {
        loop {
            let waiting = self.connection.wait(watch.interval(), &self.group, |opening| {
                if let (Some(scratch), None) = (&self.scratch, &self.objection) {
                    self.objection = self.conditions.rule_on(&opening, scratch);
                }
            })?;
            if waiting.output {
                self.output.add(&self.connection.read_output());
            }
            if waiting.response {
                return match self.connection.receive() {
                    Ok(Some(response)) => Ok(response),
                    Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(garbled()),
                    Ok(None) | Err(_) => Err(self.death()),
                };
            }
            if watch.is_due() {
                if self.conditions.stop.load(Ordering::Relaxed) {
                    return Err(Fault::Stopped);
                }
                watch.look(self.group.usage())?;
                self.check_space()?;
            }
        }
    }

    /// Now and then, checks the scratch folder's size, and the memory where the kernel has no limit.
    fn check_space(&mut self) -> Result<(), Fault> {
        if self.space_checked.elapsed() < SPACE_CHECK {
            return Ok(());
        }
        self.space_checked = Instant::now();
        if !os::IS_LINUX {
            Watch::new(self.conditions.time, self.conditions.memory_mb).look(self.group.usage())?;
        }
        self.scratch.as_ref().map_or(Ok(()), Scratch::check_size)
    }

    /// The fault of a worker that has closed its channel.
    fn death(&mut self) -> Fault {
        self.state = State::Broken;
        match self.group.kill() {
            Ok(status) => self.crash(&os::describe_exit(status)),
            Err(error) => error.into(),
        }
    }

    fn crash(&mut self, reason: &str) -> Fault {
        self.output.add(&self.connection.read_output());
        exit::crash(reason, &self.output.tail(), &self.conditions, self.connection.has_refused())
    }

    /// The fault behind a response that was not the expected one.
    fn fault(&mut self, response: Response) -> Fault {
        let playing = mem::replace(&mut self.state, State::Broken) == State::Playing;
        let reason = match response {
            Response::Failed(End::Resigned, reason) => {
                return Fault::new(End::Resigned, reason, None);
            }
            Response::Failed(_, reason) => self.output.with_aliases(&reason),
            Response::Exited(status) => os::describe_exit(os::exit_status(status)),
            // Once a game has begun, this could be a bot that wants to end the whole run.
            Response::Refused(code) if !playing => {
                return io::Error::from_raw_os_error(code).into();
            }
            _ => return garbled(),
        };
        self.crash(&reason)
    }

    /// A bot's fault with what the bot has printed, or else the full disk that lies behind it.
    fn explained(&mut self, fault: Fault) -> Fault {
        let Fault::Bot(mut failure) = fault else { return fault };
        failure.printed = self.printed();
        if self.check_disk().is_err() || self.has_run_out_of_disk(&failure) {
            return disk::full_disk();
        }
        if self.conditions.starts == Starts::Program && failure.reason.contains("no answer in") {
            failure.reason += "; a program must flush each line, and greet if its protocol does";
        }
        Fault::Bot(failure)
    }

    /// A sandboxed bot's word is not enough, or any student could stop the grading of a class.
    fn has_run_out_of_disk(&self, failure: &Failure) -> bool {
        let is_credible = |scratch: &Scratch| disk::may_lack_room(scratch.path(), SCRATCH_BYTES);
        [&failure.reason, &failure.printed].into_iter().any(|it| disk::mentions_full_disk(it))
            && self.scratch.as_ref().is_none_or(is_credible)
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
        let forks = match self.conditions.starts {
            Starts::Nothing => 1,
            Starts::Interpreter => 2,
            Starts::Program => PROGRAM_PERMITS,
        };
        self.ask(&Request::Start { side: side.index(), seed }, Some(forks), ready)?;
        self.state = State::Playing;
        Ok(())
    }

    fn choose(&mut self, line: &Line) -> Result<Answer, Fault> {
        self.ask(&Request::Choose(Question::new(line)), self.permits_in_game(), |response| {
            match response {
                Response::Answer(answer) => Ok(answer),
                other => Err(other),
            }
        })
    }

    fn thinking(&mut self) -> Result<Thinking, Fault> {
        self.ask(&Request::Think, self.permits_in_game(), |response| match response {
            Response::Thinking(thinking) => Ok(thinking.decode()),
            other => Err(other),
        })
    }

    fn finish(&mut self) -> bool {
        if self.state == State::Playing {
            let ended = matches!(
                self.ask(&Request::Finish, Some(0), Ok::<_, Response>),
                Ok(Response::Exited(0))
            );
            let is_reusable = ended && self.scratch.as_ref().is_none_or(Scratch::restore);
            self.state = if is_reusable { State::Idle } else { State::Broken };
        }
        // What a program has left running ends only with its worker.
        self.state == State::Idle && self.conditions.starts != Starts::Program
    }

    fn printed(&mut self) -> String {
        self.output.add(&self.connection.read_output());
        let tail = self.output.tail();
        // What was echoed has been seen already.
        if self.conditions.echo.is_some() { String::new() } else { tail }
    }
}
