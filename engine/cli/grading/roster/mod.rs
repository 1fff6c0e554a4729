//! Reads a roster, which is the CSV export of a course's gradebook, and writes a copy with the
//! marks filled in.

mod headings;
mod matching;
mod person;
mod sheet;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use reversi::system::files::{self, SOURCE_LIMIT};
use reversi_arena::error::{Error, Result};

use crate::class::{Class, Enrolment, fold_name};
use headings::Headings;
pub(crate) use matching::Matching;
pub(crate) use person::{Person, id_key};
use sheet::Sheet;

/// The number of rows that are searched for the headings, which may come after a title.
const MAX_TITLE_ROWS: usize = 20;
/// The normalised label of Canvas's "Points Possible" row.
const POINTS_ROW: &str = "pointspossible";
/// What gradebooks write in the cell of a student who has no mark yet.
const NO_MARK: [&str; 5] = ["", "-", "Needs Grading", "Needs Marking", "In Progress"];

pub(crate) struct Roster {
    sheet: Sheet,
    headings: Headings,
    /// The index of the first row below the headings.
    first_row: usize,
    /// The index of Canvas's "Points Possible" row, which gives each assignment's maximum mark.
    points_row: Option<usize>,
}

impl Roster {
    pub(crate) fn load(path: &Path) -> Result<Self> {
        let bytes = files::read_bytes(path, SOURCE_LIMIT)?;
        let refusal = |why: &str| Error::input(why).at(path.display());
        if bytes.starts_with(b"PK\x03\x04") {
            return Err(refusal("this is a workbook or a zip: save the gradebook as CSV"));
        }
        let roster = Self::parse(&bytes).ok_or_else(|| {
            refusal(
                "found no column of students' names or ids: the roster must be a CSV file with an \
                 English heading such as Student, Full name or SID",
            )
        })?;
        // A row with too many cells is refused, because its cells would be under the wrong
        // headings.
        let is_too_long = |row: &usize| {
            let mut extra = roster.sheet.rows[*row].iter().skip(roster.headings.0.len());
            extra.any(|cell| !cell.text.is_empty())
        };
        match roster.rows().find(is_too_long) {
            Some(row) => Err(refusal(&format!(
                "row {} has more cells than headings: if a name contains a comma, put the name in \
                 quotes",
                row + 1
            ))),
            None => Ok(roster),
        }
    }

