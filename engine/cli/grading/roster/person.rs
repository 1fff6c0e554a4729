//! Extracts each student's name, email address, group and ids from the rows of a roster.

use std::collections::HashMap;

use super::headings::{EMAIL, FIRST_NAME, FULL_NAME, GROUP, Headings, ID, LAST_NAME};
use super::sheet::Sheet;
use crate::class::fold_name;

pub(crate) struct Person<'a> {
    pub(crate) row: usize,
    /// A key that is unique within the roster, and that identifies the same student in another
    /// export of the gradebook.
    pub(crate) key: String,
    /// The student's name for messages, or the student's id if the row has no name.
    pub(crate) label: String,
    pub(super) name: String,
    pub(super) email: &'a str,
    pub(super) group: &'a str,
    /// The row's cells in all the columns of ids and login names.
    pub(super) ids: Vec<&'a str>,
}

impl<'a> Person<'a> {
    /// Makes a `Person` from each of the `rows` that has a name, an id or an email address.
    pub(super) fn all(
        sheet: &'a Sheet,
        headings: &Headings,
        rows: impl Iterator<Item = usize>,
    ) -> Vec<Self> {
        let [full, first, last, email, group] =
            [FULL_NAME, FIRST_NAME, LAST_NAME, EMAIL, GROUP].map(|it| headings.find(it));
        let ids: Vec<_> = ID.iter().filter_map(|it| headings.find(&[it])).collect();
        let mut counts = HashMap::<_, usize>::new();
        let person = |row| {
            let cell = |column: Option<usize>| column.map_or("", |column| sheet.text(row, column));
            let name = match full {
                Some(_) => cell(full).to_owned(),
                None => format!("{} {}", cell(first), cell(last)).trim().to_owned(),
            };
            let ids: Vec<_> = ids.iter().map(|&column| sheet.text(row, column)).collect();
            let id = ids.iter().copied().find(|it| !it.is_empty()).unwrap_or(cell(email));
            let label = [&name, id].into_iter().find(|it| !it.is_empty())?.to_owned();
            // The key includes the name, because an id might be just a row number, which a
            // different student could have in another export.
            let key = format!("{} {}", fold_name(&name), id_key(id));
            let repeats = counts.entry(key.clone()).and_modify(|it| *it += 1).or_default();
            let key = format!("{key} {repeats}");
            Some(Self { row, key, label, name, email: cell(email), group: cell(group), ids })
        };
        rows.filter_map(person).collect()
    }
}

/// Normalises an id for comparison. This undoes a spreadsheet's changes to leading zeros and
/// decimals, and removes the word from Moodle's `Participant 123`.
pub(crate) fn id_key(id: &str) -> String {
    let key = fold_name(id.trim_end_matches(".0").trim_end_matches(".00"));
    key.trim_start_matches("participant").trim_start_matches('0').to_owned()
}
