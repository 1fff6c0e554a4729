//! Parses the name of a file in a Canvas download into the student, the ids and the original name.
//!
//! A name can be ambiguous, because a group may be called `team_1` and a file may be called
//! `1_bot.py`. So `team_1_41_900_bot.py` is either `bot.py` from user 41 or `900_bot.py` from user
//! 1. The download's other files and the roster decide between the two interpretations.

use std::collections::{HashMap, HashSet};

use reversi_arena::error::{Error, Result};

use crate::class::student::Enrolment;
use crate::class::systems::system::digits;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct CanvasName {
    pub(super) student: String,
    pub(super) id: String,
    pub(super) is_late: bool,
    /// Canvas's id for the uploaded file, or 0 for an online text entry or a link.
    pub(super) attachment: u64,
    pub(super) file: String,
}

impl CanvasName {
    /// Whether Canvas could have given a file this name.
    pub(super) fn fits(name: &str) -> bool {
        !parses(name).is_empty()
    }

    /// Parses all the file names of a download, giving `None` for a name that does not fit Canvas's
    /// pattern. Fails if any name stays ambiguous.
    pub(super) fn of_each(names: &[&str], enrolment: &Enrolment) -> Result<Vec<Option<Self>>> {
        let mut all: Vec<_> = names.iter().map(|name| parses(name)).collect();
        let mut attachments = HashMap::<_, HashSet<_>>::new();
        for it in all.iter().flatten() {
            attachments.entry(it.owner()).or_default().insert(it.attachment);
        }
        // Prefer an owner who has several attachment ids. With the wrong interpretation, a
        // student's files would share one attachment id or have different owners.
        disambiguate(&mut all, |it| attachments[&it.owner()].len() > 1);
        disambiguate(&mut all, |it| enrolment.has_id(&it.id));
        disambiguate_by_digits(&mut all);
        disambiguate_by_numbering(&mut all);
        disambiguate_by_digits(&mut all);

        let only = |(name, parses): (&&str, Vec<Self>)| match &parses[..] {
            [one, other] => Err(Error::input(format!(
                "cannot tell who handed in {name}: it may be from {} with the id {}, or from {} \
                 with the id {}. Give `grade` the gradebook's CSV export with --roster, or \
                 download the whole class's submissions",
                one.student, one.id, other.student, other.id
            ))),
            _ => Ok(parses.into_iter().next()),
        };
        names.iter().zip(all).map(only).collect()
    }

    fn owner(&self) -> (String, String) {
        (self.student.clone(), self.id.clone())
    }

    /// Parses a name that is split into `words`, assuming that `words[at]` is the user's id.
    fn with_id_at(words: &[&str], at: usize) -> Option<Self> {
        let (attachment, file) = match words.get(at + 1..)? {
            [typed @ ("text.html" | "link.html")] => (0, (*typed).to_owned()),
            [number, file @ ..] if !file.is_empty() => {
                (digits(number)?.parse().ok()?, file.join("_"))
            }
            _ => return None,
        };
        let (before, id) = (&words[..at], words[at]);
        let (student, is_late) = match before {
            ["anon"] | ["LATE", "anon"] => (format!("anon_{id}"), before.len() == 2),
            _ if digits(id).is_none() => return None,
            [name @ .., last] if last.eq_ignore_ascii_case("late") && !name.is_empty() => {
                (name.join("_"), true)
            }
            name => (name.join("_"), false),
        };
        Some(Self { student, id: id.into(), is_late, attachment, file })
    }
}

/// The possible interpretations of a file name, with the shorter student name first. There are at
/// most two, because Canvas allows a number only at the end of a student's or group's name.
fn parses(name: &str) -> Vec<CanvasName> {
    let words: Vec<_> = name.split('_').collect();
    let first = (1..words.len()).find_map(|at| Some((at, CanvasName::with_id_at(&words, at)?)));
    let Some((at, first)) = first else { return Vec::new() };
    let may_be_longer = !first.is_late && words[..at] != ["anon"];
    let second = CanvasName::with_id_at(&words, at + 1).filter(|_| may_be_longer);
    [first].into_iter().chain(second).collect()
}

/// For each ambiguous name, drops the interpretation that fails `fits`, provided that the other
/// interpretation passes.
fn disambiguate(all: &mut [Vec<CanvasName>], fits: impl Fn(&CanvasName) -> bool) {
    for parses in all.iter_mut().filter(|it| it.len() > 1 && it.iter().any(&fits)) {
        parses.retain(&fits);
    }
}

