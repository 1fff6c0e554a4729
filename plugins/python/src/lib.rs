//! The adapter for Python files and notebooks. It runs them in the user's own Python interpreter.
//!
//! The interpreter runs `host.py`, whose docstring describes the requests and answers. The sources
//! of `host.py` and the other modules are passed in environment variables, from which `boot.py`
//! imports them.

pub mod interface;

use std::cell::RefCell;
use std::fs;
use std::io::{self, ErrorKind};
use std::process::{self, Command};
use std::rc::Rc;

use reversi_interop::conventions;
use reversi_interop::notebook::{self, Cell, CellKind};
use reversi_interop::process::Process;
use reversi_strategy::adapter::{Adapter, Reply, ScriptAnswer};
use reversi_strategy::{Game, OptionSpec, Result, Rng, Setup, Side, Thinking, Turn, export};
use reversi_text::constants;
use reversi_text::tokens::Syntax;

/// These variables make runs repeatable. Without them, the iteration order of sets and the rounding
/// of multithreaded numerical libraries would vary.
const ENVIRONMENT: [(&str, &str); 4] = [
    ("PYTHONHASHSEED", "0"),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
    ("MKL_NUM_THREADS", "1"),
];

/// The name and the source of each Python module that is needed natively, but not in a browser.
const NATIVE_MODULES: [[&str; 2]; 9] = [
    ["convention", include_str!("convention.py")],
    ["host", include_str!("host.py")],
    ["folders", include_str!("folders.py")],
    ["instance", include_str!("instance.py")],
    ["locks", include_str!("locks.py")],
    ["packages", include_str!("packages.py")],
    ["processes", include_str!("processes.py")],
    ["stopwatch", include_str!("stopwatch.py")],
    ["timekeeper", include_str!("timekeeper.py")],
];

/// The running interpreter, which each game's [`PythonBot`] shares.
struct PythonAdapter(Rc<RefCell<Process>>);

impl Adapter for PythonAdapter {
    type Bot = PythonBot;

    const ABOUT: &str = "A Python file that defines move(board, me), or another course's player.";
    const GAMES: &[Game] = &[Game::Six, Game::Eight];
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::path("file", "the bot's .py or .ipynb file"),
        OptionSpec::path("data", "an extra file or folder that the bot may read"),
        OptionSpec::text("interpreter", "the Python that runs the bot").or("python3"),
        OptionSpec::text("convention", "the course format: a name, or a .py file"),
        OptionSpec::text("player", "the class or function that plays, if there are several"),
        OptionSpec::integer("package", 0..=16, "how deep the bot is in its package").or("0"),
        OptionSpec::text("constants", "set automatically from options such as DEPTH=3"),
        OptionSpec::path("include", "a .py or .ipynb file to run before the bot"),
        OptionSpec::text("packages", "the packages that the bot may import, separated by spaces"),
        OptionSpec::text("submitted", "the student's files, if others lie in the bot's folder"),
    ];

    fn open(setup: Setup) -> Result<Self> {
        let file: String = setup.option("file")?;
        let prelude = setup.get("include").map(|it| cells_at(it, None)).transpose()?;
        let (source, convention) =
            (cells_at(&file, setup.get("constants"))?, convention_of(&setup)?);
        let options = ["package", "player", "convention", "include", "submitted"]
            .map(|name| setup.get(name).unwrap_or_default());
        let modules = interface::MODULES.iter().chain(&NATIVE_MODULES);
        let mut command = Command::new(setup.option::<String>("interpreter")?);
        command
            .args(["-B", "-S", "-u", "-X", "utf8", "-c", interface::BOOT])
            .args([setup.game().width().to_string(), file])
            .args(options)
            .args(setup.get("packages"))
            .envs(modules.map(|[name, source]| (interface::variable(name), source)))
            .envs(ENVIRONMENT)
            // Without this, Python 3.13 would import `linecache` from the current folder before
            // `boot.py` runs, and that could be a student's file.
            .env("PYTHONSAFEPATH", "1");
        let mut python = Process::spawn(&mut command)
            .map_err(|error| format!("cannot start Python: {error}"))?;
        for text in [prelude.unwrap_or_default(), source, convention] {
            python.write(&format!("{:016}{text}", text.len()));
        }
        outcome(python.read_line())?;
        Ok(Self(Rc::new(RefCell::new(python))))
    }

    fn start(&mut self, side: Side, rng: &mut Rng) -> Result<PythonBot> {
        let request = format!("start {} {}", rng.next_u64(), ["B", "W"][side]);
        outcome(self.0.borrow_mut().ask(&request))?;
        Ok(PythonBot { python: Rc::clone(&self.0), thinking: Thinking::default() })
    }

    fn reply(bot: &mut PythonBot, turn: &Turn, _: &mut Rng) -> Result<Reply> {
        let position = turn.position();
        let answer = bot.python.borrow_mut().ask(&interface::question(&position, turn.time()));
        let has_died = !answer.as_ref().is_ok_and(|it| it.starts_with(['=', '?']));
        let answer = match outcome(answer) {
            Err(why) if has_died => return Ok(Reply::Died(why.to_string())),
            answer => answer?,
        };
        let ScriptAnswer { chosen, thinking, remark: place } = ScriptAnswer::split(&answer);
        bot.thinking = thinking;
        Ok(match (interface::cell_of(chosen, position.game()), place) {
            (Some(cell), None) => Reply::Move(cell.into()),
            (Some(cell), Some(place)) => Reply::Remarked(cell.into(), place.into()),
            (None, _) => Reply::NoMove(answer),
        })
    }

    fn thinking(bot: &PythonBot) -> Thinking {
        bot.thinking
    }
}

