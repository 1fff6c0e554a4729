//! Identifies a gradebook's columns by the headings that the course systems use.

use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use crate::class::fold_name;

pub(super) const FULL_NAME: &[&str] = &["Student", "Name", "Full name", "Student name"];
pub(super) const FIRST_NAME: &[&str] = &["First name", "Given name"];
pub(super) const LAST_NAME: &[&str] = &["Last name", "Surname", "Family name"];
pub(super) const EMAIL: &[&str] = &["Email", "Email address"];
pub(super) const GROUP: &[&str] = &["Group"];
/// The headings of columns that hold a student's id or login name.
pub(super) const ID: &[&str] = &[
    "ID",
    "Identifier",
    "SID",
    "SIS User ID",
    "SIS Login ID",
    "Student ID",
    "Student number",
    "ID number",
    "Username",
    "OrgDefinedId",
];
/// What Blackboard's headings and Brightspace's have after an assignment's title, as in
/// `Reversi [Total Pts: 10 Score] |77` and `Reversi Points Grade <Numeric MaxPoints:10>`.
const AFTER_TITLE: [&str; 2] = [" [Total Pts:", " Points Grade"];
pub(super) const POINTS_POSSIBLE: &[&str] = &["Maximum grade", "Max Points"];

/// Tests for whether a heading belongs to an assignment: one each for Blackboard, Brightspace,
/// Canvas, Moodle and Gradescope, and then a generic test. The first test that matches any heading
/// is used.
const ASSIGNMENTS: [fn(&str, &Headings) -> bool; 6] = [
    // The columns that Blackboard calculates have "up to" before their points.
    |heading, _| heading.contains(AFTER_TITLE[0]) && points_in(heading).is_some(),
    |heading, _| heading.contains(AFTER_TITLE[1]),
    |heading, _| split_suffix(heading).is_some_and(|(_, id)| id.parse::<u64>().is_ok()),
    |heading, _| heading.starts_with("Assignment: ") && heading.ends_with("(Real)"),
    |heading, all| all.find(&[&format!("{heading} - Max Points")]).is_some(),
    |heading, _| ["grade", "mark", "score", "totalscore"].contains(&fold_name(heading).as_str()),
];

pub(super) struct Headings(pub(super) Vec<String>);

impl Headings {
    /// The index of the column that has one of the `wanted` headings. Earlier headings in `wanted`
    /// take priority.
    pub(super) fn find(&self, wanted: &[&str]) -> Option<usize> {
        wanted.iter().find_map(|name| self.0.iter().position(|it| fold_name(it) == fold_name(name)))
    }

    /// The number of columns that identify a student by name, email address or id.
    pub(super) fn identity_column_count(&self) -> usize {
        self.0.iter().filter(|heading| is_identity_heading(heading)).count()
    }

    /// The indices of the columns whose headings pass `is_wanted`, leaving out the columns that
    /// identify a student.
    fn columns(&self, is_wanted: &dyn Fn(&str) -> bool) -> Vec<usize> {
        let is_wanted = |it: &str| !it.is_empty() && !is_identity_heading(it) && is_wanted(it);
        (0..self.0.len()).filter(|&column| is_wanted(&self.0[column])).collect()
    }

    /// The indices of the columns that may hold an assignment's marks.
    pub(super) fn assignments(&self) -> Vec<usize> {
        let mut kinds = ASSIGNMENTS.iter().map(|is_one| self.columns(&|it| is_one(it, self)));
        kinds.find(|it| !it.is_empty()).unwrap_or_else(|| self.columns(&|_| true))
    }

    /// The index of the column to fill with marks: the `named` column, or else the only assignment
    /// column. Fails unless exactly one column fits.
    pub(super) fn marks_column(&self, named: Option<&str>) -> Result<usize> {
        let choice = self.assignments();
        let mut found = choice.clone();
        if let Some(name) = named.map(fold_name) {
            let exact = self.columns(&|it| fold_name(it) == name);
            found.retain(|&it| fold_name(title(&self.0[it])) == name);
            if !exact.is_empty() {
                found = exact;
            }
        }
        let headings =
            |columns: &[usize]| columns.iter().map(|&it| self.0[it].as_str()).collect::<Vec<_>>();
        match (&found[..], named) {
            (&[column], _) => Ok(column),
            ([], Some(name)) => Err(Error::input(text::unknown("column", name, headings(&choice)))),
            ([], None) => Err(Error::input(
                "the roster has no column for marks: add the assignment to the gradebook, and \
                 export the gradebook again",
            )),
            (several, _) => {
                let list = text::shorten(&headings(several).join("`, `"), 600);
                Err(Error::input(format!(
                    "several columns could take the marks, `{list}`: name one with --column"
                )))
            }
        }
    }
}

fn is_identity_heading(heading: &str) -> bool {
    let known = [FULL_NAME, FIRST_NAME, LAST_NAME, EMAIL, ID].concat();
    known.iter().any(|it| fold_name(it) == fold_name(heading))
}

/// Splits a heading such as `Reversi (123)` into the title and the text in brackets.
fn split_suffix(heading: &str) -> Option<(&str, &str)> {
    heading.strip_suffix(')')?.rsplit_once('(')
}

/// An assignment's title, without the prefix or suffix that the course system adds to the heading.
fn title(heading: &str) -> &str {
    let parts = AFTER_TITLE.iter().find_map(|it| heading.rsplit_once(it)).or(split_suffix(heading));
    parts.map_or(heading, |(title, _)| title).trim_start_matches("Assignment: ")
}

/// The maximum mark, as a heading from Blackboard or Brightspace states it.
pub(super) fn points_in(heading: &str) -> Option<&str> {
    let (_, rest) =
        [AFTER_TITLE[0], " MaxPoints:"].iter().find_map(|it| heading.rsplit_once(it))?;
    let points = rest.trim_start().split([' ', ']', '>']).next()?;
    points.starts_with(|it: char| it.is_ascii_digit()).then_some(points)
}