/// Prefers interpretations whose ids have as many digits as the ids in the unambiguous names.
/// Within one download, the attachment ids have similar lengths, and so do the user ids.
fn disambiguate_by_digits(all: &mut [Vec<CanvasName>]) {
    let lengths: [fn(&CanvasName) -> usize; 2] =
        [|it| it.attachment.to_string().len(), |it| it.id.len()];
    for length in lengths {
        let usual: HashSet<_> =
            all.iter().filter(|it| it.len() == 1).flatten().map(length).collect();
        disambiguate(all, |it| usual.contains(&length(it)));
    }
}

/// Decides whether a number is part of a group's name. If most owners share a name and differ only
/// in the number after it, they are numbered groups such as `team_1`. If nobody else has the name,
/// the number is the user's id.
fn disambiguate_by_numbering(all: &mut [Vec<CanvasName>]) {
    let mut numbers = HashMap::<_, HashSet<_>>::new();
    for first in all.iter().filter_map(|it| it.first()) {
        numbers.entry(first.student.clone()).or_default().insert(first.id.clone());
    }
    let owners: usize = numbers.values().map(HashSet::len).sum();
    for parses in all.iter_mut().filter(|it| it.len() > 1 && owners > 1) {
        match numbers[&parses[0].student].len() {
            1 => parses.truncate(1),
            namesakes if 2 * namesakes > owners => drop(parses.remove(0)),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_says_whose_file_it_is() {
        for (name, student, id, is_late, attachment, file) in [
            ("leeann_41_900_my_bot_1_2_x.py", "leeann", "41", false, 900, "my_bot_1_2_x.py"),
            ("oneildíazjosé_LATE_7_8_a.py", "oneildíazjosé", "7", true, 8, "a.py"),
            ("de_la_cruz_late_7_8_a.py", "de_la_cruz", "7", true, 8, "a.py"),
            ("late_7_8_a.py", "late", "7", false, 8, "a.py"),
            ("2024_7_8_a.py", "2024", "7", false, 8, "a.py"),
            ("leeann_LATE_41_link.html", "leeann", "41", true, 0, "link.html"),
            ("LATE_anon_x7Qb2_8_a.py", "anon_x7Qb2", "x7Qb2", true, 8, "a.py"),
            ("team_2_LATE_7_8_9_a.py", "team_2", "7", true, 8, "9_a.py"),
        ] {
            let [student, id, file] = [student, id, file].map(String::from);
            assert_eq!(parses(name), [CanvasName { student, id, is_late, attachment, file }]);
        }
        for name in ["ann.py", "ann_1_bot.py", "ann_1_2", "hw_1_2.py"] {
            assert_eq!(parses(name), []);
        }
    }

    fn ids(names: &str, roster: &[&str]) -> Result<String> {
        let mut enrolment = Enrolment::default();
        enrolment.add("", roster);
        let names = CanvasName::of_each(&names.split(' ').collect::<Vec<_>>(), &enrolment)?;
        Ok(names.into_iter().flatten().map(|it| it.id).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn the_other_files_or_the_roster_tell_a_groups_number_from_a_users_id() {
        for (names, roster, expected) in [
            ("team_1_41_900_a.py", &["41"][..], "41"),
            ("lee_41_900_1_a.py", &["41"], "41"),
            ("team_1_41_900_a.py team_1_41_901_b.py", &["1", "41"], "41 41"),
            ("lee_41_900_1_a.py lee_41_901_b.py", &[], "41 41"),
            ("team_1_41_900_a.py sharks_52_901_a.py", &[], "41 52"),
            ("team_1_41_900_a.py team_2_52_901_a.py team_3_63_text.html", &[], "41 52 63"),
            ("ng_1_90_7_a.py ng_2_91_7_a.py oz_3_92_7_a.py li_4_93_7_a.py", &[], "1 2 3 4"),
        ] {
            assert_eq!(ids(names, roster).unwrap(), expected, "{names}");
        }
    }

    #[test]
    fn a_name_that_stays_ambiguous_is_refused() {
        let refusal = ids("team_1_41_900_a.py", &[]).unwrap_err();
        assert!(refusal.reason().contains("team with the id 1, or from team_1 with the id 41"));
    }
}
