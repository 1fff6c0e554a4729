//! Python and JavaScript files that are run as programs, because the user has given a protocol.

use std::path::Path;

use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use reversi_host::protocol::Spawns;
use reversi_text::tokens::Syntax;

use super::language::{Claim, Dependencies, ImportRules, Language, PrepareContext};
use super::python::{self, interpreter};
use super::{program, signs};
use crate::bot::values::OptionValues;
use crate::system::{paths, tools};

/// The engine writes the `command` of these bots, so the command is no part of a bot's hash.
const LOCAL_OPTIONS: &[&str] = &["folder", "executable", "command"];

pub(super) static PYTHON: Language = Language {
    extension: Some("py"),
    claim: Some(|source, _| claim(source, Syntax::Python)),
    prepare: prepare_python,
    modules: Some(python::MODULES),
    local_options: LOCAL_OPTIONS,
    ..program::built("Python")
};

pub(super) static JAVASCRIPT: Language = Language {
    extension: Some("js"),
    claim: Some(|source, _| claim(source, Syntax::JavaScript)),
    prepare: prepare_node,
    modules: Some(ImportRules {
        is_module: |path| path.extension().is_some_and(|it| it == "js" || it == "json"),
        is_source: |path| path.extension().is_some_and(|it| it == "js"),
        imports: |source| {
            let lines = source.lines().filter(|it| it.contains("require") || it.contains("from"));
            // Node.js reads `package.json` to learn whether a script is a module.
            lines.flat_map(text::identifiers).chain(["package"]).collect()
        },
        loaders: &[],
    }),
    local_options: LOCAL_OPTIONS,
    ..program::built("Node.js")
};

fn claim(source: &str, syntax: Syntax) -> Claim {
    if signs::reads_input(source, syntax) { Claim::Borrowed } else { Claim::None }
}

fn prepare_python(values: &mut OptionValues, context: &PrepareContext) -> Result<Dependencies> {
    program::needs_of_file(context)?;
    let python = interpreter::find("python3", context.stop)?;
    values.set("executable", python.executable);
    set_command(values, &["python3"])?;
    Ok(Dependencies { spawns: Spawns::Program, ..python.needs })
}

fn prepare_node(values: &mut OptionValues, context: &PrepareContext) -> Result<Dependencies> {
    let mut needs = program::needs_of_file(context)?;
    needs.add_tool(tools::require("node", "running")?);
    set_command(values, &["node", "--eval", include_str!("node.cjs")])?;
    Ok(needs)
}

/// Sets the command to the words of an `interpreter`, followed by the bot's file.
fn set_command(values: &mut OptionValues, interpreter: &[&str]) -> Result<()> {
    let file = Path::new(values.get("file").unwrap_or_default());
    let file = format!("./{}", paths::to_text(file.file_name().unwrap_or_default()));
    let command = shlex::try_join(interpreter.iter().copied().chain([file.as_str()]));
    values.set("command", command.map_err(Error::bot)?);
    Ok(())
}
