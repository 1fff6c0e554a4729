//! The options that a bot offers, and the values that it is given.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Game, Result, abi};

/// An option that users may set. The engine checks their values before a bot sees them.
///
/// ```
/// use reversi_strategy::OptionSpec;
///
/// const OPTIONS: &[OptionSpec] = &[
///     OptionSpec::integer("depth", 1..=12, "plies to look ahead").or("2"),
///     OptionSpec::path("weights", "a file of weights to use"),
/// ];
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OptionSpec {
    pub(crate) name: &'static str,
    pub(crate) help: &'static str,
    pub(crate) default: Option<&'static str>,
    pub(crate) kind: u32,
    pub(crate) range: (i64, i64),
}

impl OptionSpec {
    const fn new(name: &'static str, kind: u32, help: &'static str) -> Self {
        Self { name, help, default: None, kind, range: (0, 0) }
    }

    /// A whole number within a range.
    #[must_use]
    pub const fn integer(
        name: &'static str,
        range: RangeInclusive<i64>,
        help: &'static str,
    ) -> Self {
        Self { range: (*range.start(), *range.end()), ..Self::new(name, abi::INTEGER, help) }
    }

    /// Any finite number.
    #[must_use]
    pub const fn number(name: &'static str, help: &'static str) -> Self {
        Self::new(name, abi::NUMBER, help)
    }

    /// `true` or `false`.
    #[must_use]
    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        Self::new(name, abi::FLAG, help)
    }

    /// Any text.
    #[must_use]
    pub const fn text(name: &'static str, help: &'static str) -> Self {
        Self::new(name, abi::TEXT, help)
    }

    /// A file or folder. The bot gets its absolute path, and may read it.
    #[must_use]
    pub const fn path(name: &'static str, help: &'static str) -> Self {
        Self::new(name, abi::PATH, help)
    }

    /// Gives the option a default, written as a user would write it.
    #[must_use]
    pub const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }
}

/// The game to be played, and the values of the bot's options.
#[derive(Clone, Debug)]
pub struct Setup {
    game: Game,
    values: Vec<(String, String)>,
}

impl Setup {
    /// A setup with no option set, for a bot's own tests.
    #[must_use]
    pub const fn new(game: Game) -> Self {
        Self { game, values: Vec::new() }
    }

    /// Sets an option.
    #[must_use]
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.values.push((name.to_owned(), value.to_owned()));
        self
    }

    /// The game to be played.
    #[must_use]
    pub const fn game(&self) -> Game {
        self.game
    }

    /// An option's text, if the user set it or it has a default.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.iter().rfind(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// An option's value.
    ///
    /// # Errors
    ///
    /// If it has none, or if that is no `T`.
    pub fn option<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T> {
        let text = self.get(name).ok_or_else(|| format!("the option `{name}` must be set"))?;
        Ok(text.parse().map_err(|why| format!("the option `{name}` cannot be {text}: {why}"))?)
    }
}
