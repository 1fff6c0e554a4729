//! The options that users set, checked against those that a plugin offers.

use std::path::{self, Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::player::{OptionInfo, OptionKind};
use reversi_arena::text;

use crate::system::paths;

/// The longest value, in bytes.
const VALUE_LIMIT: usize = 8192;

/// One `name=value`.
#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub(crate) name: String,
    pub(crate) value: String,
    /// What a path in the value is relative to.
    pub(crate) folder: PathBuf,
    /// The manifest and line that it stands on.
    pub(crate) place: Option<String>,
}

impl Assignment {
    pub(crate) fn new(name: &str, value: &str) -> Self {
        Self {
            name: name.trim().to_owned(),
            value: value.to_owned(),
            folder: PathBuf::new(),
            place: None,
        }
    }

    /// Reads `a=1,b=2`. The option `command` takes all the rest, commas included.
    pub(crate) fn parse_list(mut rest: &str) -> Result<Vec<Self>> {
        let mut list = Vec::new();
        while !rest.trim().is_empty() {
            let item;
            (item, rest) = match rest.split_once(',') {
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

    /// The one that counts for an option.
    pub(crate) fn last<'a>(list: &'a [Self], name: &str) -> Option<&'a Self> {
        list.iter().rfind(|option| option.name == name)
    }

    pub(crate) fn path(&self) -> PathBuf {
        paths::from_text(self.folder.join(&self.value))
    }

    fn checked(&self, kind: OptionKind) -> Result<String> {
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

/// Each way to part a text into a name and the options after a colon, from the last colon.
pub(crate) fn splits(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.rmatch_indices(':').map(|(at, _)| (&text[..at], &text[at + 1..]))
}

fn absolute(path: &Path) -> Result<String> {
    let absolute = path.metadata().and_then(|_| path::absolute(path));
    absolute.map(paths::to_text).map_err(|error| Error::reading(path.display(), &error))
}

/// Each option that a plugin offers, in its order, with its value.
#[derive(Clone, Debug)]
pub(crate) struct Values(Vec<(OptionInfo, Option<String>)>);

impl Values {
    /// The last value that the user set for each option, or else its default.
    pub(super) fn new(offered: &[OptionInfo], set: &[Assignment], bot: &str) -> Result<Self> {
        let mut values = Self(offered.iter().map(|it| (it.clone(), it.default.clone())).collect());
        for assignment in set {
            let option = offered.iter().find(|option| option.name == assignment.name);
            let names = offered.iter().map(|option| option.name.as_str());
            let value = option
                .ok_or_else(|| Error::input(text::unknown("option", &assignment.name, names)))
                .and_then(|option| assignment.checked(option.kind))
                .map_err(|error| error.at(assignment.place.as_deref().unwrap_or(bot)))?;
            values.set(&assignment.name, value);
        }
        Ok(values)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(option, _)| option.name == name)?.1
    }

    pub(crate) fn set(&mut self, name: &str, text: String) {
        if let Some((_, value)) = self.0.iter_mut().find(|(option, _)| option.name == name) {
            *value = Some(text);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&OptionInfo, Option<&str>)> {
        self.0.iter().map(|(option, value)| (option, value.as_deref()))
    }

    /// The files and folders that are given.
    pub(crate) fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let given = self.iter().filter(|(option, _)| option.kind == OptionKind::Path);
        given.filter_map(|(_, value)| value.map(paths::from_text))
    }

    /// Puts another in the place of each of the [`paths`](Self::paths).
    pub(crate) fn move_paths(&mut self, moved: impl Fn(&Path) -> PathBuf) {
        let given = self.0.iter_mut().filter(|(option, _)| option.kind == OptionKind::Path);
        for path in given.flat_map(|(_, value)| value) {
            *path = paths::to_text(moved(&paths::from_text(&*path)));
        }
    }

    /// The values as a plugin takes them.
    pub(crate) fn texts(&self) -> Vec<Option<String>> {
        self.0.iter().map(|(_, value)| value.clone()).collect()
    }
}
