//! The judge's handle to a worker: a separate process that runs one bot.

mod faults;
mod pausing;
mod player;
mod reloading;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{io, mem};

use reversi_arena::player::{Description, End, Failure, Fault};
use reversi_strategy::{Game, Thinking, abi};

use self::faults::bad_response;
use self::pausing::Pausing;
use self::reloading::Reloader;
use crate::config::{Sandbox, WorkerConfig};
use crate::disk;
use crate::os::{self, Connection, ForkPermits, Group, Image, PinnedCore};
use crate::output::CapturedOutput;
use crate::protocol::{Confinement, Spawns, WorkerRequest, WorkerResponse};
use crate::scratch::{self, Scratch};
use crate::watch::Watchdog;
use crate::withheld::ForfeitMessage;

/// The time limit for a worker to finish a game and clean up, regardless of the limit for a move.
const FINISHING_TIME: Duration = Duration::from_secs(1);
/// How often the judge checks the disk and memory limits that the kernel does not enforce.
const SPACE_CHECK: Duration = Duration::from_millis(50);

/// The total number of forks and execs that an external program may make, including those that
/// start it.
const PROGRAM_PERMITS: u16 = 128;
/// The total number of forks and execs in a build. Compiling one C++ file takes about ten.
const BUILD_PERMITS: u16 = 2048;

/// A worker process that has loaded a plugin. On Unix, the worker or its interpreter forks for
/// each game.
///
/// The worker and all its descendants are killed when this value is dropped, or when the judge's
/// process dies.
#[derive(Debug)]
pub struct Worker {
    group: Group,
    connection: Connection,
    output: CapturedOutput,
    config: WorkerConfig,
    state: WorkerState,
    description: Description,
    gaps: Vec<String>,
    space_checked: Instant,
    permits: ForkPermits,
    /// Whether the judge has ever refused one of the worker's system calls.
    has_refused: bool,
    /// The explanation for the bot's forfeit, if it has tried to read a withheld file.
    forfeit: Option<ForfeitMessage>,
    /// The notes for the user that the adapter printed while the plugin was being opened.
    notes: Vec<String>,
    /// The number of the CPU core that the worker is pinned to, if any.
    core: Option<usize>,
    pausing: Pausing,
    /// The wall time that the worker took for its last response.
    response_time: Duration,
    /// The CPU time of the worker's processes, if the last request was a move that measured it.
    cpu_after_move: Option<Duration>,
    /// What the bot reported with its last answer.
    thinking: Thinking,
    /// The folder in which a sandboxed command runs. It has the size limit of a scratch folder.
    command_folder: Option<PathBuf>,
    /// What loads the bot again, if it dies in a game that goes on.
    reloader: Option<Reloader>,
    // Declared after `group`, so that the processes are killed before the folder is deleted.
    scratch: Option<Scratch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum WorkerState {
    Idle,
    Playing,
    /// A game is under way, but the bot has had an error in it. The worker plays no other game.
    PlayingAfterError,
    Broken,
}

impl Worker {
    /// Starts the worker executable `program`, and tells it to load the plugin `library`.
    ///
    /// # Errors
    ///
    /// If the process cannot be started, or the library is not a valid plugin.
    pub fn spawn(program: &Image, library: &Image, config: WorkerConfig) -> Result<Self, Fault> {
        let mut worker = Self::confined(program, config, None)?;
        worker.load(library).map_err(|fault| worker.with_details(fault))?;
        Ok(worker)
    }

    /// Runs a command in `folder`, with the same limits and sandbox as a bot. A sandboxed command
    /// can write only in `folder`.
    ///
    /// # Errors
    ///
    /// If the command cannot be started, fails, or exceeds a limit.
    pub fn run(
        program: &Image,
        config: WorkerConfig,
        folder: &Path,
        command: Vec<OsString>,
    ) -> Result<(), Fault> {
        let mut worker = Self::confined(program, config, Some(folder))?;
        worker.ask(&WorkerRequest::Run(command), |response| match response {
            WorkerResponse::Exited(0) => Ok(()),
            other => Err(other),
        })
    }

