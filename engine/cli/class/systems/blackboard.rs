//! Reads Blackboard's *Assignment File Download*. Each attempt has a receipt, and any number of
//! files:
//!
//! ```text
//! ASSIGNMENT_USER_attempt_2026-01-05-10-00-00.txt
//! ASSIGNMENT_USER_attempt_2026-01-05-10-00-00_FILE
//! ```
//!
//! USER is a username, or a group's name. The receipt gives the student's full name, and the
//! original name of each file, which Blackboard may have garbled or left without the prefix:
//!
//! ```text
//! Name: Ann Lee (USER)
//! Assignment: ASSIGNMENT
//! …
//! Files:
//!     Original filename: my bot.py
//!     Filename: ASSIGNMENT_USER_attempt_2026-01-05-10-00-00_my20bot.py
//! ```
//!
//! Blackboard translates the word `attempt` and the receipt's labels, so only positions are used.

use std::collections::{BTreeMap, HashMap};

use reversi_arena::error::{Error, Result};

use super::system::{CourseSystem, EntryOwners};
use crate::class::node::FileNode;
use crate::class::student::{Enrolment, Student};
use crate::class::submission::{OwnedEntry, Submission, UploadedFile};

/// The shape of the time in a file name. Each `0` stands for a digit.
const TIME: &[u8] = b"0000-00-00-00-00-00";

pub(super) static BLACKBOARD: CourseSystem = CourseSystem { id_headings: &["Username"], read };

/// The part of a file's name that identifies an attempt.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct AttemptName<'a> {
    /// `ASSIGNMENT_USER`. Both of those names may contain underscores.
    owner: &'a str,
    /// The word `attempt`, or its translation.
    word: &'a str,
    time: &'a str,
}

impl<'a> AttemptName<'a> {
    /// Splits an entry's name into the attempt and the uploaded file's name. A receipt has no
    /// uploaded file.
    fn parse(name: &'a str) -> Option<(Self, Option<&'a str>)> {
        name.match_indices('_').find_map(|(at, _)| {
            let (time, rest) = name[at + 1..].split_at_checked(TIME.len())?;
            let shape = time.bytes().map(|it| if it.is_ascii_digit() { b'0' } else { it });
            let file = if rest == ".txt" { None } else { Some(rest.strip_prefix('_')?) };
            let (owner, word) = name[..at].rsplit_once('_')?;
            let fits = shape.eq(TIME.iter().copied()) && owner.contains('_');
            fits.then_some((Self { owner, word, time }, file))
        })
    }
}

struct Receipt {
    /// The full name and the username of the student who handed in the attempt.
    author: Option<(String, String)>,
    assignment: String,
    /// The original name of each file, by the file's name in the download.
    original_names: HashMap<String, String>,
}

impl Receipt {
    fn parse(text: &str) -> Self {
        let value =
            |line: &str| line.split_once([':', '：']).map_or("", |it| it.1.trim()).to_owned();
        let [name, assignment] = [0, 1].map(|line| text.lines().nth(line).map(value));
        let author = name.as_deref().and_then(|it| it.strip_suffix(')')?.rsplit_once('('));
        // Read from the end, because the student's own comments come before the list of files.
        let lines = text.lines().rev().filter(|line| !line.trim().is_empty());
        let files: Vec<_> = lines.take_while(|line| line.starts_with(['\t', ' '])).collect();
        Self {
            author: author.map(|(name, user)| (name.trim().into(), user.into())),
            assignment: assignment.unwrap_or_default(),
            original_names: files.chunks_exact(2).map(|it| (value(it[0]), value(it[1]))).collect(),
        }
    }

    /// The student or group that `owner` names, if the receipt shows where the assignment's name
    /// ends.
    fn student(&self, owner: &str) -> Option<Student> {
        match &self.author {
            Some((name, user)) if owner.ends_with(&format!("_{user}")) => {
                Some(Student::new(if name.is_empty() { user } else { name }, Some(user)))
            }
            _ => Some(Student::new(owner.strip_prefix(&self.assignment)?.strip_prefix('_')?, None)),
        }
    }
}

fn read(entries: &[FileNode], _: &Enrolment) -> Result<EntryOwners> {
    let (mut owners, mut receipts) = (Vec::new(), BTreeMap::new());
    for entry in entries {
        let Some((attempt, file)) = AttemptName::parse(&entry.name) else { continue };
        owners.push(attempt.owner);
        if file.is_none() {
            receipts.insert(attempt, Receipt::parse(&entry.text().unwrap_or_default()));
        }
    }
    // All of an owner's attempts get the name from the latest receipt.
    let students: HashMap<_, _> = (receipts.iter())
        .filter_map(|(attempt, receipt)| Some((attempt.owner, receipt.student(attempt.owner)?)))
        .collect();
    let assignment_length = shared_prefix_length(&owners);

    let submission = |entry: &FileNode, (attempt, file): (AttemptName, Option<&str>)| {
        let receipt = receipts.get(&attempt);
        let student = students.get(attempt.owner).cloned().or_else(|| {
            let user = &attempt.owner[assignment_length..];
            (receipt.is_some() || attempt.word == "attempt").then(|| Student::new(user, Some(user)))
        })?;
        let original = receipt.and_then(|it| it.original_names.get(&entry.name));
        // Some browsers upload a file under its whole path.
        let original = original.and_then(|it| it.rsplit(['/', '\\']).next());
        let file = file.map(|file| original.filter(|it| !it.is_empty()).unwrap_or(file));
        let part = file.map(|name| OwnedEntry::File(UploadedFile::new(name, entry.clone())));
        Some(Submission::new(student, part).handed_in_at(attempt.time))
    };
    let owner = |entry: &FileNode| {
        let name = match AttemptName::parse(&entry.name) {
            None => attempt_that_lists(&entry.name, &receipts)?.map(|it| (it, Some(&*entry.name))),
            name => name,
        };
        Ok(name.and_then(|name| submission(entry, name)))
    };
    entries.iter().map(owner).collect()
}

/// The latest attempt whose receipt lists `file`. Fails if several owners' receipts list the file.
fn attempt_that_lists<'a>(
    file: &str,
    receipts: &BTreeMap<AttemptName<'a>, Receipt>,
) -> Result<Option<AttemptName<'a>>> {
    let listing = receipts.iter().filter(|(_, receipt)| receipt.original_names.contains_key(file));
    match &listing.map(|(attempt, _)| *attempt).collect::<Vec<_>>()[..] {
        [first, .., last] if first.owner != last.owner => Err(Error::input(format!(
            "cannot tell who handed in {file}, because the receipts of both {} and {} list it: \
             download their attempts separately",
            first.owner, last.owner
        ))),
        attempts => Ok(attempts.last().copied()),
    }
}

/// The length of the longest prefix that all `owners` share and that ends with an underscore.
fn shared_prefix_length(owners: &[&str]) -> usize {
    let Some(first) = owners.first() else { return 0 };
    let mut ends = first.rmatch_indices('_').map(|(at, _)| at + 1);
    ends.find(|&end| owners.iter().all(|it| it.starts_with(&first[..end]))).unwrap_or(0)
}
