//! Makes a submission's files available on disk, unpacking them and laying them into the course's
//! kit if necessary, and finds the student's bot among them.

use std::path::{Path, PathBuf};

use reversi::bot::Bot;
use reversi::bot::discover::{files_in, has_player, language_of};
use reversi::bot::languages::{self, Language};
use reversi::bot::options::Assignment;
use reversi::system::{files, paths};
use reversi_arena::error::{Error, Result};
use reversi_arena::text::{self, Digest};
use reversi_host::os::files::private;
use tempfile::{Builder, TempDir};
use unicode_normalization::is_nfc;
use walkdir::DirEntry;

use super::harness::Harness;
use super::kit::KitCopy;
use super::misnamed::Misnamed;
use super::names;
use super::submission::Submission;
use super::unpack::Unpacked;

/// A submission whose files are on disk, either where the instructor put them or in a temporary
/// folder.
pub(crate) struct Opened {
    /// The student's file or folder.
    path: PathBuf,
    /// The folder that the file names in the results are relative to.
    root: PathBuf,
    /// The temporary folder that the submission was unpacked into, or `None` if the submission is
    /// read in place.
    copy: Option<TempDir>,
    /// The totals and notes from unpacking. They are empty for a submission that is read in place.
    unpacked: Unpacked,
    /// If the course has a kit: the student's copy of it, or why the student's files do not fit it.
    kit: Option<Result<KitCopy>>,
}

impl Opened {
    pub(crate) fn new(submission: &Submission, harness: &Harness) -> Result<Self> {
        let options = harness.options()?;
        let opened = Self::as_handed_in(submission, &options)?;
        let kit = harness.kit.as_ref().map(|kit| KitCopy::new(kit, &opened.path, &options));
        Ok(Self { kit, ..opened })
    }

    /// Opens a submission in place if its bot can run there, and otherwise unpacks the submission
    /// into a temporary folder.
    fn as_handed_in(submission: &Submission, options: &[Assignment]) -> Result<Self> {
        if let Some(path) = &submission.path {
            let root = path.parent().unwrap_or(Path::new("")).to_owned();
            let in_place = Self {
                path: path.clone(),
                root,
                copy: None,
                unpacked: Unpacked::default(),
                kit: None,
            };
            if !in_place.needs_unpacking(options) {
                return Ok(in_place);
            }
        }
        let failed = |error| Error::system(format!("cannot make a temporary folder: {error}"));
        let folder =
            private(&mut Builder::new()).prefix("reversi-class-").tempdir().map_err(failed)?;
        let path = dunce::canonicalize(&folder).map_err(failed)?;
        let mut unpacked = Unpacked::write(submission.uploads()?, &path)?;
        let misnamed = Misnamed::find(&path, options);
        unpacked.replacements.extend(misnamed.and_then(Misnamed::rename));
        Ok(Self { root: path.clone(), path, copy: Some(folder), unpacked, kit: None })
    }

    /// Whether the submission must be unpacked, because a file needs its original name back or
    /// because the bot is inside a zip. A zip next to a bot is assumed to be data or a backup.
    fn needs_unpacking(&self, options: &[Assignment]) -> bool {
        let files = files_in(&self.path);
        let names: Vec<_> = files.iter().map(|file| paths::to_text(file.file_name())).collect();
        let inner = files.iter().filter_map(|file| file.path().strip_prefix(&self.path).ok());
        let is_from_macos = inner.map(paths::to_text).any(|path| !is_nfc(&path));
        let is_folder = self.path.is_dir();
        let is_renamed = |name: &String| {
            let own = if is_folder { &names::original(name).0 } else { names::script_name(name) };
            own != name && languages::is_script(own.as_ref())
        };
        is_from_macos
            || names.iter().any(is_renamed)
            || Misnamed::find(&self.path, options).is_some()
            || (names.iter().any(|it| names::is_zip(it)) && !has_player(&self.path, options))
    }

    fn kit(&self) -> Option<&KitCopy> {
        self.kit.as_ref()?.as_ref().ok()
    }

    /// The disk space that the submission's temporary files use.
    pub(crate) fn bytes(&self) -> u64 {
        self.unpacked.bytes + self.kit().map_or(0, |kit| kit.bytes)
    }

    /// A note for each of the student's files that was renamed or is not used.
    pub(crate) fn notes(&self) -> Vec<String> {
        let refused = self
            .kit()
            .iter()
            .flat_map(|kit| &kit.refused)
            .map(|file| paths::to_slash_path(file.strip_prefix(self.folder()).unwrap_or(file)))
            .collect::<Vec<_>>();
        let of_kit = (!refused.is_empty()).then(|| {
            let names = text::shorten(&refused.join(", "), 120);
            format!("the kit's own files were used instead of {names}")
        });
        self.unpacked.replacements.iter().cloned().chain(of_kit).collect()
    }

    /// The folders whose paths mean nothing to the student: the student's own, and the kit's copy.
    pub(crate) fn folders(&self) -> impl Iterator<Item = &Path> {
        self.kit().map(|kit| kit.folder.as_path()).into_iter().chain([self.folder()])
    }

    /// The student's own file that `file` is, or is a copy of. `None` for a file of the kit.
    fn original<'a>(&'a self, file: &'a Path) -> Option<&'a Path> {
        match self.kit().filter(|kit| file.starts_with(&kit.folder)) {
            Some(kit) => kit.originals.get(file).map(PathBuf::as_path),
            None => Some(file),
        }
    }

