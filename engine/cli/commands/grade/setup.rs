//! Turns the flags of `grade` and the rubric into an exam, a class and a run.

use std::fs;
use std::path::PathBuf;

use reversi::bot::languages::is_script;
use reversi::bot::manifest::Manifest;
use reversi::settings::Settings;
use reversi::system::{output, paths};
use reversi_arena::error::{Error, Result};
use reversi_host::os::{self, HAS_SANDBOX};

use super::summary::Scope;
use super::{Grade, receipt};
use crate::class::{Class, Enrolment, Submission};
use crate::commands::terminal::note;
use crate::grading::cache::{self, EvidenceCache};
use crate::grading::exam::{Exam, LONG_RUN, Tests};
use crate::grading::marking::Marking;
use crate::grading::redact::Redactor;
use crate::grading::rubric::Rubric;
use crate::grading::run::GradingRun;
use crate::grading::summariser::Summariser;

impl Grade {
    pub(super) fn exam(&self, rubric: Option<&Rubric>, manifest: &Manifest) -> Result<Exam> {
        let base = rubric.map(|it| Settings { openings: None, ..it.settings.clone() });
        let settings = self.bot_flags.apply(self.series.apply(base.unwrap_or_default()));
        if settings.sandbox && !HAS_SANDBOX {
            return Err(Error::input(
                "this system has no sandbox, so a student's code could read or change your files \
                 and use the network: grade on Linux, or accept the risk with --no-sandbox",
            ));
        }
        let mut harness = rubric.map(|it| it.harness.clone()).unwrap_or_default();
        harness.typed_options.clone_from(&self.options);
        harness.starters.extend(self.starter.iter().cloned());
        harness.check_packages(&settings.stop)?;
        let class = Some(&self.path).filter(|_| self.is_class());
        harness.check_private(self.confidential().chain(class))?;

        let tests = if let Some(rubric) = rubric {
            rubric.tests(&settings)?
        } else {
            let against = self.against.iter().map(|it| manifest.bot(it)).collect::<Result<_>>()?;
            Tests::against(against, self.series.games)
        };
        let long_run = match rubric {
            // The longer run affects no mark. Time is short on Gradescope, and without a test
            // against an opponent there is no luck to show.
            Some(it) if self.scope() == Scope::Autograder || !it.has_opponent() => 0,
            Some(it) => it.long_run,
            None => LONG_RUN,
        };
        let (include, probes) = (self.include.clone(), self.scope() == Scope::Class);
        Ok(Exam { settings, tests, long_run, include, harness, probes, private: Vec::new() })
    }

    pub(super) fn marking(&self, rubric: &Rubric) -> Result<Marking> {
        let mut marking = rubric.marking.clone();
        self.gradebook.out_of.iter().try_for_each(|&total| marking.scale_to(total))?;
        Ok(marking)
    }

    /// Fails if the rubric takes points off late work, but cannot tell which work is late.
    pub(super) fn check_late(&self, marking: &Marking, class: &Class) -> Result<()> {
        match &marking.late {
            Some(_) if !self.is_class() && self.scope() == Scope::Student => {
                note("note: the rubric's `late` is not applied to a single submission");
                Ok(())
            }
            late => late.iter().try_for_each(|it| it.check(&class.submissions)),
        }
    }

    /// The paths of the output files: the gradebook, the CSV and Gradescope's results.
    pub(super) fn written(&self) -> impl Iterator<Item = &PathBuf> + Clone {
        self.gradebook.gradebook.iter().chain(&self.outputs.csv).chain(&self.outputs.gradescope)
    }

    /// The paths that students' bots must not read: all outputs, the roster and the rubric.
    fn confidential(&self) -> impl Iterator<Item = &PathBuf> {
        let outputs = self.written().chain(&self.outputs.feedback);
        outputs.chain(&self.gradebook.roster).chain(&self.rubric)
    }

    pub(super) fn class(
        &self,
        exam: &Exam,
        enrolment: &Enrolment,
        rubric: Option<&Rubric>,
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
        } else if self.single {
            return Ok(Class::plain(vec![Submission::in_place(&self.path)?]));
        }
        let confidential = self.confidential().filter(|path| !is_script(path));
        let instructors = confidential.chain(&exam.harness.starters).cloned().chain(exam.scripts());
        let instructors = instructors.chain(rubric.iter().flat_map(|it| it.secret_files()));
        let pattern = rubric.and_then(|it| it.pattern.as_ref());
        let class = Class::read(&self.path, &instructors.collect::<Vec<_>>(), enrolment, pattern)?;
        if self.is_class()
            && class.system.is_none()
            && exam.harness.is_one_submission(&class.entry_names())
        {
            return Err(Error::input(format!(
                "{} looks like one student's work, and not like a class: add --single to grade it \
                 as one submission",
                self.path.display()
            )));
        }
        Ok(class)
    }

    /// Sets up the grading run. Checks that the outputs can be written, and hides the outputs and
    /// the other students' submissions from each bot.
    pub(super) fn prepare(
        &self,
        mut exam: Exam,
        hash: &str,
        class: &Class,
        rubric: Option<&Rubric>,
    ) -> Result<GradingRun> {
        let secret: Vec<_> = rubric.iter().flat_map(|it| it.secret_files()).collect();
        let mut handed_in: Vec<_> =
            class.submissions.iter().filter_map(|it| it.path.clone()).collect();
        if handed_in.len() < class.submissions.len() {
            handed_in.push(self.path.clone());
        }
        let given = self.gradebook.roster.iter().chain(&secret).chain(&exam.harness.starters);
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
        let private = handed_in.iter().chain(self.confidential()).chain(&secret).chain(stores);
        exam.private = private.flat_map(|path| path.canonicalize()).collect();
        let cache =
            cache.map(|folder| EvidenceCache::new(folder, &exam, hash, self.force)).transpose()?;
        let manifest = self.bot_flags.manifest.clone();
        let finds_mistakes = self.outputs.feedback.is_some();
        let describes_course =
            !exam.harness.course_options.is_empty() || exam.harness.digest()?.is_some();
        let rubric_name =
            self.rubric.as_deref().filter(|_| describes_course).and_then(|it| it.file_name());
        let rubric_flag =
            rubric_name.map(|it| vec!["--rubric".into(), paths::to_text(it)]).unwrap_or_default();
        let summariser =
            Summariser { rubric_flag, has_manifest: manifest.is_some(), finds_mistakes };
        let named = self.confidential().chain([&self.path]).cloned().chain(manifest);
        let redactor = Redactor::new(named.chain(exam.inputs()));
        Ok(GradingRun { exam, summariser, cache, redactor })
    }
}
