//! Running a program, and taking its time and memory.

use std::fmt::Display;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs, mem};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_reversi");

/// An empty folder to run in.
pub struct Bench(TempDir);

pub struct Measured {
    pub seconds: f64,
    /// The peak resident size of its largest process.
    pub megabytes: f64,
    pub stdout: String,
}

impl Measured {
    pub fn json(&self) -> Result<Value> {
        Ok(serde_json::from_str(&self.stdout)?)
    }
}

impl Bench {
    pub fn new() -> Result<Self> {
        Ok(Self(TempDir::new()?))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: &str) -> Result<()> {
        fs::create_dir_all(self.path(name).with_file_name(""))?;
        Ok(fs::write(self.path(name), contents)?)
    }

    /// Runs our program.
    pub fn run(&self, arguments: &str) -> Result<Measured> {
        self.measure(Command::new(PROGRAM).args(shlex::split(arguments).context("an open quote")?))
    }

    /// The quickest of several runs, which the machine's noise has spoilt least.
    pub fn best_of(&self, runs: usize, arguments: &str) -> Result<Measured> {
        let all = (0..runs).map(|_| self.run(arguments)).collect::<Result<Vec<_>>>()?;
        all.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).context("no runs")
    }

    pub fn measure(&self, command: &mut Command) -> Result<Measured> {
        self.measure_until(command, None)
    }

    /// Ends the program at the first line of its output that has `mark`.
    pub fn measure_until(&self, command: &mut Command, mark: Option<&str>) -> Result<Measured> {
        let began = Instant::now();
        let mut child =
            command.current_dir(&self.0).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let (mut stdout, mut stopped) = (String::new(), false);
        let mut output = BufReader::new(child.stdout.take().context("no output")?);
        while !stopped && output.read_line(&mut stdout)? > 0 {
            stopped = mark.is_some_and(|mark| stdout.contains(mark));
        }
        if stopped {
            child.kill()?;
        }
        let mut status = -1;
        // SAFETY: `rusage` is plain integers, and both pointers outlive the call.
        let usage = unsafe {
            let mut usage: libc::rusage = mem::zeroed();
            libc::wait4(child.id() as i32, &raw mut status, 0, &raw mut usage);
            usage
        };
        let seconds = began.elapsed().as_secs_f64();
        ensure!(status == 0 || stopped, "{command:?} failed");
        Ok(Measured { seconds, megabytes: usage.ru_maxrss as f64 / 1024.0, stdout })
    }
}

pub fn row(what: impl Display, figure: impl Display) {
    println!("  {:<58} {figure}", what.to_string());
}

/// A file in the folder that `REVERSI_DATA` names.
pub fn public_data(name: &str) -> Option<String> {
    path_from_env("REVERSI_DATA").map(|folder| format!("{folder}/{name}"))
}

/// The absolute path in an environment variable. Without one, it says what is skipped.
pub fn path_from_env(variable: &str) -> Option<String> {
    let path = env::var_os(variable).and_then(|path| fs::canonicalize(path).ok());
    if path.is_none() {
        row("  skipped", format!("{variable} names no file"));
    }
    path.map(|path| path.display().to_string())
}
