//! [`Entrant`]: a bot that has been built and validated, together with its files and its sandbox.
//! An entrant can be loaded any number of times to get a running player.

mod access;
mod binaries;
mod compile;
mod edits;
mod files;
mod library;
pub mod list;
mod missing_protocol;
mod prepared;
mod program;
mod project;
mod snapshot;

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use reversi_arena::error::{Error, Result};
use reversi_arena::judge::{Notation, Playable};
use reversi_arena::player::{Description, Fault, Player};
use reversi_arena::text::Digest;
use reversi_arena::time::{GameClock, Overrun, TimeControl};
use reversi_host::{Echo, Worker, WorkerConfig};
use reversi_rules::{Game, Goal};
use reversi_text::compiled;
use tempfile::TempDir;

pub(crate) use files::ListedFile;
use files::RunFiles;
use library::Library;
use list::FileList;
pub use list::Neighbourhood;
use prepared::is_sandboxed;
pub use prepared::{PreparedBot, lacks_sandbox};

use crate::bot::languages::{Capabilities, Language, is_script};
use crate::bot::options::Assignment;
use crate::bot::values::OptionValues;
use crate::bot::{Bot, Isolation, LinkedBot, Source};
use crate::settings::Settings;
use crate::system::paths;

#[derive(Clone, Debug)]
pub struct Entrant {
    pub language: &'static Language,
    pub description: Description,
    pub capabilities: Capabilities,
    /// All the rules for the bot's time.
    pub time_control: TimeControl,
    values: OptionValues,
    /// The constants that the built bot reads from its environment.
    read_at_run_time: Vec<String>,
    library: Arc<Library>,
    pub list: Arc<FileList>,
    files: Arc<RunFiles>,
    runs_in: RunsIn,
    /// The temporary folder that holds a built program. The folder is deleted when
    /// the last clone of this entrant is dropped.
    _program: Option<Arc<TempDir>>,
}

/// Whether an entrant's players run in this process or in worker processes.
#[derive(Clone, Debug)]
enum RunsIn {
    ThisProcess(Arc<dyn LinkedBot>, Goal),
    Worker(Box<WorkerConfig>),
}

/// A running player, either in this process or in a worker.
pub enum LoadedPlayer {
    Local(Box<dyn Player>),
    Worker(Box<Worker>),
}

impl AsMut<dyn Player> for LoadedPlayer {
    fn as_mut(&mut self) -> &mut (dyn Player + 'static) {
        match self {
            Self::Local(local) => &mut **local,
            Self::Worker(worker) => &mut **worker,
        }
    }
}

impl LoadedPlayer {
    /// Fails if the disk was full during the player's game, in which case the game must not count.
    pub(crate) fn check_disk(&self) -> Result<(), Fault> {
        match self {
            Self::Local(_) => Ok(()),
            Self::Worker(worker) => worker.check_disk(),
        }
    }
}

impl Entrant {
    /// Builds a bot, checks its options, and copies its files.
    pub fn new(bot: &Bot, neighbourhood: &Neighbourhood, settings: &Settings) -> Result<Self> {
        bot.check_goal(settings.goal)?;
        let mut prepared = PreparedBot::new(bot, neighbourhood, settings)?;
        let in_process = prepared.trusted.take().filter(|_| !needs_worker(bot, settings));
        let files = files_of(&mut prepared, in_process.is_none(), settings)?;
        let time_control = prepared::time_control(bot, &prepared.capabilities, settings);
        let (runs_in, program) = if let Some(plugin) = in_process {
            (RunsIn::ThisProcess(plugin, settings.goal), None)
        } else {
            let limits = prepared::limits(bot, time_control, settings);
            let mut config = worker_config(limits, &prepared, &files, neighbourhood, settings)?;
            let program = program::install(&mut prepared, &files, &mut config)?;
            (RunsIn::Worker(config.into()), program)
        };
        Ok(Self {
            language: bot.language(),
            description: prepared.description,
            capabilities: prepared.capabilities,
            time_control,
            values: prepared.values,
            read_at_run_time: bot.read_at_run_time.clone(),
            library: prepared.library.into(),
            list: prepared.list.into(),
            files: files.into(),
            runs_in,
            _program: program.map(Arc::new),
        })
    }

