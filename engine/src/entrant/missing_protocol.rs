//! Explains the failure of a file that was loaded as a plugin or a script, but seems to be a
//! program that needs the option `protocol`.

use std::path::Path;

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::player::{End, Fault};
use reversi_interop::protocols;

use crate::bot::languages::{self, Claim, Language, signs};
use crate::bot::{Bot, Source};
use crate::system::paths;

/// Fails if a bot is a C or Rust file that has a `main` and cannot be a plugin.
pub(super) fn check_source(bot: &Bot) -> Result<()> {
    match &bot.source {
        Source::Built(_, path) if signs::is_program_and_no_plugin(path) => {
            Err(Error::bot(format!(
                "the bot has a function `main`, and is not a plugin: to play it as a program, {}",
                protocols::advice()
            )))
        }
        _ => Ok(()),
    }
}

/// Adds the advice to the `fault` of a script that has failed to load, if the script reads standard
/// input and defines no player.
pub(super) fn explain(fault: Fault, language: &Language, file: Option<&str>) -> Fault {
    let is_program = |file: &Path| {
        let source = signs::source(file);
        languages::of_program(file).is_some()
            && language.claim.is_some_and(|claim| claim(&source, &[]) == Claim::None)
            && language.script_syntax().is_some_and(|syntax| signs::reads_input(&source, syntax))
    };
    let mut failure = match fault {
        Fault::Bot(failure) if file.is_some_and(|it| is_program(&paths::from_text(it))) => failure,
        other => return other,
    };
    let symptoms = ["defines no function", "readline is not defined", "process is not defined"];
    if matches!(failure.hint, Some(Hint::Input | Hint::Require))
        || symptoms.iter().any(|it| failure.reason.contains(it))
    {
        // The web page runs no programs, so the option is left to the hint's advice.
        let names: Vec<_> = protocols::ALL.iter().map(|protocol| protocol.name).collect();
        let reason = format!(
            "the file defines no player, but may be a program for one of the protocols {}. A bot \
             cannot read standard input",
            names.join(", ")
        );
        return Fault::new(End::Crash, reason, Some(Hint::Input));
    }
    // Any other failure may have a cause of its own, such as a misspelt name.
    if failure.hint.is_none() {
        let advice = protocols::advice();
        failure.reason = format!("{}; to play the file as a program, {advice}", failure.reason);
    }
    Fault::Bot(failure)
}
