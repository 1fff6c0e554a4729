//! Parses the options that users give a bot, and checks each value against its kind.

use std::path::{self, Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::player::OptionKind;
use reversi_arena::text;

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
