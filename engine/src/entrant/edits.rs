//! Works out how a compiled bot's main file is edited, to give its constants other values.

use std::path::{Path, PathBuf};

use reversi_arena::error::{Error, Result};
use reversi_text::compiled;

use crate::bot::Bot;
use crate::bot::languages::Edit;
use crate::bot::values::OptionValues;
use crate::system::files::{self, SOURCE_LIMIT};

/// Whether the bot is compiled, and any of its constants is not to be as its file says.
pub(super) fn is_needed(bot: &Bot, values: &OptionValues) -> bool {
    let is_changed =
        values.changed_constants().next().is_some() || !bot.read_at_run_time.is_empty();
    bot.language().compiled_syntax().is_some() && is_changed
}

/// The edit of the bot's `main` file, if one [is needed](is_needed). `files` are all the bot's
/// files.
pub(super) fn of(
    bot: &Bot,
    values: &OptionValues,
    main: &Path,
    files: impl Iterator<Item = PathBuf>,
) -> Result<Option<Edit>> {
    let Some(syntax) = bot.language().syntax.filter(|_| is_needed(bot, values)) else {
        return Ok(None);
    };
    let changed = values.changed_constants().map(|(option, value)| (option.name.as_str(), value));
    let fixed = changed.filter(|(name, _)| bot.read_at_run_time.iter().all(|it| it != name));
    let source = files::read_text(main, SOURCE_LIMIT).map_err(Error::bot)?;
    let mut text = compiled::set(&source, syntax, &fixed.collect());
    if !bot.read_at_run_time.is_empty() {
        text = compiled::read_at_run_time(&text, syntax, &bot.read_at_run_time);
    }
    Ok(Some(Edit::new(text, main, files)))
}
