//! [`Language`], the description of one kind of bot, and the types that the description uses.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use reversi_arena::course::Course;
use reversi_arena::error::Result;
use reversi_arena::player::OptionKind;
use reversi_arena::text::{self, Digest};
use reversi_host::protocol::Spawns;
use reversi_text::tokens::Syntax;

use super::capabilities::Capabilities;
use super::edit::Edit;
use crate::bot::options::Assignment;
use crate::bot::values::OptionValues;
use crate::system::paths;
use crate::system::tools;

/// How bots in one language are recognised, built, sandboxed, hashed and graded.
#[derive(Debug)]
pub struct Language {
    pub name: &'static str,

    /// A file with this extension is a bot in this language.
    pub extension: Option<&'static str>,
    /// The less usual extensions of the language's files. Messages do not list them.
    pub other_extensions: &'static [&'static str],
    /// A folder that contains a file of this name, such as `Cargo.toml`, is a bot in this language.
    pub project_file: Option<&'static str>,
    /// Judges how clearly a source defines a player, in order to pick the bot among a student's
    /// files. A language that has this function counts as a script language, and can be graded.
    pub claim: Option<fn(&str, &[Assignment]) -> Claim>,
    /// Extracts the source code from a file's text. Only a notebook's code differs from its text.
    pub code: fn(String) -> String,
    /// The syntax of the source, if users can set the constants in it.
    pub syntax: Option<Syntax>,

    pub plugin: PluginSource,
    /// How a bot's file is compiled into a program, if the adapter `program` plays the language.
    pub(crate) program: Option<&'static ProgramRecipe>,
    /// Works out what a bot with the given options can do, without loading the bot.
    pub capabilities: fn(&[Assignment]) -> Result<Capabilities>,
    /// Fills in the options that depend on this machine, such as the interpreter's path, and
    /// returns the files and programs that the bot depends on.
    pub(crate) prepare: fn(&mut OptionValues, &PrepareContext) -> Result<Dependencies>,
    /// The option that names the bot's working folder, if the language has one. In a manifest, the
    /// option's value is relative to the manifest's folder.
    pub folder_option: Option<&'static str>,

    /// Whether the sandbox and the memory limit apply to bots in this language.
    pub(crate) is_confined: bool,
    /// The environment variables that the language's interpreter reads. The sandbox passes them on.
    pub(crate) environment: &'static [&'static str],
    /// How a bot imports other source files from its folder, if the language can do that.
    pub(crate) modules: Option<ImportRules>,

    /// Whether the bytes of the bot's library go into the bot's hash. If not, the hash covers only
    /// the bot's files and options.
    pub(crate) hashes_library: bool,
    /// The options that hold locations on this machine, and so are left out of a bot's hash.
    pub local_options: &'static [&'static str],

    /// The course whose test `reversi grade` gives to bots in this language by default.
    pub course: Option<&'static Course>,
    /// The option that names a script to load before the bot, if the language has such an option.
    pub include_option: Option<&'static str>,
    /// The example bot that `reversi new` writes for this language.
    pub starter: Option<Starter>,
}

/// Where a bot's plugin comes from.
#[derive(Debug)]
pub enum PluginSource {
    /// This function builds or reads the plugin at the bot's path, and returns the library's bytes.
    /// It gets an edit only if the language has a `syntax`.
    Built(fn(&Path, Option<&Edit>, &AtomicBool) -> Result<Vec<u8>>),
    /// This recipe compiles the bot's file into a library.
    Compiled(Recipe),
    /// The stock plugin with this name plays the bot. That plugin gets a script's path as its
    /// option `file`.
    Adapter(&'static str),
}

/// How clearly a source file defines a player, from the most clearly to not at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// The file defines the standard player, such as `move` or `YourPlayer`, or a player in the
    /// convention that the user has named.
    Main,
    /// The file defines a team's function, such as `t34move`, or a player in a detected convention.
    Team,
    /// The file only may be the bot: for example, it imports its player from another file, or
    /// defines one of the course's sample players.
    Borrowed,
    None,
}

