//! Reads Gradescope's *Export Submissions*, which has a folder for each submission and a YAML index
//! that lists each submission's students:
//!
//! ```yaml
//! submission_123:
//!   :submitters:
//!   - :name: NAME
//!     :sid: ID
//!     :email: ADDRESS
//!   :created_at: 2026-03-01 09:00:00.000000000 Z
//! ```

use std::collections::HashMap;

use reversi_arena::error::{Error, Result};
use yaml_rust2::parser::{Event, Parser};

use super::system::{CourseSystem, EntryOwners};
use crate::class::node::FileNode;
use crate::class::student::{Enrolment, Student};
use crate::class::submission::{Submission, Timing};
use crate::class::timestamp::Timestamp;

const INDEX: &str = "submission_metadata.yml";
const INDEX_LIMIT: u64 = 128 << 20;

pub(super) static GRADESCOPE: CourseSystem =
    CourseSystem { id_headings: &["SID", "SIS User ID", "Student ID", "ID number"], read };

fn read(entries: &[FileNode], _: &Enrolment) -> Result<EntryOwners> {
    let Some(index) = entries.iter().find(|entry| entry.name == INDEX) else {
        return Ok(Vec::new());
    };
    let mut records = records(index)?;
    let submission = |entry: &FileNode| {
        let Record { students, time } = records.remove(&entry.name)?;
        let timing = time.map_or(Timing::Unknown, Timing::At);
        let submission = Submission { students, timing, ..Submission::whole(entry.clone()) };
        (!submission.students.is_empty()).then_some(submission)
    };
    Ok(entries.iter().map(submission).collect())
}

/// What the index says about one submission.
#[derive(Default)]
struct Record {
    students: Vec<Student>,
    time: Option<Timestamp>,
}

/// Reads the index, and returns the record of each submission by the submission's folder name.
fn records(index: &FileNode) -> Result<HashMap<String, Record>> {
    let mut bytes = Vec::new();
    let size = index.copy(INDEX_LIMIT + 1, &mut bytes).map_err(|it| Error::reading(INDEX, &it))?;
    if size > INDEX_LIMIT {
        return Err(Error::input(format!("cannot read {INDEX}: it is larger than 128 MiB")));
    }
    parse(&reversi_text::decode(&bytes)).map_err(|error| error.at(INDEX))
}

fn parse(index: &str) -> Result<HashMap<String, Record>> {
    let index = with_quotes_closed(index);
    let (mut parser, mut reader) = (Parser::new_from_str(&index), IndexReader::default());
    // `Parser::load` is recursive, so a deeply nested index would overflow the stack.
    loop {
        match parser.next_token().map_err(Error::input)?.0 {
            Event::StreamEnd => return Ok(reader.records),
            event => reader.on_event(event),
        }
    }
}

/// Repairs invalid YAML from older versions of libyaml. When a quoted string ends with a line
/// break, they write the closing quote unindented on its own line. This function moves such a quote
/// to the end of the string.
fn with_quotes_closed(index: &str) -> String {
    let mut fixed = String::with_capacity(index.len());
    for line in index.lines() {
        if line == "'" {
            fixed.truncate(fixed.trim_end().len());
        }
        fixed.extend([line, "\n"]);
    }
    fixed
}

/// Collects the students from a stream of YAML events. Streaming avoids storing the old autograder
/// output, which makes up most of Gradescope's index.
#[derive(Default)]
struct IndexReader {
    /// The YAML lists and maps that enclose the next event, outermost first.
    levels: Vec<Nesting>,
    records: HashMap<String, Record>,
}

enum Nesting {
    List,
    /// A map, with the key whose value is about to be read, if any.
    Map(Option<String>),
}

impl IndexReader {
    /// The current submission's students, if the parser is inside an item of a `submitters` list.
    fn open_list(&mut self) -> Option<&mut Vec<Student>> {
        match &self.levels[..] {
            [Nesting::Map(Some(name)), Nesting::Map(Some(key)), Nesting::List, Nesting::Map(_)]
                if key == "submitters" =>
            {
                Some(&mut self.records.entry(name.clone()).or_default().students)
            }
            _ => None,
        }
    }

    fn scalar(&mut self, text: &str) {
        let Some(Nesting::Map(pending)) = self.levels.last_mut() else { return };
        let Some(key) = pending.take() else {
            *pending = Some(text.trim_start_matches(':').to_owned());
            return;
        };
        if let ([Nesting::Map(Some(name)), _], "created_at") = (&self.levels[..], key.as_str()) {
            self.records.entry(name.clone()).or_default().time = Timestamp::parse(text);
        }
        let value =
            Some(text.trim().to_owned()).filter(|it| !["", "~", "null"].contains(&it.as_str()));
        let Some((student, value)) = self.open_list().and_then(|it| it.last_mut()).zip(value)
        else {
            return;
        };
        match key.as_str() {
            "name" => (student.name, student.raw_name) = (value.clone(), value),
            "sid" => student.id = Some(value),
            "email" => student.email = Some(value),
            _ => {}
        }
    }

    fn on_event(&mut self, event: Event) {
        match event {
            Event::Scalar(text, ..) => self.scalar(&text),
            Event::Alias(_) => self.scalar(""),
            Event::SequenceStart(..) => self.levels.push(Nesting::List),
            Event::MappingStart(..) => {
                self.levels.push(Nesting::Map(None));
                if let Some(students) = self.open_list() {
                    students.push(Student::new("unnamed", None));
                }
            }
            Event::SequenceEnd | Event::MappingEnd => {
                self.levels.pop();
                if let Some(Nesting::Map(key)) = self.levels.last_mut() {
                    *key = None;
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unindented_quote_or_a_very_deep_result_hides_no_student() {
        for result in ["output: 'It''s wrong\n\n'".into(), "- ".repeat(200_000) + "x"] {
            let entry = |id| {
                format!("s{id}:\n  :submitters:\n  - :sid: '{id}'\n  :results:\n    {result}\n")
            };
            let records = parse(&(entry(1) + &entry(2))).unwrap();
            assert_eq!(
                ["s1", "s2"].map(|it| records[it].students[0].id.as_deref()),
                [Some("1"), Some("2")]
            );
        }
    }
}
