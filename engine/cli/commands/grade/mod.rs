//! The `grade` command: tests a class's bots, prints the results, and writes the marks and the
//! feedback.

mod autograder;
mod commands;
mod earlier;
mod feedback_folder;
mod feedback_page;
mod feedback_text;
mod gradebook;
mod history;
mod marks_csv;
mod outputs;
mod overwrite_risk;
mod ranks;
mod receipt;
mod setup;
mod summary;
mod tables;
mod upload;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use reversi::bot::options::{self, Assignment};
use reversi::system::paths;
use reversi_arena::course::MarkingScheme;
use reversi_arena::error::{Error, Result};
use serde::Serialize;

use super::flags::{self, BotFlags, SeriesFlags};
use super::terminal::{self, CliResult, say, say_json};
use crate::class::{Class, Submission, check_shared_options};
use crate::grading::conditions;
use crate::grading::roster::Matching;
use crate::grading::row::{self, StudentRow};
use crate::grading::rubric::Rubric;
use crate::grading::run::{Graded, GradingRun};
use gradebook::{Gradebook, GradebookFlags, RosterExport};
use outputs::{OutputFlags, Outputs};
use overwrite_risk::Skipped;
use receipt::MarkingSetup;
use summary::Scope;

#[derive(Args)]
#[command(mut_arg("games", |games| games.help("Games against each opponent [default: 10 for JavaScript, or else 6]")))]
pub(super) struct Grade {
    /// The submissions: a download from Canvas, Moodle, Gradescope, Blackboard or Brightspace, a
    /// folder or zip with one file or folder per student, or a single file. Options for every bot
    /// may follow a colon, as in class:convention=mcgill
    #[arg(value_name = "ZIP|FOLDER|FILE")]
    path: PathBuf,
    #[arg(skip)]
    options: String,
    /// A file that describes the course, its tests and their points; `reversi new rubric.toml` writes an example
    #[arg(long, value_name = "FILE", conflicts_with_all = ["against", "games"])]
    rubric: Option<PathBuf>,
    /// Play against this bot instead of the course's usual opponents; may be repeated
    #[arg(long, value_name = "BOT", value_parser = flags::bot())]
    against: Vec<String>,
    /// A script to load before each student's Python or JavaScript bot
    #[arg(long, value_name = "FILE")]
    include: Option<PathBuf>,
    /// Starter code that every student was given, which the check for copying ignores; may be
    /// repeated
    #[arg(long, value_name = "FILE")]
    starter: Vec<PathBuf>,
    /// Grade only the student with this name or id
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    student: Option<String>,
    /// Grade the whole folder or zip as one student's submission, and not as a class
    #[arg(long, conflicts_with_all = ["student", "gradebook"])]
    single: bool,
    /// Test every student again instead of reusing earlier results, and replace marks that were
    /// changed in the gradebook
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    series: SeriesFlags,
    #[command(flatten)]
    outputs: OutputFlags,
    #[command(flatten)]
    gradebook: GradebookFlags,
    #[command(flatten)]
    bot_flags: BotFlags,
}

/// The object that `grade --json` prints.
#[derive(Serialize)]
struct GradeJson<'a> {
    students: &'a [StudentRow<'a>],
    #[serde(skip_serializing_if = "Option::is_none")]
    roster: Option<&'a Matching>,
}

/// The outputs of a grading run, with the class and the marking rules needed to write them.
struct Destination<'a> {
    class: &'a Class,
    scheme: Option<&'a MarkingScheme>,
    outputs: Outputs<'a>,
    gradebook: Option<Gradebook<'a>>,
}

