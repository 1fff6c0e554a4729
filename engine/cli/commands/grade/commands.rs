//! Builds the `reversi grade` command lines that error messages and feedback suggest.

use std::env;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use reversi::system::paths;
use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use super::Grade;
use crate::again::{self, command_line};
use crate::class::Submission;
use crate::grading::exam::Exam;
use crate::grading::run::GradingRun;

impl Grade {
    /// The command line that grades `student` again with the same rubric and settings.
    pub(super) fn regrade_command(&self, run: &GradingRun, student: &str) -> String {
        let class = with_options(&self.path, [self.options.clone()]);
        let mut words = vec!["reversi".to_owned(), "grade".into(), class];
        let mut flag =
            |name: &str, value: &dyn Display| words.extend([name.into(), value.to_string()]);
        self.rubric.iter().for_each(|path| flag("--rubric", &path.display()));
        self.against.iter().for_each(|bot| flag("--against", bot));
        self.include.iter().for_each(|path| flag("--include", &path.display()));
        self.series.games.iter().for_each(|games| flag("--games", games));
        self.gradebook.out_of.iter().for_each(|total| flag("--out-of", total));
        self.outputs.gradescope.iter().for_each(|path| flag("--gradescope", &path.display()));
        words.extend([self.bot_flags.lookup_flags(), again::flags(&run.exam.settings)].concat());
        let mut words: Vec<_> = words.iter().map(|word| run.redactor.apply(word)).collect();
        if self.single {
            words.push("--single".into());
        } else if self.is_class() && self.outputs.gradescope.is_none() {
            words.extend(["--student".into(), student.to_owned()]);
        }
        command_line(&words)
    }
}

/// Fails if the bot in `file` uses another file in the same folder. Only the instructor can tell
/// whether that neighbour is the student's own helper module or a classmate's solution, so the
/// error suggests a command for each case.
pub(super) fn refuse_neighbours(exam: &Exam, submission: &Submission, file: &Path) -> Result<()> {
    // Ignore an error here: such a bot cannot play, and the student's result will give the reason.
    let neighbours = exam.neighbours_used_by(submission).unwrap_or_default();
    if neighbours.is_empty() {
        return Ok(());
    }
    let beside =
        |it: &PathBuf| paths::to_text(file.with_file_name(it.file_name().unwrap_or_default()));
    let names: Vec<_> = neighbours.iter().map(beside).collect();
    let folder = file.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let options = || [exam.harness.typed_options.clone()];
    let data = names.iter().map(|name| format!("data={name}"));

    let as_own = [with_options(file, options().into_iter().chain(data))];
    let as_class = [with_options(folder, options()), "--student".into(), submission.name()];
    let typed = with_options(file, options());
    Err(Error::input(format!(
        "{} uses {}, which could be another student's work. Run one of these commands.\n\
         If that is the student's own work, or the course's:\n  {}\n\
         If the folder holds a class:\n  {}",
        file.display(),
        text::shorten(&names.join(", "), 200),
        command_with(&typed, &as_own),
        command_with(&typed, &as_class),
    )))
}

/// Formats a path and bot options as one command-line argument, as in `class:convention=mcgill`.
fn with_options(path: &Path, options: impl IntoIterator<Item = String>) -> String {
    let options = options.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(",");
    let separator = if options.is_empty() { "" } else { ":" };
    format!("{}{separator}{options}", paths::to_text(path))
}

/// The current command line, with the argument `target` replaced by the `replacement` arguments.
fn command_with(target: &str, replacement: &[String]) -> String {
    let mut words: Vec<_> = env::args_os().map(paths::to_text).collect();
    words[0] = "reversi".into();
    if let Some(place) = words.iter().position(|word| word == target) {
        words.splice(place..=place, replacement.iter().cloned());
    }
    command_line(&words)
}
