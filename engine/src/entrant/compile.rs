//! Runs a compiler or a project's build command. The command runs in a worker, in the same sandbox
//! as the bot, so an `#include` cannot read a file that the bot itself may not read.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::player::{End, Failure, Fault};
use reversi_arena::text::Digest;
use reversi_host::protocol::Spawns;
use reversi_host::{Worker, WorkerConfig};
use walkdir::WalkDir;

use super::files::RunFiles;
use crate::bot::languages::{Attempt, Edit, Recipe};
use crate::bot::stock;
use crate::system::builds::{self, Build, Products};
use crate::system::files::{self, SOURCE_LIMIT};
use crate::system::{paths, tools};

/// The CPU time that one command may use, in all its processes.
const TIME_LIMIT: Duration = Duration::from_mins(2);
const MEMORY_LIMIT_MB: u64 = 2048;
const BLOCKED_HEADER: &str = "\nThe sandbox lets the compiler read only the bot's own files. To \
                              allow another file, add the option data=FILE to the bot.";

/// Parts of the messages with which linkers and `javac` report a missing definition.
const MISSING_DEFINITION: [&str; 5] = [
    "undefined reference",
    "undefined symbol",
    "Undefined symbols",
    "cannot find symbol",
    "does not exist",
];

/// Compiles `file`, which is an absolute path, in the first of the `attempts` that lacks no
/// definition. If none of the bot's `files` has changed since an earlier build, the result comes
/// from the cache. An `edit` is compiled in place of the file's own text.
pub(super) fn cached(
    recipe: &Recipe,
    (file, attempts): (&Path, impl FnOnce() -> Vec<Attempt>),
    edit: Option<&Edit>,
    files: &RunFiles,
    config: &WorkerConfig,
) -> Result<Products> {
    let source = match edit {
        Some(edit) => edit.text.clone(),
        None => files::read_text(file, SOURCE_LIMIT).map_err(Error::bot)?,
    };
    let compiler = tools::compiler(recipe.compiler[0], &config.stop)?;
    let home = file.parent().unwrap_or(file);
    let mut key = key_of(files, home);
    key.add(format!("{recipe:?} {:?} {source}", file.file_name()));
    key.add(tools::identity(&compiler));
    // Without the sandbox, the compiler may also read files that are not on the bot's list, so the
    // build is valid only for this folder.
    key.add(if config.sandbox.is_some() { String::new() } else { paths::to_text(home) });
    builds::cached_or(key, || {
        let main = MainFile { path: file, text: &source, edit };
        let compile = |it: &[OsString]| compile((&compiler, recipe, it), &main, config);
        let is_incomplete = |it: &Error| MISSING_DEFINITION.iter().any(|s| it.reason().contains(s));
        let mut attempts = attempts().into_iter();
        let first = compile(&attempts.next().unwrap_or_default());
        attempts.fold(first, |earlier, attempt| match earlier {
            Err(error) if is_incomplete(&error) => compile(&attempt),
            earlier => earlier,
        })
    })
}

/// Begins a cache key with the contents of the bot's files, and with their paths from `home`. So
/// the key stays the same when the files are moved together.
pub(super) fn key_of(files: &RunFiles, home: &Path) -> Digest {
    let mut key = Digest::default();
    for used in &files.used {
        let name = paths::relative(&files.path_of(&used.original), home);
        key.add(format!("{name} {}\n", used.sha256()));
    }
    key
}

/// The file that a compiler is run on.
struct MainFile<'a> {
    path: &'a Path,
    /// The file's text, or that of its edit.
    text: &'a str,
    edit: Option<&'a Edit>,
}

