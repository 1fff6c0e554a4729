//! Finds the file that defines the player among all the files that a student has handed in.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use reversi_interop::protocols;
use walkdir::{DirEntry, WalkDir};

use super::entry_points::{self, SourceFile};
use super::languages::{self, Claim, Language, signs};
use super::makefile;
use super::options::Assignment;
use crate::system::files;

const MAX_ENTRIES: usize = 10_000;

/// The bot that a student's folder holds.
pub(super) enum Found {
    File(PathBuf),
    /// A folder, and the command that builds it.
    Project(PathBuf, String),
}

struct Candidate<'a> {
    file: &'a DirEntry,
    language: &'static Language,
    source: String,
    claim: Claim,
}

impl<'a> Candidate<'a> {
    fn read(file: &'a DirEntry, options: &[Assignment]) -> Option<Self> {
        let language = language_of(file.path(), options)?;
        let source = (language.code)(signs::source(file.path()));
        Some(Self { file, language, claim: (language.claim?)(&source, options), source })
    }

    /// Whether the file is in the language of a course, and so is called rather than run.
    fn is_called(&self) -> bool {
        self.language.adapter() != Some("program")
    }

    /// A sort key under which the best candidate comes first. Files are ordered by how clearly they
    /// define a player, then by whether their language belongs to a course, and then by folder
    /// depth.
    fn rank(&self) -> (Claim, bool, usize) {
        let is_foreign = self.language.course.is_none();
        (self.claim, is_foreign, if self.claim == Claim::None { 0 } else { self.file.depth() })
    }
}

/// The language in which a student's file would play with these options. `None` if the file cannot
/// be graded, as a plugin cannot.
pub fn language_of(file: &Path, options: &[Assignment]) -> Option<&'static Language> {
    match Assignment::last(options, "protocol") {
        Some(_) => languages::of_program(file),
        None => languages::of_file(file).filter(|language| language.is_script()),
    }
}

/// Whether any script in a folder seems to define a player.
pub fn has_player(folder: &Path, options: &[Assignment]) -> bool {
    let files = files_in(folder);
    files.iter().filter_map(|file| Candidate::read(file, options)).any(|it| it.claim != Claim::None)
}

/// Finds the folder in which `make` is to run for a student's `folder`, and the command for that.
pub(super) fn make_in(folder: &Path) -> Option<(PathBuf, String)> {
    let files = files_in(folder);
    let paths: Vec<_> = files.iter().map(DirEntry::path).collect();
    Some(makefile::project(makefile::outermost(&paths)?, folder))
}

/// Finds the bot in a folder: the script that most clearly defines a player, or a project that has
/// a Makefile. `given` has the hashes of the starter files that every student received. In a tie, a
/// student's own file beats those.
pub(super) fn player_in(folder: &Path, options: &[Assignment], given: &[String]) -> Result<Found> {
    let files = files_in(folder);
    let mut scripts = candidates(folder, &files, options);
    let (best, mut sources) = (scripts.iter().map(Candidate::rank).min(), HashSet::new());
    scripts.retain(|script| Some(script.rank()) == best && sources.insert(script.source.clone()));
    let is_own =
        |it: &Candidate| !files::sha256(it.file.path()).is_ok_and(|it| given.contains(&it));
    if !given.is_empty() && scripts.iter().any(is_own) {
        scripts.retain(is_own);
    }

    let paths: Vec<_> = files.iter().map(DirEntry::path).collect();
    // Beside a Makefile, a script that defines no player is a tool only if there is other code.
    let has_c = paths.iter().any(|it| languages::is_c_or_cpp(it));
    let main = scripts.first().filter(|it| it.claim != Claim::None || !has_c);
    if !main.is_some_and(Candidate::is_called)
        && let Some(found) = makefile::outermost(&paths)
        && (main.is_none() || makefile::has_several_sources(found, &paths))
    {
        let (folder, build) = makefile::project(found, folder);
        return Ok(Found::Project(folder, build));
    }

    let why = match &scripts[..] {
        // A single script is returned even if it seems to define no player, because loading it
        // gives a more precise error.
        [only] => return Ok(Found::File(only.file.path().to_owned())),
        [first, ..] if first.claim != Claim::None => {
            let names = list(folder, scripts.iter().map(|script| script.file));
            format!("several files define a player, and only one may: {names}")
        }
        _ if files.is_empty() => "the folder is empty, or has only symbolic links".into(),
        _ => format!(
            "{}; the files are {}",
            what_is_lacking(&files, options),
            list(folder, files.iter())
        ),
    };
    Err(Error::input(why))
}

/// Reads the files that could be the bot. Whether a file is a program depends on the other files.
fn candidates<'a>(
    folder: &Path,
    files: &'a [DirEntry],
    options: &[Assignment],
) -> Vec<Candidate<'a>> {
    let mut all: Vec<_> = files.iter().filter_map(|file| Candidate::read(file, options)).collect();
    let name = |it: &Candidate<'a>| it.file.path().strip_prefix(folder).unwrap_or(it.file.path());
    let programs = all.iter().filter(|it| !it.is_called());
    let sources: Vec<_> =
        programs.map(|it| SourceFile { name: name(it), text: &it.source }).collect();
    let starts: Vec<_> = entry_points::among(&sources).into_iter().map(Path::to_owned).collect();
    for program in all.iter_mut().filter(|it| !it.is_called()) {
        let is_start = starts.iter().any(|it| it == name(program));
        program.claim = if is_start { Claim::Borrowed } else { Claim::None };
    }
    all
}

/// Says what a folder without a bot lacks.
fn what_is_lacking(files: &[DirEntry], options: &[Assignment]) -> String {
    if Assignment::last(options, "protocol").is_some() {
        return "no file has a function `main` or reads standard input".into();
    }
    let kinds = languages::extensions(Language::is_script, "or");
    let as_program = [Assignment::new("protocol", "")];
    let mut programs = files.iter().filter_map(|file| Candidate::read(file, &as_program));
    if programs.any(|it| it.claim != Claim::None) {
        return format!(
            "no {kinds} file defines a player: to play a program, {}",
            protocols::advice()
        );
    }
    format!("no {kinds} file defines a player")
}

/// Lists the files in a folder at any depth, without hidden files, caches and virtual environments.
/// If `folder` is a file, the list holds just that file.
pub fn files_in(folder: &Path) -> Vec<DirEntry> {
    let is_own = |entry: &DirEntry| {
        let is_litter = files::is_litter(&entry.file_name().to_string_lossy());
        entry.depth() == 0 || !(is_litter || entry.path().join("pyvenv.cfg").exists())
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_own);
    entries.flatten().take(MAX_ENTRIES).filter(|entry| entry.file_type().is_file()).collect()
}

fn list<'a>(folder: &Path, files: impl Iterator<Item = &'a DirEntry>) -> String {
    let paths = files.map(|file| file.path().strip_prefix(folder).unwrap_or(file.path()));
    let names: Vec<_> = paths.map(|path| path.display().to_string()).collect();
    text::shorten(&names.join(", "), 120)
}
