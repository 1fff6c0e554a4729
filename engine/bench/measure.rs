//! Runs a program for the benchmark, and measures the program's time and peak memory.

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

/// A temporary folder, empty at first, in which one section of the benchmark runs its commands.
pub struct Bench(TempDir);

/// The wall-clock time, the memory and the output of one run of a program.
pub struct Measured {
    pub seconds: f64,
    /// The peak resident memory of the run's largest process.
    pub megabytes: f64,
    pub stdout: String,
}

impl Measured {
    pub fn json(&self) -> Result<Value> {
        Ok(serde_json::from_str(&self.stdout)?)
    }

    /// The run's time and peak memory, as in "1.5 s, 30 MB". `decimals` applies to the time.
    pub fn time_and_memory(&self, decimals: usize) -> String {
        format!("{:.decimals$} s, {:.0} MB", self.seconds, self.megabytes)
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

    /// Runs `reversi` with these arguments, which are split as a shell would split them.
    pub fn run(&self, arguments: &str) -> Result<Measured> {
        self.run_program(PROGRAM, arguments)
    }

    fn run_program(&self, program: &str, arguments: &str) -> Result<Measured> {
        let words = shlex::split(arguments).context("the arguments have an unclosed quote")?;
        self.measure(Command::new(program).args(words))
    }

    /// Runs `reversi` several times, and returns the quickest run.
    pub fn best_of(&self, runs: usize, arguments: &str) -> Result<Measured> {
        quickest(runs, || self.run(arguments))
    }

    /// Times one command under this build and under the `other` program. The two take turns for
    /// `runs` runs each, and each program's quickest run counts.
    pub fn compare(&self, other: &str, runs: usize, what: &str, arguments: &str) -> Result<()> {
        let mut seconds = [f64::MAX; 2];
        for _ in 0..runs {
            for (program, least) in [PROGRAM, other].iter().zip(&mut seconds) {
                *least = least.min(self.run_program(program, arguments)?.seconds);
            }
        }
        let [ours, theirs] = seconds;
        row(what, format!("{ours:.3} s against {theirs:.3}: {:.2} times as fast", theirs / ours));
        Ok(())
    }

    pub fn measure(&self, command: &mut Command) -> Result<Measured> {
        self.measure_until(command, None)
    }

    /// Runs and measures a command. If `mark` is given, the command is killed as soon as it prints
    /// a line that contains the mark.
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
        // SAFETY: `rusage` holds only integers, so all zeros is a valid value. Both pointers that
        // `wait4` gets outlive the call.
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

/// Measures a command several times and returns the quickest run, which other load on the machine
/// has disturbed least.
pub fn quickest(runs: usize, measure: impl Fn() -> Result<Measured>) -> Result<Measured> {
    let all = (0..runs).map(|_| measure()).collect::<Result<Vec<_>>>()?;
    all.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).context("no runs")
}

/// Prints one line of results: what was measured, and the figure.
pub fn row(what: impl Display, figure: impl Display) {
    println!("  {:<58} {figure}", what.to_string());
}

/// Prints how many times as fast the `changed` run was as the `base` run.
pub fn speed_up(what: &str, base: &Measured, changed: &Measured) {
    row(what, format!("{:.2} times", base.seconds / changed.seconds));
}

/// The path of a public data file in the folder `$REVERSI_DATA`, or `None` without that folder.
pub fn public_data(name: &str) -> Option<String> {
    path_from_env("REVERSI_DATA").map(|folder| format!("{folder}/{name}"))
}

/// The absolute path that an environment variable names. If the variable is unset or the path does
/// not exist, prints a "skipped" line and returns `None`.
pub fn path_from_env(variable: &str) -> Option<String> {
    let path = env::var_os(variable).and_then(|path| fs::canonicalize(path).ok());
    if path.is_none() {
        row("  skipped", format!("{variable} is not set to an existing path"));
    }
    path.map(|path| path.display().to_string())
}
