//! Plays a program over its standard input and output. Each game gets a new process.

mod protocols;
#[path = "../../gtp/src/words.rs"]
mod words;

use std::env;
use std::io::ErrorKind;
use std::path::Path;

use reversi_strategy::adapter::{Adapter, Reply};
use reversi_strategy::{Game, OptionSpec, Result, Rng, Setup, Side, Thinking, Turn, export};

use protocols::{Dialogue, Process, Protocol, Terms};

/// Python would otherwise hold its answers back, and order its sets anew in each run.
const ENVIRONMENT: [(&str, &str); 3] =
    [("PYTHONUNBUFFERED", "1"), ("PYTHONHASHSEED", "0"), ("PYTHONDONTWRITEBYTECODE", "1")];

struct Program {
    protocol: &'static Protocol,
    game: Game,
    depth: Option<u32>,
    launcher: Launcher,
}

impl Adapter for Program {
    type Bot = Box<dyn Dialogue>;

    const ABOUT: &str = "A program in any language, over its standard input and output.";
    const GAMES: &[Game] = Game::ALL;
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::text("protocol", "what it speaks").or(protocols::ALL[0].name),
        OptionSpec::text("command", "the program and its arguments, run without a shell"),
        OptionSpec::text("folder", "where to run it, which it may read").or("."),
        OptionSpec::path("file", "a C++ or Java file to build, in place of a command"),
        OptionSpec::integer("depth", 1..=60, "plies to look ahead, if the protocol can say so"),
        OptionSpec::text("executable", "what the command's first word stands for"),
    ];

    fn open(setup: Setup) -> Result<Self> {
        let name: String = setup.option("protocol")?;
        let protocol = protocols::named(&name).ok_or("it has no such protocol")?;
        let mut command = words::split(&setup.option::<String>("command")?)
            .ok_or("its command has an open quote")?;
        let program = command.first_mut().ok_or("its command is empty")?;
        if let Some(executable) = setup.get("executable") {
            executable.clone_into(program);
        }
        let depth = setup.get("depth").map(str::parse).transpose()?;
        let launcher = Launcher { command, folder: setup.option("folder")? };
        Ok(Self { protocol, game: setup.game(), depth, launcher })
    }

    fn start(&mut self, side: Side, rng: &mut Rng) -> Result<Self::Bot> {
        let launcher = self.launcher.clone();
        (self.protocol.start)(Terms {
            game: self.game,
            side,
            // It fits a signed 32-bit number, and so every language.
            seed: rng.next_u64() >> 33,
            depth: self.depth,
            seconds: env::var("REVERSI_MOVE_TIME")?.parse()?,
            launch: Box::new(move |arguments| launcher.launch(arguments)),
        })
    }

    fn reply(bot: &mut Self::Bot, turn: &Turn, _: &mut Rng) -> Result<Reply> {
        bot.reply(turn)
    }

    fn thinking(bot: &Self::Bot) -> Thinking {
        bot.thinking()
    }
}

#[derive(Clone)]
struct Launcher {
    command: Vec<String>,
    folder: String,
}

impl Launcher {
    fn launch(&self, arguments: &[&str]) -> Result<Process> {
        let Self { command: words, folder } = self;
        let mut command = words::command_in(folder, &words[0])?;
        command.args(&words[1..]).args(arguments).envs(ENVIRONMENT);
        Process::start(command).map_err(|error| {
            let is_here = Path::new(folder).join(&words[0]).is_file();
            let why = match error.kind() {
                ErrorKind::NotFound if is_here => {
                    "a program in its folder needs ./ and a right #! line"
                }
                ErrorKind::NotFound => "there is no such program",
                ErrorKind::PermissionDenied => "it is not executable, or not its own to read",
                _ => &error.to_string(),
            };
            words::cannot_run(words, folder, why).into()
        })
    }
}

export!(adapter Program);
