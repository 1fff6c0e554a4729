//! The names and ids of the enrolled students, which resolve ambiguous file names in a download.

use std::collections::HashSet;

use super::student::fold_name;

/// The names and ids from the `--roster` file. Both are empty if no roster was given.
#[derive(Default)]
pub(crate) struct Register {
    /// Two lines for each student: the name as the roster spells it, and the normalised name.
    pub(super) names: String,
    ids: HashSet<String>,
}

impl Register {
    pub(crate) fn add(&mut self, name: &str, ids: &[&str]) {
        self.names.extend([name, "\n", &fold_name(name), "\n"]);
        self.ids.extend(ids.iter().map(|id| id.trim_start_matches('0').to_owned()));
    }

    pub(super) fn has_id(&self, id: &str) -> bool {
        let id = id.trim_start_matches('0');
        !id.is_empty() && self.ids.contains(id)
    }
}
