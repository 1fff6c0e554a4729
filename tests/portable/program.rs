//! A test helper that runs the program in a temporary folder. Two environment variables select
//! another build to test:
//!
//! | Variable | Value |
//! |---|---|
//! | `REVERSI_COMMAND` | the command to test, such as `wine reversi.exe` |
//! | `REVERSI_CC` | a cross compiler, for the bots and programs in C |

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use reversi_host::os::C_COMPILER;
use serde_json::Value;
use tempfile::TempDir;

pub struct Folder(TempDir);

pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
        self
    }

    /// A command that runs the program in this folder. The arguments are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let words = env::var("REVERSI_COMMAND").ok().and_then(|it| shlex::split(&it));
        let words = words.unwrap_or_else(|| vec![env!("CARGO_BIN_EXE_reversi").into()]);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).args(arguments.split_whitespace());
        command.current_dir(&self.0).stdin(Stdio::null());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn succeeds(&self, arguments: &str) -> Ran {
        let ran = self.run(arguments);
        assert_eq!(ran.status, Some(0), "{}\n{}", ran.stdout, ran.stderr);
        ran
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.succeeds(&format!("{arguments} --json")).stdout).unwrap()
    }

    /// Reads a record file, and returns its games in the order of their numbers.
    pub fn games(&self, record: &str) -> Vec<Value> {
        let text = fs::read_to_string(self.path(record)).unwrap();
        let mut games: Vec<Value> =
            text.lines().skip(1).map(|it| serde_json::from_str(it).unwrap()).collect();
        games.sort_by_key(|game| game["number"].as_u64());
        games
    }

    /// Returns the argument that names the bot in a C file. With a cross compiler, this first
    /// builds the file and returns the name of the DLL.
    pub fn c_bot(&self, name: &str) -> String {
        let Ok(compiler) = env::var("REVERSI_CC") else { return name.into() };
        let include = concat!(env!("CARGO_MANIFEST_DIR"), "/engine/strategy/include");
        let mut command = Command::new(compiler);
        command.args(["-shared", "-O2", "-I", include, "-o", &format!("{name}.dll"), name]);
        assert!(command.current_dir(&self.0).status().unwrap().success());
        format!("{name}.dll")
    }

    /// Builds the program `name` from `name.c`.
    pub fn c_program(&self, name: &str) {
        let compiler = env::var("REVERSI_CC").unwrap_or_else(|_| C_COMPILER[0].into());
        let mut command = Command::new(compiler);
        command.args(["-o", name, &format!("{name}.c")]).current_dir(&self.0);
        assert!(command.status().unwrap().success());
    }

    pub fn size(&self, name: &str) -> u64 {
        self.path(name).metadata().map_or(0, |it| it.len())
    }
}

pub fn is_windows() -> bool {
    cfg!(windows) || env::var("REVERSI_COMMAND").is_ok_and(|it| it.contains(".exe"))
}

/// Reports a skipped test straight to stderr, which the test runner does not capture. If
/// `REVERSI_NO_SKIP` is set, the test fails instead.
pub fn skip(test: &str, needed: &str) {
    assert!(env::var_os("REVERSI_NO_SKIP").is_none(), "this test needs {needed}");
    io::stderr().write_all(format!("skipped {test}: it needs {needed}\n").as_bytes()).unwrap();
}

/// Polls until `happened` returns true. The timeout is long, so that a slow machine fails no test.
#[track_caller]
pub fn eventually(what: &str, mut happened: impl FnMut() -> bool) {
    let began = Instant::now();
    while !happened() {
        assert!(began.elapsed() < Duration::from_mins(2), "never happened: {what}");
        thread::sleep(Duration::from_millis(20));
    }
}
