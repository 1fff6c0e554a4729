//! Reads the source code of a bot that is a script.

use reversi::bot::Bot;
use reversi::system::files::{self, SOURCE_LIMIT};
use reversi_arena::error::Result;
use reversi_arena::trial::BotSource;

/// The code of the bot's main file. `None` if the bot is not a script.
pub(crate) fn source_of(bot: &Bot) -> Result<Option<BotSource>> {
    let language = bot.language();
    let Some((syntax, path)) = language.script_syntax().zip(bot.path()) else { return Ok(None) };
    let file = path.file_name().unwrap_or_default().to_string_lossy().into();
    let text = (language.code)(files::read_text(&path, SOURCE_LIMIT)?);
    Ok(Some(BotSource { file, syntax, text }))
}
