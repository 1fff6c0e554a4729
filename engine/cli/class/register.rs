//! Who is enrolled in the course, which settles a download that can be read in two ways.

use std::collections::HashSet;

use super::student::fold_name;

/// The names and ids in a roster. It is empty if there is no roster.
#[derive(Default)]
pub(crate) struct Register {
    /// Each name on a line, as it is written and with its words run together.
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
