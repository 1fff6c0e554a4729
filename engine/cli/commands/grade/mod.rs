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
mod receipt;
mod shared_options;
mod summary;
mod tables;
mod upload;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;
use reversi::bot::discover::files_in;
use reversi::bot::languages::is_script;
use reversi::bot::options;
use reversi::settings::Settings;
use reversi::system::{files, output, paths};
use reversi_arena::error::{Error, Result};
use reversi_host::os::{self, HAS_SANDBOX};
use serde::Serialize;

use super::flags::{self, BotFlags, SeriesFlags};
use super::terminal::{self, CliResult, say, say_json};
use crate::class::{Class, Enrolment, Pattern, Submission};
use crate::grading::cache::{self, EvidenceCache};
use crate::grading::conditions;
use crate::grading::exam::{Exam, LONG_RUN, Series};
use crate::grading::redact::Redactor;
use crate::grading::roster::Matching;
use crate::grading::row::{self, StudentRow};
use crate::grading::rubric::Rubric;
use crate::grading::run::GradingRun;
use crate::grading::score::MarkingScheme;
use crate::grading::summariser::Summariser;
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
    /// A file that lists the tests and their points; `reversi new rubric.toml` writes an example
    #[arg(long, value_name = "FILE", conflicts_with_all = ["against", "games"])]
    rubric: Option<PathBuf>,
    /// Play against this bot instead of the course's usual opponents; may be repeated
    #[arg(long, value_name = "BOT", value_parser = flags::bot())]
    against: Vec<String>,
    /// A script to load before each student's JavaScript bot
    #[arg(long, value_name = "FILE")]
    include: Option<PathBuf>,
    /// Starter code that every student was given, which the check for copying ignores; may be
    /// repeated
    #[arg(long, value_name = "FILE")]
    starter: Vec<PathBuf>,
    /// Grade only the student with this name or id
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    student: Option<String>,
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
        shared_options::check(&self.options)?;
        let (exam, scheme, pattern) = self.exam()?;
        let hash = exam.settings_hash()?;
        let export = self.gradebook.load(scheme.as_ref())?;
        let enrolment = export.as_ref().map(|it| it.roster.enrolment()).unwrap_or_default();
        let mut class = self.class(&exam, &enrolment, pattern.as_ref())?;
        class.warning.iter().for_each(terminal::warn);
        match scheme.as_ref().and_then(|it| it.late.as_ref()) {
            Some(_) if !Class::may_be_at(&self.path) && self.scope() == Scope::Student => {
                terminal::note("note: the rubric's `late` is not applied to a single file");
            }
            late => late.iter().try_for_each(|it| it.check(&class.submissions))?,
        }
        let conditions = MarkingSetup {
            digest: conditions::digest(&exam, scheme.as_ref())?,
            column: export.as_ref().and_then(RosterExport::heading),
        };
        let run = self.prepare(exam, &hash, &class)?;
        if !Class::may_be_at(&self.path) {
            commands::refuse_neighbours(&run.exam, &class.submissions[0], &self.path)?;
        }
        let outputs = self.outputs.open(&self.path, &conditions)?;
        outputs.tell_namesakes_apart(&mut class);
        let gradebook = export.map(|it| it.open(&class, &conditions, self.force)).transpose()?;
        if let Some(student) = &self.student {
            class.submissions = vec![class.submission_of(student)?];
        }
        outputs.check(&class)?;
        let starters =
            self.starter.iter().map(|path| run.starter(path)).collect::<Result<Vec<_>>>()?;

        let bar = terminal::progress(class.submissions.len() as u64, "submissions");
        let (graded, failure) = run.grade_all(&class.submissions, || bar.inc(1));
        bar.finish_and_clear();
        if let Some(error) = failure.clone().filter(|_| graded.is_empty()) {
            return Err(error.into());
        }
        summary::announce(&run, &graded);
        let rows = row::rows(&graded, scheme.as_ref(), &starters);
        let destination =
            Destination { class: &class, scheme: scheme.as_ref(), outputs, gradebook };
        self.write_outputs(&rows, &destination, &run, failure)
    }

    fn exam(&self) -> Result<(Exam, Option<MarkingScheme>, Option<Pattern>)> {
        let manifest = self.bot_flags.manifest()?;
        let (base, series, long_run, scheme, pattern) = if let Some(path) = &self.rubric {
            let Rubric { settings, series, long_run, mut scheme, pattern } =
                Rubric::load(path, &manifest)?;
            self.gradebook.out_of.iter().try_for_each(|&total| scheme.scale_to(total))?;
            // Skip the longer run on Gradescope, where time is short. It affects no mark.
            let long_run = if self.scope() == Scope::Autograder { 0 } else { long_run };
            (Settings { openings: None, ..settings }, series, long_run, Some(scheme), pattern)
        } else {
            let against =
                self.against.iter().map(|bot| manifest.bot(bot)).collect::<Result<_>>()?;
            let series = Series { against, games: self.series.games, openings: None };
            (Settings::default(), vec![series], LONG_RUN, None, None)
        };
        let settings = self.bot_flags.apply(self.series.apply(base));
        if settings.sandbox && !HAS_SANDBOX {
            return Err(Error::input(
                "this system has no sandbox, so a student's code could read or change your files \
                 and use the network: grade on Linux, or accept the risk with --no-sandbox",
            ));
        }
        let (include, options) = (self.include.clone(), self.options.clone());
        let starters = self.starter.iter().flat_map(|path| files_in(path));
        let given = starters.flat_map(|file| files::sha256(file.path())).collect();
        let (probes, private) = (self.scope() == Scope::Class, Vec::new());
        Ok((
            Exam { settings, series, long_run, include, options, given, probes, private },
            scheme,
            pattern,
        ))
    }

    /// The paths of the output files: the gradebook, the CSV and Gradescope's results.
    fn written(&self) -> impl Iterator<Item = &PathBuf> + Clone {
        self.gradebook.gradebook.iter().chain(&self.outputs.csv).chain(&self.outputs.gradescope)
    }

    /// The paths that students' bots must not read: all outputs, the roster and the rubric.
    fn confidential(&self) -> impl Iterator<Item = &PathBuf> {
        let outputs = self.written().chain(&self.outputs.feedback);
        outputs.chain(&self.gradebook.roster).chain(&self.rubric)
    }

    fn class(
        &self,
        exam: &Exam,
        enrolment: &Enrolment,
        pattern: Option<&Pattern>,
    ) -> Result<Class> {
        if self.outputs.gradescope.is_some() {
            if Class::read(&self.path, &[], enrolment, None)
                .is_ok_and(|it| it.is_download_of_several())
            {
                return Err(Error::input(
                    "--gradescope is for one submission, but this is a whole class's download: \
                     leave out --gradescope",
                ));
            }
            return Ok(Class::plain(vec![Submission::at(&self.path)?]));
        }
        let confidential = self.confidential().filter(|path| !is_script(path));
        let instructors = confidential.chain(&self.starter).cloned().chain(exam.scripts());
        Class::read(&self.path, &instructors.collect::<Vec<_>>(), enrolment, pattern)
    }

    /// Sets up the grading run. Checks that the outputs can be written, and hides the outputs and
    /// the other students' submissions from each bot.
    fn prepare(&self, mut exam: Exam, hash: &str, class: &Class) -> Result<GradingRun> {
        let mut handed_in: Vec<_> =
            class.submissions.iter().filter_map(|it| it.path.clone()).collect();
        if handed_in.len() < class.submissions.len() {
            handed_in.push(self.path.clone());
        }
        let given = self.gradebook.roster.iter().chain(&self.rubric).chain(&self.starter);
        let inputs: Vec<_> = handed_in.iter().chain(given).cloned().chain(exam.inputs()).collect();
        for (index, path) in self.written().enumerate() {
            output::check(path, &inputs)?;
            let target = receipt::canonical(path);
            if self.written().take(index).any(|other| receipt::canonical(other) == target) {
                return Err(Error::input(format!(
                    "{} is named for two outputs: give each output its own file",
                    path.display()
                )));
            }
        }
        if let Some(folder) = &self.outputs.feedback {
            fs::create_dir_all(folder).map_err(|error| Error::writing(folder.display(), &error))?;
        }

        let outputs = || self.written().chain(&self.outputs.feedback);
        let first_file = outputs().find(|it| !os::files::is_stream(it));
        let cache = first_file.filter(|_| self.scope() == Scope::Class);
        let cache = cache.map(|it| it.with_file_name(cache::FOLDER));
        let receipts: Vec<_> = outputs().map(|it| receipt::folder(it)).collect();
        let stores = cache.iter().chain(&receipts);
        let private = handed_in.iter().chain(self.confidential()).chain(stores);
        exam.private = private.flat_map(|path| path.canonicalize()).collect();
        let cache =
            cache.map(|folder| EvidenceCache::new(folder, &exam, hash, self.force)).transpose()?;
        let manifest = self.bot_flags.manifest_flag().pop().map(PathBuf::from);
        let finds_mistakes = self.outputs.feedback.is_some();
        let summariser = Summariser { has_manifest: manifest.is_some(), finds_mistakes };
        let named = self.confidential().chain([&self.path]).cloned().chain(manifest);
        let redactor = Redactor::new(named.chain(exam.inputs()));
        Ok(GradingRun { exam, summariser, cache, redactor })
    }

    fn scope(&self) -> Scope {
        if self.outputs.gradescope.is_some() {
            Scope::Autograder
        } else if Class::may_be_at(&self.path) && self.student.is_none() {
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
