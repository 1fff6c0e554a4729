//! Plays a file in the 6x6 course's Python interface, on the user's own `CPython`.
//!
//! The interpreter runs `host.py`, which describes the lines that the two exchange.

use std::io::{BufRead, BufReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};

use reversi_strategy::adapter::{Adapter, Reply};
use reversi_strategy::{Game, OptionSpec, Result, Rng, Setup, Side, Turn, export};

/// Without these, the order of a set and the sums of a numerical library vary from run to run.
const ENVIRONMENT: [(&str, &str); 4] = [
    ("PYTHONHASHSEED", "0"),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
    ("MKL_NUM_THREADS", "1"),
];

struct Python {
    interpreter: Child,
    line: Line,
}

impl Adapter for Python {
    type Bot = Bot;

    const ABOUT: &str = "A Python file that defines move(board, me).";
    const GAMES: &[Game] = &[Game::Six, Game::Eight];
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::path("file", "the player"),
        OptionSpec::path("data", "another file or folder that it may read"),
        OptionSpec::text("interpreter", "the Python to run it with").or("python3"),
    ];

    fn open(setup: Setup) -> Result<Self> {
        let (near, far) = UnixStream::pair()?;
        let interpreter = Command::new(setup.option::<String>("interpreter")?)
            .args([
                "-B",
                "-S",
                "-u",
                "-X",
                "utf8",
                "-c",
                include_str!("host.py"),
                include_str!("course.py"),
            ])
            .args([setup.game().width().to_string(), setup.option("file")?])
            .envs(ENVIRONMENT)
            .stdin(OwnedFd::from(far))
            .spawn()
            .map_err(|error| format!("Python cannot be started: {error}"))?;
        let mut python = Self { interpreter, line: Line(BufReader::new(near)) };
        python.line.hear()?;
        Ok(python)
    }

    fn start(&mut self, _: Side, rng: &mut Rng) -> Result<Bot> {
        let mut line = Line(BufReader::new(self.line.0.get_ref().try_clone()?));
        line.ask(&format!("start {}", rng.next_u64()))?;
        Ok(Bot(line))
    }

    fn reply(Bot(line): &mut Bot, turn: &Turn, _: &mut Rng) -> Result<Reply> {
        let position = turn.position();
        let (game, letter) = (position.game(), |side: Side| ['B', 'W'][side.index()]);
        let cells: String =
            game.cells().iter().map(|cell| position.disc_at(cell).map_or('.', letter)).collect();
        let answer = line.ask(&format!("move {} {cells}", letter(position.side())))?;
        let cell = answer
            .split_once(' ')
            .and_then(|(row, column)| game.cell_at(row.parse().ok()?, column.parse().ok()?));
        Ok(cell.map_or(Reply::NoMove(answer), |cell| Reply::Move(cell.into())))
    }
}

impl Drop for Python {
    fn drop(&mut self) {
        let _ = self.interpreter.kill();
        let _ = self.interpreter.wait();
    }
}

/// The interpreter's fork for one game.
struct Bot(Line);

impl Drop for Bot {
    fn drop(&mut self) {
        let _ = self.0.ask("end");
    }
}

struct Line(BufReader<UnixStream>);

impl Line {
    fn ask(&mut self, request: &str) -> Result<String> {
        self.0.get_mut().write_all(format!("{request}\n").as_bytes())?;
        self.hear()
    }

    fn hear(&mut self) -> Result<String> {
        let mut answer = String::new();
        self.0.read_line(&mut answer)?;
        match answer.trim_end().split_at_checked(1) {
            Some(("=", result)) => Ok(result.to_owned()),
            Some((_, failure)) => Err(failure.into()),
            None => Err("Python ended without an answer".into()),
        }
    }
}

export!(adapter Python);
