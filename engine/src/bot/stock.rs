//! The plugins and the worker that this program carries within it.

use std::fmt;
use std::sync::OnceLock;

use reversi_host::{Fault, Image, Plugin};

/// What a plugin is, as far as the judge must know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// It plays by itself.
    Player,
    Python,
    JavaScript,
    Gtp,
}

pub(crate) struct Stock {
    pub(crate) name: &'static str,
    pub(crate) role: Role,
    pub(crate) library: &'static [u8],
    image: OnceLock<Image>,
    plugin: OnceLock<Plugin>,
}

macro_rules! stock {
    ($name:literal, $file:literal, $role:ident) => {
        Stock {
            name: $name,
            role: Role::$role,
            library: include_bytes!(concat!(env!("STOCK"), "/libreversi_", $file, ".so")),
            image: OnceLock::new(),
            plugin: OnceLock::new(),
        }
    };
}

/// The players from weakest to strongest, and then the adapters.
pub(crate) static ALL: [Stock; 11] = [
    stock!("random", "random", Player),
    stock!("greedy-random", "greedy_random", Player),
    stock!("position-random", "position_random", Player),
    stock!("house", "house", Player),
    stock!("mystery", "mystery", Player),
    stock!("mcts", "mcts", Player),
    stock!("stable", "stable", Player),
    stock!("champion", "champion", Player),
    stock!("python", "python", Python),
    stock!("javascript", "javascript", JavaScript),
    stock!("gtp", "gtp", Gtp),
];

impl Stock {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        ALL.iter().find(|stock| stock.name == name)
    }

    pub(crate) fn adapter(role: Role) -> &'static Self {
        ALL.iter().find(|stock| stock.role == role).expect("each role has a plugin")
    }

    /// The library for workers. It is sealed, so they can all share one copy.
    pub(crate) fn image(&self) -> Result<&Image, Fault> {
        once(&self.image, || Ok(Image::new(self.library)?))
    }

    /// Loads the plugin into this process, the first time.
    pub(crate) fn plugin(&self) -> Result<Plugin, Fault> {
        // SAFETY: the library was built from this repository, together with this program.
        once(&self.plugin, || unsafe { Plugin::load(Image::new(self.library)?) }).copied()
    }
}

impl fmt::Debug for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// The worker program. It is not this program, so that the library works inside any other.
pub(crate) fn worker() -> Result<&'static Image, Fault> {
    static IMAGE: OnceLock<Image> = OnceLock::new();
    once(&IMAGE, || Ok(Image::program(include_bytes!(concat!(env!("STOCK"), "/reversi-worker")))?))
}

fn once<T>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T, Fault>) -> Result<&T, Fault> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
