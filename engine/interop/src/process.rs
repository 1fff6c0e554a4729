//! Starts a bot's program as a child process, and exchanges lines of text with it.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Take, Write};
use std::path::{self, Path};
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::thread;
use std::time::Duration;

use reversi_strategy::{Result, Setup};

/// The most bytes that a program may write to stdout for one answer.
const OUTPUT_LIMIT: u64 = 1 << 20;

/// Splits a command into words, as a Unix shell does. Returns `None` if a quote is not closed.
///
/// On Windows a backslash is a path separator, not an escape.
pub fn split_command(command: &str) -> Option<Vec<String>> {
    shlex::split(&if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() })
}

/// The name of an adapter's option that holds the values of a program's parameters, as quoted words
/// of the form `NAME=VALUE`. No plugin's own option has such a name, because a user could not set
/// it.
pub const PARAMETERS: &str = "=parameters";
/// What a parameter's name begins with, if the rest of the name is an environment variable.
pub const ENVIRONMENT_PREFIX: &str = "env_";

/// The placeholders in a word of a command, such as `{DEPTH}` in `--depth={DEPTH}`, each as its
/// first byte and its name. A name is in capitals. `${NAME}` is a shell's variable, and no
/// placeholder.
pub fn placeholders(word: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_name = |(_, name): &(usize, &str)| {
        name.starts_with(|it: char| it.is_ascii_uppercase())
            && name.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || it == '_')
    };
    let openings = word.match_indices('{').filter(|&(at, _)| !word[..at].ends_with('$'));
    openings.filter_map(|(at, _)| Some((at, word[at + 1..].split_once('}')?.0))).filter(is_name)
}

/// Replaces each placeholder in `word` that has a value.
fn fill_in(word: &str, values: &BTreeMap<&str, &str>) -> String {
    let (mut filled, mut copied) = (String::new(), 0);
    for (at, name) in placeholders(word) {
        if let Some(value) = values.get(name) {
            filled.extend([&word[copied..at], value]);
            copied = at + name.len() + "{}".len();
        }
    }
    filled + &word[copied..]
}

/// A bot's command, from which a new [`Process`] is started for each game.
#[derive(Clone)]
pub struct Launcher {
    /// The program, followed by its arguments. Never empty.
    words: Vec<String>,
    folder: String,
    environment: Vec<(String, OsString)>,
}

impl Launcher {
    /// Reads an adapter's options `command` and `folder`, and `executable` and [`PARAMETERS`] if it
    /// has them. The program will get the variables in `environment` on top of those that it
    /// inherits.
    pub fn new(setup: &Setup, environment: Vec<(&'static str, OsString)>) -> Result<Self> {
        let mut words = split_command(&setup.option::<String>("command")?)
            .ok_or("the bot's command has a quote that is never closed")?;
        let program = words.first_mut().ok_or("the bot's command is empty")?;
        if let Some(executable) = setup.get("executable") {
            executable.clone_into(program);
        }
        let parameters = setup.get(PARAMETERS).and_then(shlex::split).unwrap_or_default();
        let values: BTreeMap<_, _> =
            parameters.iter().filter_map(|it| it.split_once('=')).collect();
        let words = words.iter().map(|word| fill_in(word, &values)).collect();
        let variables = values.iter().filter_map(|(name, value)| {
            Some((name.strip_prefix(ENVIRONMENT_PREFIX)?, value.into()))
        });
        let all = environment.into_iter().chain(variables);
        let environment = all.map(|(name, value)| (name.to_owned(), value)).collect();
        Ok(Self { words, folder: setup.option("folder")?, environment })
    }

    /// Starts the program, with `arguments` after the arguments in its command.
    pub fn launch(&self, arguments: &[&str]) -> Result<Process> {
        let Self { words, folder, environment } = self;
        // Windows would resolve a relative path from this process's folder, not from the child's
        // (rust-lang/rust#37868).
        let mut command = if cfg!(windows) && words[0].contains(path::is_separator) {
            Command::new(path::absolute(Path::new(folder).join(&words[0]))?)
        } else {
            Command::new(&words[0])
        };
        command.args(&words[1..]).args(arguments).envs(environment.clone()).current_dir(folder);
        Ok(Process::spawn(&mut command).map_err(|error| self.cannot_run(&error))?)
    }

    /// The message for a program that could not be started, with the likely cause.
    fn cannot_run(&self, error: &io::Error) -> String {
        let Self { words, folder, .. } = self;
        let is_file = |path: &String| Path::new(folder).join(path).is_file();
        let why = match error.kind() {
            ErrorKind::NotFound if is_file(&words[0]) => {
                "write ./ before the program's name, and check any #! line at its top"
            }
            ErrorKind::NotFound => "there is no such program",
            ErrorKind::PermissionDenied => {
                "the file is not executable (try chmod +x), or the bot may not read it"
            }
            _ => &error.to_string(),
        };
        let advice = match (2..=words.len()).map(|count| words[..count].join(" ")).find(is_file) {
            _ if !Path::new(folder).is_dir() => format!("; there is no folder {folder}"),
            Some(path) => format!("; a path with a space needs quotes: command=\"{path}\""),
            None => String::new(),
        };
        format!("cannot run `{}`: {why}{advice}", words[0])
    }
}

/// A running program, with pipes to its stdin and stdout. Dropping this value kills the program.
pub struct Process {
    child: Child,
    input: ChildStdin,
    output: Take<BufReader<ChildStdout>>,
}

impl Process {
    /// Starts a command, with pipes to its stdin and stdout.
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let input = child.stdin.take().ok_or(ErrorKind::BrokenPipe)?;
        let output = child.stdout.take().ok_or(ErrorKind::BrokenPipe)?;
        Ok(Self { child, input, output: BufReader::new(output).take(OUTPUT_LIMIT) })
    }

