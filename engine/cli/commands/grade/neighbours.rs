//! Refusing to grade one file that uses what lies beside it.
//!
//! Such a neighbour may be the student's own helper, or a solution in the class's folder.

use std::path::{Path, PathBuf};

use reversi::system::paths;
use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use super::commands::{command_with, with_options};
use crate::class::Submission;
use crate::grading::exam::Exam;

/// Fails if the bot in this file uses a neighbour, with the command for each meaning.
pub(super) fn refuse(exam: &Exam, submission: &Submission, file: &Path) -> Result<()> {
    // A bot whose files cannot be listed cannot play, and its row will say why.
    let neighbours = exam.neighbours_used_by(submission).unwrap_or_default();
    if neighbours.is_empty() {
        return Ok(());
    }
    let beside =
        |it: &PathBuf| paths::to_text(file.with_file_name(it.file_name().unwrap_or_default()));
    let names: Vec<_> = neighbours.iter().map(beside).collect();
    let folder = file.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let options = || [exam.options.clone()];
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
