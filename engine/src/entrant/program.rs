//! Builds a C++ or Java bot into a program, and points the adapter `program` at the result.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use reversi_arena::error::{Error, Result};
use reversi_host::WorkerConfig;
use reversi_host::os::files::private;
use tempfile::{Builder, TempDir};

use super::files::RunFiles;
use super::{compile, list};
use crate::bot::languages::Language;
use crate::bot::options::OptionValues;
use crate::system::builds::Products;
use crate::system::{paths, tools};

/// Builds the bot's program, if its language has one, and sets the options `command` and `folder`
/// to run that program. Returns the temporary folder that holds the program.
pub(super) fn install(
    language: &Language,
    files: &RunFiles,
    values: &mut OptionValues,
    config: &mut WorkerConfig,
) -> Result<Option<TempDir>> {
    let Some((program, file)) = language.program.zip(values.get("file")) else { return Ok(None) };
    let file = paths::from_text(file);
    let products = compile::cached(&program.recipe, &file, files, config)?;
    let folder = tools::build_folder(|folder| unpack(&products, folder))?;

    let names: Vec<_> = products.iter().map(|(name, _)| name.as_str()).collect();
    let words = (program.command)(&names, &file.file_stem().unwrap_or_default().to_string_lossy());
    values.set("command", shlex::try_join(words.iter().map(String::as_str)).map_err(Error::bot)?);
    match &mut config.sandbox {
        Some(sandbox) => {
            values.set("folder", ".".into());
            sandbox.readable.push(folder.path().to_owned());
            sandbox.beside.splice(..0, list::entries(folder.path()));
        }
        None => values.set("folder", paths::to_text(folder.path())),
    }
    Ok(Some(folder))
}

/// Writes the compiler's products into `folder`, as executable files that only this user can read.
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
