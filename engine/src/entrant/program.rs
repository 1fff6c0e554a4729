//! A program that is built from a bot's file, by a compiler that is confined as the bot is.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::player::{End, Fault};
use reversi_arena::text::Digest;
use reversi_host::os::files::private;
use reversi_host::{Conditions, Worker};
use tempfile::{Builder, TempDir};
use walkdir::WalkDir;

use super::files::Files;
use super::list;
use crate::bot::languages::{Language, Recipe};
use crate::bot::options::Values;
use crate::bot::stock;
use crate::system::builds::{self, Build, Products};
use crate::system::files::{self, SOURCE_LIMIT};
use crate::system::{paths, tools};

const BUILDING_TIME: Duration = Duration::from_mins(1);
const BUILDING_MEMORY_MB: u64 = 2048;

/// Where a recipe's compiler is installed.
pub(super) fn compiler_of(recipe: &Recipe) -> Result<PathBuf> {
    let name = recipe.compiler[0];
    tools::locate(name, Path::new("")).ok_or_else(|| {
        Error::bot(format!("building it takes `{name}`, which is not on the PATH"))
            .with_hint(Hint::Install)
    })
}

/// Builds the program of a language that has a recipe, and has the adapter run that. Returns the
/// folder that it lies in.
pub(super) fn install(
    language: &Language,
    files: &Files,
    values: &mut Values,
    conditions: &mut Conditions,
) -> Result<Option<TempDir>> {
    let Some((recipe, file)) = language.recipe.zip(values.get("file")) else { return Ok(None) };
    let file = paths::from_text(file);
    let sources = files.used().iter().map(|it| (files.path_of(&it.original), it.sha256()));
    let products = build(recipe, &file, sources, conditions)?;
    let folder = tools::build_folder(|folder| unpack(&products, folder))?;

    let names: Vec<_> = products.iter().map(|(name, _)| name.as_str()).collect();
    let words = (recipe.command)(&names, &file.file_stem().unwrap_or_default().to_string_lossy());
    values.set("command", shlex::try_join(words.iter().map(String::as_str)).map_err(Error::bot)?);
    match &mut conditions.sandbox {
        Some(sandbox) => {
            values.set("folder", ".".into());
            sandbox.readable.push(folder.path().to_owned());
            sandbox.beside.splice(..0, list::entries(folder.path()));
        }
        None => values.set("folder", paths::to_text(folder.path())),
    }
    Ok(Some(folder))
}

/// Builds `file`, unless that has been done with these same `sources`, each with its hash.
fn build(
    recipe: &Recipe,
    file: &Path,
    sources: impl Iterator<Item = (PathBuf, String)>,
    conditions: &Conditions,
) -> Result<Products> {
    let (mut key, home) = (Digest::default(), file.parent().unwrap_or(file));
    key.add(format!("{:?} {:?}", recipe.compiler, file.file_name()));
    key.add(tools::identity(recipe.compiler[0]));
    // Without the sandbox, the compiler may read what lies further off.
    key.add(if conditions.sandbox.is_some() { String::new() } else { paths::to_text(home) });
    for (source, sha256) in sources {
        let name = paths::to_text(source.strip_prefix(home).unwrap_or(&source));
        key.add(format!("{name} {sha256}\n"));
    }
    builds::kept_or(key, || compile(recipe, file, conditions))
}

/// Writes the products as files that can be run.
fn unpack(products: &Products, folder: &Path) -> io::Result<()> {
    for (name, bytes) in products {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mut file = private(&mut Builder::new()).tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.persist(path)?;
    }
    Ok(())
}

fn compile(recipe: &Recipe, file: &Path, conditions: &Conditions) -> Result<Build> {
    // Compilers take only UTF-8, and `./` keeps a name that begins with a dash from being a flag.
    let name = Path::new(".").join(file.file_name().unwrap_or_default());
    let source = files::read_text(file, SOURCE_LIMIT).map_err(Error::bot)?;
    let folder = tools::build_folder(|folder| {
        fs::create_dir(folder.join("out"))?;
        fs::write(folder.join(&name), source)
    })?;
    let mut command = vec![compiler_of(recipe)?.into()];
    command.extend(recipe.compiler[1..].iter().chain([&recipe.folder_flag]).map(OsString::from));
    command.extend([file.with_file_name("").into(), name.clone().into()]);

    let terms = Conditions {
        time: BUILDING_TIME,
        memory_mb: Some(BUILDING_MEMORY_MB),
        ..conditions.clone()
    };
    Worker::run(stock::worker()?, terms, folder.path(), command).map_err(|fault| match fault {
        Fault::Bot(failure) if failure.end == End::Crash && !failure.printed.is_empty() => {
            tools::does_not_compile(&failure.printed)
        }
        Fault::Bot(failure) => Error::bot(format!("its compiler failed: {}", failure.reason)),
        fault => fault.into(),
    })?;

    let list = folder.path().join("sources.d");
    let sources = if conditions.sandbox.is_none() && list.exists() {
        builds::listed_sources(&list, &[&std::path::absolute(&name).unwrap_or(name)])
    } else {
        Some(Vec::new())
    };
    Ok(Build { products: products_in(&folder.path().join("out"))?, sources })
}

fn products_in(folder: &Path) -> Result<Products> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
    let product = |path: &Path| {
        let name = paths::to_address(path.strip_prefix(folder).unwrap_or(path));
        Ok((name, fs::read(path).map_err(|error| Error::reading(path.display(), &error))?))
    };
    entries.filter(|it| it.file_type().is_file()).map(|it| product(it.path())).collect()
}
