//! Helpers for the end-to-end tests. An [`Arena`] is a temporary folder in which a test runs the
//! program, and a [`Run`] holds the exit status and output of one command.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_reversi");
pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const FIRST_PY: &str = include_str!("../bots/first.py");
pub const FIRST_JS: &str = include_str!("../bots/first.js");
pub const FIRST_C: &str = include_str!("../bots/abi.c");
pub const START: &str = "--------------OX----XO-------------- X";
pub const HEX_START: &str = "--------------X------OX------OXO-----XOXO-------------------- X";

/// The warning that the program prints on a system without a sandbox. [`Run`] removes this warning
/// from stderr under the feature `general-unix`. `tests/portable` checks that it is printed.
const NO_SANDBOX: &str = "warning: there is no sandbox on this system, so bots can use your files \
                          and the network. Run only bots that you trust (--no-sandbox hides this \
                          warning)\n";

/// The value of `PATH` for the programs that tests run. It starts with an empty virtual environment
/// of the user's Python. This keeps the user's packages out of the tests, and Python starts much
/// faster without those packages and without a shim such as pyenv's. `tests/portable` runs the
/// user's Python as it is.
pub static PATH: LazyLock<String> = LazyLock::new(|| {
    let code = "import os, sys, venv, zlib
folder = f'{sys.argv[1]}/venv-{zlib.crc32(os.fsencode(sys.executable))}'
if not os.path.exists(folder + '/bin/python3'): venv.create(folder, symlinks=True)
print(folder + '/bin', end=':')";
    let made = Command::new("python3").args(["-c", code, env!("CARGO_TARGET_TMPDIR")]).output();
    made.map(|it| Run::from(it).stdout).unwrap_or_default() + &env::var("PATH").unwrap()
});

pub struct Arena(TempDir);

impl Arena {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// An arena that holds `misfit.so`, the library of the Rust bot in `tests/bots/misfit`.
    pub fn with_misfit() -> Self {
        static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
            // The tests' own target folder already has the crates that the bot depends on.
            let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
            let mut cargo = Command::new(env!("CARGO"));
            cargo.args(["rustc", "--package", "misfit", "--target-dir"]).arg(target);
            // Every run searches the whole library for file names, so a small library saves time.
            cargo.args(["--", "-Cstrip=symbols"]);
            Run::of(cargo.current_dir(ROOT)).succeeds();
            target.join("debug/libmisfit.so")
        });
        let arena = Self::new();
        fs::copy(&*LIBRARY, arena.path("misfit.so")).unwrap();
        arena
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn write_program(&self, name: &str, script: &str) -> &Self {
        // `install` writes the file, in a process of its own. If this process wrote it, a fork in
        // another test could inherit the open file, and Linux refuses to run a file that is open
        // for writing.
        let draft = self.write(name, "").write("draft", script).path("draft");
        Run::of(self.program("install").arg(draft).arg(name)).succeeds();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A command that runs `reversi` with these arguments, which are split as a shell would split
    /// them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(PROGRAM);
        let arguments = arguments.trim_start_matches("reversi ");
        command.args(shlex::split(arguments).unwrap());
        // Each job loads its own copy of a bot, which takes longer than a short match does.
        if arguments.starts_with("match ") && !arguments.contains("--jobs") {
            command.arg("--jobs=1");
        }
        if cfg!(feature = "general-unix") && arguments.starts_with("grade ") {
            command.arg("--no-sandbox");
        }
        command
    }

    /// A command that runs any program in the arena's folder, with `TMPDIR` inside that folder too.
    pub fn program(&self, name: &str) -> Command {
        fs::create_dir_all(self.path(".tmp")).unwrap();
        let mut command = Command::new(name);
        command.current_dir(&self.0).env("TMPDIR", self.path(".tmp")).stdin(Stdio::null());
        command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        // Optimising a Rust bot would take longer than playing its few games.
        command.env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0").env("PATH", &*PATH);
        command
    }

    pub fn start(&self, arguments: &str) -> Child {
        spawn(&mut self.command(arguments))
    }

    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> Value {
        self.run(&format!("{arguments} --json")).json()
    }

    pub fn size(&self, name: &str) -> u64 {
        fs::metadata(self.path(name)).map_or(0, |it| it.len())
    }

    /// Reads a record file, and returns its games in the order of their numbers.
    pub fn record(&self, name: &str) -> Vec<Value> {
        let mut games = json_lines(&self.read(name)).split_off(1);
        games.sort_by_key(|game| game["number"].as_u64());
        games
    }

    /// Runs a match or a tournament, and returns its games without the bots' names and times.
    #[track_caller]
    pub fn games(&self, arguments: &str) -> Vec<Value> {
        self.run(&format!("{arguments} --out games.jsonl --force")).succeeds();
        self.nameless_games("games.jsonl")
    }

    #[track_caller]
    pub fn nameless_games(&self, record: &str) -> Vec<Value> {
        let mut games = self.record(record);
        for game in &mut games {
            game.as_object_mut()
                .unwrap()
                .retain(|key, _| !["black", "white", "ms"].contains(&key.as_str()));
        }
        assert!(!games.is_empty());
        games
    }

    /// Plays a match with a bot that always takes the first legal cell, and returns the games.
    /// Asserts that the bot had to pass as Black and as White, so that the games cover passing.
    pub fn games_of_first(&self, flags: &str) -> Vec<Value> {
        let games = self.write("first.py", FIRST_PY).games(&format!("match first.py {flags}"));
        let passes = |(number, game): (usize, &Value)| {
            let moves = game["moves"].as_array().unwrap();
            moves.iter().skip(number % 2).step_by(2).any(|it| it == "pass").then_some(number % 2)
        };
        let colours: Vec<_> = games.iter().enumerate().filter_map(passes).collect();
        assert!(colours.contains(&0) && colours.contains(&1), "{colours:?}");
        games
    }

    /// The `/proc` folders of all running processes that were started from this arena. They are
    /// recognised by the `TMPDIR` in their environment.
    pub fn processes(&self) -> Vec<PathBuf> {
        let mark = format!("TMPDIR={}", self.0.path().display());
        let folders = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        folders
            .filter(|folder| {
                String::from_utf8_lossy(&fs::read(folder.join("environ")).unwrap_or_default())
                    .contains(&mark)
            })
            .collect()
    }
}

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap().into()
    }

    pub fn after(child: Child) -> Self {
        child.wait_with_output().unwrap().into()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(!text.is_empty());
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn warns(self, text: &str) -> Self {
        assert!(!text.is_empty());
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.succeeds().stdout).unwrap()
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr).replacen(
                NO_SANDBOX,
                "",
                cfg!(feature = "general-unix").into(),
            ),
        }
    }
}

