//! Parses the options that users give a bot, and validates them against the plugin's options.

use std::path::{self, Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::player::{OptionInfo, OptionKind};
use reversi_arena::text;
use reversi_interop::process::{ENVIRONMENT_PREFIX, PARAMETERS};
use reversi_text::tokens::Syntax;

use super::constants;
use super::toml_file::TIME_KEYS;
use crate::system::{files, paths};

/// The maximum length of an option's value, in bytes.
const VALUE_LIMIT: usize = 8192;

/// One option as the user has set it: `name=value`.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub name: String,
    pub value: String,
    /// The folder that the value is relative to, if the value is a path.
    pub folder: PathBuf,
    /// The file and line of the setting, for error messages, if the setting comes from a manifest.
    pub place: Option<String>,
}

impl Assignment {
    pub fn new(name: &str, value: &str) -> Self {
        Self {
            name: name.trim().to_owned(),
            value: value.to_owned(),
            folder: PathBuf::new(),
            place: None,
        }
    }

    /// Parses a list such as `a=1,b=2`. The option `command` takes the whole rest of the text,
    /// commas included. The option `build` takes any comma that no other option follows.
    pub fn parse_list(mut rest: &str) -> Result<Vec<Self>> {
        let mut list = Vec::new();
        while !rest.trim().is_empty() {
            let item;
            let is_build = rest.trim_start().starts_with("build=");
            let mut commas = rest.match_indices(',').map(|(at, _)| (&rest[..at], &rest[at + 1..]));
            (item, rest) = match commas.find(|(_, next)| !is_build || begins_option(next)) {
                Some(split) if !rest.trim_start().starts_with("command=") => split,
                _ => (rest, ""),
            };
            let (name, value) = item.split_once('=').ok_or_else(|| {
                Error::input(format!("the option `{item}` has no value: write name=value"))
            })?;
            list.push(Self::new(name, value));
        }
        Ok(list)
    }

    /// Finds the last setting of the option `name`, which overrides any earlier settings.
    pub fn last<'a>(list: &'a [Self], name: &str) -> Option<&'a Self> {
        list.iter().rfind(|option| option.name == name)
    }

    pub fn path(&self) -> PathBuf {
        paths::from_text(self.folder.join(&self.value))
    }

    pub(super) fn checked(&self, kind: OptionKind) -> Result<String> {
        let (name, value) = (&self.name, self.value.trim());
        let wanted = match kind {
            _ if value.len() > VALUE_LIMIT || value.contains('\0') => {
                "a text of at most 8 KiB".into()
            }
            OptionKind::Integer(min, max)
                if !value.parse().is_ok_and(|n| (min..=max).contains(&n)) =>
            {
                format!("a whole number from {min} to {max}")
            }
            OptionKind::Number if !value.parse().is_ok_and(f64::is_finite) => "a number".into(),
            OptionKind::Flag if value.parse::<bool>().is_err() => "true or false".into(),
            OptionKind::Path => return absolute(&self.path()),
            OptionKind::Text => return Ok(self.value.clone()),
            _ => return Ok(value.to_owned()),
        };
        Err(Error::input(format!(
            "the option `{name}` takes {wanted}, not `{}`",
            text::shorten(value, 60)
        )))
    }
}

fn begins_option(text: &str) -> bool {
    text.split_once('=').is_some_and(|(name, _)| text::identifiers(name.trim()).count() == 1)
}

/// Every way to split `text` at a colon into a name and its options, from the last colon to the
/// first.
pub(crate) fn splits(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.rmatch_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]))
}

/// Splits a command-line argument of the form `PATH:OPTIONS` into the path and the options. The
/// options are empty if the whole argument is an existing path.
pub fn after_path(word: &str) -> (PathBuf, String) {
    let parts = splits(word).filter(|(_, options)| options.contains('='));
    let mut readings = [(word, "")].into_iter().chain(parts);
    let (path, options) = readings.find(|it| paths::from_text(it.0).exists()).unwrap_or((word, ""));
    (paths::from_text(path), options.to_owned())
}

fn absolute(path: &Path) -> Result<String> {
    let absolute = path.metadata().and_then(|_| path::absolute(path));
    absolute.map(paths::to_text).map_err(|error| files::unreadable(path, &error))
}

/// All options of a bot, each with its validated value or its default.
#[derive(Clone, Debug)]
pub struct OptionValues {
    /// The plugin's options in the order of their declaration, followed by the constants in the
    /// bot's file, and then by a program's parameters.
    all: Vec<(OptionInfo, Option<String>)>,
    /// How many entries at the start of `all` are the plugin's options.
    offered: usize,
    /// How many entries at the end of `all` are a program's parameters.
    parameters: usize,
    syntax: Option<Syntax>,
}

impl OptionValues {
    /// Starts with the options that a plugin offers, each at its default value.
    pub fn new(offered: &[OptionInfo]) -> Self {
        let all = offered.iter().cloned().map(at_default).collect();
        Self { all, offered: offered.len(), parameters: 0, syntax: None }
    }

    /// Adds the constants of a source, except those that are named like an option of the plugin.
    pub(super) fn add_constants(&mut self, source: &str, syntax: Syntax) {
        let mut found = constants::options(source, syntax);
        found.retain(|constant| self.all.iter().all(|(option, _)| option.name != constant.name));
        self.all.extend(found.into_iter().map(at_default));
        self.syntax = Some(syntax);
    }

