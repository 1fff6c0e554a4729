//! A program's process, as lines to send and lines to hear.

use std::io::{self, BufRead, BufReader, Read, Take, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::thread;
use std::time::Duration;

use reversi_strategy::Result;

/// The most that is read for one answer, in bytes.
const MOST_OUTPUT: u64 = 1 << 20;

pub struct Process {
    child: Child,
    input: ChildStdin,
    output: Take<BufReader<ChildStdout>>,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Self { child, input, output: BufReader::new(output).take(MOST_OUTPUT) })
    }

    /// Sends lines. If the program has ended, the next [`hear`](Self::hear) says how.
    pub fn say(&mut self, lines: &str) {
        let _ = self.input.write_all(format!("{lines}\n").as_bytes());
        self.output.set_limit(MOST_OUTPUT);
    }

    /// The next line, blank or not.
    pub fn read_line(&mut self) -> Result<String> {
        let mut line = Vec::new();
        match self.output.read_until(b'\n', &mut line)? {
            _ if self.output.limit() == 0 => {
                Err("it flooded its output, with 1 MiB and no answer".into())
            }
            0 => Err(self.ending().into()),
            _ => Ok(String::from_utf8_lossy(line.trim_ascii()).into_owned()),
        }
    }

    /// The next line that is not blank.
    pub fn hear(&mut self) -> Result<String> {
        loop {
            let line = self.read_line()?;
            if !line.is_empty() {
                return Ok(line);
            }
        }
    }

    pub fn ask(&mut self, lines: &str) -> Result<String> {
        self.say(lines);
        self.hear()
    }

    /// A process that ends closes its output a moment before it has a status.
    fn ending(&mut self) -> String {
        for _ in 0..2000 {
            if let Ok(Some(status)) = self.child.try_wait() {
                return format!("it ended without an answer, with {status}");
            }
            thread::sleep(Duration::from_millis(1));
        }
        "it closed its output without an answer".into()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
