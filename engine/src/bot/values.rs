//! [`OptionValues`]: all the options that a bot has, each with its value.

use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::player::{OptionInfo, OptionKind};
use reversi_arena::text;
use reversi_interop::process::{ENVIRONMENT_PREFIX, PARAMETERS};
use reversi_text::tokens::Syntax;

use super::constants;
use super::options::Assignment;
use super::toml_file::TIME_KEYS;
use crate::system::paths;

/// All options of a bot, each with its validated value or its default.
#[derive(Clone, Debug)]
pub struct OptionValues {
    /// The plugin's options come first, in the order of their declaration.
    entries: Vec<Entry>,
    /// The syntax of the bot's file, if its constants are options.
    syntax: Option<Syntax>,
}

#[derive(Clone, Debug)]
struct Entry {
    option: OptionInfo,
    origin: Origin,
    value: Option<String>,
}

/// Where an option comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The plugin declares the option.
    Plugin,
    /// The option is a constant in the bot's file.
    Constant,
    /// The option is a placeholder in a program's command, or a variable of its environment.
    Parameter,
}

impl OptionValues {
    /// Starts with the options that a plugin offers, each at its default value.
    pub fn new(offered: &[OptionInfo]) -> Self {
        let mut values = Self { entries: Vec::new(), syntax: None };
        values.add(offered.to_vec(), Origin::Plugin);
        values
    }

    pub(super) fn add(&mut self, options: Vec<OptionInfo>, origin: Origin) {
        let entry = |option: OptionInfo| Entry { value: option.default.clone(), option, origin };
        self.entries.extend(options.into_iter().map(entry));
    }

    /// Adds the constants of a source, except those that are named like an earlier option.
    pub(super) fn add_constants(&mut self, source: &str, syntax: Syntax) {
        let mut found = constants::options(source, syntax);
        found.retain(|constant| self.origin(&constant.name).is_none());
        self.add(found, Origin::Constant);
        self.syntax = Some(syntax);
    }

