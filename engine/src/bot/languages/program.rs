//! Bots that are programs, and play over stdin and stdout. The adapter is `plugins/program`.

use std::path::{self, Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use reversi_host::protocol::Spawns;
use reversi_interop::process::split_command;
use reversi_interop::protocols;

use super::capabilities::{Capabilities, course_time};
use super::language::{Claim, Dependencies, ImportRules, Language, PluginSource, PrepareContext};
use super::python::{self, interpreter};
use super::signs;
use crate::bot::options::Assignment;
use crate::bot::values::OptionValues;
use crate::system::{paths, tools};

pub(super) static PROGRAM: Language = Language {
    prepare,
    folder_option: Some("folder"),
    // A program may be written in Python, so Python's import rules apply. It may also be in any
    // other language, so every one of its files is searched for file names.
    modules: Some(ImportRules { is_source: |_| true, ..python::MODULES }),
    ..built("program")
};

/// The fields that are common to all languages that the adapter `program` plays.
pub(super) const fn built(name: &'static str) -> Language {
    Language {
        capabilities,
        local_options: &["folder", "executable"],
        ..Language::new(name, PluginSource::Adapter("program"))
    }
}

/// Checks the options of a bot that is a source file, and returns what every such bot needs.
pub(super) fn needs_of_file(context: &PrepareContext) -> Result<Dependencies> {
    match context.options.iter().find(|it| it.name == "command" || it.name == "build") {
        Some(Assignment { name, .. }) => Err(Error::input(format!(
            "give the bot either a source file or `{name}`, not both: `{name}` is for a folder"
        ))),
        None => Ok(Dependencies { spawns: Spawns::Program, ..Dependencies::default() }),
    }
}

/// The canonical path of the bot's source file, unless the bot has a whole folder of its own.
pub(super) fn file_without_folder(context: &PrepareContext) -> Option<PathBuf> {
    let file = Assignment::last(context.options, "file").filter(|_| !context.has_folder)?;
    file.path().canonicalize().ok()
}

/// Judges whether a source in a compiled language may be a bot, by whether it has a `main`.
pub(super) fn claim(source: &str, _: &[Assignment]) -> Claim {
    if signs::has_main(source) { Claim::Borrowed } else { Claim::None }
}

/// The command that runs a compiler's only product.
pub(super) fn run_product(products: &[&str], _: &str) -> Vec<String> {
    products.iter().take(1).map(|name| format!("./{name}")).collect()
}

fn capabilities(options: &[Assignment]) -> Result<Capabilities> {
    let names = protocols::ALL.iter().map(|protocol| protocol.name);
    let protocol = match Assignment::last(options, "protocol") {
        Some(option) => protocols::named(&option.value)
            .ok_or_else(|| Error::input(text::unknown("protocol", &option.value, names)))?,
        None => &protocols::ALL[0],
    };
    if !protocol.takes_depth && Assignment::last(options, "depth").is_some() {
        return Err(Error::input(format!(
            "the {} protocol cannot set a depth: to set a constant, write its name in \
             capitals, as in DEPTH=3",
            protocol.name
        )));
    }
    let is_restricted = protocol.games.len() < Capabilities::ANY.games.len();
    Ok(Capabilities {
        games: protocol.games.into(),
        favourite_game: is_restricted.then(|| protocol.games[0]),
        start_rule: (!protocol.sends_positions).then_some(
            "the bot's protocol sends only moves, so the bot cannot start from an opening",
        ),
        takes_over: protocol.sends_positions,
        course_time: course_time(protocol.limits)?,
        ..Capabilities::ANY
    })
}

fn prepare(values: &mut OptionValues, context: &PrepareContext) -> Result<Dependencies> {
    if values.get("file").is_some() {
        return Err(Error::input(
            "`file` must be in Python, JavaScript, C, C++, Java or Rust: to run any other program, \
             use `command`",
        ));
    }
    if values.get("build").is_some() && Assignment::last(context.options, "folder").is_none() {
        return Err(Error::input("the option `build` needs a folder, as in ./mine:build=make"));
    }
    let folder = paths::from_text(values.get("folder").unwrap_or_default());
    if !folder.is_dir() {
        return Err(Error::input(format!("there is no folder {}", folder.display())));
    }
    let words = values.get("command").and_then(split_command).unwrap_or_default();
    let mut needs = Dependencies { spawns: Spawns::Program, ..Dependencies::default() };
    // A file in the bot's folder may be a symbolic link to a file elsewhere, so compare canonical
    // paths.
    let home = folder.canonicalize().unwrap_or_default();
    let is_own = |word: &&String| {
        let real = folder.join(word).canonicalize();
        real.is_ok_and(|real| real.is_file() && (is_outside(word) || real.starts_with(&home)))
    };
    needs.words = words.iter().filter(is_own).map(PathBuf::from).collect();
    needs.files = needs.words.iter().map(|word| folder.join(word)).collect();

    // A sandboxed program starts in a scratch folder, which has links to the files in the bot's own
    // folder. So the program's folder is simply the current one.
    if context.is_sandboxed {
        values.set("folder", ".".into());
    }
    let Some(word) = words.first() else { return Ok(needs) };
    let is_on_path = !word.contains(path::is_separator);
    if is_on_path
        && word.starts_with("python")
        && let Ok(python) = interpreter::find(word, context.stop)
    {
        values.set("executable", python.executable);
        needs = Dependencies { words: needs.words, files: needs.files, ..python.needs };
        needs.spawns = Spawns::Program;
    } else if let Some(program) =
        tools::locate(word, &folder).filter(|_| is_on_path || is_outside(word))
    {
        needs.add_tool(program.clone());
        values.set("executable", paths::to_text(path::absolute(&program).unwrap_or(program)));
    }
    Ok(needs)
}

/// Whether a word of a command is a path that explicitly points outside the bot's folder.
fn is_outside(word: &str) -> bool {
    Path::new(word).is_absolute() || Path::new(word).starts_with("..")
}
