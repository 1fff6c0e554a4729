//! [`Harness`]: all that the instructor has said about how a student's files become a bot.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use reversi::bot::Bot;
use reversi::bot::discover::files_in;
use reversi::bot::languages::{check_python_packages, is_code};
use reversi::bot::makefile::is_makefile;
use reversi::bot::options::Assignment;
use reversi::system::files;
use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::text::Digest;

use super::kit::{self, Kit, KitCopy};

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

    /// Gives the prelude and the list of packages to a student's `bot`. Fails if the course calls
    /// its bots by a Python convention, and this bot is in another language.
    pub(super) fn equip(&self, bot: &mut Bot, copy: Option<&KitCopy>) -> Result<()> {
        let language = bot.language();
        let is_python = language.is_python();
        if !is_python && Assignment::last(&self.course_options, "convention").is_some() {
            let why = format!("the course asks for a Python bot, but got {}", language.name);
            return Err(Error::input(why));
        }
        let prelude = self.prelude.as_deref().and_then(|path| language.including(path));
        let packages = self.packages.as_ref().filter(|_| is_python);
        let packages = packages.map(|names| Assignment::new("packages", &names.join(" ")));
        let submitted = copy.filter(|_| packages.is_some()).map(|copy| copy.submitted(bot));
        bot.options.extend([prelude, packages, submitted].into_iter().flatten());
        Ok(())
    }

    /// Fails unless the students' Python has all the packages that the course allows.
    pub(crate) fn check_packages(&self, stop: &AtomicBool) -> Result<()> {
        let options = self.options()?;
        let python = Assignment::last(&options, "interpreter").map_or("python3", |it| &it.value);
        let names: Vec<_> = self.packages.iter().flatten().map(String::as_str).collect();
        check_python_packages(python, &names, stop).map_err(|error| match error.kind() {
            ErrorKind::Stopped => error,
            _ => Error::input(error.reason()),
        })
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

    /// Fails if one of the `paths`, which no student's bot may read, lies in the kit.
    pub(crate) fn check_private(&self, paths: impl IntoIterator<Item: AsRef<Path>>) -> Result<()> {
        let Some(kit) = &self.kit else { return Ok(()) };
        paths.into_iter().try_for_each(|path| kit.check_outside(path.as_ref()))
    }

    /// Whether the file at `path` is a bot of the course's own, which plays where it lies.
    pub(crate) fn is_courses_own(&self, path: &Path) -> bool {
        self.kit.as_ref().is_some_and(|kit| kit.owns(path))
    }

    /// Lets a bot of the kit use the whole kit, and calls the bot by the course's convention if it
    /// has a player for that. Any other bot is returned as it is.
    pub(crate) fn adopt(&self, bot: Bot) -> Bot {
        let is_own = bot.path().is_some_and(|path| self.is_courses_own(&path));
        let Some(kit) = self.kit.as_ref().filter(|_| is_own) else { return bot };
        let bot = kit::inside(&kit.folder, bot);
        let Some(convention) = Assignment::last(&self.course_options, "convention") else {
            return bot;
        };
        let mut called = bot.clone();
        called.options.insert(0, convention.clone());
        let fits = bot.language().is_python() && called.capabilities().is_ok();
        if fits { called } else { bot }
    }

    /// Whether a folder or zip with these top-level `names` is one student's work, and no class.
    pub(crate) fn is_one_submission(&self, names: &[String]) -> bool {
        let is_project = names.iter().any(|name| is_makefile(name.as_ref()))
            && names.iter().any(|name| [".h", ".hpp"].iter().any(|it| name.ends_with(it)));
        is_project || self.kit.iter().any(|kit| names.iter().any(|name| kit.begins_place(name)))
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
