//! The options that users set, checked against those that a plugin offers.

use std::path::{self, Path, PathBuf};

use reversi_host::{Kind, OptionInfo};

use super::Bot;
use crate::text::{self, paths};
use crate::{Error, Result};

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

    pub(crate) fn path(&self) -> PathBuf {
        paths::from_text(self.folder.join(&self.value))
    }

    fn checked(&self, kind: Kind) -> Result<String> {
        let (name, value) = (&self.name, self.value.trim());
        let wanted = match kind {
            _ if value.len() > VALUE_LIMIT || value.contains('\0') => {
                "a text of at most 8 KiB".into()
            }
            Kind::Integer(min, max) if !value.parse().is_ok_and(|n| (min..=max).contains(&n)) => {
                format!("a whole number from {min} to {max}")
            }
            Kind::Number if !value.parse().is_ok_and(f64::is_finite) => "a number".into(),
            Kind::Flag if value.parse::<bool>().is_err() => "true or false".into(),
            Kind::Path => return absolute(&self.path()),
            Kind::Text => return Ok(self.value.clone()),
            _ => return Ok(value.to_owned()),
        };
        Err(Error::input(format!(
            "the option `{name}` takes {wanted}, not `{}`",
            text::shorten(value, 60)
        )))
    }
}

fn absolute(path: &Path) -> Result<String> {
    let absolute = path.metadata().and_then(|_| path::absolute(path));
    absolute.map(paths::to_text).map_err(|error| Error::reading(path, &error))
}

/// The value of each offered option, in their order: the last that the user set, or its default.
pub(crate) fn values(bot: &Bot, offered: &[OptionInfo]) -> Result<Vec<Option<String>>> {
    let mut values: Vec<_> = offered.iter().map(|option| option.default.clone()).collect();
    for set in &bot.options {
        let here = |error: Error| error.at(set.place.as_ref().unwrap_or(&bot.name));
        let names = offered.iter().map(|option| option.name.as_str());
        let index = names.clone().position(|name| name == set.name);
        let index =
            index.ok_or_else(|| here(Error::input(text::unknown("option", &set.name, names))))?;
        values[index] = Some(set.checked(offered[index].kind).map_err(here)?);
    }
    Ok(values)
}
