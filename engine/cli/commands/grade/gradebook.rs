//! Handles `--roster` and its related flags: loads the gradebook's export, matches it with the
//! submissions, and warns about students who could not be matched.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::Args;
use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use super::history::MarkStatus;
use super::overwrite_risk::OverwriteRisk;
use super::receipt::MarkingSetup;
use super::upload::{GradebookUpload, Statuses};
use crate::class::Class;
use crate::commands::terminal::warn;
use crate::grading::roster::{Matching, Person, Roster};
use crate::grading::row::StudentRow;
use reversi_arena::course::MarkingScheme;

#[derive(Args)]
#[command(next_help_heading = "The course's gradebook")]
pub(super) struct GradebookFlags {
    /// The gradebook's CSV export, to match the submissions with the enrolled students
    #[arg(long, value_name = "FILE", conflicts_with = "gradescope")]
    pub(super) roster: Option<PathBuf>,
    /// Write a copy of the --roster file with the marks filled in, ready to upload
    #[arg(long, value_name = "FILE", requires_all = ["roster", "rubric"], conflicts_with = "student")]
    pub(super) gradebook: Option<PathBuf>,
    /// The roster's column to fill with marks, if the roster has several assignments
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    column: Option<String>,
    /// Scale the rubric's points, so that full marks are N
    #[arg(long, value_name = "N", requires = "rubric")]
    pub(super) out_of: Option<f64>,
}

/// A loaded roster that has not yet been matched with the submissions.
pub(super) struct RosterExport<'a> {
    path: &'a Path,
    pub(super) roster: Roster,
    /// The path of the `--gradebook` file and the index of the column to fill, if that flag is
    /// given.
    target: Option<(&'a Path, usize)>,
}

/// A roster that has been matched with the submissions.
pub(super) struct Gradebook<'a> {
    roster: Roster,
    pub(super) matching: Matching,
    upload: Option<GradebookUpload<'a>>,
}

impl GradebookFlags {
    pub(super) fn load(&self, scheme: Option<&MarkingScheme>) -> Result<Option<RosterExport<'_>>> {
        let Some(path) = &self.roster else { return Ok(None) };
        let roster = Roster::load(path)?;
        let target = |file| {
            let column = roster.column(self.column.as_deref())?;
            if let Some((possible, scheme)) = roster.points_possible(column).zip(scheme) {
                self.check_points(roster.heading(column), possible, scheme.out_of())?;
            }
            Ok((file, column))
        };
        let target = self.gradebook.as_deref().map(target).transpose();
        let target = target.map_err(|error: Error| error.at(path.display()))?;
        Ok(Some(RosterExport { path, roster, target }))
    }

    /// Checks that the gradebook column's maximum mark, `possible`, equals the rubric's maximum,
    /// `ours`. A mismatch is only a warning if `--out-of` was given.
    fn check_points(&self, heading: &str, possible: f64, ours: f64) -> Result<()> {
        let worth = format!("the column `{}` is worth {possible} points", text::one_line(heading));
        if (possible - ours).abs() < 0.005 {
            return Ok(());
        }
        if self.out_of.is_some() {
            warn(format!("{worth}, but the marks are out of {ours}, because of --out-of"));
            return Ok(());
        }
        let scaling = format!("--out-of {possible} to scale the marks, or ");
        Err(Error::input(format!(
            "{worth}, but the rubric is worth {ours}: add {}--out-of {ours} to enter the marks \
             unscaled",
            if possible > 0.0 { &scaling } else { "" }
        )))
    }
}

impl<'a> RosterExport<'a> {
    /// The heading of the gradebook column that the marks go into.
    pub(super) fn heading(&self) -> Option<String> {
        self.target.map(|(_, column)| self.roster.heading(column).to_owned())
    }