    /// Starts a worker in `folder`, and applies its limits. If `folder` is `None`, a sandboxed
    /// worker starts in its scratch folder.
    fn confined(
        program: &Image,
        config: WorkerConfig,
        folder: Option<&Path>,
    ) -> Result<Self, Fault> {
        let mut command = Command::new(program.path());
        let turn = os::spawn_lock();
        let connection = Connection::attach(&mut command)?;
        let scratch = config.prepare(&mut command)?;
        if let Some(folder) = folder {
            command.current_dir(folder).env("TMPDIR", folder);
        }

        let scratch_path = scratch.as_ref().map(Scratch::path);
        let output =
            CapturedOutput::new(config.echo.clone(), config.copy_root.as_deref(), scratch_path);
        let mut worker = Self {
            group: Group::spawn(command)?,
            connection,
            output,
            pausing: Pausing::new(&config),
            response_time: Duration::ZERO,
            cpu_after_move: None,
            thinking: Thinking::default(),
            config,
            state: WorkerState::Idle,
            description: Description::default(),
            gaps: Vec::new(),
            space_checked: Instant::now(),
            permits: ForkPermits(0),
            has_refused: false,
            forfeit: None,
            notes: Vec::new(),
            core: None,
            command_folder: folder.filter(|_| scratch.is_some()).map(Path::to_owned),
            reloader: None,
            scratch,
        };
        drop(turn);
        worker.confine()?;
        Ok(worker)
    }

    fn load(&mut self, library: &Image) -> Result<(), Fault> {
        self.connection.send_library(library)?;
        match self.wait(Watchdog::for_loading(&self.config))? {
            WorkerResponse::Loaded(description) => self.description = description,
            other => return Err(self.fault(other)),
        }
        Ok(())
    }

    fn confine(&mut self) -> Result<(), Fault> {
        let sandbox = self.config.sandbox.as_ref();
        for path in sandbox.iter().flat_map(|sandbox| &sandbox.readable) {
            self.connection.send(&WorkerRequest::Allow(path.into()))?;
        }
        let memory = self.config.memory_mb.map(|mb| mb.saturating_mul(1 << 20));
        self.connection.send(&WorkerRequest::Confine(Confinement {
            memory,
            sandbox: sandbox.is_some(),
            spawns: self.config.spawns,
            reports_opens: sandbox.is_some_and(Sandbox::must_see_opens),
        }))?;
        match self.wait(Watchdog::for_loading(&self.config))? {
            WorkerResponse::Confined(gaps) => self.gaps = gaps,
            other => return Err(io::Error::other(self.fault(other).to_string()).into()),
        }
        Ok(())
    }

    /// The plugin's description of itself, including its games and options.
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// Descriptions of the sandbox's protections that this kernel cannot provide.
    pub fn gaps(&self) -> &[String] {
        &self.gaps
    }

    /// Opens the plugin for a game. `values` has the value of each option, in the order in which
    /// the plugin declares them.
    ///
    /// # Errors
    ///
    /// If the plugin reports an error, crashes, or exceeds a limit.
    pub fn open(&mut self, game: Game, values: &[Option<String>]) -> Result<(), Fault> {
        let (game, goal) = (abi::encode_game(game), abi::encode_goal(self.config.goal));
        let request = WorkerRequest::Open { game, goal, values: values.to_vec() };
        self.ask(&request, ready)?;
        if let Some(scratch) = &mut self.scratch {
            scratch.check_size()?;
            scratch.set_baseline()?;
        }
        self.read_output();
        self.notes = self.output.notes();
        Ok(())
    }

    /// The notes for the user that the adapter printed while the plugin was being opened.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Checks that the disk did not fill up. Call this at the end of a game, before
    /// [`finish`](reversi_arena::player::Player::finish).
    ///
    /// # Errors
    ///
    /// If the disk that holds the scratch folder has been full. The game must then not count.
    pub fn check_disk(&self) -> Result<(), Fault> {
        match &self.scratch {
            Some(scratch) if scratch.disk.has_been_full(scratch.path()) => Err(disk::full_disk()),
            _ => Ok(()),
        }
    }

    /// The resident memory of the worker's largest process, in MB.
    pub fn memory_mb(&self) -> u64 {
        self.group.usage().resident >> 20
    }

    /// Whether the worker's processes take turns, so that they can usefully share a CPU core with
    /// the judge. An external program may work at any time.
    pub fn takes_turns(&self) -> bool {
        self.config.spawns != Spawns::Program
    }

    /// Pins the worker's later games to `core`, to which the calling thread must be pinned. `None`
    /// removes the pinning.
    pub fn follow(&mut self, core: Option<&PinnedCore>) {
        let number = core.map(PinnedCore::number);
        if mem::replace(&mut self.core, number) != number {
            os::copy_affinity_to(&self.group);
        }
    }

    fn watch(&self, request: &WorkerRequest) -> Watchdog {
        let config = &self.config;
        match request {
            WorkerRequest::Choose(_, allowance) => Watchdog::for_move(*allowance, config),
            WorkerRequest::Finish => Watchdog::new(FINISHING_TIME, config),
            _ => Watchdog::for_loading(config),
        }
    }