    /// Parses a roster, detecting its encoding and delimiter. Returns `None` if no row has a
    /// heading for students' names or ids.
    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        let encoding = reversi_text::encoding_of(bytes);
        // The CSV parser needs single-byte delimiters, so convert UTF-16 to UTF-8 first.
        if !encoding.is_ascii_compatible() {
            return Self::parse(format!("\u{feff}{}", reversi_text::decode(bytes)).as_bytes());
        }
        let readings =
            b"\t;,".iter().filter_map(|&it| Self::of(Sheet::new(bytes.into(), encoding, it)));
        readings.max_by_key(|it| it.headings.identity_column_count())
    }

    fn of(sheet: Sheet) -> Option<Self> {
        let rows = sheet.rows.iter().take(MAX_TITLE_ROWS);
        let candidates =
            rows.map(|row| Headings(row.iter().map(|cell| cell.text.clone()).collect()));
        let (row, headings) =
            candidates.enumerate().find(|(_, it)| it.identity_column_count() > 0)?;
        let columns = [0, headings.find(headings::FULL_NAME).unwrap_or(0)];
        let points_row = (row + 1..sheet.rows.len()).find(|&row| {
            columns.iter().any(|&column| fold_name(sheet.text(row, column)) == POINTS_ROW)
        });
        Some(Self { sheet, headings, first_row: row + 1, points_row })
    }

    fn rows(&self) -> std::ops::Range<usize> {
        self.first_row..self.sheet.rows.len()
    }

    /// The text in `row` under the first of `headings` that the roster has, or "" if it has none.
    fn cell(&self, row: usize, headings: &[&str]) -> &str {
        self.headings.find(headings).map_or("", |column| self.sheet.text(row, column))
    }

    /// The roster's students, in row order.
    pub(crate) fn people(&self) -> Vec<Person<'_>> {
        let rows = self.rows().filter(|&row| Some(row) != self.points_row);
        Person::all(&self.sheet, &self.headings, rows)
    }

    pub(crate) fn enrolment(&self) -> Enrolment {
        let mut enrolment = Enrolment::default();
        self.people().iter().for_each(|person| enrolment.add(&person.name, &person.ids));
        enrolment
    }

    pub(crate) fn matching(&self, class: &Class) -> Matching {
        let ids: HashSet<_> =
            class.students().filter_map(|it| it.id.as_deref()).map(id_key).collect();
        let is_known = |row, column| ids.contains(&id_key(self.sheet.text(row, column)));
        let headings = class.system.iter().flat_map(|system| system.id_headings);
        // Of the columns that may hold the download's ids, take the first that holds the most.
        let own_ids = headings
            .filter_map(|it| self.headings.find(&[it]))
            .min_by_key(|&column| self.rows().filter(|&row| !is_known(row, column)).count());
        let own_id = |row| own_ids.map_or("", |column| self.sheet.text(row, column));
        Matching::new(self.people(), own_id, class)
    }

    /// The indices of the columns that may hold an assignment's marks.
    pub(crate) fn assignments(&self) -> Vec<usize> {
        self.headings.assignments()
    }

    /// The index of the column whose heading is exactly `heading`.
    pub(crate) fn column_headed(&self, heading: &str) -> Option<usize> {
        self.headings.0.iter().position(|it| it == heading)
    }

    /// The index of the column to fill with marks: the `named` column, or else the only assignment
    /// column. Fails if that column is read only.
    pub(crate) fn column(&self, named: Option<&str>) -> Result<usize> {
        let column = self.headings.marks_column(named)?;
        if self.points_cell(column) == "(read only)" {
            return Err(Error::input(format!(
                "the column `{}` is read only: name another with --column",
                self.heading(column)
            )));
        }
        Ok(column)
    }

    pub(crate) fn heading(&self, column: usize) -> &str {
        &self.headings.0[column]
    }

    /// The mark in a cell, or `None` if the cell has no mark yet. Numbers are normalised, so
    /// `7,50` becomes `7.5`.
    pub(crate) fn mark(&self, row: usize, column: usize) -> Option<String> {
        let cell = Some(self.sheet.text(row, column)).filter(|it| !NO_MARK.contains(it))?;
        let number = cell.replace(',', ".").parse::<f64>();
        Some(number.map_or_else(|_| cell.to_owned(), |it| it.to_string()))
    }

    /// The maximum mark of the assignment in `column`, if the roster states one.
    pub(crate) fn points_possible(&self, column: usize) -> Option<f64> {
        self.points_cell(column).replace(',', ".").parse().ok()
    }

    fn points_cell(&self, column: usize) -> &str {
        if let Some(row) = self.points_row {
            return self.sheet.text(row, column);
        }
        if let Some(points) = headings::points_in(self.heading(column)) {
            return points;
        }
        let own_heading = format!("{} - Max Points", self.heading(column));
        let headings = [&[&*own_heading], headings::POINTS_POSSIBLE].concat();
        self.rows().next().map_or("", |row| self.cell(row, &headings))
    }

    /// The bytes of the roster's file with `marks` entered in `column`. The keys of `marks` are row
    /// indices.
    pub(crate) fn filled(&self, column: usize, marks: BTreeMap<usize, String>) -> Vec<u8> {
        self.sheet.with_marks(column, marks)
    }
}

#[cfg(test)]
mod tests {
    use reversi_text::Encoding;

    use super::*;

    #[test]
    fn blackboard_and_brightspace_state_the_title_and_the_points_in_the_heading() {
        for text in [
            "Username,Total [Total Pts: up to 90 Score] |5,Lab (2) [Total Pts: 7.5 Score] |6\n\
             alee,80,Needs Grading",
            "OrgDefinedId,Labs Subtotal Numerator,Lab (2) Points Grade <Numeric MaxPoints:7.5 \
             Weight:10>,End-of-Line Indicator\n#1,80,,#",
        ] {
            let roster = Roster::parse(text.as_bytes()).unwrap();
            assert_eq!([None, Some("lab 2")].map(|it| roster.column(it).unwrap()), [2, 2]);
            assert_eq!((roster.points_possible(2), roster.mark(1, 2)), (Some(7.5), None));
        }
    }

    #[test]
    fn a_roster_is_read_and_written_in_the_encoding_of_its_country() {
        for (label, names) in [
            ("shift_jis", ["山田 太郎", "佐藤 花子", "鈴木 一郎"]),
            ("gbk", ["王伟", "李娜", "张敏"]),
            ("latin1", ["Björn Åkesson", "Zoë Muñoz", "José"]),
        ] {
            let saved = |mark| {
                let text = format!(
                    "Name,Mark\r\n{},\r\n{},{mark}\r\n{},\r\n",
                    names[0], names[1], names[2]
                );
                Encoding::for_label(label.as_bytes()).unwrap().encode(&text).0.into_owned()
            };
            let roster = Roster::parse(&saved("")).unwrap();
            assert!(roster.people().iter().map(|it| &it.name).eq(names), "{label}");
            assert_eq!(roster.filled(1, [(2, "7".into())].into()), saved("7"));
        }
    }
}
