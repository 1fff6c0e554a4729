//! A bot's plugin, in a form that this process or a worker can load.

use std::env::consts::DLL_SUFFIX;
use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use reversi_arena::error::{Error, Result};
use reversi_arena::player::Fault;
use reversi_host::os::LIBRARY_MAGIC;
use reversi_host::{Image, Worker, WorkerConfig};

use crate::bot::languages::{self, Edit, PluginSource, Recipe};
use crate::bot::stock::{self, Stock};
use crate::bot::{Bot, LinkedBot, Source};
use crate::system::files::{self, SOURCE_LIMIT};

pub(super) enum Library {
    Stock(&'static Stock),
    /// The bytes of a user's library. They are kept in memory rather than as an open file, because
    /// a thousand bots would exceed the limit on open files.
    Built(Vec<u8>),
    Linked(Arc<dyn LinkedBot>),
}

impl Library {
    /// Builds or reads a bot's library, with any `edit` in place of its file. `compile` is called
    /// if the bot's language has a recipe.
    pub(super) fn of(
        bot: &Bot,
        edit: Option<&Edit>,
        stop: &AtomicBool,
        compile: impl FnOnce(&Recipe, &Path) -> Result<Vec<u8>>,
    ) -> Result<Self> {
        let language = bot.language();
        if let Some(source) = bot.path().filter(|it| it.is_file() && language.extension.is_some()) {
            files::read_bytes(&source, SOURCE_LIMIT).map_err(Error::bot)?;
        }
        let bytes = match (&bot.source, &language.plugin) {
            (Source::Stock(stock), _) => return Ok(Self::Stock(stock)),
            (Source::Linked(code), _) => return Ok(Self::Linked(code.clone())),
            (Source::Missing(_, why), _) => return Err(Error::bot(why)),
            (Source::Built(_, path), PluginSource::Built(build)) => build(path, edit, stop)?,
            (Source::Built(_, path), PluginSource::Compiled(recipe)) => compile(recipe, path)?,
            (Source::Built(..), PluginSource::Adapter(name)) => {
                return Err(Error::system(format!("this program has no adapter `{name}`")));
            }
        };
        if LIBRARY_MAGIC.iter().any(|start| bytes.starts_with(start)) {
            return Ok(Self::Built(bytes));
        }
        let kinds = languages::extensions(|_| true, "or");
        Err(Error::bot(format!(
            "this file is not a bot: a bot is a {kinds} file, a crate's folder, or a {DLL_SUFFIX} \
             library; to run any other program, write `program:command=…`"
        )))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        match self {
            Self::Stock(stock) => stock.library,
            Self::Built(bytes) => bytes,
            Self::Linked(_) => &[],
        }
    }

    /// Loads the plugin into this process, if it is part of this program or `is_trusted` says that
    /// the user trusts it. Returns `None` if the plugin may run only in a worker.
    pub(super) fn link(&self, is_trusted: bool) -> Result<Option<Arc<dyn LinkedBot>>, Fault> {
        Ok(Some(match self {
            Self::Stock(stock) => Arc::new(stock.plugin()?),
            Self::Linked(code) => code.clone(),
            // SAFETY: the user has asked for this library to run in this process.
            Self::Built(bytes) if is_trusted => unsafe {
                Arc::new(reversi_host::load(Image::new(bytes)?)?)
            },
            Self::Built(_) => return Ok(None),
        }))
    }

    pub(super) fn spawn(&self, config: WorkerConfig) -> Result<Worker, Fault> {
        match self {
            Self::Stock(stock) => Worker::spawn(stock::worker()?, stock.image()?, config),
            _ => Worker::spawn(stock::worker()?, &Image::new(self.bytes())?, config),
        }
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a library of {} bytes", self.bytes().len())
    }
}
