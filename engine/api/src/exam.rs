//! The script that the page's editor asks about, and the route `check`.

use reversi_arena::course::Course;
use reversi_arena::error::{Error, Result};
use reversi_arena::hint::PAGE_ADVICE;
use reversi_arena::judge::Playable;
use reversi_arena::trial::{BotSource, CheckReport, Findings, Trial};
use serde::Deserialize;

/// The script that a request is about.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct ScriptRequest {
    /// The bot's name in the list of bots, or the file name of `source`.
    pub bot: String,
    /// The script's code. If this is given, the list of bots is neither used nor changed.
    pub source: Option<String>,
}

impl ScriptRequest {
    /// The error for a bot that cannot be tested, because no course uses its language.
    pub fn no_course_error(&self) -> Error {
        Error::input(format!(
            "no course has a test for {}: only Python and JavaScript bots can be tested",
            self.bot
        ))
    }
}

/// Looks for errors in a bot by asking it to move in unusual positions, as `reversi check` does.
pub fn check(
    (name, source): (&str, &BotSource),
    bot: &dyn Playable,
    course: &Course,
    trial: Trial,
) -> Result<CheckReport> {
    let (findings, author) = (Findings::of(bot, trial)?, (name, bot.notation()));
    Ok(findings.summary(author, Some(course), Some(source), PAGE_ADVICE, |_| String::new()))
}