/// The files and programs that a bot depends on, besides its own file and the paths in its options.
#[derive(Clone, Debug, Default)]
pub struct Dependencies {
    /// Further files that count as part of the bot's code, such as a GTP engine's executable.
    pub files: Vec<PathBuf>,
    /// The words of the bot's command that name an entry of `files`, exactly as the user wrote
    /// them.
    pub words: Vec<PathBuf>,
    /// The installed files and folders that the bot's interpreter or compiler needs to read.
    pub(crate) interpreter: Vec<PathBuf>,
    /// The installed programs and packages whose versions can affect how the bot plays.
    pub(crate) versioned: Vec<PathBuf>,
    /// The environment variable that sets the interpreter's import path, such as `PYTHONPATH`.
    pub(crate) import_variable: Option<&'static str>,
    /// The canonical paths that are listed in `import_variable`.
    pub(crate) import_path: Vec<PathBuf>,
    /// The canonical folders, outside the interpreter's installation, that the bot may import from.
    pub(crate) module_folders: Vec<PathBuf>,
    pub spawns: Spawns,
}

impl Dependencies {
    /// Adds an installed program, such as a compiler, and the files of its installation.
    pub(crate) fn add_tool(&mut self, program: PathBuf) {
        self.interpreter.extend(tools::installation(&program));
        self.versioned.push(program);
    }
}

/// The inputs of a language's `prepare` function.
pub struct PrepareContext<'a> {
    pub options: &'a [Assignment],
    /// Whether the bot came with a folder of its own, as a student's submission does. Files outside
    /// that folder then do not belong to the bot.
    pub(crate) has_folder: bool,
    /// The paths of the other bots in the run, which this bot must not be given.
    pub private: &'a BTreeSet<PathBuf>,
    pub(crate) is_sandboxed: bool,
    pub stop: &'a AtomicBool,
}

/// The command line that compiles a bot's file.
///
/// The compiler runs in a temporary folder, and must write its products into the subfolder `out`.
/// It may list the files that it has read in `sources.d`, in the format of a Makefile rule.
#[derive(Debug)]
pub struct Recipe {
    /// The compiler's name, followed by any flags that depend on the operating system.
    pub(crate) compiler: &'static [&'static str],
    /// The remaining arguments, among which the constants of this type are placeholders.
    pub(crate) arguments: &'static [&'static str],
    /// The name and the text of each header that the engine supplies in the subfolder `include`.
    pub(crate) headers: &'static [(&'static str, &'static str)],
}

impl Recipe {
    /// The placeholder for the file to compile.
    pub(crate) const FILE: &str = "{file}";
    /// The placeholder for the bot's folder, where the compiler finds the bot's other sources.
    pub(crate) const FOLDER: &str = "{folder}";
    /// The placeholder for the arguments that depend on the bot's other files.
    pub(crate) const ATTEMPT: &str = "{attempt}";
}

/// The arguments that replace `Recipe::ATTEMPT` in one run of a compiler.
pub type Attempt = Vec<OsString>;

/// How a bot's file is compiled into a program, and how that program is run.
#[derive(Debug)]
pub struct ProgramRecipe {
    pub(crate) recipe: Recipe,
    /// Given the bot's main file and all of its files, returns the ways to compile the bot, from
    /// the fewest source files to the most. The next way is tried if a definition is missing.
    pub(crate) attempts: fn(&Path, &[PathBuf]) -> Vec<Attempt>,
    /// Returns the command that runs the program, given the names of the compiler's products and
    /// the name of the bot's file without its extension.
    pub(crate) command: fn(&[&str], &str) -> Vec<String>,
}

#[derive(Debug)]
pub struct ImportRules {
    /// Tests whether a path is a file or folder that a bot in this language could import.
    pub(crate) is_module: fn(&Path) -> bool,
    /// Tests whether a file with another extension, such as a C header, should also be searched for
    /// the names of further files.
    pub(crate) is_source: fn(&Path) -> bool,
    /// Extracts the names of the modules that a source may import. Extra names are tolerated.
    pub(crate) imports: fn(&str) -> HashSet<&str>,
    /// The functions that import a module by a name computed at run time, such as `__import__`.
    pub(crate) loaders: &'static [&'static str],
}