    /// Writes one or more lines to the program. If the program has exited, the next read reports
    /// the error.
    pub fn send(&mut self, lines: &str) {
        self.write(&format!("{lines}\n"));
    }

    /// Like [`Self::send`], but adds no newline after the text.
    pub fn write(&mut self, text: &str) {
        let _ = self.input.write_all(text.as_bytes());
        self.reset_output_limit();
    }

    /// Lets the program write another 1 MiB before reading fails.
    pub fn reset_output_limit(&mut self) {
        self.output.set_limit(OUTPUT_LIMIT);
    }

    /// Reads the program's next line, even if the line is blank. The end of the program's output
    /// gives an [`io::Error`] of the kind [`ErrorKind::UnexpectedEof`].
    pub fn read_line(&mut self) -> Result<String> {
        let mut line = Vec::new();
        match self.output.read_until(b'\n', &mut line)? {
            _ if self.output.limit() == 0 => {
                Err("the program printed more than 1 MiB without answering".into())
            }
            // An exiting process closes its stdout a moment before its exit status is available.
            0 => {
                let why = match self.wait_for_exit(2000) {
                    Some(status) => format!("the program ended without answering, with {status}"),
                    None => "the program closed its standard output without answering".into(),
                };
                Err(io::Error::new(ErrorKind::UnexpectedEof, why).into())
            }
            _ => Ok(String::from_utf8_lossy(line.trim_ascii()).into_owned()),
        }
    }

    /// Reads the program's next line that is not blank.
    pub fn receive(&mut self) -> Result<String> {
        loop {
            let line = self.read_line()?;
            if !line.is_empty() {
                return Ok(line);
            }
        }
    }

    /// Writes `lines` to the program, and reads its next line that is not blank.
    pub fn ask(&mut self, lines: &str) -> Result<String> {
        self.send(lines);
        self.receive()
    }

    /// Waits up to about `milliseconds` for the program to exit, and returns its exit status.
    pub fn wait_for_exit(&mut self, milliseconds: u32) -> Option<ExitStatus> {
        for _ in 0..milliseconds {
            if let Some(status) = self.child.try_wait().ok()? {
                return Some(status);
            }
            thread::sleep(Duration::from_millis(1));
        }
        None
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[cfg(all(test, unix))]
mod tests {
    use reversi_strategy::Game;

    use super::*;

    fn launch(command: &str) -> Result<Process> {
        let setup = Setup::new(Game::Eight).with("command", command).with("folder", ".");
        Launcher::new(&setup, vec![("WORD", "set".into())])?.launch(&["last"])
    }

    #[test]
    fn a_program_is_asked_by_lines_and_its_exit_status_is_reported() {
        let mut process = launch("sh -c 'read a; echo; echo $a $WORD $0; exit 3'").unwrap();
        assert_eq!(process.ask("first").unwrap(), "first set last");
        assert!(process.ask("again").unwrap_err().to_string().contains("exit status: 3"));
    }

    #[test]
    fn a_command_that_is_empty_unclosed_or_missing_is_an_error() {
        for command in [" ", "sh 'open", "./no-such-program"] {
            assert!(launch(command).is_err(), "{command}");
        }
    }
}
