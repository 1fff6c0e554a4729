//! The stock plugins and the worker executable, which are embedded in this program.

use std::fmt;
use std::sync::OnceLock;

use reversi_arena::error;
use reversi_arena::judge::check_stock_plays_for;
use reversi_arena::player::{Fault, Plugin};
use reversi_host::Image;
use reversi_rules::Goal;

use super::languages::{self, LIBRARY, Language};
use super::{Bot, Source};

pub struct Stock {
    pub name: &'static str,
    pub library: &'static [u8],
    image: OnceLock<Image>,
    plugin: OnceLock<Plugin>,
}

// `engine/build.rs` generates this file. It defines `ALL`, the array of stock plugins, and
// `WORKER`, the bytes of the worker executable.
include!(concat!(env!("OUT_DIR"), "/stock.rs"));

impl Stock {
    const fn new(name: &'static str, library: &'static [u8]) -> Self {
        Self { name, library, image: OnceLock::new(), plugin: OnceLock::new() }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|stock| stock.name == name)
    }

    pub fn language(&self) -> &'static Language {
        languages::of_adapter(self.name).unwrap_or(&LIBRARY)
    }

    /// The plugin's library in a form that workers can load. All workers share this one copy.
    pub(crate) fn image(&self) -> Result<&Image, Fault> {
        once(&self.image, || Ok(Image::new(self.library)?))
    }

    /// Loads the plugin into this process. Later calls return the plugin that is already loaded.
    pub fn plugin(&self) -> Result<Plugin, Fault> {
        // SAFETY: the library was built from this repository, together with this program.
        once(&self.plugin, || unsafe { reversi_host::load(Image::new(self.library)?) }).copied()
    }
}

impl Bot {
    /// Fails if this is a stock bot that cannot play for `goal`. A user's own bot is trusted to.
    #[doc(hidden)]
    pub fn check_goal(&self, goal: Goal) -> error::Result<()> {
        match self.source {
            Source::Stock(stock) if self.language().adapter().is_none() => {
                check_stock_plays_for(stock.name, goal)
            }
            _ => Ok(()),
        }
    }
}

impl fmt::Debug for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The stock bot `random`, which is the opponent in trial games.
pub fn random() -> Result<Plugin, Fault> {
    Stock::named("random").expect("it is a stock bot").plugin()
}

/// The worker executable. Workers do not re-execute the current program, because this library may
/// be running inside somebody else's program.
pub fn worker() -> Result<&'static Image, Fault> {
    static IMAGE: OnceLock<Image> = OnceLock::new();
    once(&IMAGE, || Ok(Image::program(WORKER)?))
}

fn once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T, Fault>) -> Result<&T, Fault> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
