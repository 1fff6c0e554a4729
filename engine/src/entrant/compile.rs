//! Compiles a C, C++ or Java file. The compiler runs in a worker, in the same sandbox as the bot,
//! so an `#include` cannot read a file that the bot itself may not read.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::player::{End, Fault};
use reversi_arena::text::Digest;
use reversi_host::protocol::Spawns;
use reversi_host::{Worker, WorkerConfig};
use walkdir::WalkDir;

use super::files::RunFiles;
use crate::bot::languages::Recipe;
use crate::bot::stock;
use crate::system::builds::{self, Build, Products};
use crate::system::files::{self, SOURCE_LIMIT};
use crate::system::{paths, tools};

const TIME_LIMIT: Duration = Duration::from_mins(1);
const MEMORY_LIMIT_MB: u64 = 2048;
const BLOCKED_HEADER: &str = "\nThe sandbox lets the compiler read only the bot's own files. To \
                              allow another file, add the option data=FILE to the bot.";

/// Finds a recipe's compiler on the `PATH`.
pub(super) fn locate_compiler(recipe: &Recipe) -> Result<PathBuf> {
    let name = recipe.compiler[0];
    tools::locate(name, Path::new("")).ok_or_else(|| {
        Error::bot(format!("building this bot needs `{name}`: install it, or add it to PATH"))
            .with_hint(Hint::Install)
    })
}

/// Compiles `file`, which is an absolute path. If none of the bot's `files` has changed since an
/// earlier build, the result comes from the cache.
pub(super) fn cached(
    recipe: &Recipe,
    file: &Path,
    files: &RunFiles,
    config: &WorkerConfig,
) -> Result<Products> {
    let source = files::read_text(file, SOURCE_LIMIT).map_err(Error::bot)?;
    let (mut key, home) = (Digest::default(), file.parent().unwrap_or(file));
    key.add(format!("{recipe:?} {:?} {source}", file.file_name()));
    key.add(tools::identity(recipe.compiler[0]));
    // Without the sandbox, the compiler may also read files that are not on the bot's list, so the
    // build is valid only for this folder.
    key.add(if config.sandbox.is_some() { String::new() } else { paths::to_text(home) });
    for used in &files.used {
        let path = files.path_of(&used.original);
        let name = paths::to_text(path.strip_prefix(home).unwrap_or(&path));
        key.add(format!("{name} {}\n", used.sha256()));
    }
    builds::cached_or(key, || compile(recipe, file, &source, config))
}

/// Compiles a copy of `source` in a temporary folder. The copy is in UTF-8, because compilers
/// reject the other encodings in which `file` may have been saved.
fn compile(recipe: &Recipe, file: &Path, source: &str, config: &WorkerConfig) -> Result<Build> {
    // The `./` stops the compiler from taking a name that begins with a dash for a flag.
    let copy = Path::new(".").join(file.file_name().unwrap_or_default());
    let folder = tools::build_folder(|folder| {
        fs::create_dir(folder.join("out"))?;
        fs::create_dir(folder.join("include"))?;
        for (name, text) in recipe.headers {
            fs::write(folder.join("include").join(name), text)?;
        }
        fs::write(folder.join(&copy), source)
    })?;
    let arguments = recipe.compiler[1..].iter().chain(recipe.arguments).map(|&word| match word {
        Recipe::FILE => copy.clone().into(),
        Recipe::FOLDER => file.with_file_name("").into(),
        _ => OsString::from(word),
    });
    let command = [locate_compiler(recipe)?.into()].into_iter().chain(arguments).collect();

    let limits = WorkerConfig {
        loading_time: TIME_LIMIT,
        memory_mb: Some(MEMORY_LIMIT_MB),
        spawns: Spawns::Program,
        ..config.clone()
    };
    Worker::run(stock::worker()?, limits, folder.path(), command).map_err(|fault| match fault {
        Fault::Bot(failure) if failure.end == End::Crash && !failure.printed.is_empty() => {
            let is_blocked =
                config.sandbox.is_some() && failure.printed.contains("Permission denied");
            let advice = if is_blocked { BLOCKED_HEADER } else { "" };
            tools::does_not_compile(&format!("{}{advice}", failure.printed.trim_end()))
        }
        Fault::Bot(failure) => Error::bot(format!("the compiler failed: {}", failure.reason)),
        fault => fault.into(),
    })?;

    // If the bot has a snapshot of its files, the cache key already covers all that was read.
    let list = folder.path().join("sources.d");
    let sources = if config.copy_root.is_none() && list.exists() {
        builds::listed_sources(&list, folder.path())
    } else {
        Some(Vec::new())
    };
    Ok(Build { products: products_in(&folder.path().join("out"))?, sources })
}

fn products_in(folder: &Path) -> Result<Products> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let product = |path: &Path| {
        let name = paths::to_slash_path(path.strip_prefix(folder).unwrap_or(path));
        Ok((name, fs::read(path).map_err(|error| Error::reading(path.display(), &error))?))
    };
    entries.filter(|it| it.file_type().is_file()).map(|it| product(it.path())).collect()
}
