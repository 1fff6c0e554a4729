//! Plays a file in the hex course's JavaScript interface, on an embedded `QuickJS`.
//!
//! `course.js` has what the course gives its players, and `host.js` finds and calls the player.
//! `console.js` and `clone.js` supply what a browser has and `QuickJS` lacks.

mod memory;
mod script;

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;

use chacha20::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use reversi_strategy::adapter::{Adapter, Reply};
use reversi_strategy::{Game, Move, OptionSpec, Result, Rng, Setup, Side, Turn, export};
use rquickjs::function::IntoArgs;
use rquickjs::{Context, Ctx, FromJs, Function, Object, Runtime};

use script::{Script, explain};

/// Half of a worker's stack, so that endless recursion is an exception with a line.
const STACK: usize = 4 << 20;

/// The names that a file has under Node, and not in a browser.
const MODULE_NAMES: [&str; 3] = ["module", "exports", "require"];

/// What a file is loaded as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    BrowserScript,
    NodeModule,
}

#[derive(Clone)]
struct JavaScript {
    context: Context,
    /// The generator behind `Math.random`.
    random: Rc<RefCell<ChaCha8Rng>>,
}

impl Adapter for JavaScript {
    type Bot = Self;

    const ABOUT: &str = "A JavaScript file that defines YourPlayer or t<team>move.";
    const GAMES: &[Game] = &[Game::Hex];
    const OPTIONS: &[OptionSpec] = &[
        OptionSpec::path("file", "the player"),
        OptionSpec::path("include", "a script to load first"),
        OptionSpec::text("function", "the player's name, if the file has several"),
    ];

    fn open(setup: Setup) -> Result<Self> {
        let player = Script::read(&setup.option::<String>("file")?)?;
        let include = setup.get("include").map(Script::read).transpose()?;
        let load = |form| -> Result<Self> {
            let this = Self::load(&player, include.as_ref(), form)?;
            let wanted = (setup.get("function"),);
            match this.run(|ctx| host::<Option<String>>(ctx, "findPlayer", wanted))? {
                Some(lack) => Err(format!("{} {lack}", player.name).into()),
                None => Ok(this),
            }
        };
        // A file that asks whether `module` exists takes its browser branch only if it does not.
        match load(Form::BrowserScript) {
            Err(error) if lacks_module_name(&error.to_string()) => load(Form::NodeModule),
            Err(error) if player.source.contains("exports") => {
                load(Form::NodeModule).or(Err(error))
            }
            loaded => loaded,
        }
    }

    fn start(&mut self, side: Side, rng: &mut Rng) -> Result<Self> {
        self.random.replace(ChaCha8Rng::seed_from_u64(rng.next_u64()));
        self.run(|ctx| host::<()>(ctx, "start", ([1, -1][side.index()],)))?;
        Ok(self.clone())
    }

    fn reply(bot: &mut Self, turn: &Turn, _: &mut Rng) -> Result<Reply> {
        let position = turn.position();
        let arguments = (position.to_string(), u8::from(position.opponent_passed()));
        let (kind, text): (String, String) = bot.run(|ctx| {
            let answer: Object = host(ctx, "ask", arguments)?;
            Ok((answer.get("kind")?, answer.get("text")?))
        })?;
        let number = text.trim();
        let chosen = if number == "0" {
            Some(Move::Pass)
        } else {
            Game::Hex.parse_move(number).ok().and_then(Move::cell).map(Move::Place)
        };
        Ok(match (kind.as_str(), chosen) {
            ("number", Some(chosen)) => Reply::Move(chosen),
            ("string", Some(chosen)) => Reply::Remarked(
                chosen,
                format!(
                    "it returned the string {text:?}, which the course's page rejects: use Number()"
                ),
            ),
            ("string", None) => Reply::NoMove(format!("it returned {text:?}, which is no cell")),
            _ => Reply::NoMove(format!("it returned {text}, which is no cell")),
        })
    }
}

impl JavaScript {
    /// Runs the scripts in a new runtime.
    fn load(player: &Script, include: Option<&Script>, form: Form) -> Result<Self> {
        let runtime = Runtime::new_with_alloc(memory::Watched)?;
        runtime.set_max_stack_size(STACK);
        let random = Rc::new(RefCell::new(ChaCha8Rng::seed_from_u64(0)));
        let this = Self { context: Context::full(&runtime)?, random };

        this.run(|ctx| {
            this.furnish(ctx)?;
            if form == Form::NodeModule {
                host::<()>(ctx, "furnishModule", ())?;
            }
            if let Some(include) = include {
                include.run(ctx)?;
            }
            host::<()>(ctx, "beforeLoading", (&player.source,))?;
            player.run(ctx).map(drop)
        })?;
        Ok(this)
    }

    /// Adds the globals that every player has.
    fn furnish(&self, ctx: &Ctx) -> rquickjs::Result<()> {
        for source in [include_str!("course.js"), include_str!("clone.js"), include_str!("host.js")]
        {
            Script::own(source).run(ctx)?;
        }
        let make_console = Script::own(include_str!("console.js")).run(ctx)?;
        let random = self.random.clone();
        let random = Function::new(ctx.clone(), move || random.borrow_mut().random::<f64>())?;
        let print =
            Function::new(ctx.clone(), |line: String| drop(writeln!(io::stdout(), "{line}")))?;
        host(ctx, "furnish", (random, print, make_console))
    }

    /// Runs JavaScript, and turns what it throws into a message.
    fn run<T>(&self, work: impl FnOnce(&Ctx) -> rquickjs::Result<T>) -> Result<T> {
        // A script may have caught an earlier refusal, and gone on.
        memory::take_refusal();
        self.context.with(|ctx| work(&ctx).map_err(|error| explain(&ctx, error).into()))
    }
}

fn lacks_module_name(error: &str) -> bool {
    MODULE_NAMES
        .iter()
        .any(|name| error.ends_with(&format!("ReferenceError: {name} is not defined")))
}

/// Calls a function of `host.js`.
fn host<'js, T: FromJs<'js>>(
    ctx: &Ctx<'js>,
    name: &str,
    arguments: impl IntoArgs<'js>,
) -> rquickjs::Result<T> {
    ctx.globals().get::<_, Object>("__host")?.get::<_, Function>(name)?.call(arguments)
}

export!(adapter JavaScript);
