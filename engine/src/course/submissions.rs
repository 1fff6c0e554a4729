//! Who handed in what.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use crate::bot::Bot;
use crate::bot::languages::{self, Language};
use crate::bot::options::Assignment;
use crate::system::files::is_litter;
use crate::system::paths;

const ARCHIVES: [&str; 7] = ["zip", "tar", "gz", "tgz", "xz", "7z", "rar"];

/// One student's file or folder.
#[derive(Clone, Debug)]
pub(crate) struct Submission {
    pub(crate) student: String,
    pub(crate) path: PathBuf,
}

impl Submission {
    /// The one at `path`, or one for each entry of that folder but the instructor's `own` files.
    pub(crate) fn all(path: &Path, own: &[PathBuf]) -> Result<Vec<Self>> {
        let unreadable = |error| Error::reading(path.display(), &error);
        let mut paths = vec![path.to_owned()];
        if path.metadata().map_err(unreadable)?.is_dir() {
            let own: Vec<_> = own.iter().flat_map(|path| path.canonicalize()).collect();
            let entries =
                fs::read_dir(path).and_then(|it| it.map(|entry| Ok(entry?.path())).collect());
            paths = entries.map_err(unreadable)?;
            paths.retain(|path| {
                !is_litter(&file_name(path))
                    && !path.canonicalize().is_ok_and(|it| own.contains(&it))
            });
            paths.sort();
        }
        if paths.is_empty() {
            return Err(Error::input(format!("{} has no submissions", path.display())));
        }

        // `ann.py` is Ann's, unless there is also an `ann.js`, an `ann.py.zip` or a folder `ann`.
        let stem = |path: &Path| {
            file_name(&if path.is_dir() { path.to_owned() } else { path.with_extension("") })
        };
        let mut claims = HashMap::<_, Vec<_>>::new();
        for path in &paths {
            for name in [stem(path), file_name(path)] {
                claims.entry(name).or_default().push(path);
            }
        }
        let submission = |path: &PathBuf| {
            let is_unique = claims[&stem(path)].iter().all(|&other| other == path);
            Self {
                student: if is_unique { stem(path) } else { file_name(path) },
                path: path.clone(),
            }
        };
        Ok(paths.iter().map(submission).collect())
    }

    pub(crate) fn of_student(student: &str, class: &[Self]) -> Result<Self> {
        let names = class.iter().map(|submission| submission.student.as_str());
        let found = class.iter().find(|submission| submission.student == student).cloned();
        found.ok_or_else(|| Error::input(text::unknown("student", student, names)))
    }

    /// The bot to grade, with the instructor's options. With a command, it is the student's program.
    pub(super) fn bot(&self, options: &str) -> Result<Bot> {
        let list = Assignment::parse_list(options)?;
        if Assignment::last(&list, "command").is_some() && !self.path.is_dir() {
            return Err(Error::input("a command needs a folder of the student's to run in"));
        }
        let mut bot = self.script(&list)?;
        if !list.is_empty() {
            bot.name = format!("{}:{options}", bot.name);
            bot.options.extend(list);
        }
        Ok(bot)
    }

    /// No plugin is built, since its compiler would run outside the sandbox.
    fn script(&self, options: &[Assignment]) -> Result<Bot> {
        let path = &self.path;
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if path.is_dir() {
            Bot::in_folder(path, options)
        } else if languages::is_script(path) {
            Bot::at_path(path)
        } else if ARCHIVES.contains(&extension.as_str()) {
            Err(Error::input(format!(
                "it is a .{extension} archive: unpack it into a folder, and grade again"
            )))
        } else {
            let (kinds, name) =
                (languages::extensions(Language::is_script, "and"), file_name(path));
            Err(Error::input(format!("no player: only {kinds} files are graded, not {name}")))
        }
    }
}

fn file_name(path: &Path) -> String {
    paths::to_text(path.file_name().unwrap_or_default())
}
