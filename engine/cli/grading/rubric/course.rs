//! Parses and validates a rubric's `[course]` table.

use std::path::PathBuf;

use reversi::bot::discover::has_player;
use reversi::bot::options::Assignment;
use reversi::bot::toml_file::TomlFile;
use reversi::system::files;
use reversi_arena::error::{Error, Result};
use serde::Deserialize;
use toml::Spanned;

use crate::class::{Harness, Kit, check_shared_options};

type Text = Spanned<String>;

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [course] table")]
pub(super) struct CourseTable {
    convention: Option<Text>,
    protocol: Option<Text>,
    kit: Option<Text>,
    place: Option<Spanned<Texts>>,
    prelude: Option<Text>,
    packages: Option<Spanned<Texts>>,
    build: Option<Text>,
    command: Option<Text>,
    starter: Option<Spanned<Texts>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "write a text in quotes, or a list such as [\"a\", \"b\"]")]
enum Texts {
    One(String),
    Several(Vec<String>),
}

impl Texts {
    fn all(&self) -> &[String] {
        match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::Several(texts) => texts,
        }
    }
}

impl CourseTable {
    pub(super) fn harness(&self, file: &TomlFile) -> Result<Harness> {
        let mut starters = Vec::new();
        if let Some(starter) = &self.starter {
            for text in starter.get_ref().all() {
                starters.push(existing(file, text, starter)?);
            }
        }
        let course_options = self.options(file)?;
        Ok(Harness {
            typed_options: String::new(),
            kit: self.kit(file, &course_options)?,
            course_options,
            prelude: self.prelude.as_ref().map(|it| prelude(file, it)).transpose()?,
            packages: self.packages.as_ref().map(|it| packages(it.get_ref())),
            starters,
        })
    }

    /// The bot options that say how a bot is built and called.
    fn options(&self, file: &TomlFile) -> Result<Vec<Assignment>> {
        let of_programs =
            [("protocol", &self.protocol), ("build", &self.build), ("command", &self.command)];
        let mut options = Vec::new();
        for (key, value) in [("convention", &self.convention)].into_iter().chain(of_programs) {
            let Some(value) = value else { continue };
            if key != "convention" && self.convention.is_some() {
                return Err(file.error(value, format!(
                    "`convention` is for a Python function or class, and `{key}` is for a program: \
                     keep only one of the two"
                )));
            }
            let place = file.place(&value.span());
            let option = Assignment {
                folder: file.folder(),
                place: Some(place.clone()),
                ..Assignment::new(key, value.get_ref())
            };
            check_shared_options(vec![option.clone()], &place)?;
            options.push(option);
        }
        Ok(options)
    }

    fn kit(&self, file: &TomlFile, options: &[Assignment]) -> Result<Option<Kit>> {
        let Some(folder) = &self.kit else {
            let why = "`place` is a path in the kit, so it needs the key `kit` too";
            return self.place.as_ref().map_or(Ok(None), |place| Err(file.error(place, why)));
        };
        let path = existing(file, folder.get_ref(), folder)?;
        let mut kit = Kit::read(&path).map_err(|error| error.at(file.place(&folder.span())))?;
        match &self.place {
            Some(places) => {
                let added = places.get_ref().all().iter().try_for_each(|it| kit.add_place(it));
                added.map_err(|error| error.at(file.place(&places.span())))?;
            }
            None if has_player(&path, options) => {
                let why = "the kit has a bot of its own, so say which of its files the students \
                           replace, as in place = \"agents/student_agent.py\". If they replace \
                           none, write place = \".\"";
                return Err(file.error(folder, why));
            }
            None => {}
        }
        Ok(Some(kit))
    }
}

/// The path that `text` names, from the rubric's folder. Fails at `value` if nothing is there.
fn existing<T>(file: &TomlFile, text: &str, value: &Spanned<T>) -> Result<PathBuf> {
    let path = file.folder().join(text.replace('\\', "/"));
    let missing = |error| files::unreadable(&path, &error).at(file.place(&value.span()));
    path.metadata().map_err(missing)?;
    Ok(path)
}

fn prelude(file: &TomlFile, value: &Text) -> Result<PathBuf> {
    let path = existing(file, value.get_ref(), value)?;
    match reversi::bot::languages::of_file(&path).and_then(|it| it.include_option) {
        Some(_) => Ok(path),
        None => Err(Error::input("`prelude` must be a .py, .ipynb or .js file")
            .at(file.place(&value.span()))),
    }
}

/// The names of the packages. One text may hold several names, as in `"numpy, scipy"`.
fn packages(texts: &Texts) -> Vec<String> {
    let names = texts.all().iter().flat_map(|text| text.split([',', ' ']));
    names.filter(|name| !name.is_empty()).map(str::to_owned).collect()
}