    /// Adds the options that a program takes through its command or its environment.
    pub(super) fn add_parameters(&mut self, parameters: Vec<OptionInfo>) {
        self.parameters = parameters.len();
        self.all.extend(parameters.into_iter().map(at_default));
    }

    fn constants(&self) -> &[(OptionInfo, Option<String>)] {
        &self.all[self.offered..self.all.len() - self.parameters]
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
        let (offered, added) = self.all.split_at(self.offered);
        let is_capital = name.contains(char::is_uppercase);
        if is_capital
            && self.syntax.is_none()
            && offered.iter().any(|(it, _)| it.name == PARAMETERS)
        {
            let name = text::shorten(name, 200);
            return format!(
                "unknown option `{name}`: to pass it to the program, write {{{name}}} in the \
                 option `command`, or set the environment variable with {ENVIRONMENT_PREFIX}{name}"
            );
        }
        if self.syntax.is_none() || !is_capital {
            let all = added.iter().chain(offered).map(|(option, _)| option);
            let known = all.filter(|it| !self.is_carrier(it)).map(|it| it.name.as_str());
            return text::unknown("option", name, known);
        }
        let names: Vec<_> =
            self.constants().iter().map(|(option, _)| option.name.as_str()).collect();
        let known = if names.is_empty() {
            format!(
                "none (a constant is a top-level line such as {})",
                constants::example(self.syntax)
            )
        } else {
            text::shorten(&names.join(", "), 1000)
        };
        format!("unknown constant `{}`: the bot's file has {known}", text::shorten(name, 200))
    }

    /// Whether `option` is a hidden option, which passes other options' values to an adapter.
    fn is_carrier(&self, option: &OptionInfo) -> bool {
        let is_script = self.syntax.is_some_and(|it| !it.is_compiled());
        option.name == PARAMETERS || (is_script && option.name == constants::OPTION)
    }

    /// Whether the option `name` is a constant in a source that is compiled.
    pub fn is_compiled_in(&self, name: &str) -> bool {
        self.syntax.is_some_and(Syntax::is_compiled)
            && self.constants().iter().any(|(it, _)| it.name == name)
    }

    /// Whether the option `name` is a constant or a parameter, and so was not declared by a plugin.
    pub fn is_constant(&self, name: &str) -> bool {
        self.all[self.offered..].iter().any(|(option, _)| option.name == name)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(option, _)| option.name == name)?.1
    }

    pub fn set(&mut self, name: &str, text: String) {
        if let Some((_, value)) = self.all.iter_mut().find(|(option, _)| option.name == name) {
            *value = Some(text);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&OptionInfo, Option<&str>)> {
        let own = self.all.iter().filter(|(option, _)| !self.is_carrier(option));
        own.map(|(option, value)| (option, value.as_deref()))
    }

    /// The values of all options that hold the path of a file or folder.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let given = self.iter().filter(|(option, _)| option.kind == OptionKind::Path);
        given.filter_map(|(_, value)| value.map(paths::from_text))
    }

    /// Replaces each of the [`paths`](Self::paths) by the path that `moved` returns for it.
    pub(crate) fn move_paths(&mut self, moved: impl Fn(&Path) -> PathBuf) {
        let given = self.all.iter_mut().filter(|(option, _)| option.kind == OptionKind::Path);
        for path in given.flat_map(|(_, value)| value) {
            *path = paths::to_text(moved(&paths::from_text(&*path)));
        }
    }

    /// The values in the form that a plugin receives: one string for each declared option, in
    /// order.
    pub fn texts(&self) -> Vec<Option<String>> {
        let text = |(option, value): &(OptionInfo, Option<String>)| match self.syntax {
            _ if option.name == PARAMETERS => self.parameter_words(),
            Some(syntax) if self.is_carrier(option) => self.constant_lines(syntax),
            _ => value.clone(),
        };
        self.all[..self.offered].iter().map(text).collect()
    }

    /// The constants that have another value than in the bot's file, each with that value.
    pub(crate) fn changed_constants(&self) -> impl Iterator<Item = (&OptionInfo, &str)> {
        let changed = self.constants().iter().filter(|(option, value)| *value != option.default);
        changed.filter_map(|(option, value)| Some((option, value.as_deref()?)))
    }

    fn constant_lines(&self, syntax: Syntax) -> Option<String> {
        let line = |(option, value): (&OptionInfo, &str)| {
            format!("{}={}\n", option.name, constants::literal(value, option.kind, syntax))
        };
        let lines: String = self.changed_constants().map(line).collect();
        (!lines.is_empty()).then_some(lines)
    }

    fn parameter_words(&self) -> Option<String> {
        let set = &self.all[self.all.len() - self.parameters..];
        let word = |(option, value): &(OptionInfo, Option<String>)| {
            Some(format!("{}={}", option.name, value.as_ref()?))
        };
        let words: Vec<_> = set.iter().filter_map(word).collect();
        shlex::try_join(words.iter().map(String::as_str)).ok()
    }
}

fn at_default(option: OptionInfo) -> (OptionInfo, Option<String>) {
    let value = option.default.clone();
    (option, value)
}