    /// A variant of this entrant with other option values, without building the bot again. None of
    /// the `options` may be a path, or a constant whose value is compiled in.
    pub fn with_options(&self, options: &[Assignment], name: &str) -> Result<Self> {
        let mut variant = self.clone();
        variant.values.assign(options, name).map(|()| variant)
    }

    /// Replaces the rules for the bot's time, in every player that is loaded from now on.
    pub(crate) fn set_time_control(&mut self, time_control: TimeControl) {
        self.time_control = time_control;
        if let RunsIn::Worker(config) = &mut self.runs_in {
            prepared::set_times(config, time_control);
        }
    }

    pub fn values(&self) -> &OptionValues {
        &self.values
    }

    /// The bytes of the entrant's plugin library.
    pub fn library(&self) -> &[u8] {
        self.library.bytes()
    }

    pub fn runs_in_worker(&self) -> bool {
        matches!(self.runs_in, RunsIn::Worker(_))
    }

    pub fn games(&self) -> Vec<Game> {
        let mut games = self.description.games();
        games.retain(|game| self.capabilities.games.contains(game));
        games
    }

    /// The bot's files, with their state at the start of the run.
    pub fn files(&self) -> &[ListedFile] {
        &self.files.used
    }

    /// Fails if a script that was not copied has been edited since the run began. Playing on would
    /// mix the results of two versions of the bot under one name.
    pub(crate) fn check_code(&self) -> Result<()> {
        let mut code =
            self.files().iter().filter(|it| it.copy.is_none() && is_script(&it.original));
        let Some(edited) = code.find(|file| file.has_changed()) else { return Ok(()) };
        Err(Error::system(format!(
            "{} was edited during the run, so later games would be played by a different bot",
            edited.original.display()
        )))
    }

    /// Starts a player for this entrant. The player can play game after game until it fails.
    pub fn load(&self, game: Game, echo: Option<Echo>) -> Result<LoadedPlayer, Fault> {
        let values = self.values.texts();
        Ok(match &self.runs_in {
            RunsIn::ThisProcess(code, goal) => {
                LoadedPlayer::Local(code.open(game, *goal, &values)?)
            }
            RunsIn::Worker(config) => {
                let (library, mut config) =
                    (self.library.clone(), WorkerConfig { echo, ..*config.clone() });
                config.environment.extend(self.read_at_run_time.iter().filter_map(|name| {
                    Some((compiled::variable(name).into(), self.values.get(name)?.into()))
                }));
                let worker = Worker::reloadable(move || {
                    let mut worker = library.spawn(config.clone())?;
                    worker.open(game, &values).map(|()| worker)
                });
                let worker = worker.map_err(|fault| {
                    missing_protocol::explain(fault, self.language, self.values.get("file"))
                })?;
                LoadedPlayer::Worker(worker.into())
            }
        })
    }

    /// The hash that identifies the bot in a record. It covers the bot's files and options, but not
    /// the location of the files or the version of the adapter.
    pub fn sha256(&self) -> String {
        let mut digest = self.digest_with(self.files());
        // The names of the core files need no hashing, since they appear in code that is already
        // hashed.
        self.list.identify_names(self.list.core, &mut digest);
        digest.finish()
    }

    /// The bot's hash as a record with `"hashing": 1` stores it. That hash covers only the core
    /// files.
    pub(crate) fn core_sha256(&self) -> String {
        self.digest_with(&self.files()[..self.list.core]).finish()
    }

    fn digest_with(&self, files: &[ListedFile]) -> Digest {
        let mut digest = self.language.begin_hash(self.library.bytes(), &self.values);
        for file in files {
            digest.add(file.sha256());
        }
        digest
    }
}

