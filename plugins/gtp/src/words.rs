//! The words of a command, and how it is started. The engine and `plugins/program` use this file too.

use std::io;
use std::path::{self, Path};
use std::process::Command;

/// As a Unix shell splits them, unless a quote is left open. On Windows a backslash is part of a path.
pub fn split(command: &str) -> Option<Vec<String>> {
    shlex::split(&if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() })
}

/// A command that runs `program` in `folder`. A program with a relative path is found from there.
///
/// On Unix `current_dir` sees to that, but Windows would look in this process's own folder
/// (rust-lang/rust#37868).
pub fn command_in(folder: &str, program: &str) -> io::Result<Command> {
    let mut command = if cfg!(windows) && program.contains(path::is_separator) {
        Command::new(path::absolute(Path::new(folder).join(program))?)
    } else {
        Command::new(program)
    };
    command.current_dir(folder);
    Ok(command)
}

/// Says that a command of at least one word cannot be run, and what may be wrong with it.
pub fn cannot_run(command: &[String], folder: &str, why: &str) -> String {
    let mut joined = (2..=command.len()).map(|words| command[..words].join(" "));
    let advice = match joined.find(|path| Path::new(folder).join(path).is_file()) {
        _ if !Path::new(folder).is_dir() => format!("; there is no folder {folder}"),
        Some(path) => format!("; a path with a space needs quotes: command=\"{path}\""),
        None => String::new(),
    };
    format!("cannot run `{}`: {why}{advice}", command[0])
}
