//! Rewords clap's errors for the common slips on a command line.

use std::env;
use std::error::Error;
use std::ffi::OsString;
use std::num::{IntErrorKind, ParseIntError};

use clap::error::{ContextKind, ErrorKind};
use reversi_arena::time::GameTime;

/// Replaces `error` if it reports a common slip, and otherwise returns it unchanged.
pub(super) fn explain(error: clap::Error) -> clap::Error {
    match cure(&error) {
        Some(cure) => clap::Error::raw(error.kind(), cure + "\n"),
        None => error,
    }
}

fn cure(error: &clap::Error) -> Option<String> {
    let context = |kind| error.get(kind).map(ToString::to_string);
    match error.kind() {
        ErrorKind::ArgumentConflict => {
            let command = context(ContextKind::InvalidSubcommand)?;
            let flags = context(ContextKind::PriorArg)?;
            Some(format!("the command must come before its flags: put `{command}` before {flags}"))
        }
        ErrorKind::InvalidSubcommand => {
            let file = context(ContextKind::InvalidSubcommand).filter(|it| it.contains('.'))?;
            Some(format!("put a command before the file's name, as in `reversi match {file}`"))
        }
        ErrorKind::UnknownArgument
            if context(ContextKind::InvalidArg)
                .is_some_and(|it| it.starts_with('+') || it == "--inc" || it == "--increment") =>
        {
            Some("join an increment to the time for a game with +, as in --time 60+1".into())
        }
        ErrorKind::ValueValidation if context(ContextKind::InvalidArg)?.starts_with("--clock") => {
            let time = context(ContextKind::InvalidValue)?.parse::<GameTime>().ok()?;
            Some(format!("--clock chooses cpu or wall: for a game clock, write --time {time}"))
        }
        // Clap reads `-games` as a row of one-letter flags, and reports only `-g`.
        ErrorKind::UnknownArgument => {
            let letter = context(ContextKind::InvalidArg).filter(|it| !it.starts_with("--"))?;
            let mut words = env::args_os().flat_map(OsString::into_string);
            let word = words.find(|it| it.starts_with(&letter) && *it != letter)?;
            let is_word = word.strip_prefix('-')?.starts_with(char::is_alphabetic);
            is_word.then(|| format!("a flag begins with two hyphens: write -{word}"))
        }
        ErrorKind::ValueValidation => {
            let cause = error.source()?.downcast_ref::<ParseIntError>()?;
            let flag = context(ContextKind::InvalidArg)?;
            let value = context(ContextKind::InvalidValue)?;
            (*cause.kind() == IntErrorKind::InvalidDigit)
                .then(|| format!("{flag} needs a whole number from 0 up, not `{value}`"))
        }
        _ => None,
    }
}