impl Playable for Entrant {
    fn player(&self, game: Game) -> Result<Box<dyn Player>, Fault> {
        Ok(match self.load(game, None)? {
            LoadedPlayer::Local(local) => local,
            LoadedPlayer::Worker(worker) => worker,
        })
    }

    fn notation(&self) -> Notation {
        self.capabilities.notation
    }

    fn clock(&self) -> GameClock {
        let is_stopped = self.capabilities.is_clocked;
        GameClock::new(
            self.time_control,
            if is_stopped { Overrun::IsStopped } else { Overrun::Loses },
        )
    }

    fn may_read_clock(&self) -> bool {
        let Capabilities { is_clocked, course_time, .. } = self.capabilities;
        self.time_control.is_timed() || course_time.is_timed() || is_clocked
    }

    fn takes_over(&self) -> bool {
        self.capabilities.takes_over
    }
}

/// Whether a bot must run in a worker, even though its plugin is trusted to run in this process.
fn needs_worker(bot: &Bot, settings: &Settings) -> bool {
    let is_limited = match bot.isolation {
        Isolation::AsLimitsNeed => settings.has_limits() || bot.time_control.has_limits(),
        Isolation::InWorker => true,
        Isolation::Unlimited => false,
    };
    !matches!(bot.source, Source::Linked(_)) && (is_limited || bot.language().adapter().is_some())
}

/// Copies a bot's files to a temporary folder if the bot should play from a copy, and updates the
/// paths in its options to match.
fn files_of(prepared: &mut PreparedBot, in_worker: bool, settings: &Settings) -> Result<RunFiles> {
    let PreparedBot { bot, list, values, .. } = prepared;
    let given: Vec<_> = values.paths().collect();
    let is_sandboxed = is_sandboxed(bot, settings);
    // A sandboxed bot plays from a copy. So does a ladder's bot without the sandbox, which could
    // otherwise modify the ladder's stored files.
    let is_guarded = in_worker && (is_sandboxed || (list.is_stored && bot.language().is_confined));
    // A plugin receives paths as UTF-8, so a file whose path is not UTF-8 also needs a copy.
    let is_copied =
        (is_guarded && list.home.is_absolute()) || given.iter().any(|path| path.to_str().is_none());
    let files = if is_copied { RunFiles::copied(list, &given)? } else { RunFiles::in_place(list) };

    values.move_paths(|path| {
        files.path_of(&dunce::canonicalize(path).unwrap_or_else(|_| path.into()))
    });
    if let Some(option) = bot.language().folder_option.filter(|_| is_guarded && !is_sandboxed) {
        values.set(option, paths::to_text(files.path_of(&list.home)));
    }
    Ok(files)
}

/// Adds a bot's files, environment and sandbox to the limits in `config`.
fn worker_config(
    mut config: WorkerConfig,
    PreparedBot { bot, list, needs, .. }: &PreparedBot,
    files: &RunFiles,
    neighbourhood: &Neighbourhood,
    settings: &Settings,
) -> Result<WorkerConfig> {
    config.spawns = needs.spawns;
    config.copy_root = files.root();
    if is_sandboxed(bot, settings) {
        config.sandbox = Some(access::sandbox((list, files), &needs.interpreter, neighbourhood));
    }
    if let Some((variable, _)) = needs.import_variable.zip(files.root()) {
        let import_path = list.import_path.iter().map(|entry| copy_or_original(entry, files));
        let value = env::join_paths(import_path).map_err(Error::system)?;
        config.environment.push((variable.into(), value));
    }
    config.folder = files.root().filter(|_| list.is_stored).map(|_| files.path_of(&list.home));
    Ok(config)
}

fn copy_or_original(path: &Path, files: &RunFiles) -> PathBuf {
    Some(files.path_of(path)).filter(|copy| copy.exists()).unwrap_or_else(|| path.to_owned())
}
