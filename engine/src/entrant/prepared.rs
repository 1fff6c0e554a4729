//! The first stage of making an entrant: builds the bot's plugin, validates its options and lists
//! its files, but copies nothing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use reversi_arena::error::{Error, Result};
use reversi_arena::player::Description;
use reversi_arena::time::TimeControl;
use reversi_host::{WorkerConfig, os};

use super::files::RunFiles;
use super::library::Library;
use super::list::{FileList, Neighbourhood};
use super::{access, compile, edits, missing_protocol, project};
use crate::bot::languages::{Capabilities, Dependencies, Edit, PrepareContext};
use crate::bot::values::OptionValues;
use crate::bot::{Bot, Isolation, LinkedBot, Source};
use crate::settings::Settings;
use crate::system::tools;

pub struct PreparedBot<'a> {
    pub(super) bot: &'a Bot,
    pub(super) library: Library,
    /// The plugin, already loaded, if it is trusted to run in this process.
    pub(super) trusted: Option<Arc<dyn LinkedBot>>,
    pub(super) description: Description,
    pub(super) capabilities: Capabilities,
    pub(super) values: OptionValues,
    pub(super) needs: Dependencies,
    pub list: FileList,
}

impl<'a> PreparedBot<'a> {
    pub fn new(bot: &'a Bot, neighbourhood: &Neighbourhood, settings: &Settings) -> Result<Self> {
        // A plugin must be built and loaded before its options can be checked. Until then, the
        // bot's file list cannot include the files that those options name.
        let early_config = |installed: &[PathBuf]| -> Result<_> {
            let no_values = OptionValues::new(&[]);
            let list = FileList::of(bot, (&no_values, &Dependencies::default()), neighbourhood)?;
            let sandbox = is_sandboxed(bot, settings)
                .then(|| access::sandbox((&list, &RunFiles::default()), installed, neighbourhood));
            Ok((
                list,
                WorkerConfig {
                    sandbox,
                    ..limits(bot, time_control(bot, &Capabilities::ANY, settings), settings)
                },
            ))
        };
        missing_protocol::check_source(bot)?;
        let build = |edit: Option<&Edit>| {
            Library::of(bot, edit, &settings.stop, |recipe, file| {
                let compiler = tools::compiler(recipe.compiler[0], &settings.stop)
                    .map_err(|it| Error::system(it.reason()))?;
                let (list, config) = early_config(&tools::installation(&compiler))?;
                let (file, files) = (canonical(file)?, RunFiles::in_place(&list));
                let products = compile::cached(recipe, (&file, Vec::new), edit, &files, &config)?;
                Ok(products.into_iter().flat_map(|(_, bytes)| bytes).collect())
            })
        };
        let mut library = build(None)?;
        let mut trusted = library.link(settings.in_process)?;
        let description = match &trusted {
            Some(plugin) => plugin.description(),
            None => library.spawn(early_config(&[])?.1)?.description().clone(),
        };

        // Only now is it known which names are the plugin's own options, and which are constants.
        let mut values = bot.values(&description.options)?;
        if let (Source::Built(_, file), true) = (&bot.source, edits::is_needed(bot, &values)) {
            let (list, _) = early_config(&[])?;
            let edit = edits::of(bot, &values, &canonical(file)?, list.files().cloned())?;
            library = build(edit.as_ref())?;
            trusted = library.link(settings.in_process)?;
        }
        let capabilities = bot.capabilities()?;
        let context = PrepareContext {
            options: &bot.options,
            has_folder: bot.folder.is_some(),
            private: &neighbourhood.private,
            is_sandboxed: is_sandboxed(bot, settings),
            stop: &settings.stop,
        };
        let mut needs = (bot.language().prepare)(&mut values, &context)?;
        if let Some(program) = bot.language().program {
            needs.add_tool(tools::compiler(program.recipe.compiler[0], &settings.stop)?);
        }
        if let Some(build) = values.get("build").filter(|_| bot.language().adapter().is_some()) {
            for tool in project::tools_for(build) {
                needs.add_tool(tool);
            }
        }
        let list = FileList::of(bot, (&values, &needs), neighbourhood)?;
        Ok(Self { bot, library, trusted, description, capabilities, values, needs, list })
    }

    /// A hash of everything on this machine that can affect how the bot plays: its plugin, its
    /// options, its files, and the versions of its interpreter and of the installed packages.
    pub fn fingerprint(&self, neighbourhood: &Neighbourhood, settings: &Settings) -> String {
        let mut digest = self.bot.language().begin_hash(self.library.bytes(), &self.values);
        digest.add(self.list.fingerprint(neighbourhood));
        if !is_sandboxed(self.bot, settings) {
            digest.add(self.list.stamp_of_withheld(neighbourhood));
        }
        self.needs.versioned.iter().for_each(|path| digest.add(neighbourhood.versions_in(path)));
        digest.finish()
    }
}

fn canonical(file: &Path) -> Result<PathBuf> {
    dunce::canonicalize(file).map_err(|error| Error::reading(file.display(), &error))
}

/// The rules for a bot's time: the bot's own, then the run's, and then those of the bot's course.
pub(super) fn time_control(
    bot: &Bot,
    capabilities: &Capabilities,
    settings: &Settings,
) -> TimeControl {
    let asked = bot.time_control.or(settings.time_control());
    match bot.isolation {
        Isolation::Unlimited => TimeControl::UNSET,
        // A ladder gives all its bots the limits that it has stored.
        _ if bot.plays_in_ladder && bot.stored_in.is_some() => asked,
        _ => asked.or_course(capabilities.course_time),
    }
}

/// A worker's basic configuration for this bot: the time and memory limits, with no sandbox yet.
pub(super) fn limits(bot: &Bot, time_control: TimeControl, settings: &Settings) -> WorkerConfig {
    let mut config = WorkerConfig {
        memory_mb: bot.language().is_confined.then(|| settings.memory_limit()),
        goal: settings.goal,
        stop: settings.stop.clone(),
        ..WorkerConfig::default()
    };
    set_times(&mut config, time_control);
    config
}

/// Sets the parts of a worker's configuration that follow from a time control.
pub(super) fn set_times(config: &mut WorkerConfig, time_control: TimeControl) {
    config.longest_move = time_control.longest_move();
    config.loading_time = time_control.loading_time();
    config.ponders = time_control.ponder == Some(true);
}

pub(super) fn is_sandboxed(bot: &Bot, settings: &Settings) -> bool {
    os::HAS_SANDBOX && wants_sandbox(bot, settings)
}

/// Whether any of these bots should be sandboxed, but cannot be because this system has no sandbox.
pub fn lacks_sandbox(bots: &[Bot], settings: &Settings) -> bool {
    !os::HAS_SANDBOX && bots.iter().any(|bot| wants_sandbox(bot, settings))
}

fn wants_sandbox(bot: &Bot, settings: &Settings) -> bool {
    let language = bot.language();
    let is_stock_player = matches!(bot.source, Source::Stock(_)) && language.adapter().is_none();
    settings.sandbox && language.is_confined && !is_stock_player
}
