//! Writes the `--feedback` folder, which has a text file and a web page for each student. Feedback
//! that earlier runs wrote for other students stays in the folder.

use std::collections::{BTreeMap, HashSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use reversi::system::output;
use reversi_arena::error::{Error, Result};

use super::earlier::{self, PastStudent, file_stem};
use super::overwrite_risk::OverwriteRisk;
use super::receipt::{MarkingSetup, Receipt};
use super::{feedback_page, feedback_text};
use crate::class::{Class, fold_name};
use crate::grading::row::StudentRow;

/// A map from the name of each feedback file, without its extension, to the student's id.
type Ids = BTreeMap<String, String>;

pub(super) struct FeedbackFolder<'a> {
    receipt: Receipt<'a, Ids>,
    /// The students who already have feedback in the folder.
    pub(super) listed: Vec<PastStudent>,
}

impl<'a> FeedbackFolder<'a> {
    /// Lists the feedback that is already in `folder`. `class` is the path of the submissions.
    pub(super) fn open(folder: &'a Path, class: &Path, conditions: &MarkingSetup) -> Result<Self> {
        if folder.canonicalize().ok() == class.canonicalize().ok() {
            return Err(Error::input(
                "the feedback files would be mixed with the submissions: give --feedback a \
                 different folder",
            ));
        }
        let receipt = Receipt::<Ids>::of(folder, conditions);
        let entries = fs::read_dir(folder).map_err(|it| Error::reading(folder.display(), &it))?;
        let files = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let listed = |file: String| {
            let name = file.strip_suffix(".txt")?;
            let id = receipt.earlier.as_ref().and_then(|it| it.details.get(name)).cloned();
            let id = id.or_else(|| is_feedback_text(&folder.join(&file)).then(String::new))?;
            Some(PastStudent { name: name.to_owned(), id })
        };
        let mut listed: Vec<_> = files.filter_map(listed).collect();
        listed.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Self { receipt, listed })
    }

    pub(super) fn check(&self, class: &Class) -> Result<()> {
        self.receipt.check_others(&earlier::others(&self.listed, class), "--feedback")
    }

    pub(super) fn risk(&self, class: &Class, rows: &[StudentRow]) -> OverwriteRisk {
        let successors = earlier::successors(&self.listed, class);
        let played = |at: usize| {
            let [text, _] = self.files(&self.listed[at].name);
            fs::read_to_string(text)
                .is_ok_and(|it| it.lines().any(|line| line == feedback_text::GAMES_HEADING))
        };
        OverwriteRisk::of_list(&successors, played, rows, !self.receipt.is_compatible())
    }

    /// Writes the feedback for each of `rows`, which cover only part of the `class` if the run was
    /// interrupted. `regrade_command` returns the command line that grades one student again.
    pub(super) fn write(
        &self,
        class: &Class,
        rows: &[StudentRow],
        regrade_command: impl Fn(&str) -> String,
    ) -> Result<()> {
        let write = |row: &StudentRow| {
            let [text, page] = self.files(&file_stem(row.student));
            output::write_atomic(&text, feedback_text::render(row, &regrade_command(row.student)))?;
            output::write_atomic(&page, feedback_page::render(row)?)
        };
        self.receipt.rewrite(|| {
            // Try to write every student's feedback before reporting the first error.
            rows.iter().map(write).collect::<Vec<_>>().into_iter().collect::<Result<()>>()?;
            let mut ids = self.remove_renamed(class, rows)?;
            let is_uniform = ids.is_empty() || self.receipt.is_compatible();
            let id = |it: &StudentRow| (file_stem(it.student), it.id.unwrap_or_default().into());
            ids.extend(rows.iter().map(id));
            Ok(is_uniform.then_some(ids))
        })
    }

    /// Deletes the old feedback of students whose new feedback has a different file name. Returns
    /// the ids of the students who were not graded in this run, whose old feedback stays.
    fn remove_renamed(&self, class: &Class, rows: &[StudentRow]) -> Result<Ids> {
        let students: HashSet<_> = rows.iter().map(|row| row.student).collect();
        // Compare normalised names: on a case-insensitive file system, deleting `Ann.txt` would
        // delete the new `ann.txt`.
        let written: HashSet<_> =
            rows.iter().map(|row| fold_name(&file_stem(row.student))).collect();
        let mut ids = Ids::new();
        for (old, successor) in self.listed.iter().zip(earlier::successors(&self.listed, class)) {
            if !successor.is_some_and(|it| students.contains(it)) {
                ids.insert(old.name.clone(), old.id.clone());
            } else if !written.contains(&fold_name(&old.name)) {
                for file in self.files(&old.name).iter().filter(|it| it.exists()) {
                    fs::remove_file(file)
                        .map_err(|error| Error::writing(file.display(), &error))?;
                }
            }
        }
        Ok(ids)
    }

    fn files(&self, stem: &str) -> [PathBuf; 2] {
        ["txt", "html"].map(|extension| self.receipt.output.join(format!("{stem}.{extension}")))
    }
}

/// Whether `path` is a feedback file that `grade` wrote, rather than some other text file.
fn is_feedback_text(path: &Path) -> bool {
    let mut start = [0; feedback_text::START.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == feedback_text::START.as_bytes()
}