/// Compiles a copy of the main file in a temporary folder. The copy is in UTF-8, because compilers
/// reject the other encodings in which the file may have been saved.
fn compile(
    (compiler, recipe, attempt): (&Path, &Recipe, &[OsString]),
    &MainFile { path: file, text, edit }: &MainFile,
    config: &WorkerConfig,
) -> Result<Build> {
    // The `./` stops the compiler from taking a name that begins with a dash for a flag.
    let copy = Path::new(".").join(file.file_name().unwrap_or_default());
    let mut attempt = attempt.to_vec();
    let folder = tools::build_folder(|folder| {
        // An attempt may name the file where it lies. An edit must then take the file's place.
        if let Some((edit, word)) = edit.zip(attempt.iter_mut().find(|word| *word == file)) {
            *word = edit.write_with_companions(folder)?.into();
        }
        fs::create_dir(folder.join("out"))?;
        fs::create_dir(folder.join("include"))?;
        for (name, text) in recipe.headers {
            fs::write(folder.join("include").join(name), text)?;
        }
        fs::write(folder.join(&copy), text)
    })?;
    let words = recipe.compiler[1..].iter().chain(recipe.arguments);
    let arguments = words.flat_map(|&word| match word {
        Recipe::FILE => vec![copy.clone().into()],
        Recipe::FOLDER => vec![file.with_file_name("").into()],
        Recipe::ATTEMPT => attempt.clone(),
        _ => vec![word.into()],
    });
    run([compiler.into()].into_iter().chain(arguments).collect(), folder.path(), config)?;

    // If the bot has a snapshot of its files, the cache key already covers all that was read.
    let list = folder.path().join("sources.d");
    let sources = if config.copy_root.is_none() && list.exists() {
        builds::listed_sources(&list, folder.path())
    } else {
        Some(Vec::new())
    };
    Ok(Build { products: products_in(&folder.path().join("out"), |_| true)?, sources })
}

/// Runs `command` in `folder`, under the limits for a build. In the sandbox, the command can write
/// nowhere else.
pub(super) fn run(command: Vec<OsString>, folder: &Path, config: &WorkerConfig) -> Result<()> {
    let limits = WorkerConfig {
        loading_time: TIME_LIMIT,
        memory_mb: Some(MEMORY_LIMIT_MB),
        spawns: Spawns::Build,
        ..config.clone()
    };
    Worker::run(stock::worker()?, limits, folder, command).map_err(|fault| match fault {
        Fault::Bot(failure) if failure.end == End::Timeout => Error::bot(format!(
            "the build did not finish within its limit of {} s",
            TIME_LIMIT.as_secs()
        )),
        Fault::Bot(failure) if has_own_message(&failure) => {
            let printed = failure.printed.replace(&*folder.to_string_lossy(), ".");
            let is_blocked = config.sandbox.is_some() && printed.contains("Permission denied");
            let advice = if is_blocked { BLOCKED_HEADER } else { "" };
            tools::does_not_compile(&format!("{}{advice}", past_warnings(&printed).trim_end()))
        }
        Fault::Bot(failure) => Error::bot(format!("the build failed: {}", failure.reason)),
        fault => fault.into(),
    })
}

/// Whether a failed command's output says why it failed, as it does not after exceeding a limit.
fn has_own_message(failure: &Failure) -> bool {
    let is_blocked = matches!(failure.hint, Some(Hint::Withheld | Hint::Rival));
    (is_blocked || failure.reason.starts_with("it exited")) && !failure.printed.is_empty()
}

/// A build's output from its first error on, if warnings come before that error and would hide it.
fn past_warnings(printed: &str) -> &str {
    let signs = ["error:", "undefined reference"];
    let first = signs.iter().filter_map(|sign| printed.find(sign)).min().unwrap_or(0);
    let (before, rest) = printed.split_at(printed[..first].rfind('\n').map_or(0, |end| end + 1));
    if before.contains("warning:") { rest } else { printed }
}

/// Reads the `wanted` files in `folder`, at any depth. Symbolic links are left out, because this
/// process could follow one to a file that the sandbox hides.
pub(super) fn products_in(folder: &Path, wanted: impl Fn(&Path) -> bool) -> Result<Products> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let files = entries.filter(|it| it.file_type().is_file()).map(walkdir::DirEntry::into_path);
    let product = |path: PathBuf| {
        let name = paths::to_slash_path(path.strip_prefix(folder).unwrap_or(&path));
        let bytes = fs::read(&path).map_err(|error| Error::reading(&name, &error))?;
        Ok((name, bytes))
    };
    files.filter(|path| wanted(path)).map(product).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn warnings_are_dropped_only_if_an_error_follows_them() {
        let (warning, error) = ("a.c:1: warning: unused\n 1 | int x;\n", "b.c:2: error: oops\n");
        assert_eq!(past_warnings(&format!("{warning}{error}")), error);
        for whole in [format!("cc b.c\n{error}"), format!("{warning}make: gcc: not found")] {
            assert_eq!(past_warnings(&whole), whole);
        }
    }
}