    /// Matches the roster with the `class`, and reads the marks in any existing `--gradebook` file.
    pub(super) fn open(
        self,
        class: &Class,
        conditions: &MarkingSetup,
        is_forced: bool,
    ) -> Result<Gradebook<'a>> {
        let Self { path, roster, target } = self;
        let matching = roster.matching(class);
        let Some(target) = target else {
            return Ok(Gradebook { roster, matching, upload: None });
        };
        if matching.rows.is_empty() && matching.ambiguous.is_empty() {
            let [theirs, ours] = [&matching.missing, &matching.unmatched]
                .map(|names| text::shorten(&text::one_line(&names.join("; ")), 100));
            let why = format!(
                "the roster has none of the students who handed something in: {ours}. The roster \
                 lists {theirs}. If those names look garbled, save the roster as CSV in UTF-8"
            );
            return Err(Error::input(why).at(path.display()));
        }
        let mut upload = GradebookUpload::new(target, path, conditions, is_forced);
        upload.carry_over(&roster, &matching)?;
        Ok(Gradebook { roster, matching, upload: Some(upload) })
    }
}

impl Gradebook<'_> {
    /// The earlier marks that this run could overwrite, or `None` without `--gradebook`.
    pub(super) fn risk(&self, rows: &[StudentRow]) -> Option<OverwriteRisk> {
        self.upload.as_ref().map(|it| it.risk(&self.roster, &self.statuses(rows)))
    }

    /// The students who have a mark from an earlier run, but no submission in this run.
    pub(super) fn absentees(&self) -> Vec<String> {
        let has_mark = |person: &Person| {
            self.upload.as_ref().is_some_and(|it| matches!(it.earned(person), MarkStatus::Mark(_)))
        };
        let people = self.roster.people().into_iter();
        let missing = people.filter(|it| self.matching.missing.contains(&it.label));
        missing.filter(has_mark).map(|person| person.label).collect()
    }

    pub(super) fn write(&self, rows: &[StudentRow]) -> Result<()> {
        self.upload.iter().try_for_each(|it| it.write(&self.roster, self.statuses(rows)))
    }

    fn statuses(&self, rows: &[StudentRow]) -> Statuses {
        let mut statuses = Statuses::new();
        for row in rows {
            let status = row.mark.map_or(MarkStatus::NoMark, |it| MarkStatus::Mark(it.to_string()));
            let lines = self.matching.rows.get(row.student).into_iter().flatten();
            statuses.extend(lines.map(|&line| (line, status.clone())));
        }
        statuses
    }

    /// Warns about students who have no submission, no mark, or no clear row in the roster.
    pub(super) fn announce(&self) {
        let Matching { missing, unmatched, ambiguous, has_other_ids, .. } = &self.matching;
        if *has_other_ids && self.matching.rows.values().any(|rows| rows.len() == 1) {
            warn(
                "the roster's ids are not the ids in the download, so students were matched by \
                 name or email address",
            );
        }
        let missing: HashSet<_> = missing.iter().collect();
        let graded: HashSet<_> = self.matching.rows.values().flatten().collect();
        let (mut absent, mut unmarked) = (Vec::new(), Vec::new());
        let is_missing = |it: &Person| missing.contains(&it.label) && !graded.contains(&it.row);
        for person in self.roster.people().into_iter().filter(is_missing) {
            let upload = self.upload.as_ref();
            match upload.map(|it| it.earned(&person)).unwrap_or_default() {
                MarkStatus::NoSubmission => absent.push(person.label),
                _ if upload.is_some_and(|it| it.has_mark(&self.roster, &person)) => {}
                _ => unmarked.push(person.label),
            }
        }
        for (names, what) in [
            (&absent, "in the roster, but with no submission"),
            (&unmarked, "with work from an earlier run, but still without a mark"),
            (unmatched, "with a submission, but not in the roster"),
            (ambiguous, "not matched to the roster (several rows fit, or a classmate fits too)"),
        ] {
            if !names.is_empty() {
                let count = text::count(names.len() as u64, "student");
                warn(format!("{count} {what}: {}", text::one_line(&names.join("; "))));
            }
        }
    }
}
