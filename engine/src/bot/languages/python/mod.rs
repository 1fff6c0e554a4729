//! Python bots, as `.py` files or Jupyter notebooks. The adapter is `plugins/python`.

mod convention;
pub(super) mod interpreter;
mod outline;
mod package;
pub(super) mod packages;

use std::collections::HashSet;
use std::path::{self, Path};

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::judge::Notation;
use reversi_arena::{course, text};
use reversi_host::protocol::Spawns;
use reversi_interop::notebook::{self, Cell};
use reversi_text::tokens::Syntax;

use super::capabilities::Capabilities;
use super::language::{
    Claim, Dependencies, ImportRules, Language, PluginSource, PrepareContext, Starter,
};
use crate::bot::SUBMITTED;
use crate::bot::options::Assignment;
use crate::bot::values::OptionValues;
use crate::system::files::{self, SOURCE_LIMIT};
use crate::system::paths;
use convention::RecognisedPlayer;
use outline::Outline;

pub(super) static PYTHON: Language = Language {
    extension: Some("py"),
    course: Some(&course::SIX),
    starter: Some(Starter { names: &["python", "py"], write: None, opponent: "house" }),
    ..COMMON
};

pub(super) static NOTEBOOK: Language = Language {
    extension: Some("ipynb"),
    code: |text| notebook::code(&text).unwrap_or_default(),
    ..COMMON
};

const COMMON: Language = Language {
    claim: Some(claim),
    syntax: Some(Syntax::Python),
    capabilities,
    prepare,
    environment: &["PYTHONHOME", "PYTHONNOUSERSITE", "PYTHONPATH", "PYTHONUSERBASE"],
    modules: Some(MODULES),
    local_options: &["interpreter", "convention", "package", SUBMITTED],
    include_option: Some("include"),
    ..Language::new("Python", PluginSource::Adapter("python"))
};

pub(super) const MODULES: ImportRules = ImportRules {
    is_module,
    is_source: |_| false,
    imports: possible_imports,
    loaders: &["__import__", "import_module"],
};

fn claim(source: &str, options: &[Assignment]) -> Claim {
    let cells = notebook::cells("", source).unwrap_or_default();
    let outline = outline_of(&cells_in(options, "include").unwrap_or_default(), &cells);
    match convention::recognise(&outline, options) {
        Ok(Some(found)) if found.is_named => Claim::Main,
        Ok(Some(_)) => Claim::Team,
        _ if outline.has_own_move() => Claim::Main,
        _ if outline.imports_move => Claim::Borrowed,
        _ => Claim::None,
    }
}

fn is_module(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "py" || it == "pyc" || it == "so" || it == "pyd")
        || path.join("__init__.py").is_file()
}

/// The identifiers on the lines that look like Python imports, for a bot's file list.
///
/// This is a text search that includes strings and comments, unlike [`Outline`]. The search also
/// runs on programs in any language, such as a shell script that quotes Python code, and its result
/// decides the hashes that records and ladders store.
fn possible_imports(source: &str) -> HashSet<&str> {
    let mut is_continued = false;
    let imports = source.split(['\n', '\r']).filter(|line| !line.is_empty()).filter(|line| {
        let mut statements = line.split('#').take(1).flat_map(|code| code.split([';', ':']));
        let is_import = is_continued
            || statements.any(|it| matches!(it.split_whitespace().next(), Some("from" | "import")));
        is_continued = is_import && line.ends_with('\\');
        is_import
    });
    imports.flat_map(text::identifiers).collect()
}

/// The cells of the file that the option `name` gives. A file that cannot be read counts as empty
/// here, because loading the bot gives a better error later.
fn cells_in(options: &[Assignment], name: &str) -> Result<Vec<Cell>, String> {
    let Some(file) = Assignment::last(options, name) else { return Ok(Vec::new()) };
    let Ok(text) = files::read_text(&file.path(), SOURCE_LIMIT) else { return Ok(Vec::new()) };
    notebook::cells(&file.value, &text)
}

fn outline_of(prelude: &[Cell], cells: &[Cell]) -> Outline {
    fn code(cells: &[Cell]) -> Vec<&str> {
        cells.iter().filter(|it| it.is_python()).map(|it| it.source.as_str()).collect()
    }
    Outline::of_cells(&code(prelude), &code(cells))
}

/// Outlines a bot's code, and detects its convention unless the bot defines a plain `move`.
fn read(options: &[Assignment]) -> Result<(Outline, Option<RecognisedPlayer>)> {
    if Assignment::last(options, "file").is_none() {
        return Ok(Default::default());
    }
    let prelude = cells_in(options, "include").map_err(|why| {
        Error::input(format!("the option `include`: {why}")).with_hint(Hint::Option)
    })?;
    let outline = outline_of(&prelude, &cells_in(options, "file").map_err(Error::bot)?);
    convention::recognise(&outline, options).map(|recognised| (outline, recognised))
}

fn capabilities(options: &[Assignment]) -> Result<Capabilities> {
    let Some(RecognisedPlayer { convention, player, others, is_named }) = read(options)?.1 else {
        return Ok(Capabilities { notation: Notation::RowAndColumn, ..Capabilities::ANY });
    };
    let is_explicit = is_named && others.is_empty();
    let choice = if others.is_empty() {
        String::new()
    } else {
        format!(" (the last player in the file; set player= to choose {})", others.join(" or "))
    };
    Ok(Capabilities {
        favourite_game: convention.games.first().copied(),
        is_clocked: convention.constants.clocked,
        course_time: convention.course_time,
        recognised_as: (!is_explicit)
            .then(|| format!("convention={},player={player}{choice}", convention.name)),
        games: convention.games.into(),
        ..Capabilities::ANY
    })
}

fn prepare(values: &mut OptionValues, context: &PrepareContext) -> Result<Dependencies> {
    let command = values.get("interpreter").unwrap_or_default();
    if let Some(names) = values.get("packages") {
        packages::check(command, &names.split_whitespace().collect::<Vec<_>>(), context.stop)?;
    }
    let python = interpreter::find(command, context.stop)?;
    values.set("interpreter", python.executable);
    let mut needs = Dependencies { spawns: Spawns::Interpreter, ..python.needs };

    let (outline, recognised) = read(context.options)?;
    let file = Assignment::last(context.options, "file").map(Assignment::path);
    let helpers = recognised.as_ref().map(|it| &it.convention.constants.helpers[..]);
    if let Some(file) = file.and_then(|file| file.canonicalize().ok()) {
        let least = values.get("package").and_then(|it| it.parse().ok()).unwrap_or(0);
        let depth;
        (depth, needs.files) = package::around((&file, outline), helpers, least, context);
        values.set("package", depth.to_string());
    }
    if let Some(RecognisedPlayer { convention, player, .. }) = recognised {
        let own_file = convention.file.and_then(|file| path::absolute(file).ok());
        values.set("convention", own_file.as_ref().map_or(convention.name, paths::to_text));
        values.set("player", player);
        needs.files.extend(own_file);
    }
    Ok(needs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_definition_at_the_top_level_claims_to_be_a_player() {
        let claim = |source| claim(source, &[]);
        assert_eq!(claim("import os\ndef move (board, me): pass"), Claim::Main);
        assert_eq!(claim("try:\n    move: Move = fast\nexcept: pass"), Claim::Main);
        assert_eq!(claim("while True:\n    move = bot.ask()"), Claim::None);
        assert_eq!(claim("class A:\n    def move(self): pass\ndef moves(b): pass"), Claim::None);
        assert_eq!(claim("\"\"\"\ndef move(board, me):\n\"\"\""), Claim::None);
    }
}
