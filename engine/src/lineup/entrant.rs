//! One bot, built and checked, from which players are made.

use std::collections::BTreeSet;
use std::path::PathBuf;

use reversi_host::{
    Conditions, Description, Echo, Failure, Fault, Image, Kind, Local, Player, Plugin, Worker,
};
use reversi_rules::Game;
use sha2::{Digest, Sha256};

use super::access::Access;
use super::files::{Files, Used};
use super::library::Library;
use super::own_files::OwnFiles;
use super::python;
use crate::bot::stock::Role;
use crate::bot::{self, Assignment, Source};
use crate::text::paths;
use crate::{Bot, Result, Settings, digest};

pub(crate) struct Entrant {
    pub(crate) role: Role,
    pub(crate) description: Description,
    /// The value of each of the description's options.
    pub(crate) values: Vec<Option<String>>,
    library: Library,
    hosting: Hosting,
    files: Files,
    /// Whether `library` was compiled in a temporary folder, whose name then is part of it.
    library_varies: bool,
}

#[derive(Debug)]
enum Hosting {
    InProcess(Plugin),
    Worker(Conditions),
}

/// A bot that is ready to play.
pub(crate) enum Loaded {
    Local(Box<Local>),
    Worker(Box<Worker>),
}

impl Loaded {
    pub(crate) fn player(&mut self) -> &mut dyn Player {
        match self {
            Self::Local(local) => &mut **local,
            Self::Worker(worker) => &mut **worker,
        }
    }
}

impl Entrant {
    /// Builds a bot and checks its options. Its sandbox hides whatever of `private` is not its own.
    pub(crate) fn new(bot: &Bot, private: &BTreeSet<PathBuf>, settings: &Settings) -> Result<Self> {
        let (role, library) = (bot.role(), Library::of(bot, &settings.stop)?);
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
        let conditions = |access: Access, own: &OwnFiles, files: &Files| Conditions {
            time: settings.time_limit(),
            memory_mb: (role != Role::Gtp).then(|| settings.memory_limit()),
            sandbox: confined.then(|| access.sandbox(own, files)),
            echo: None,
            copy_root: files.root(),
            stop: settings.stop.clone(),
        };

        let mut own = OwnFiles::of(bot, private);
        let description = match trusted {
            Some(plugin) => plugin.description(),
            None => {
                let access = Access::new(&own, &[], private);
                library.spawn(conditions(access, &own, &Files::default()))?.description().clone()
            }
        };
        let mut values = bot::values(bot, &description.options)?;
        let folder = bot.option("folder").map_or_else(|| ".".into(), Assignment::path);
        let (mut interpreter, mut given_paths) = (Vec::new(), Vec::new());
        for (option, value) in description.options.iter().zip(&mut values) {
            match (role, option.name.as_str(), value) {
                (Role::Python, "interpreter", Some(command)) => {
                    let found = python::find(command, &settings.stop)?;
                    (*command, interpreter) = (found.executable, found.folders);
                }
                (Role::Gtp, "command", Some(command)) => own.add_command(command, &folder),
                (Role::Gtp, "folder", Some(value)) => *value = paths::to_text(&folder),
                (_, _, Some(path)) if option.kind == Kind::Path => {
                    own.add(&paths::from_text(&*path));
                    given_paths.push(path);
                }
                _ => {}
            }
        }

        let in_process = trusted.filter(|_| {
            matches!(library, Library::Linked) || (role == Role::Player && !settings.has_limits())
        });
        let access = Access::new(&own, &interpreter, private);
        // A plugin takes paths as text, so a file whose name is no text needs a copy too.
        let is_copied = (confined && in_process.is_none() && !own.readable.is_empty())
            || given_paths.iter().any(|path| paths::from_text(&**path).to_str().is_none());
        let files = if is_copied {
            Files::copied(&own, &access.own, &access.shared)?
        } else {
            Files::in_place(&own)?
        };
        for path in given_paths {
            *path = paths::to_text(files.path_of(&paths::from_text(&*path)));
        }
        let hosting = match in_process {
            Some(plugin) => Hosting::InProcess(plugin),
            None => Hosting::Worker(conditions(access, &own, &files)),
        };
        let library_varies = matches!(bot.source, Source::RustFile(_));
        Ok(Self { role, description, values, library, hosting, files, library_varies })
    }

    pub(crate) fn games(&self) -> Vec<Game> {
        self.description.games()
    }

    pub(crate) fn files(&self) -> &[Used] {
        self.files.used()
    }

    /// Fails if the bot's code is no longer what the run began with.
    pub(crate) fn check_code(&self) -> Result<()> {
        self.files.check_code()
    }

    /// Loads the bot, for as many games as it survives.
    pub(crate) fn load(&self, game: Game, echo: Option<Echo>) -> Result<Loaded, Failure> {
        Ok(match &self.hosting {
            Hosting::InProcess(plugin) => {
                Loaded::Local(Box::new(Local::open(*plugin, game, &self.values)?))
            }
            Hosting::Worker(conditions) => {
                let mut worker = self.library.spawn(Conditions { echo, ..conditions.clone() })?;
                worker.open(game, &self.values)?;
                Loaded::Worker(Box::new(worker))
            }
        })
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
            hasher.update(file.sha256()?);
        }
        Ok(digest::hex(hasher))
    }
}

impl std::fmt::Debug for Entrant {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Entrant").field("hosting", &self.hosting).finish_non_exhaustive()
    }
}
