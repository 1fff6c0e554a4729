//! What `grade` notes beside each file that it writes, so that a later run can add to that file.
//!
//! A receipt that is missing, or of a later format, loses no mark: the run is refused unless it
//! replaces all that the file has.

use std::fs;
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use reversi_host::os;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::commands::terminal::warn;
use crate::grading::cache::write_json;

const FOLDER: &str = ".reversi-receipts";
const FORMAT: u64 = 1;

/// What a run's marks were given for.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct MarkingSetup {
    /// Of the rubric, the opponents and the limits.
    pub(super) digest: String,
    /// The heading of the gradebook's column, if the run fills one.
    pub(super) column: Option<String>,
}

/// The receipt for one output. `D` is whatever else that output has to remember.
pub(super) struct Receipt<'a, D> {
    pub(super) output: &'a Path,
    /// `None` for an output that keeps nothing, such as a pipe.
    path: Option<PathBuf>,
    conditions: MarkingSetup,
    pub(super) earlier: Option<ReceiptFile<D>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ReceiptFile<D> {
    format: u64,
    pub(super) conditions: MarkingSetup,
    pub(super) details: D,
}

/// The folder that has an output's receipt.
pub(super) fn folder(output: &Path) -> PathBuf {
    canonical(output).with_file_name(FOLDER)
}

/// Where an output is, or would be if it were written.
pub(super) fn canonical(output: &Path) -> PathBuf {
    let in_its_folder = || {
        Some(Path::new(".").join(output).parent()?.canonicalize().ok()?.join(output.file_name()?))
    };
    output.canonicalize().ok().or_else(in_its_folder).unwrap_or_else(|| output.to_owned())
}

impl<'a, D: Serialize + DeserializeOwned> Receipt<'a, D> {
    pub(super) fn of(output: &'a Path, conditions: &MarkingSetup) -> Self {
        let is_device = output.exists() && !output.is_file() && !output.is_dir();
        let name =
            canonical(output).file_name().map(|it| Path::new(it).with_added_extension("json"));
        let name = name.filter(|_| !is_device && !os::files::is_stream(output));
        let path = name.map(|name| folder(output).join(name));
        let bytes = path.as_ref().filter(|_| output.exists()).and_then(|it| fs::read(it).ok());
        let earlier = bytes.and_then(|it| serde_json::from_slice::<ReceiptFile<D>>(&it).ok());
        let earlier = earlier.filter(|it| it.format == FORMAT);
        Self { output, path, conditions: conditions.clone(), earlier }
    }

    /// Whether there is an output of an earlier run to read.
    pub(super) fn has_output(&self) -> bool {
        self.path.is_some() && self.output.exists()
    }

    /// Whether the earlier marks were given for the same as this run's.
    pub(super) fn is_compatible(&self) -> bool {
        self.earlier.as_ref().is_some_and(|ReceiptFile { conditions: then, .. }| {
            let columns = then.column.as_ref().zip(self.conditions.column.as_ref());
            then.digest == self.conditions.digest && columns.is_none_or(|(a, b)| a == b)
        })
    }

    /// Refuses to go on if the marks of these students, whom this run does not grade, cannot stay.
    pub(super) fn check_others(&self, students: &[&str], flag: &str) -> Result<()> {
        if students.is_empty() || self.is_compatible() {
            return Ok(());
        }
        let why = match self.earlier {
            Some(_) => {
                "Those marks were given with a different rubric, gradebook column, limits or bot \
                 options"
            }
            None => "Nothing records the rubric and limits that those marks were given with",
        };
        Err(Error::input(format!(
            "{} has other students' marks: {}. {why}, so new marks cannot be added to them. Grade \
             those students too, or give {flag} a different name",
            self.output.display(),
            list(students)
        )))
    }

    /// Lets `write` change the output. It returns the details to remember, or `None` if it left some
    /// marks of other conditions in place.
    pub(super) fn rewrite(&self, write: impl FnOnce() -> Result<Option<D>>) -> Result<()> {
        let Some(path) = &self.path else { return write().map(drop) };
        let mut conditions = self.conditions.clone();
        match self.earlier.as_ref().filter(|_| self.is_compatible()) {
            Some(earlier) => {
                conditions.column = conditions.column.or(earlier.conditions.column.clone());
            }
            // If the run dies between the two files, the old receipt must not vouch for new marks.
            None => drop(fs::remove_file(path)),
        }
        let Some(details) = write()? else { return Ok(()) };
        if let Err(error) = write_json(path, &ReceiptFile { format: FORMAT, conditions, details }) {
            let output = self.output.display();
            warn(format!("a later run may be unable to add marks to {output}: {}", error.reason()));
        }
        Ok(())
    }
}

/// Refuses to overwrite a file of several rows in which no student can be found.
pub(super) fn refuse_to_overwrite(path: &Path, contents: &str, flag: &str) -> Result<()> {
    if contents.trim().lines().nth(1).is_none() {
        return Ok(());
    }
    Err(Error::input(format!(
        "{} already exists and was not written by {flag}, so its rows would be lost: give {flag} a \
         different file name",
        path.display()
    )))
}

/// Some students' names, for a message.
pub(super) fn list(students: &[&str]) -> String {
    text::shorten(&text::one_line(&students.join("; ")), 200)
}
