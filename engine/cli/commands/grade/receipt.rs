//! A receipt is a small JSON file that records the conditions under which `grade` wrote an output.
//! A later run reads the receipt to decide whether it may add marks to that output.
//!
//! If the receipt is missing or has a newer format, no mark is lost: the run is refused unless it
//! grades every student in the output again.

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

/// The conditions under which a run gave its marks.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct MarkingSetup {
    /// A hash of the rubric, the opponents and the limits.
    pub(super) digest: String,
    /// The heading of the gradebook's column, if the run fills one.
    pub(super) column: Option<String>,
}

/// The receipt for one output. `D` is the type of any extra details that the output stores.
pub(super) struct Receipt<'a, D> {
    pub(super) output: &'a Path,
    /// The path of the receipt, or `None` if the output is a stream, such as a pipe.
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

/// The folder that holds the receipt for `output`.
pub(super) fn folder(output: &Path) -> PathBuf {
    canonical(output).with_file_name(FOLDER)
}

/// The canonical path of `output`, which need not exist yet.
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

    /// Whether the output already exists and can be read back.
    pub(super) fn has_output(&self) -> bool {
        self.path.is_some() && self.output.exists()
    }

    /// Whether the output's earlier marks were given under the same conditions as this run's marks.
    pub(super) fn is_compatible(&self) -> bool {
        self.earlier.as_ref().is_some_and(|ReceiptFile { conditions: then, .. }| {
            let columns = then.column.as_ref().zip(self.conditions.column.as_ref());
            then.digest == self.conditions.digest && columns.is_none_or(|(a, b)| a == b)
        })
    }

    /// Fails if the output has marks for `students` who are not graded in this run, unless those
    /// marks were given under this run's conditions. `flag` names the output in the error.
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

    /// Calls `write` to update the output, and then saves the new receipt. `write` returns the
    /// details to store, or `None` if the output still has marks that were given under other
    /// conditions, in which case no receipt is saved.
    pub(super) fn rewrite(&self, write: impl FnOnce() -> Result<Option<D>>) -> Result<()> {
        let Some(path) = &self.path else { return write().map(drop) };
        let mut conditions = self.conditions.clone();
        match self.earlier.as_ref().filter(|_| self.is_compatible()) {
            Some(earlier) => {
                conditions.column = conditions.column.or(earlier.conditions.column.clone());
            }
            // Delete the outdated receipt first. Otherwise, a crash right after writing the output
            // would leave the old receipt describing the new marks.
            None => drop(fs::remove_file(path)),
        }
        let Some(details) = write()? else { return Ok(()) };
        if let Err(error) = write_json(path, &ReceiptFile { format: FORMAT, conditions, details }) {
            let output = self.output.display();
            warn(format!(
                "{output} is saved, but the file that lists its grading settings is not ({}). To \
                 change {output} later, grade the whole class again",
                error.reason()
            ));
        }
        Ok(())
    }
}

/// Protects an existing file that `grade` does not recognise as its own output: fails if the file's
/// `contents` have more than one line.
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

/// Joins students' names into a short, one-line list for a message.
pub(super) fn list(students: &[&str]) -> String {
    text::shorten(&text::one_line(&students.join("; ")), 200)
}
