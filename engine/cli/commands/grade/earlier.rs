//! Matches the students in an earlier run's output with the students in this run.

use std::collections::{HashMap, HashSet};

use reversi_arena::text;

use crate::class::{Class, Student, fold_name};
use crate::grading::roster::id_key;

/// A student's name and id, as recorded in an earlier run's CSV file or feedback folder.
pub(super) struct PastStudent {
    pub(super) name: String,
    /// The student's id, or "" if the student has none.
    pub(super) id: String,
}

/// For each `listed` student, returns the name of the same student in `class`, whose new result
/// replaces the old one. Students are matched by a unique id, or else by name.
pub(super) fn successors<'a>(listed: &[PastStudent], class: &'a Class) -> Vec<Option<&'a str>> {
    let id_of = |student: &Student| id_key(student.id.as_deref().unwrap_or_default());
    let by_name: HashMap<_, _> = class.students().map(|it| (name_key(&it.name), it)).collect();
    // For each id: the number of earlier students who had it, and the current students who have it.
    let mut by_id = HashMap::<_, (usize, Vec<_>)>::new();
    for it in listed {
        by_id.entry(id_key(&it.id)).or_default().0 += 1;
    }
    for it in class.students() {
        by_id.entry(id_of(it)).or_default().1.push(it);
    }

    let successor = |listed: &PastStudent| {
        let id = id_key(&listed.id);
        let student = match &by_id[&id] {
            (1, holders) if holders.len() == 1 && !id.is_empty() => holders[0],
            _ => *by_name
                .get(&name_key(&listed.name))
                .filter(|it| id.is_empty() || it.id.is_none() || id_of(it) == id)?,
        };
        Some(student.name.as_str())
    };
    listed.iter().map(successor).collect()
}

/// The names of the `listed` students who are not in `class`.
pub(super) fn others<'a>(listed: &'a [PastStudent], class: &Class) -> Vec<&'a str> {
    let pairs = listed.iter().zip(successors(listed, class));
    pairs.filter(|(_, successor)| successor.is_none()).map(|(it, _)| it.name.as_str()).collect()
}

/// Appends the id to the name of each student in `class` who shares a name with a different
/// `listed` student, as would happen if both were in one download.
pub(super) fn tell_namesakes_apart<'a>(
    class: &mut Class,
    listed: impl Iterator<Item = &'a PastStudent>,
) {
    let mut ids = HashMap::<_, HashSet<_>>::new();
    for PastStudent { name, id } in listed.filter(|it| !it.id.is_empty()) {
        let name = name.strip_suffix(&format!(" ({id})")).unwrap_or(name);
        ids.entry(fold_name(name)).or_default().insert(id_key(id));
    }
    for student in class.submissions.iter_mut().flat_map(|it| &mut it.students) {
        let Some((id, namesakes)) = student.id.as_ref().zip(ids.get(&fold_name(&student.name)))
        else {
            continue;
        };
        if namesakes.iter().any(|other| *other != id_key(id)) {
            student.name = format!("{} ({id})", student.name);
        }
    }
}

/// Converts a student's name to a file name, by shortening it and replacing forbidden characters.
pub(super) fn file_stem(student: &str) -> String {
    let reserved = if cfg!(windows) { "/\0\\<>:\"|?*" } else { "/\0" };
    student[..student.floor_char_boundary(250)].replace(|it| reserved.contains(it), "_")
}

/// Normalises a name, so that its forms in a download, in a CSV cell and in a feedback file's name
/// are equal.
fn name_key(name: &str) -> String {
    file_stem(text::one_line(name).trim_start_matches('\''))
}