    /// Returns the name of a file whose name may have been garbled by a zip's unknown encoding, so
    /// that the bot at `player` may fail to find the file.
    pub(crate) fn unreadable_name(&self, player: &Path) -> Option<String> {
        self.name_of(self.unpacked.guessed.iter().find(|it| !player.starts_with(it))?)
    }

    /// The name that the results use for `file`, or `None` if `file` is not in this submission.
    pub(crate) fn name_of(&self, file: &Path) -> Option<String> {
        let file = self.original(file)?;
        let real = || {
            let inner = file.strip_prefix(self.path.canonicalize().ok()?).ok()?;
            Some(self.path.strip_prefix(&self.root).ok()?.iter().chain(inner).collect::<PathBuf>())
        };
        let plain = file.strip_prefix(&self.root).ok().filter(|_| file.starts_with(&self.path));
        plain.map(Path::to_owned).or_else(real).map(paths::to_text)
    }

    /// The path of the file that the results call `name`. This is the inverse of [`Self::name_of`].
    pub(crate) fn file(&self, name: &str) -> PathBuf {
        paths::from_text(self.root.join(name))
    }

    /// The names of the submission's source files.
    pub(crate) fn scripts(&self) -> Vec<String> {
        let scripts = files_in(&self.path).into_iter().filter(|it| languages::is_code(it.path()));
        scripts.filter_map(|file| self.name_of(file.path())).collect()
    }

    /// The student's own top folder. Paths in the student's feedback are relative to this folder.
    fn folder(&self) -> &Path {
        if self.path.is_dir() { &self.path } else { &self.root }
    }

    /// A hash of the names and contents of the submission's files.
    pub(crate) fn sha256(&self) -> String {
        let mut digest = Digest::default();
        if self.copy.is_none() {
            digest.add(paths::to_text(&self.path));
        }
        for file in files_in(&self.path) {
            let file = file.path();
            digest.add(format!("{:?}", (self.name_of(file), files::sha256(file).ok())));
        }
        digest.finish()
    }

    /// Finds the student's bot, names the bot by its path in the student's folder, and gives it the
    /// harness's options. With a `command` option, the bot is the program that the command runs.
    pub(crate) fn bot(&self, harness: &Harness) -> Result<Bot> {
        let (options, given) = (harness.options()?, harness.given());
        let mut bot = match &self.kit {
            Some(Ok(kit)) => kit.bot(&options, &given)?,
            Some(Err(error)) => return Err(self.explain_missing_bot(error.clone())),
            None if Assignment::last(&options, "command").is_some() => {
                Bot::in_folder(&self.command_folder()?, &options, &given)?
            }
            None => self.script(&options, &given).map_err(|it| self.explain_missing_bot(it))?,
        };
        let own_name = |path: PathBuf| {
            self.original(&path)?.strip_prefix(self.folder()).ok().map(paths::to_text)
        };
        bot.name = bot.path().and_then(own_name).filter(|it| !it.is_empty()).unwrap_or(".".into());
        if !harness.typed_options.trim().is_empty() {
            bot.name = format!("{}:{}", bot.name, harness.typed_options);
        }
        harness.equip(&mut bot, self.kit())?;
        bot.options.extend(options);
        Ok(bot)
    }

    /// The folder in which to run the `command` option. For an unpacked submission, this is the
    /// innermost folder that contains all of the files.
    fn command_folder(&self) -> Result<PathBuf> {
        if !self.path.is_dir() {
            return Err(Error::input("with `command=`, each submission must be a folder"));
        }
        let files: Vec<_> = files_in(&self.path).into_iter().map(DirEntry::into_path).collect();
        let innermost = paths::common_folder(&files).filter(|_| self.copy.is_some());
        Ok(innermost.unwrap_or(&self.path).to_owned())
    }

    /// Finds the source file that defines the bot. Rust and C plugins are refused: cargo would run
    /// outside the sandbox, and there is no rule for finding the C file that is the plugin.
    fn script(&self, options: &[Assignment], given: &[String]) -> Result<Bot> {
        if self.path.is_dir() {
            Bot::in_folder(&self.path, options, given)
        } else if language_of(&self.path, options).is_some() {
            Bot::in_file(&self.path, options)
        } else {
            let kinds = languages::extensions(Language::is_script, "and");
            let name = paths::to_text(self.path.file_name().unwrap_or_default());
            Err(Error::input(format!("{name} cannot be graded: only {kinds} files can")))
        }
    }

    /// Replaces the `error` for a missing bot with a more specific one where possible: a file could
    /// not be unpacked, or only documents such as PDFs were handed in.
    fn explain_missing_bot(&self, error: Error) -> Error {
        if let Some(trouble) = self.unpacked.skip_reasons.first() {
            return Error::input(trouble);
        }
        let describe = |name: String| Some(format!("{} ({name})", names::non_code_kind(&name)?));
        let names = files_in(&self.path).into_iter().map(|file| paths::to_text(file.file_name()));
        match names.map(describe).collect::<Option<Vec<_>>>() {
            Some(kinds) if !kinds.is_empty() => {
                let kinds = text::shorten(&kinds.join(", "), 200);
                Error::input(format!("no code was handed in, only {kinds}"))
            }
            _ => error,
        }
    }
}
