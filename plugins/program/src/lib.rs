//! The adapter for a program that plays over stdin and stdout. Each game gets a new process.
//!
//! The protocols are in the crate `reversi-interop`.

use reversi_interop::process::{Launcher, PARAMETERS};
use reversi_interop::protocols::{self, Dialogue, ProgramSetup, Protocol};
use reversi_strategy::adapter::{Adapter, Reply};
use reversi_strategy::{Game, OptionSpec, Result, Rng, Setup, Side, Thinking, Turn, export};

/// Without these variables, a Python program would buffer its answers, iterate over sets in a
/// different order in each run, and write `__pycache__` folders.
const ENVIRONMENT: [(&str, &str); 3] =
    [("PYTHONUNBUFFERED", "1"), ("PYTHONHASHSEED", "0"), ("PYTHONDONTWRITEBYTECODE", "1")];

struct ProgramAdapter {
    protocol: &'static Protocol,
    game: Game,
    depth: Option<u32>,
    launcher: Launcher,
}

impl Adapter for ProgramAdapter {
    type Bot = Box<dyn Dialogue>;

    const ABOUT: &str = "A program in any language, over its standard input and output.";
    const GAMES: &[Game] = Game::ALL;
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::text("protocol", "the protocol that the program speaks")
            .or(protocols::ALL[0].name),
        OptionSpec::text("command", "the program and its arguments, run without a shell"),
        OptionSpec::text("folder", "the program's folder, which it may read").or("."),
        OptionSpec::path("file", "the source file of the program, in place of a command"),
        OptionSpec::integer("depth", 1..=60, "moves to look ahead, if the protocol can set that"),
        OptionSpec::text("executable", "the program's full path, found automatically"),
        OptionSpec::text("build", "the command that builds the program, in a copy of its folder"),
        OptionSpec::text(PARAMETERS, "set automatically from options such as DEPTH=3"),
    ];

    fn open(setup: Setup) -> Result<Self> {
        let name: String = setup.option("protocol")?;
        let protocol = protocols::named(&name).ok_or("there is no such protocol")?;
        let environment = ENVIRONMENT.map(|(name, value)| (name, value.into()));
        let launcher = Launcher::new(&setup, environment.into())?;
        let depth = setup.get("depth").map(str::parse).transpose()?;
        Ok(Self { protocol, game: setup.game(), depth, launcher })
    }

    fn start(&mut self, side: Side, rng: &mut Rng) -> Result<Self::Bot> {
        (self.protocol.start)(&ProgramSetup {
            game: self.game,
            side,
            // A seed of 31 bits fits a signed 32-bit integer, which every language can read.
            seed: rng.next_u64() >> 33,
            depth: self.depth,
            launcher: self.launcher.clone(),
        })
    }

    fn reply(bot: &mut Self::Bot, turn: &Turn, _: &mut Rng) -> Result<Reply> {
        // A dialogue fails only if its program has exited or has broken the protocol.
        Ok(bot.reply(turn).unwrap_or_else(|why| Reply::Died(why.to_string())))
    }

    fn thinking(bot: &Self::Bot) -> Thinking {
        bot.thinking()
    }
}

export!(adapter ProgramAdapter);
