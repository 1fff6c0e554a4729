//! The words of a command. The engine uses this file too, to find the program.

/// As a Unix shell splits them, unless a quote is left open. On Windows a backslash is part of a path.
pub fn split(command: &str) -> Option<Vec<String>> {
    shlex::split(&if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() })
}
