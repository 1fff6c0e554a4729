//! Builds a bot that is a program, and points the adapter `program` at the result.

use std::path::{Path, PathBuf};
use std::{env, io};

use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_host::WorkerConfig;
use tempfile::TempDir;

use super::files::RunFiles;
use super::prepared::PreparedBot;
use super::project::Project;
use super::{binaries, compile, edits, list};
use crate::bot::makefile;
use crate::bot::values::OptionValues;
use crate::system::builds::{self, Products};
use crate::system::paths;

/// What a build has made, and how it is run.
struct Built<'a> {
    products: Products,
    /// The words of the command. The list is empty if the user has given the option `command`.
    command: Vec<String>,
    /// The project in whose copy the program runs, if the program was built as a project.
    project: Option<Project<'a>>,
}

/// Builds the bot's program if it needs building, and sets the options `command` and `folder` to
/// run that program. Returns the temporary folder that holds the program.
pub(super) fn install(
    prepared: &mut PreparedBot,
    files: &RunFiles,
    config: &mut WorkerConfig,
) -> Result<Option<TempDir>> {
    if prepared.bot.language().adapter() != Some("program") {
        return Ok(None);
    }
    let built = build(prepared, files, config)?;
    let homes = homes(prepared);
    let PreparedBot { values, list, .. } = prepared;
    if values.get("file").is_some() {
        match &mut config.sandbox {
            Some(sandbox) => {
                let above = homes[1..].iter().map(|folder| files.path_of(folder));
                sandbox.beside.extend(above.flat_map(|folder| list::entries(&folder)));
            }
            None => values.set("folder", paths::to_text(files.path_of(&list.home))),
        }
    }
    let Some(built) = built else { return Ok(None) };
    let unpack = |folder: &Path| {
        for (name, bytes) in &built.products {
            builds::write_executable(&folder.join(name), &bytes[..])?;
        }
        match &built.project {
            Some(project) => project.copy_to(folder),
            None if config.sandbox.is_some() => Ok(()),
            // Only the sandbox links a bot's data files into its working folder.
            None => homes.iter().try_for_each(|it| Project::new(it, list, files).copy_to(folder)),
        }
    };
    let folder = program_folder(files, unpack)?;
    run_in(folder.path(), &built, values, config).map(|()| Some(folder))
}

fn build<'a>(
    PreparedBot { bot, list, values, .. }: &PreparedBot,
    files: &'a RunFiles,
    config: &WorkerConfig,
) -> Result<Option<Built<'a>>> {
    let as_project = |home: &Path, build: &str| {
        let project = Project::new(home, list, files);
        let products = project.build(build, config)?;
        let mut command = Vec::new();
        if values.get("command").is_none() {
            command.push(format!("./{}", binaries::program_among(&products)?));
        }
        Ok(Some(Built { products, command, project: Some(project) }))
    };
    if let Some(build) = values.get("build") {
        return as_project(&list.home, build);
    }
    let Some((program, file)) = bot.language().program.zip(values.get("file")) else {
        return Ok(None);
    };
    let file = paths::from_text(file);
    let all: Vec<_> = list.files().map(|it| files.path_of(it)).collect();
    let edit = edits::of(bot, values, &file, all.iter().cloned())?;
    match compile::cached(
        &program.recipe,
        (&file, || (program.attempts)(&file, &all)),
        edit.as_ref(),
        files,
        config,
    ) {
        Ok(products) => {
            let names: Vec<_> = products.iter().map(|(name, _)| name.as_str()).collect();
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let command = (program.command)(&names, &stem);
            Ok(Some(Built { products, command, project: None }))
        }
        // A single source may still need the flags or the generated files of its Makefile.
        Err(error) => {
            let original = list.home.join(file.file_name().unwrap_or_default());
            match makefile::above(&original, &list.files().collect::<Vec<_>>()) {
                Some(_) if edit.is_some() && error.kind() == ErrorKind::Bot => {
                    Err(error.at("with constants set, the file is built without its Makefile"))
                }
                Some(home) if error.kind() == ErrorKind::Bot => as_project(home, makefile::MAKE),
                _ => Err(error),
            }
        }
    }
}

/// The folders in which a program that is a source file finds its data files: the file's own
/// folder, and the folders above it that also belong to the bot.
fn homes(PreparedBot { list, .. }: &PreparedBot) -> Vec<PathBuf> {
    let above = list.home.ancestors().skip(1).take_while(|it| list.folders.contains(*it));
    [list.home.as_path()].into_iter().chain(above).map(Path::to_owned).collect()
}

/// Creates and fills the folder that holds a program. If the bot's files have been copied, the
/// folder is among the copies, because a bot may write to its own copy of any file there.
fn program_folder(files: &RunFiles, fill: impl FnOnce(&Path) -> io::Result<()>) -> Result<TempDir> {
    let parent = files.root().unwrap_or_else(env::temp_dir);
    let folder = TempDir::with_prefix_in("reversi-built-", parent);
    let folder = folder.and_then(|it| fill(it.path()).map(|()| it));
    folder.map_err(|error| Error::system(format!("cannot write to the temporary folder: {error}")))
}

/// Makes the bot run its built program, with the contents of `folder` in its working folder.
fn run_in(
    folder: &Path,
    built: &Built,
    values: &mut OptionValues,
    config: &mut WorkerConfig,
) -> Result<()> {
    if !built.command.is_empty() {
        let command = shlex::try_join(built.command.iter().map(String::as_str));
        values.set("command", command.map_err(Error::bot)?);
    }
    match &mut config.sandbox {
        Some(sandbox) => {
            values.set("folder", ".".into());
            sandbox.readable.push(folder.to_owned());
            sandbox.beside.retain(|it| !built.project.iter().any(|own| own.stale.contains(it)));
            sandbox.beside.splice(..0, list::entries(folder));
        }
        None => values.set("folder", paths::to_text(folder)),
    }
    Ok(())
}
