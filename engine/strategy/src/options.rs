//! The options that a bot declares, and the values that users give those options.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Game, Goal, Result, abi};

/// The declaration of an option that users may set. The engine checks a user's value against the
/// declaration before the bot receives it.
///
/// ```
/// use reversi_strategy::OptionSpec;
///
/// const OPTIONS: &[OptionSpec] = &[
///     OptionSpec::integer("depth", 1..=12, "how many moves to look ahead").or("2"),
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

    /// Declares an option whose value is a whole number within `range`.
    #[must_use]
    pub const fn integer(
        name: &'static str,
        range: RangeInclusive<i64>,
        help: &'static str,
    ) -> Self {
        Self { range: (*range.start(), *range.end()), ..Self::new(name, abi::INTEGER, help) }
    }

    /// Declares an option whose value is any finite number.
    #[must_use]
    pub const fn number(name: &'static str, help: &'static str) -> Self {
        Self::new(name, abi::NUMBER, help)
    }

    /// Declares an option whose value is `true` or `false`.
    #[must_use]
    pub const fn flag(name: &'static str, help: &'static str) -> Self {
        Self::new(name, abi::FLAG, help)
    }

    /// Declares an option whose value is any text.
    #[must_use]
    pub const fn text(name: &'static str, help: &'static str) -> Self {
        Self::new(name, abi::TEXT, help)
    }

    /// Declares an option that names a file or folder. The bot receives the absolute path, and the
    /// sandbox lets the bot read it.
    #[must_use]
    pub const fn path(name: &'static str, help: &'static str) -> Self {
        Self::new(name, abi::PATH, help)
    }

    /// Gives the option a default value, written as a user would type it.
    #[must_use]
    pub const fn or(self, default: &'static str) -> Self {
        Self { default: Some(default), ..self }
    }
}

/// The game to be played, its goal, and the values of the bot's options.
#[derive(Clone, Debug)]
pub struct Setup {
    game: Game,
    goal: Goal,
    values: Vec<(String, String)>,
}

impl Setup {
    /// Makes a setup with no options set. Useful in a bot's unit tests.
    #[must_use]
    pub const fn new(game: Game) -> Self {
        Self { game, goal: Goal::Most, values: Vec::new() }
    }

    /// Returns this setup with the option `name` set to `value`.
    #[must_use]
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.values.push((name.to_owned(), value.to_owned()));
        self
    }

    /// Returns this setup with another goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Whether the most discs win, or the fewest.
    #[must_use]
    pub const fn goal(&self) -> Goal {
        self.goal
    }

    /// The game to be played.
    #[must_use]
    pub const fn game(&self) -> Game {
        self.game
    }

    /// An option's value as text, or `None` if the user did not set the option and it has no
    /// default.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<&str> {
        self.values.iter().rfind(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// An option's value, parsed as a `T`.
    ///
    /// # Errors
    ///
    /// If the option has no value, or the value cannot be parsed as a `T`.
    pub fn option<T: FromStr<Err: Display>>(&self, name: &str) -> Result<T> {
        let text = self.get(name).ok_or_else(|| format!("the option `{name}` must be set"))?;
        Ok(text.parse().map_err(|why| format!("the option `{name}` cannot be {text}: {why}"))?)
    }
}
