//! The flags and files for `--csv`, `--feedback` and `--gradescope`. The `gradebook` module handles
//! `--gradebook`.

use std::path::{Path, PathBuf};

use clap::Args;
use reversi::system::output;
use reversi_arena::error::Result;

use super::feedback_folder::FeedbackFolder;
use super::marks_csv::MarksCsv;
use super::overwrite_risk::OverwriteRisk;
use super::receipt::MarkingSetup;
use super::{autograder, earlier};
use crate::class::Class;
use crate::grading::row::StudentRow;

#[derive(Args)]
#[command(next_help_heading = "Files to write")]
pub(super) struct OutputFlags {
    /// Write the results to a CSV file, with one row per student
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    /// Write each student's feedback into this folder, as a web page and a text file
    #[arg(long, value_name = "FOLDER")]
    pub(super) feedback: Option<PathBuf>,
    /// Write a Gradescope autograder's results.json, treating all the files as one submission
    #[arg(long, value_name = "FILE", requires = "rubric", conflicts_with = "student")]
    pub(super) gradescope: Option<PathBuf>,
}

/// The CSV file and the feedback folder, including the results that earlier runs wrote to them.
pub(super) struct Outputs<'a> {
    pub(super) csv: Option<MarksCsv<'a>>,
    pub(super) feedback: Option<FeedbackFolder<'a>>,
}

impl OutputFlags {
    /// Reads the existing CSV file and feedback folder. `class` is the path of the submissions.
    pub(super) fn open(&self, class: &Path, conditions: &MarkingSetup) -> Result<Outputs<'_>> {
        let csv = self.csv.as_deref().map(|path| MarksCsv::open(path, conditions)).transpose()?;
        let feedback =
            self.feedback.as_deref().map(|it| FeedbackFolder::open(it, class, conditions));
        Ok(Outputs { csv, feedback: feedback.transpose()? })
    }

    pub(super) fn write_results(&self, rows: &[StudentRow]) -> Result<()> {
        let (Some(path), [row]) = (&self.gradescope, rows) else { return Ok(()) };
        output::write_atomic(path, format!("{:#}\n", autograder::results(row)))
    }
}

impl Outputs<'_> {
    /// Renames any student who has the same name as a different student from an earlier run, so
    /// that the earlier student's row and feedback are not overwritten.
    pub(super) fn tell_namesakes_apart(&self, class: &mut Class) {
        let in_csv = self.csv.iter().flat_map(|it| &it.listed);
        let in_reports = self.feedback.iter().flat_map(|it| &it.listed);
        earlier::tell_namesakes_apart(class, in_csv.chain(in_reports));
    }

    /// The students who have results from an earlier run, but are not in `class`.
    pub(super) fn absentees(&self, class: &Class) -> Vec<&str> {
        let lists =
            [self.csv.as_ref().map(|it| &it.listed), self.feedback.as_ref().map(|it| &it.listed)];
        lists.into_iter().flatten().flat_map(|listed| earlier::others(listed, class)).collect()
    }

    pub(super) fn risk(&self, class: &Class, rows: &[StudentRow]) -> Vec<OverwriteRisk> {
        let of_csv = self.csv.iter().map(|it| it.risk(class, rows));
        of_csv.chain(self.feedback.iter().map(|it| it.risk(class, rows))).collect()
    }

    /// Fails if this run would mix its marks with other students' marks that were given under
    /// different conditions.
    pub(super) fn check(&self, class: &Class) -> Result<()> {
        self.csv.iter().try_for_each(|csv| csv.check(class))?;
        self.feedback.iter().try_for_each(|feedback| feedback.check(class))
    }
}