impl Grade {
    pub(super) fn run(mut self) -> CliResult<ExitCode> {
        (self.path, self.options) = options::after_path(&paths::to_text(&self.path));
        check_shared_options(Assignment::parse_list(&self.options)?, &self.options)?;
        let manifest = self.bot_flags.manifest()?;
        let rubric = self.rubric.as_deref().map(|it| Rubric::load(it, &manifest)).transpose()?;
        let mut exam = self.exam(rubric.as_ref(), &manifest)?;
        let mut marking = rubric.as_ref().map(|it| self.marking(it)).transpose()?;
        let export = self.gradebook.load(marking.as_ref().map(|it| &it.scheme))?;
        let enrolment = export.as_ref().map(|it| it.roster.enrolment()).unwrap_or_default();
        let mut class = self.class(&exam, &enrolment, rubric.as_ref())?;
        class.warning.iter().for_each(terminal::warn);
        if let Some(marking) = &mut marking {
            self.check_late(marking, &class)?;
            ranks::leave_out_if_alone(&class, marking, &mut exam, self.written().next())?;
        }
        let hash = exam.settings_hash()?;
        let conditions = MarkingSetup {
            digest: conditions::digest(&exam, marking.as_ref())?,
            column: export.as_ref().and_then(RosterExport::heading),
        };
        let run = self.prepare(exam, &hash, &class, rubric.as_ref())?;
        if !Class::may_be_at(&self.path) {
            commands::refuse_neighbours(&run.exam, &class.submissions[0], &self.path)?;
        }
        let outputs = self.outputs.open(&self.path, &conditions)?;
        outputs.tell_namesakes_apart(&mut class);
        let gradebook = export.map(|it| it.open(&class, &conditions, self.force)).transpose()?;

        // One student's rank depends on the games of the whole class.
        let field = (!run.exam.tests.tournaments.is_empty()).then(|| class.submissions.clone());
        if let Some(student) = &self.student {
            class.submissions = vec![class.submission_of(student)?];
        }
        if field.is_some() {
            ranks::refuse_absentees(&class, &outputs, gradebook.as_ref(), self.student.is_some())?;
        }
        outputs.check(&class)?;
        let starters = run.starters()?;

        let (graded, failure) = test_all(&run, field.as_ref().unwrap_or(&class.submissions))?;
        let mut rows = row::rows(&graded, marking.as_ref(), &starters);
        if self.student.is_some() {
            rows.retain(|row| class.students().any(|student| student.name == row.student));
        }
        let scheme = marking.as_ref().map(|it| &it.scheme);
        self.write_outputs(
            &rows,
            &Destination { class: &class, scheme, outputs, gradebook },
            &run,
            failure,
        )
    }

    /// Whether the path holds a class, and not one student's work.
    fn is_class(&self) -> bool {
        Class::may_be_at(&self.path) && !self.single
    }

    fn scope(&self) -> Scope {
        if self.outputs.gradescope.is_some() {
            Scope::Autograder
        } else if self.is_class() && self.student.is_none() {
            Scope::Class
        } else {
            Scope::Student
        }
    }

    /// Writes the output files, prints the results, and decides the exit status.
    ///
    /// If one output fails, the others are still written. An interrupted run prints the results so
    /// far and writes their feedback, but leaves the CSV and the gradebook unchanged, because those
    /// files may hold marks for the whole class.
    fn write_outputs(
        &self,
        rows: &[StudentRow],
        Destination { class, scheme, outputs, gradebook }: &Destination,
        run: &GradingRun,
        failure: Option<Error>,
    ) -> CliResult<ExitCode> {
        let (mut skipped, mut is_addition) = (Skipped::Nothing, false);
        if summary::is_nobody_graded(rows) {
            let files = outputs.risk(class, rows);
            let upload = gradebook.as_ref().and_then(|it| it.risk(rows));
            skipped = Skipped::of(rows, &files, upload);
            is_addition = files.iter().chain(&upload).any(|it| it.has_others);
        }
        let mut written = Vec::new();
        if failure.is_none() {
            let csv = outputs.csv.iter().filter(|_| skipped != Skipped::Everything);
            written.extend(csv.map(|it| it.write(class, rows, *scheme)));
            written.push(self.outputs.write_results(rows));
            let gradebook = gradebook.iter().filter(|_| skipped == Skipped::Nothing);
            written.extend(gradebook.map(|it| it.write(rows)));
        }
        let feedback = outputs.feedback.iter().filter(|_| skipped != Skipped::Everything);
        written
            .extend(feedback.map(|it| it.write(class, rows, |it| self.regrade_command(run, it))));
        let printed = if self.series.json {
            let roster = gradebook.as_ref().map(|it| &it.matching);
            say_json(&GradeJson { students: rows, roster })
        } else {
            say(tables::describe(rows))
        };
        gradebook.iter().filter(|_| self.student.is_none()).for_each(Gradebook::announce);
        summary::announce_unmarked(rows, self.scope());
        written.into_iter().chain(failure.map(Err)).collect::<Result<()>>()?;
        printed?;
        summary::status(rows, self.scope(), skipped, is_addition)
    }
}

/// Tests the submissions, and then plays the class's tournaments. If the run is stopped, returns
/// the finished results with the error, unless those results lack their ranks.
fn test_all<'a>(
    run: &GradingRun,
    submissions: &'a [Submission],
) -> Result<(Vec<Graded<'a>>, Option<Error>)> {
    let bar = terminal::progress(submissions.len() as u64, "submissions");
    let (mut graded, failure) = run.grade_all(submissions, || bar.inc(1));
    bar.finish_and_clear();
    let has_ranks = !run.exam.tests.tournaments.is_empty();
    if let Some(error) = failure.clone().filter(|_| graded.is_empty() || has_ranks) {
        return Err(error);
    }
    summary::announce(run, &graded);
    if has_ranks {
        ranks::play(run, &mut graded)?;
    }
    Ok((graded, failure))
}