/// The connection to the Python interpreter during one game. Dropping it ends the game.
struct PythonBot {
    python: Rc<RefCell<Process>>,
    thinking: Thinking,
}

impl Drop for PythonBot {
    fn drop(&mut self) {
        let answer = self.python.borrow_mut().ask("end");
        if matches!(answer.as_deref(), Ok("=spent") | Err(_)) {
            // This interpreter cannot play another game. Exiting with a nonzero status makes the
            // judge start a new worker.
            process::exit(1);
        }
    }
}

fn text_at(file: &str) -> Result<String> {
    let bytes = fs::read(file).map_err(|error| format!("cannot read {file}: {error}"))?;
    Ok(reversi_text::decode(&bytes))
}

/// Reads the cells of a Python file or notebook in the format of `sources.py`, and applies the
/// user's values for its `constants`.
fn cells_at(file: &str, constants: Option<&str>) -> Result<String> {
    let format = |Cell { kind, source }| {
        let label = match kind {
            CellKind::Numbered(number) => number.to_string(),
            CellKind::Commented => "#".into(),
            CellKind::Script => String::new(),
        };
        let code =
            constants.map(|it| constants::set(&source, Syntax::Python, it)).unwrap_or(source);
        ["\0cell ", &label, "\n", &code, if code.ends_with('\n') { "" } else { "\n" }].concat()
    };
    Ok(notebook::cells(file, &text_at(file)?)?.into_iter().map(format).collect())
}

/// The Python source of the bot's convention. Empty for a bot that defines `move(board, me)`.
fn convention_of(setup: &Setup) -> Result<String> {
    match setup.get("convention") {
        None | Some(conventions::PLAIN) => Ok(String::new()),
        Some(name) => conventions::named(name).map_or_else(|| text_at(name), |it| Ok(it.into())),
    }
}

/// Turns the interpreter's answer into the result that follows its `=`, or into an error.
fn outcome(answer: Result<String>) -> Result<String> {
    let answer = answer.map_err(|error| match error.downcast_ref().map(io::Error::kind) {
        Some(ErrorKind::UnexpectedEof) => "Python exited before the bot answered".into(),
        _ => error,
    })?;
    match answer.strip_prefix('=') {
        Some(result) => Ok(result.to_owned()),
        None => Err(answer.strip_prefix(['?', '!']).unwrap_or(&answer).into()),
    }
}

export!(adapter PythonAdapter);