    fn of_origin(&self, origin: Origin) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.origin == origin)
    }

    /// Validates and applies the user's settings in order. `bot` is the bot's name, for errors.
    pub fn assign(&mut self, set: &[Assignment], bot: &str) -> Result<()> {
        for assignment in set {
            let value = self
                .option(&assignment.name)
                .and_then(|option| assignment.checked(option.kind))
                .map_err(|error| {
                    error.at(assignment.place.as_deref().unwrap_or(bot)).with_hint(Hint::Option)
                })?;
            self.set(&assignment.name, value);
        }
        Ok(())
    }

    /// Looks up an option by name. For an unknown name, the error lists the valid names.
    pub fn option(&self, name: &str) -> Result<&OptionInfo> {
        let found = self.iter().map(|(option, _)| option).find(|option| option.name == name);
        found.ok_or_else(|| Error::input(self.unknown(name)))
    }

    /// The message for an option or a constant that the bot does not have.
    fn unknown(&self, name: &str) -> String {
        if TIME_KEYS.contains(&name) {
            return format!(
                "`{name}` is not an option of a bot: set it with the flag --{}, or as a key of the \
                 bot's [[strategy]] in a manifest, outside `options`",
                name.replace('_', "-")
            );
        }
        let (is_capital, shown) = (name.contains(char::is_uppercase), text::shorten(name, 200));
        let is_program = self.origin(PARAMETERS).is_some();
        let prefix = name
            .get(..ENVIRONMENT_PREFIX.len())
            .filter(|it| it.eq_ignore_ascii_case(ENVIRONMENT_PREFIX));
        if let Some(prefix) = prefix.filter(|_| is_program) {
            let variable = &shown[prefix.len()..];
            return format!(
                "the option `{shown}` is not set: set it as in BOT:{ENVIRONMENT_PREFIX}{variable}=1"
            );
        }
        match self.syntax {
            Some(syntax) if is_capital => {
                let names: Vec<_> =
                    self.of_origin(Origin::Constant).map(|it| &*it.option.name).collect();
                let known = if names.is_empty() {
                    format!(
                        "none (a constant is a top-level line such as {})",
                        constants::example(syntax)
                    )
                } else {
                    text::shorten(&names.join(", "), 1000)
                };
                format!("unknown constant `{shown}`: the bot's file has {known}")
            }
            None if is_capital && is_program => format!(
                "unknown option `{shown}`: only a single file in C, C++, Java or Rust has its \
                 constants as options. To pass a value to another program, write {{{shown}}} in \
                 the option `command`, or set the environment variable with \
                 {ENVIRONMENT_PREFIX}{shown}"
            ),
            _ => {
                let origins = [Origin::Constant, Origin::Parameter, Origin::Plugin].into_iter();
                let all = origins.flat_map(|origin| self.of_origin(origin)).map(|it| &it.option);
                let known = all.filter(|it| !self.is_carrier(it)).map(|it| it.name.as_str());
                text::unknown("option", name, known)
            }
        }
    }

    /// Whether `option` is a hidden option, which passes other options' values to an adapter.
    fn is_carrier(&self, option: &OptionInfo) -> bool {
        let is_script = self.syntax.is_some_and(|it| !it.is_compiled());
        option.name == PARAMETERS || (is_script && option.name == constants::OPTION)
    }

    pub fn origin(&self, name: &str) -> Option<Origin> {
        self.entries.iter().find(|entry| entry.option.name == name).map(|entry| entry.origin)
    }

    /// Whether the option `name` is a constant in a source that is compiled.
    pub fn is_compiled_in(&self, name: &str) -> bool {
        self.syntax.is_some_and(Syntax::is_compiled) && self.origin(name) == Some(Origin::Constant)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(option, _)| option.name == name)?.1
    }

    pub fn set(&mut self, name: &str, text: String) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.option.name == name) {
            entry.value = Some(text);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&OptionInfo, Option<&str>)> {
        let own = self.entries.iter().filter(|entry| !self.is_carrier(&entry.option));
        own.map(|entry| (&entry.option, entry.value.as_deref()))
    }

    /// The options that belong in a bot's hash. A constant's default is part of the bot's source,
    /// and so is left out.
    pub(crate) fn identifying(&self) -> impl Iterator<Item = (&OptionInfo, Option<&str>)> {
        let is_implied =
            |it: &Entry| it.origin == Origin::Constant && it.value == it.option.default;
        let own =
            self.entries.iter().filter(move |it| !self.is_carrier(&it.option) && !is_implied(it));
        own.map(|entry| (&entry.option, entry.value.as_deref()))
    }

    /// The values of all options that hold the path of a file or folder.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let given = self.iter().filter(|(option, _)| option.kind == OptionKind::Path);
        given.filter_map(|(_, value)| value.map(paths::from_text))
    }

    /// Replaces each of the [`paths`](Self::paths) by the path that `moved` returns for it.
    pub(crate) fn move_paths(&mut self, moved: impl Fn(&Path) -> PathBuf) {
        let given = self.entries.iter_mut().filter(|entry| entry.option.kind == OptionKind::Path);
        for path in given.flat_map(|entry| &mut entry.value) {
            *path = paths::to_text(moved(&paths::from_text(&*path)));
        }
    }

    /// The values in the form that a plugin receives: one string for each declared option, in
    /// order.
    pub fn texts(&self) -> Vec<Option<String>> {
        let text = |Entry { option, value, .. }: &Entry| match self.syntax {
            _ if option.name == PARAMETERS => self.parameter_words(),
            Some(syntax) if self.is_carrier(option) => self.constant_lines(syntax),
            _ => value.clone(),
        };
        self.of_origin(Origin::Plugin).map(text).collect()
    }

    /// The constants that have another value than in the bot's file, each with that value.
    pub(crate) fn changed_constants(&self) -> impl Iterator<Item = (&OptionInfo, &str)> {
        let changed = self.of_origin(Origin::Constant).filter(|it| it.value != it.option.default);
        changed.filter_map(|entry| Some((&entry.option, entry.value.as_deref()?)))
    }

    fn constant_lines(&self, syntax: Syntax) -> Option<String> {
        let line = |(option, value): (&OptionInfo, &str)| {
            format!("{}={}\n", option.name, constants::literal(value, option.kind, syntax))
        };
        let lines: String = self.changed_constants().map(line).collect();
        (!lines.is_empty()).then_some(lines)
    }

    fn parameter_words(&self) -> Option<String> {
        let word = |it: &Entry| Some(format!("{}={}", it.option.name, it.value.as_ref()?));
        let words: Vec<_> = self.of_origin(Origin::Parameter).filter_map(word).collect();
        shlex::try_join(words.iter().map(String::as_str)).ok()
    }
}
