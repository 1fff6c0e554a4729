//! Matches the students in a download with the rows of a gradebook. A student who could belong to
//! more than one row is left unmatched, rather than guessed.

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use super::person::{Person, id_key};
use crate::class::{Class, Student, fold_name};

/// The normalised names of gradebook rows that are not real students. `studenttest` is the test
/// student that Canvas creates for instructors.
const NON_STUDENT_ROWS: [&str; 3] = ["studenttest", "total", ""];

const MAX_NAME_WORDS: usize = 20;

/// The result of matching a download with a roster. The field names are keys in `--json` output.
#[derive(Default, Serialize)]
pub(crate) struct Matching {
    /// The roster rows of each matched student, by the student's name. Only a group has several
    /// rows.
    #[serde(skip)]
    pub(crate) rows: HashMap<String, BTreeSet<usize>>,
    /// Whether the roster and the download use different kinds of id, so that ids were ignored.
    #[serde(skip)]
    pub(crate) has_other_ids: bool,
    /// The students in the roster who have no submission.
    pub(crate) missing: Vec<String>,
    /// The students in the download who are not in the roster.
    pub(crate) unmatched: Vec<String>,
    /// The students in the download who match several rows, or who match the same row as a
    /// classmate.
    pub(crate) ambiguous: Vec<String>,
}

/// A map from a key, such as a name or an id, to the roster rows that have the key.
#[derive(Default)]
struct RowsByKey(HashMap<String, BTreeSet<usize>>);

impl RowsByKey {
    fn add(&mut self, key: String, row: usize) {
        if !key.is_empty() {
            self.0.entry(key).or_default().insert(row);
        }
    }

    fn rows(&self, key: &str) -> BTreeSet<usize> {
        self.0.get(key).cloned().unwrap_or_default()
    }
}

/// Indexes for looking up a roster's rows by id, email address, name, group or login.
#[derive(Default)]
struct RosterIndex {
    /// The ids of the course system that made the download.
    ids: RowsByKey,
    emails: RowsByKey,
    names: RowsByKey,
    groups: RowsByKey,
    /// Every kind of id and login name. Files in an ordinary class folder may be named after these.
    logins: RowsByKey,
}

impl Matching {
    /// Matches the `class` with the roster's `people`. `own_id` returns a roster row's id in the
    /// course system that made the download.
    pub(super) fn new<'a>(
        people: Vec<Person>,
        own_id: impl Fn(usize) -> &'a str,
        class: &Class,
    ) -> Self {
        let mut index = RosterIndex::new(&people, own_id);
        let has_other_ids = index.has_other_ids(class);
        if has_other_ids {
            index.ids = RowsByKey::default();
        }
        let candidates: Vec<_> = class.students().map(|it| (it, index.rows_for(it))).collect();
        let mut claims = HashMap::<_, usize>::new();
        for &row in candidates.iter().flat_map(|(_, rows)| rows) {
            *claims.entry(row).or_default() += 1;
        }

        let mut matching = Self { has_other_ids, ..Self::default() };
        for (student, rows) in candidates {
            let is_clear = rows.len() == 1 || rows == index.group_of(student);
            let name = student.name.clone();
            if rows.is_empty() {
                matching.unmatched.push(name);
            } else if is_clear && rows.iter().all(|row| claims[row] == 1) {
                matching.rows.insert(name, rows);
            } else {
                matching.ambiguous.push(name);
            }
        }
        let unclaimed = people.into_iter().filter(|it| !claims.contains_key(&it.row));
        matching.missing = unclaimed.map(|it| it.label).collect();
        matching.missing.retain(|label| !NON_STUDENT_ROWS.contains(&fold_name(label).as_str()));
        matching
    }
}

impl RosterIndex {
    fn new<'a>(people: &[Person], own_id: impl Fn(usize) -> &'a str) -> Self {
        let mut index = Self::default();
        for &Person { row, ref name, email, group, ref ids, .. } in people {
            spellings(name).for_each(|spelling| index.names.add(spelling, row));
            index.groups.add(fold_name(group), row);
            // Moodle's download escapes a group's name for HTML, so index that spelling too.
            let escaped = group.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            index.groups.add(fold_name(&escaped), row);
            index.ids.add(id_key(own_id(row)), row);
            index.emails.add(email.to_lowercase(), row);
            for login in ids.iter().copied().chain(email.split('@').next()) {
                index.logins.add(id_key(login), row);
            }
        }
        index
    }

    fn by_id(&self, student: &Student) -> BTreeSet<usize> {
        self.ids.rows(&id_key(student.id.as_deref().unwrap_or_default()))
    }

    fn by_name(&self, student: &Student) -> BTreeSet<usize> {
        self.names.rows(&fold_name(&student.raw_name))
    }

    /// The rows of the group's members, if the download's `student` is really a group.
    fn group_of(&self, student: &Student) -> BTreeSet<usize> {
        self.groups.rows(&fold_name(&student.raw_name))
    }

    /// Whether the roster's ids are of a different kind from the download's. That is assumed if no
    /// id matches, or if names match and no id leads to the same row as the student's name.
    fn has_other_ids(&self, class: &Class) -> bool {
        let any = |holds: &dyn Fn(&Student) -> bool| class.students().any(holds);
        let agree = any(&|it| !self.by_id(it).is_disjoint(&self.by_name(it)));
        let names_fit = any(&|it| !self.by_name(it).is_empty());
        !self.ids.0.is_empty() && !agree && (names_fit || !any(&|it| !self.by_id(it).is_empty()))
    }

    fn rows_for(&self, student: &Student) -> BTreeSet<usize> {
        let (by_id, by_name) = (self.by_id(student), self.by_name(student));
        let group = self.group_of(student);
        if by_name.is_empty() && !group.is_empty() {
            return group;
        }
        if !by_id.is_empty() {
            // If the id and the name lead to different rows, return both, which is ambiguous.
            return if by_id.is_disjoint(&by_name) { &by_id | &by_name } else { by_id };
        }
        match (&student.id, &student.email) {
            (_, Some(email)) if !self.emails.0.is_empty() => {
                self.emails.rows(&email.to_lowercase())
            }
            // The id is not in the roster, so a row with the same name is a different student.
            (Some(_), _) if !self.ids.0.is_empty() => BTreeSet::new(),
            (Some(_), _) => by_name,
            (None, _) => &by_name | &self.logins.rows(&id_key(&student.raw_name)),
        }
    }
}

/// Every rotation of the words of `name`, normalised, because the family name may come first or
/// last.
fn spellings(name: &str) -> impl Iterator<Item = String> {
    let words: Vec<_> = name.split([' ', ',']).take(MAX_NAME_WORDS).map(fold_name).collect();
    (0..words.len()).map(move |first| words[first..].concat() + &words[..first].concat())
}
