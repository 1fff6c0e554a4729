//! The names and ids of students: as found in a download, and as listed in the roster.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug)]
pub(crate) struct Student {
    /// The student's name in the results. It is unique within the class.
    pub(crate) name: String,
    /// The student's name exactly as the download spells it.
    pub(crate) raw_name: String,
    /// The student's id in the course system.
    pub(crate) id: Option<String>,
    pub(crate) email: Option<String>,
}

impl Student {
    pub(super) fn new(name: &str, id: Option<&str>) -> Self {
        Self { name: name.into(), raw_name: name.into(), id: id.map(Into::into), email: None }
    }
}

/// The names and ids from the `--roster` file, which resolve ambiguous file names in a download.
/// Both are empty if no roster was given.
#[derive(Default)]
pub(crate) struct Enrolment {
    /// Two lines for each student: the name as the roster spells it, and the normalised name.
    pub(super) names: String,
    ids: HashSet<String>,
}

impl Enrolment {
    pub(crate) fn add(&mut self, name: &str, ids: &[&str]) {
        self.names.extend([name, "\n", &fold_name(name), "\n"]);
        self.ids.extend(ids.iter().map(|id| id.trim_start_matches('0').to_owned()));
    }

    pub(super) fn has_id(&self, id: &str) -> bool {
        let id = id.trim_start_matches('0');
        !id.is_empty() && self.ids.contains(id)
    }
}

/// Lower-cases a name and removes accents, spaces and punctuation, because course systems differ in
/// how they write those.
pub(crate) fn fold_name(name: &str) -> String {
    name.nfkd().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
