//! [`Harness`]: all that the instructor has said about how a student's files become a bot.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use reversi::bot::Bot;
use reversi::bot::discover::files_in;
use reversi::bot::languages::{check_python_packages, is_code};
use reversi::bot::options::Assignment;
use reversi::system::files;
use reversi_arena::error::{Error, Result};
use reversi_arena::text::Digest;

use super::kit::Kit;

/// The options with which a bot is a program, whatever its language.
const PROGRAM_OPTIONS: [&str; 3] = ["protocol", "build", "command"];

/// A rubric's `[course]` table, and the bot options that were typed after the submissions' path.
/// The default harness takes a student's files as they are.
#[derive(Clone, Default)]
pub(crate) struct Harness {
    /// The bot options that the rubric stands for, such as `convention`.
    pub(crate) course_options: Vec<Assignment>,
    /// The typed options, as in `class:DEPTH=3`. They override the rubric's.
    pub(crate) typed_options: String,
    pub(crate) kit: Option<Kit>,
    /// The code that runs before each student's, in the languages that allow this.
    pub(crate) prelude: Option<PathBuf>,
    /// The Python packages that students may import. With `None`, there is no such rule.
    pub(crate) packages: Option<Vec<String>>,
    /// The files and folders of starter code.
    pub(crate) starters: Vec<PathBuf>,
}

impl Harness {
    pub(crate) fn with_typed_options(&self, options: &str) -> Self {
        Self { typed_options: options.to_owned(), ..self.clone() }
    }

    /// The options that every student's bot gets.
    pub(crate) fn options(&self) -> Result<Vec<Assignment>> {
        Ok([self.course_options.clone(), Assignment::parse_list(&self.typed_options)?].concat())
    }

    /// Whether the students' bots are programs that speak a protocol.
    pub(crate) fn runs_programs(&self) -> bool {
        let options = self.options().unwrap_or_default();
        options.iter().any(|option| PROGRAM_OPTIONS.contains(&option.name.as_str()))
    }

    /// Gives the prelude and the list of packages to a student's `bot`. Fails if the course calls
    /// its bots by a Python convention, and this bot is in another language.
    pub(super) fn equip(&self, bot: &mut Bot) -> Result<()> {
        let language = bot.language();
        let is_python = language.adapter() == Some("python");
        if !is_python && Assignment::last(&self.course_options, "convention").is_some() {
            let why = format!("the course asks for a Python bot, but got {}", language.name);
            return Err(Error::input(why));
        }
        let prelude = self.prelude.as_deref().and_then(|path| language.including(path));
        let packages = self.packages.as_ref().filter(|_| is_python);
        let packages = packages.map(|names| Assignment::new("packages", &names.join(" ")));
        bot.options.extend(prelude.into_iter().chain(packages));
        Ok(())
    }

    /// Fails unless the students' Python has all the packages that the course allows.
    pub(crate) fn check_packages(&self, stop: &AtomicBool) -> Result<()> {
        let options = self.options()?;
        let python = Assignment::last(&options, "interpreter").map_or("python3", |it| &it.value);
        let names: Vec<_> = self.packages.iter().flatten().map(String::as_str).collect();
        check_python_packages(python, &names, stop)
    }

    /// The files and folders that students start from: the starters, and the kit's versions of the
    /// files that students replace.
    pub(crate) fn starter_files(&self) -> Vec<PathBuf> {
        let of_kit = self.kit.iter().flat_map(Kit::starters).filter(|it| is_code(it));
        self.starters.iter().cloned().chain(of_kit).collect()
    }

    /// The hashes of the files that every student was given.
    pub(crate) fn given(&self) -> Vec<String> {
        let starters = self.starters.iter().chain(&self.prelude).flat_map(|path| files_in(path));
        let of_kit = self.kit.iter().flat_map(Kit::hashes).cloned();
        starters.flat_map(|file| files::sha256(file.path())).chain(of_kit).collect()
    }

    /// The instructor's files and folders that the students' bots are run with.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let options = self.options().unwrap_or_default();
        let convention = Assignment::last(&options, "convention").map(Assignment::path);
        let scripts = convention.filter(|it| it.is_file()).into_iter().chain(self.prelude.clone());
        scripts.chain(self.kit.as_ref().map(|kit| kit.folder.clone()))
    }

    /// Keeps `paths` out of the students' copies of the kit.
    pub(crate) fn keep_private(&mut self, paths: &[PathBuf]) {
        self.kit.iter_mut().for_each(|kit| kit.leave_out(paths));
    }

    /// Whether the file at `path` is a bot of the course's own, which is played as it is.
    pub(crate) fn is_courses_own(&self, path: &Path) -> bool {
        self.kit.as_ref().is_some_and(|kit| kit.owns(path))
    }

    /// A hash of the kit, the prelude and the packages, which is the same on every machine. `None`
    /// if the course has none of those.
    pub(crate) fn digest(&self) -> Result<Option<String>> {
        let prelude = self.prelude.as_deref().map(files::sha256).transpose()?;
        let packages = self.packages.as_ref().map(|names| names.join(" "));
        let parts = [self.kit.as_ref().map(Kit::digest), prelude, packages];
        let is_set = parts.iter().any(Option::is_some);
        Ok(is_set.then(|| Digest::of(serde_json::json!(parts).to_string())))
    }
}
