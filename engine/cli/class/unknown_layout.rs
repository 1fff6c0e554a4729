//! Recognises the download of an unknown course system, whose entries are not one for each student.
//! An ordinary class, with names such as `team_1` or `ann_lee`, must show none of the signs.

use std::collections::{BTreeMap, HashSet};

use reversi_arena::error::{Error, Result};

use super::names;
use super::node::FileNode;

/// So many folders with a bot each are a class, whatever their names.
const MANY_FOLDERS: usize = 8;
const MAX_DEPTH: usize = 6;

/// Evidence that the entries are not one for each student.
struct Sign {
    what: String,
    /// A pattern that may fit the download.
    pattern: String,
}

/// Fails with advice if `entries` should not be graded as one submission each.
pub(super) fn refuse(entries: &[FileNode]) -> Result<()> {
    let code: Vec<_> = entries.iter().filter(|it| it.may_have_code()).collect();
    let sign = attempts(&code).or_else(|| helpers(&code)).or_else(|| class_inside(&code));
    sign.map_or(Ok(()), |Sign { what, pattern }| {
        Err(Error::input(format!(
            "this does not look like one file or folder for each student: {what}. Say where the \
             student's name stands in a path, with a line at the top of the rubric such as\n  \
             pattern = \"{pattern}\"\n\
             If each file or folder is one student's after all, write pattern = \"{{student}}\""
        )))
    })
}

/// Finds two names that differ only in the attempt, as `ann_1_bot.py` and `ann_2_bot.py` do.
fn attempts(entries: &[&FileNode]) -> Option<Sign> {
    let mut by_owner = BTreeMap::<_, Vec<_>>::new();
    for entry in entries {
        if let Some((owner, number, file)) = split_at_number(&entry.name) {
            // An email address identifies a student, whatever the files are called.
            let file = if owner.contains('@') { "" } else { file };
            by_owner.entry((owner, file)).or_default().push((number, &entry.name));
        }
    }
    by_owner.iter().find_map(|(&(owner, file), own)| {
        let [(number, first), (_, second), ..] = own[..] else { return None };
        let is_time = number.len() >= "2026-01-05-1000".len();
        let mut others = by_owner.iter().filter(|((other, it), _)| *other != owner && *it == file);
        // Numbered teams share one name and never share a number. Attempts do the opposite.
        let repeats = others.any(|(_, theirs)| {
            is_time || (!file.is_empty() && theirs.iter().any(|it| it.0 == number))
        });
        let has_file = split_at_number(first).is_some_and(|it| !it.2.is_empty());
        (repeats || owner.contains('@')).then(|| Sign {
            what: format!("{first} and {second} seem to be from one student"),
            pattern: format!(
                "{{student}}_{}{}",
                if is_time { "{time}" } else { "{attempt}" },
                if has_file { "_{file}" } else { "" }
            ),
        })
    })
}

/// Splits `OWNER_NUMBER_FILE` or `OWNER_NUMBER.EXTENSION`. The number may be a date with hyphens.
fn split_at_number(name: &str) -> Option<(&str, &str, &str)> {
    let is_number = |it: &str| {
        it.starts_with(|it: char| it.is_ascii_digit())
            && it.chars().all(|it| it.is_ascii_digit() || it == '-')
    };
    let address_end = name.find('@').unwrap_or(0);
    name.match_indices('_').filter(|&(at, _)| at > address_end).find_map(|(at, _)| {
        let rest = &name[at + 1..];
        let (number, file) = rest.split_once('_').unwrap_or((names::stem(rest), ""));
        is_number(number).then_some((&name[..at], number, file))
    })
}

/// Finds a helper file that several students have beside their bots, as in `ann_bot.py`,
/// `ann_util.py`, `bob_bot.py` and `bob_util.py`.
fn helpers(entries: &[&FileNode]) -> Option<Sign> {
    let scripts = entries.iter().filter(|it| !it.is_folder() && !names::is_zip(&it.name));
    let mut by_file = BTreeMap::<_, Vec<_>>::new();
    for (entry, (owner, file)) in scripts.filter_map(|it| Some((it, it.name.rsplit_once('_')?))) {
        by_file.entry(file).or_default().push((owner, *entry));
    }
    by_file.retain(|_, owners| owners.len() > 1);
    let (bots, helpers): (Vec<_>, Vec<_>) =
        by_file.values().partition(|owners| owners.iter().any(|(_, it)| it.has_player()));
    let with_bot: HashSet<_> = bots.into_iter().flatten().map(|(owner, _)| owner).collect();
    let helper =
        helpers.iter().find(|all| all.iter().all(|(owner, _)| with_bot.contains(owner)))?;
    let (owner, file) = helper[0];
    Some(Sign {
        what: format!("{} seems to be a second file from {owner}", file.name),
        pattern: "{student}_{file}".into(),
    })
}

/// Finds the students' folders deep inside the only entry that has code.
fn class_inside(entries: &[&FileNode]) -> Option<Sign> {
    let mut level: Vec<_> = entries.iter().copied().cloned().collect();
    let mut folder = String::new();
    for _ in 0..MAX_DEPTH {
        let [only] = &level[..] else { break };
        folder = format!("{folder}{}/", only.name);
        level = only.contents().ok()?;
        level.retain(|it| it.is_regular() && it.may_have_code() && it.has_player());
    }
    // One student's own folders have short names, such as `src` and `old_version`.
    let is_label = |it: &FileNode| {
        let words = it.name.split(['_', ' ', ',']).filter(|word| !word.is_empty());
        words.count() > 2
            || it.name.contains(['@', ','])
            || it.name.matches(char::is_numeric).count() > 4
    };
    let is_container = |it: &FileNode| it.is_folder() || names::is_zip(&it.name);
    let is_class = level.len() >= MANY_FOLDERS
        || (level.len() > 1 && level.iter().all(|it| is_container(it) && is_label(it)));
    let example = level.first().filter(|_| is_class && !folder.is_empty())?.player_path()?;
    Some(Sign {
        what: format!("{folder} holds {} bots, such as {folder}{example}", level.len()),
        pattern: format!("{folder}{{student}}"),
    })
}
