//! One bot, built and checked, from which players are made.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use reversi_host::{
    Conditions, Description, Echo, Fault, Image, Kind, Local, Player, Plugin, Seed, Worker,
};
use reversi_rules::{Game, Side};
use sha2::{Digest, Sha256};

use super::library::Library;
use super::own_files::OwnFiles;
use super::{access, python};
use crate::bot::stock::Role;
use crate::bot::{self, Source};
use crate::{Bot, Result, Settings, digest};

pub(crate) struct Entrant {
    pub(crate) role: Role,
    pub(crate) description: Description,
    /// The value of each of the description's options.
    pub(crate) values: Vec<Option<String>>,
    library: Library,
    hosting: Hosting,
    files: OwnFiles,
    /// Whether `library` was compiled in a temporary folder, whose name then is part of it.
    library_varies: bool,
}

#[derive(Debug)]
enum Hosting {
    InProcess(Plugin),
    Worker(Conditions),
}

impl Entrant {
    /// Builds a bot and checks its options. Its sandbox hides whatever of `private` is not its own.
    pub(crate) fn new(bot: &Bot, private: &BTreeSet<PathBuf>, settings: &Settings) -> Result<Self> {
        let (role, library) = (bot.role(), Library::of(bot)?);
        let is_ours = matches!(bot.source, Source::Stock(_));
        let trusted = match bot.source {
            Source::Stock(stock) => Some(stock.plugin()?),
            Source::Linked(plugin) => Some(plugin),
            _ if settings.in_process => {
                let image = Image::new(library.bytes()).map_err(Fault::from)?;
                // SAFETY: with `in_process`, the user vouches for the library.
                Some(unsafe { Plugin::load(image) }?)
            }
            _ => None,
        };

        let confined = match role {
            Role::Player => settings.sandbox && !is_ours,
            Role::Python | Role::JavaScript => settings.sandbox,
            Role::Gtp => false,
        };
        let conditions = |files: &OwnFiles, interpreter: &[PathBuf]| Conditions {
            time: settings.time_limit(),
            memory_mb: (role != Role::Gtp).then(|| settings.memory_limit()),
            sandbox: confined.then(|| access::sandbox(files, interpreter, private)),
            echo: None,
            stop: settings.stop.clone(),
        };

        let mut files = OwnFiles::of(bot, private);
        let description = match trusted {
            Some(plugin) => plugin.description(),
            None => library.spawn(conditions(&files, &[]))?.description().clone(),
        };
        let mut values = bot::values(bot, &description.options)?;
        let mut interpreter = Vec::new();
        for (option, value) in description.options.iter().zip(&mut values) {
            match (role, option.name.as_str(), value) {
                (Role::Python, "interpreter", Some(command)) => {
                    let found = python::find(command)?;
                    (*command, interpreter) = (found.executable, found.folders);
                }
                (Role::Gtp, "command", Some(command)) => files.add_command(command, bot),
                (_, _, Some(path)) if option.kind == Kind::Path => files.add(Path::new(path)),
                _ => {}
            }
        }

        let hosting = match trusted {
            Some(plugin)
                if matches!(library, Library::Linked)
                    || (role == Role::Player && !settings.has_limits()) =>
            {
                Hosting::InProcess(plugin)
            }
            _ => Hosting::Worker(conditions(&files, &interpreter)),
        };
        let library_varies = matches!(bot.source, Source::RustFile(_));
        Ok(Self { role, description, values, library, hosting, files, library_varies })
    }

    pub(crate) fn games(&self) -> Vec<Game> {
        self.description.games()
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.used()
    }

    pub(crate) fn is_in_worker(&self) -> bool {
        matches!(self.hosting, Hosting::Worker(_))
    }

    /// Loads the bot, for as many games as it survives.
    pub(crate) fn player(&self, game: Game, echo: Option<Echo>) -> Result<Box<dyn Player>, Fault> {
        Ok(match &self.hosting {
            Hosting::InProcess(plugin) => Box::new(Local::open(*plugin, game, &self.values)?),
            Hosting::Worker(conditions) => {
                Box::new(self.worker(game, Conditions { echo, ..conditions.clone() })?)
            }
        })
    }

    fn worker(&self, game: Game, conditions: Conditions) -> Result<Worker, Fault> {
        self.files.check_unchanged()?;
        let mut worker = self.library.spawn(conditions)?;
        worker.open(game, &self.values)?;
        Ok(worker)
    }

    /// Checks that the bot loads and can be made, and returns what its sandbox cannot stop.
    pub(crate) fn try_out(&self, game: Game) -> Result<Vec<String>> {
        let (mut player, gaps): (Box<dyn Player>, _) = match &self.hosting {
            Hosting::InProcess(_) => (self.player(game, None)?, Vec::new()),
            Hosting::Worker(conditions) => {
                let worker = self.worker(game, conditions.clone())?;
                let gaps = worker.gaps().to_vec();
                (Box::new(worker), gaps)
            }
        };
        player.start(Side::Black, Seed::default())?;
        player.finish();
        Ok(gaps)
    }

    /// A hash of all that decides how the bot plays, wherever its files lie.
    pub(crate) fn sha256(&self) -> Result<String> {
        let mut hasher = Sha256::new();
        if !self.library_varies {
            hasher.update(self.library.bytes());
        }
        for (option, value) in self.description.options.iter().zip(&self.values) {
            let is_place = matches!(
                (self.role, option.name.as_str()),
                (Role::Python, "interpreter") | (Role::Gtp, "folder")
            );
            if option.kind != Kind::Path && !is_place {
                hasher.update(format!("{}={value:?}\n", option.name));
            }
        }
        for file in self.files() {
            hasher.update(digest::of_file(file)?);
        }
        Ok(digest::hex(hasher))
    }
}

impl std::fmt::Debug for Entrant {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Entrant").field("hosting", &self.hosting).finish_non_exhaustive()
    }
}
