//! A bot's plugin, as bytes that a worker can load.

use std::sync::atomic::AtomicBool;

use reversi_host::{Conditions, Failure, Image, Worker};

use crate::bot::stock::{self, Stock};
use crate::bot::{SOURCE_LIMIT, Source, build};
use crate::{Bot, Error, Result, text};

pub(super) enum Library {
    Stock(&'static Stock),
    /// A user's. A thousand bots could not each keep a descriptor open.
    Built(Vec<u8>),
    Linked,
}

impl Library {
    /// Builds or reads a bot's library.
    pub(super) fn of(bot: &Bot, stop: &AtomicBool) -> Result<Self> {
        Ok(match &bot.source {
            Source::Stock(stock) => {
                if let Some(script) = bot.path().filter(|path| path.is_file()) {
                    text::read_bytes(&script, SOURCE_LIMIT).map_err(Error::bot)?;
                }
                Self::Stock(stock)
            }
            Source::Barren(_, why) => return Err(Error::bot(why)),
            Source::Linked(_) => Self::Linked,
            Source::Library(path) => Self::Built(build::library(path)?),
            Source::Crate(folder) => Self::Built(build::cargo_crate(folder, stop)?),
            Source::RustFile(path) => Self::Built(build::rust_file(path, stop)?),
            Source::CFile(path) => Self::Built(build::c_file(path, stop)?),
        })
    }

    pub(super) fn bytes(&self) -> &[u8] {
        match self {
            Self::Stock(stock) => stock.library,
            Self::Built(bytes) => bytes,
            Self::Linked => &[],
        }
    }

    pub(super) fn spawn(&self, conditions: Conditions) -> Result<Worker, Failure> {
        match self {
            Self::Stock(stock) => Worker::spawn(stock::worker()?, stock.image()?, conditions),
            _ => Worker::spawn(stock::worker()?, &Image::new(self.bytes())?, conditions),
        }
    }
}
