//! All that the engine knows of a language.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use reversi_arena::course::Course;
use reversi_arena::error::Result;
use reversi_arena::player::OptionKind;
use reversi_arena::text::Digest;
use reversi_host::protocol::Starts;
use reversi_text::tokens::Syntax;

use super::manner::Manner;
use crate::bot::options::{Assignment, Values};

/// How bots of one kind are recognised, built, sandboxed, hashed and reported.
#[derive(Debug)]
pub struct Language {
    pub name: &'static str,

    /// A file with this extension is a bot.
    pub extension: Option<&'static str>,
    /// A folder with this file in it is a bot.
    pub project_file: Option<&'static str>,
    /// How plainly a source defines a player, which picks one among a student's files. Having this
    /// is what makes its files scripts.
    pub claim: Option<fn(&str, &[Assignment]) -> Claim>,
    /// The code in a file's text.
    pub code: fn(String) -> String,
    /// How to read that code, if its adapter lets users set its constants.
    pub syntax: Option<Syntax>,

    pub plugin: PluginSource,
    /// How a bot's file is compiled into a program, for a language that the adapter `program` plays.
    pub(crate) program: Option<&'static ProgramRecipe>,
    /// How a bot with these options plays.
    pub manner: fn(&[Assignment]) -> Result<Manner>,
    /// Fills in the options that depend on this machine, and says what else the bot needs.
    pub(crate) prepare: fn(&mut Values, &PrepareContext) -> Result<Dependencies>,
    /// The option that names a folder to work in. In a manifest, it starts from the manifest's own.
    pub folder_option: Option<&'static str>,

    /// Whether the sandbox and the memory limit hold it.
    pub(crate) is_confined: bool,
    /// The environment variables that its interpreter reads, which the sandbox lets through.
    pub(crate) environment: &'static [&'static str],
    /// How it finds code beside its file, if it can.
    pub(crate) modules: Option<ImportRules>,

    /// Whether the library is part of its hash. If not, its files are all of its code.
    pub(crate) hashes_library: bool,
    /// The options that say where things are on this machine, and are no part of its hash.
    pub local_options: &'static [&'static str],

    /// The course whose test `grade` gives it.
    pub course: Option<&'static Course>,
    /// The option that takes a script to load first, if there is one.
    pub include_option: Option<&'static str>,
    /// The bot that `new` writes.
    pub starter: Option<Starter>,
}

/// Where a bot's plugin comes from.
#[derive(Debug)]
pub enum PluginSource {
    /// This makes the bytes of a library from the bot's path.
    Built(fn(&Path, &AtomicBool) -> Result<Vec<u8>>),
    /// This recipe compiles the bot's file into a library.
    Compiled(Recipe),
    /// The stock plugin of this name plays it. A script is that plugin's option `file`.
    Adapter(&'static str),
}

/// How plainly a file defines a player, from the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    Main,
    Team,
    /// It has one of the course's own players, or takes its player from another file.
    Borrowed,
    None,
}

/// What a bot needs besides its own file and the paths in its options.
#[derive(Debug, Default)]
pub struct Dependencies {
    /// A program that is part of its code.
    pub(crate) program: Option<PathBuf>,
    /// That program's arguments as paths, of which any script is part of its code too.
    pub(crate) arguments: Vec<PathBuf>,
    /// Other files that are part of its code.
    pub files: Vec<PathBuf>,
    /// The words of its command that name those files, as they are written.
    pub words: Vec<PathBuf>,
    /// What its interpreter or compiler reads.
    pub(crate) interpreter: Vec<PathBuf>,
    /// The installed programs and packages whose versions its play depends on.
    pub(crate) versioned: Vec<PathBuf>,
    /// The variable that tells its interpreter where to import from.
    pub(crate) import_variable: Option<&'static str>,
    /// The canonical paths in that variable.
    pub(crate) import_path: Vec<PathBuf>,
    /// The canonical folders outside its interpreter's installation that it may import from.
    pub(crate) module_folders: Vec<PathBuf>,
    pub starts: Starts,
}

/// What a bot is prepared under.
pub struct PrepareContext<'a> {
    pub options: &'a [Assignment],
    /// Whether it comes with a folder, beyond which nothing is its own.
    pub(crate) has_folder: bool,
    /// The other bots' files.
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
    /// The remaining arguments, among which [`Self::FILE`] and [`Self::FOLDER`] are placeholders.
    pub(crate) arguments: &'static [&'static str],
    /// The name and the text of each header that the engine supplies in the subfolder `include`.
    pub(crate) headers: &'static [(&'static str, &'static str)],
}

impl Recipe {
    /// The placeholder for the file to compile.
    pub(crate) const FILE: &str = "{file}";
    /// The placeholder for the bot's folder, where the compiler finds the bot's other sources.
    pub(crate) const FOLDER: &str = "{folder}";
}

/// How a bot's file is compiled into a program, and how that program is run.
#[derive(Debug)]
pub struct ProgramRecipe {
    pub(crate) recipe: Recipe,
    /// Returns the command that runs the program, given the names of the compiler's products and
    /// the name of the bot's file without its extension.
    pub(crate) command: fn(&[&str], &str) -> Vec<String>,
}

#[derive(Debug)]
pub struct ImportRules {
    /// Whether a file or folder could be imported.
    pub(crate) is_module: fn(&Path) -> bool,
    /// Whether a file that is no bot in this language can still name further files, as a header can.
    pub(crate) is_source: fn(&Path) -> bool,
    /// The names that a source may be importing.
    pub(crate) imports: fn(&str) -> HashSet<&str>,
    /// The functions that import a module by a computed name.
    pub(crate) loaders: &'static [&'static str],
}

#[derive(Debug)]
pub struct Starter {
    /// What users may call the language, the usual name first.
    pub names: &'static [&'static str],
    /// Writes the bot at a path in a folder that exists, unless its course has the bots.
    pub write: Option<fn(&Path) -> Result<()>>,
    /// Whom to try it against.
    pub opponent: &'static str,
}

impl Language {
    /// A language with nothing special about it, for a descriptor to start from.
    pub(super) const fn new(name: &'static str, plugin: PluginSource) -> Self {
        Self {
            name,
            extension: None,
            project_file: None,
            claim: None,
            code: |text| text,
            syntax: None,
            program: None,
            manner: |_| Ok(Manner::ANY),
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

    /// Adds the values that identify one of its bots, whatever machine that is on.
    pub(crate) fn identify(&self, values: &Values, digest: &mut Digest) {
        for (option, value) in values.iter() {
            let is_local = option.kind == OptionKind::Path
                || self.local_options.contains(&option.name.as_str());
            // A later adapter may offer more options, which a bot that leaves them alone never sees.
            let is_adapter_default = self.adapter().is_some() && value == option.default.as_deref();
            if !is_local && !is_adapter_default {
                digest.add(format!("{}={value:?}\n", option.name));
            }
        }
    }

    pub fn is_script(&self) -> bool {
        self.claim.is_some()
    }
}
