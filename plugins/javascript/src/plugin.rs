//! The native plugin's `Adapter`, which reads the bot's files and options.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::LazyLock;
use std::time::Instant;

use reversi_strategy::adapter::{Adapter, Reply};
use reversi_strategy::{Game, Goal, OptionSpec, Result, Rng, Setup, Side, Thinking, Turn, export};
use reversi_text::constants;
use reversi_text::tokens::Syntax;

use crate::player::{Environment, JsPlayer};
use crate::sampler::Watch;
use crate::script::JsSource;
use crate::time::MoveTime;

/// This must match `PLACE_PREFIX` in `engine/host/src/output.rs`.
const PLACE_PREFIX: &str = "\x1ereversi is at ";

fn environment(goal: Goal) -> Environment {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    Environment {
        // Half of a worker's 8 MiB stack. Endless recursion then gives a JavaScript exception with
        // a line number, instead of crashing the worker.
        stack: 4 << 20,
        print: |line| drop(writeln!(io::stdout(), "{line}")),
        watch: Watch {
            clock: || START.elapsed(),
            report: |place| {
                drop(io::stdout().write_all(format!("{PLACE_PREFIX}{place}\n").as_bytes()));
            },
        },
        time: time_of(&Game::Hex.start(0).into()),
        goal,
    }
}

fn time_of(turn: &Turn) -> MoveTime {
    MoveTime { limit: turn.time_left(), increment: turn.increment(), stopwatch: turn.stopwatch() }
}

impl Adapter for JsPlayer {
    type Bot = Self;

    const ABOUT: &str = "A JavaScript file that defines YourPlayer or t<team>move.";
    const GAMES: &[Game] = &[Game::Hex];
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::path("file", "the bot's .js file"),
        OptionSpec::path("include", "a script to load before the bot"),
        OptionSpec::text("function", "the function that plays, if the file has several"),
        OptionSpec::text("constants", "set automatically from options such as DEPTH=3"),
    ];

    fn open(setup: Setup) -> Result<Self> {
        let mut script = read(&setup.option::<String>("file")?)?;
        if let Some(settings) = setup.get("constants") {
            script.source = constants::set(&script.source, Syntax::JavaScript, settings);
        }
        let include = setup.get("include").map(read).transpose()?;
        Self::load(&script, include.as_ref(), setup.get("function"), environment(setup.goal()))
    }

    fn start(&mut self, side: Side, rng: &mut Rng) -> Result<Self> {
        self.begin(side, rng.next_u64())?;
        Ok(self.clone())
    }

    fn reply(bot: &mut Self, turn: &Turn, _: &mut Rng) -> Result<Reply> {
        let position = turn.position();
        bot.ask(&position, position.opponent_passed(), time_of(turn))
    }

    fn thinking(bot: &Self) -> Thinking {
        Thinking::from_words(&bot.thinking)
    }
}

fn read(path: &str) -> Result<JsSource> {
    let bytes = fs::read(path).map_err(|error| format!("cannot read {path}: {error}"))?;
    let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
    Ok(JsSource::new(&name, &reversi_text::decode(&bytes)))
}

export!(adapter JsPlayer);