/// The source of a Python bot that always plays its first legal move. The bot runs the code `top`
/// when it loads, and the line `each_move` before each move.
pub fn bot(top: &str, each_move: &str) -> String {
    format!("{top}\n{}", FIRST_PY.replace("return", &format!("{each_move}\n    return")))
}

/// Starts a command with its output captured. [`Run::after`] waits for the command to end.
pub fn spawn(command: &mut Command) -> Child {
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Returns the rest of the line after `label` in `text`. Tests use this to extract a command that a
/// message suggests.
pub fn command_after<'a>(label: &str, text: &'a str) -> &'a str {
    text.split_once(label)
        .unwrap_or_else(|| panic!("no {label:?} in:\n{text}"))
        .1
        .trim()
        .lines()
        .next()
        .unwrap()
}

/// Polls until `happened` returns true. The timeout is long, so that a slow machine fails no test.
#[track_caller]
pub fn eventually(what: &str, mut happened: impl FnMut() -> bool) {
    let began = Instant::now();
    while !happened() {
        assert!(began.elapsed() < Duration::from_mins(2), "never happened: {what}");
        thread::sleep(Duration::from_millis(5));
    }
}

/// Returns true if `program` is not installed, and then reports that the calling test is skipped.
pub fn lacks(program: &str) -> bool {
    let path = env::var("PATH").unwrap_or_default() + ":/usr/games";
    let missing = !env::split_paths(&path).any(|folder| folder.join(program).is_file());
    if missing {
        skip(program);
    }
    missing
}

pub fn skip(needed: &str) {
    assert!(env::var_os("REVERSI_NO_SKIP").is_none(), "this test needs {needed}");
    announce_skip(needed);
}

/// The path of a file of public data in the folder that `REVERSI_DATA` names. If that variable is
/// not set, reports that the calling test is skipped and returns `None`.
pub fn public_data(name: &str) -> Option<PathBuf> {
    let path =
        env::var_os("REVERSI_DATA").map(|folder| std::path::absolute(folder).unwrap().join(name));
    if path.is_none() {
        announce_skip(&format!("{name} in REVERSI_DATA"));
    }
    path
}

/// Writes straight to stderr, because the test runner would capture and hide an `eprintln!`.
fn announce_skip(needed: &str) {
    let line = format!("skipped {}: it needs {needed}\n", thread::current().name().unwrap());
    io::stderr().write_all(line.as_bytes()).unwrap();
}

/// Five ways in which an editor may save a text: with a byte order mark and CRLF, with CR alone,
/// with extra blank lines, without the final newline, and as UTF-16.
pub fn as_people_save(text: &str) -> [Vec<u8>; 5] {
    let crlf = text.replace('\n', "\r\n");
    [
        format!("\u{feff}{crlf}").into(),
        text.replace('\n', "\r").into(),
        format!("\n{}\n", text.replace('\n', "\n\n")).into(),
        text.trim_end().into(),
        format!("\u{feff}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ]
}

/// The path of a Python that has `NumPy`: the user's Python, or else the system's.
pub fn python_with_numpy() -> Option<String> {
    let found = ["python3", "/usr/bin/python3"].into_iter().find_map(|python| {
        let code = "import numpy, sys; print(sys.executable, end='')";
        let run = Run::from(Command::new(python).args(["-c", code]).output().ok()?);
        (run.status == Some(0)).then_some(run.stdout)
    });
    if found.is_none() {
        skip("NumPy");
    }
    found
}

/// Whether the code editor had been bundled when cargo built the program for these tests.
pub fn is_editor_bundled() -> bool {
    Path::new(ROOT).join("engine/editor/dist/codemirror.js").exists()
}
