//! Refuses to grade a single file whose bot uses other files in the same folder.
//!
//! Such a neighbouring file may be the student's own helper module, or it may be a classmate's
//! solution. Only the instructor can tell which.

use std::path::{Path, PathBuf};

use reversi::system::paths;
use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use super::commands::{command_with, with_options};
use crate::class::Submission;
use crate::grading::exam::Exam;

/// Fails if the bot in `file` uses a neighbouring file. The error suggests one command for when the
/// neighbour is the student's own, and another for when the folder holds a class.
pub(super) fn refuse(exam: &Exam, submission: &Submission, file: &Path) -> Result<()> {
    // Ignore an error here: such a bot cannot play, and the student's result will give the reason.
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