/// The identifiers on the lines of `source` that contain `keyword`, such as `#include`.
pub(super) fn identifiers_on_lines_with<'a>(keyword: &str, source: &'a str) -> HashSet<&'a str> {
    source.lines().filter(|line| line.contains(keyword)).flat_map(text::identifiers).collect()
}

#[derive(Debug)]
pub struct Starter {
    /// The names that `reversi new --lang` accepts for the language, with the usual name first.
    pub names: &'static [&'static str],
    /// Writes the example bot to a path whose folder exists. `None` if the example bots come from
    /// the language's course instead.
    pub write: Option<fn(&Path) -> Result<()>>,
    /// The stock bot that `reversi new` suggests as a first opponent.
    pub opponent: &'static str,
}

impl Language {
    /// A language with the default for every field. Each language overrides the fields that it
    /// needs.
    pub(super) const fn new(name: &'static str, plugin: PluginSource) -> Self {
        Self {
            name,
            extension: None,
            other_extensions: &[],
            project_file: None,
            claim: None,
            code: |text| text,
            syntax: None,
            program: None,
            capabilities: |_| Ok(Capabilities::ANY),
            hashes_library: !matches!(plugin, PluginSource::Adapter(_)),
            plugin,
            prepare: |_, _| Ok(Dependencies::default()),
            folder_option: None,
            is_confined: true,
            environment: &[],
            modules: None,
            local_options: &[],
            course: None,
            include_option: None,
            starter: None,
        }
    }

    pub fn adapter(&self) -> Option<&'static str> {
        match self.plugin {
            PluginSource::Adapter(name) => Some(name),
            PluginSource::Built(_) | PluginSource::Compiled(_) => None,
        }
    }

    /// The syntax, if an adapter runs the source as a script.
    pub fn script_syntax(&self) -> Option<Syntax> {
        self.syntax.filter(|syntax| !syntax.is_compiled())
    }

    /// The syntax, if the engine compiles the source.
    pub(crate) fn compiled_syntax(&self) -> Option<Syntax> {
        self.syntax.filter(|syntax| syntax.is_compiled())
    }

    /// Whether a bot in this language is a program that is started with a command.
    pub(crate) fn is_launched(&self) -> bool {
        matches!(self.adapter(), Some("program" | "gtp"))
    }

    pub fn is_python(&self) -> bool {
        self.adapter() == Some("python")
    }

    /// Begins a bot's hash with the bot's `library`, if this language hashes libraries, and with
    /// the option values that do not depend on this machine.
    pub(crate) fn begin_hash(&self, library: &[u8], values: &OptionValues) -> Digest {
        let mut digest = Digest::default();
        if self.hashes_library {
            digest.add(library);
        }
        for (option, value) in values.identifying() {
            let is_local = option.kind == OptionKind::Path
                || self.local_options.contains(&option.name.as_str());
            // An adapter's options at their defaults are left out, so that adding an option to the
            // adapter does not change the hash of every bot.
            let is_adapter_default = self.adapter().is_some() && value == option.default.as_deref();
            if !is_local && !is_adapter_default {
                digest.add(format!("{}={value:?}\n", option.name));
            }
        }
        digest
    }

    /// Whether the extension of `path` is one of this language's.
    pub(crate) fn has_extension_of(&self, path: &Path) -> bool {
        let mut known = self.extension.iter().chain(self.other_extensions);
        path.extension().is_some_and(|own| known.any(|it| own.eq_ignore_ascii_case(it)))
    }

    /// The option that makes a bot in this language load `script` first. `None` if the language
    /// cannot do that, or if the script is in another language.
    pub fn including(&self, script: &Path) -> Option<Assignment> {
        let suits = super::of_file(script).is_none_or(|it| it.name == self.name);
        Some(Assignment::new(self.include_option.filter(|_| suits)?, &paths::to_text(script)))
    }

    pub fn is_script(&self) -> bool {
        self.claim.is_some()
    }
}
