//! An engine's process, and GTP's commands and responses.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};
use std::time::Duration;
use std::{env, thread};

use reversi_strategy::Result;

use crate::words;

const LONGEST_LINE: u64 = 1 << 16;

pub struct Engine {
    process: Child,
    commands: ChildStdin,
    responses: BufReader<ChildStdout>,
}

impl Engine {
    pub fn start(command: &[String], folder: &str) -> Result<Self> {
        let (program, arguments) = command.split_first().ok_or("its command is empty")?;
        // Debian installs its engines there, and leaves the folder out of some users' paths.
        let mut path = env::var_os("PATH").unwrap_or_default();
        path.push(if cfg!(unix) { ":/usr/games" } else { "" });
        let mut process = words::command_in(folder, program)?
            .args(arguments)
            .env("PATH", path)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| words::cannot_run(command, folder, &error.to_string()))?;
        let (commands, responses) =
            process.stdin.take().zip(process.stdout.take()).ok_or("it has no pipes")?;
        Ok(Self { process, commands, responses: BufReader::new(responses) })
    }

    /// Sends a command, and returns the first line of its response.
    pub fn ask(&mut self, command: &str) -> Result<String> {
        let gone = |_: io::Error| format!("the engine ended without answering `{command}`");
        self.commands.write_all(format!("{command}\n").as_bytes()).map_err(gone)?;
        loop {
            let line = self.read_line().map_err(gone)?;
            match line.split_at_checked(1) {
                Some(("=", result)) => return Ok(result.trim().to_owned()),
                Some(("?", why)) => {
                    return Err(format!("the engine refused `{command}`: {}", why.trim()).into());
                }
                // Chatter, or the rest of the last response. It counts as printed.
                Some(_) => writeln!(io::stdout(), "{line}")?,
                None => {}
            }
        }
    }

    fn read_line(&mut self) -> io::Result<String> {
        let mut line = Vec::new();
        match self.responses.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            _ => Ok(String::from_utf8_lossy(&line).trim().to_owned()),
        }
    }
}

/// Gives the engine a fifth of a second to quit by itself.
impl Drop for Engine {
    fn drop(&mut self) {
        let _ = self.commands.write_all(b"quit\n");
        for _ in 0..200 {
            if !matches!(self.process.try_wait(), Ok(None)) {
                return;
            }
            thread::sleep(Duration::from_millis(1));
        }
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