    /// Whether a delay of the worker's output or system calls would do no harm during `request`.
    fn may_be_quick(&self, request: &WorkerRequest) -> bool {
        let is_untimed = matches!(request, WorkerRequest::Choose(_, it) if !it.is_measured);
        is_untimed && self.config.echo.is_none()
    }

    /// The number of forks and execs that the worker may make while it answers `request`.
    fn permits_for(&self, request: &WorkerRequest) -> u16 {
        use WorkerRequest::{Choose, Open, Run, Start};
        match (request, self.config.spawns) {
            (Run(_), _) => BUILD_PERMITS,
            (Start { .. }, Spawns::Program) => PROGRAM_PERMITS,
            // An external program keeps the rest of its allowance until its game ends.
            (Choose(..), Spawns::Program) => self.permits.0,
            // Starting an interpreter takes one fork and one exec. For a game, either the worker or
            // its interpreter forks.
            (Open { .. }, Spawns::Interpreter) => 2,
            (Start { .. }, Spawns::Nothing | Spawns::Interpreter) => 1,
            _ => 0,
        }
    }

    /// Sends a request, and waits for the response. `expect` extracts the result from the expected
    /// response, and returns any other response as its error.
    fn ask<T>(
        &mut self,
        request: &WorkerRequest,
        expect: impl FnOnce(WorkerResponse) -> Result<T, WorkerResponse>,
    ) -> Result<T, Fault> {
        self.permits = ForkPermits(self.permits_for(request));
        (self.output.place, self.cpu_after_move) = (None, None);
        self.pausing.begin_turn(&mut self.group);
        // The watchdog starts first, because the worker may take this thread's core as soon as the
        // request is sent.
        let watch = self.watch(request);
        let sent = if self.may_be_quick(request) {
            self.connection.send_quick(request)
        } else {
            self.connection.send(request)
        };
        let response = match sent {
            Ok(()) => self.wait(watch).and_then(|it| self.check_space().map(|()| it)),
            Err(_) => Err(self.exit_fault()),
        };
        let outcome = response.and_then(|it| expect(it).map_err(|other| self.fault(other)));
        let outcome = match (outcome, self.forfeit.take()) {
            // Report the attempt to read a withheld file instead of the bot's move or failure,
            // because the bot produced that result without the file.
            (Ok(_) | Err(Fault::Bot(_)), Some(forfeit)) => {
                let failure = Failure::new(End::Crash, forfeit.reason, Some(forfeit.hint));
                Err(Failure { subject: forfeit.name, ..failure }.into())
            }
            (outcome, _) => outcome,
        };
        outcome.map_err(|fault| {
            self.state = WorkerState::Broken;
            self.with_details(fault)
        })
    }

    /// Waits for the worker's response. Meanwhile, reads the worker's output and enforces its
    /// limits.
    fn wait(&mut self, mut watch: Watchdog) -> Result<WorkerResponse, Fault> {
        loop {
            let observe = |attempt| {
                if let (Some(scratch), None) = (&self.scratch, &self.forfeit) {
                    self.forfeit = self.config.check_open_attempt(&attempt, scratch);
                }
            };
            let waiting =
                self.connection.wait(watch.timeout(), &self.group, &mut self.permits, observe)?;
            watch.wake(Instant::now(), waiting.response);
            self.response_time = watch.wall_time;
            self.has_refused |= waiting.has_refused;
            if waiting.output {
                self.read_output();
            }
            if waiting.response {
                return match self.connection.receive() {
                    Ok(Some(response)) => Ok(response),
                    Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(bad_response()),
                    Ok(None) | Err(_) => Err(self.exit_fault()),
                };
            }
            if watch.is_due() {
                if self.config.stop.load(Ordering::Relaxed) {
                    return Err(Fault::Stopped);
                }
                watch.check(self.group.usage())?;
                self.check_space()?;
            }
        }
    }

    /// Checks the size of the scratch folder, at most once in each [`SPACE_CHECK`]. On systems
    /// where the kernel does not limit memory, also checks the worker's memory.
    fn check_space(&mut self) -> Result<(), Fault> {
        if self.space_checked.elapsed() < SPACE_CHECK {
            return Ok(());
        }
        self.space_checked = Instant::now();
        if !os::IS_LINUX {
            Watchdog::new(self.config.longest_move, &self.config).check(self.group.usage())?;
        }
        self.command_folder.as_deref().map_or(Ok(()), scratch::check_size_of)?;
        self.scratch.as_ref().map_or(Ok(()), Scratch::check_size)
    }

    /// Collects what the worker has printed since the last call.
    fn read_output(&mut self) {
        self.output.add(&self.connection.read_output());
    }
}

fn ready(response: WorkerResponse) -> Result<(), WorkerResponse> {
    if let WorkerResponse::Ready = response { Ok(()) } else { Err(response) }
}
