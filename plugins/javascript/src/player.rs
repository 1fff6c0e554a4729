//! Loads a JavaScript bot into a `QuickJS` runtime, and asks the bot for moves.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Goal, Move, Position, Result, Side};
use reversi_text::outline::Outline;
use rquickjs::{Context, Ctx, Function, Object, Runtime};

use crate::sampler::{Sampler, Watch};
use crate::script::{JsSource, explain, host};
use crate::time::MoveTime;
use crate::{marks, memory};

/// The globals that Node gives to a file, and a browser does not.
const MODULE_NAMES: [&str; 3] = ["module", "exports", "require"];

/// Whether a bot's file is run as a browser script or as a Node module.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ScriptKind {
    BrowserScript,
    NodeModule,
}

/// What the native plugin or the WebAssembly module supplies to a script.
#[derive(Clone, Copy)]
pub struct Environment {
    /// The maximum stack size for the script, in bytes.
    pub stack: usize,
    /// Receives each line that the script prints.
    pub print: fn(String),
    /// How a slow script's place is reported.
    pub watch: Watch,
    /// The time that the script is told it has, outside its moves.
    pub time: MoveTime,
    /// The goal that the script is told.
    pub goal: Goal,
}

#[derive(Clone)]
pub struct JsPlayer {
    context: Context,
    /// The seeded random number generator behind `Math.random`.
    random: Rc<RefCell<ChaCha8Rng>>,
    time: Rc<Cell<MoveTime>>,
    sampler: Rc<Sampler>,
    /// What the bot has reported with its last move, as [`reversi_strategy::Thinking::from_words`]
    /// reads it.
    pub thinking: String,
}

impl JsPlayer {
    /// Runs the `include` script if there is one, and then the bot's script. The player is the
    /// function named `wanted`, or is detected if no name is given.
    pub fn load(
        script: &JsSource,
        include: Option<&JsSource>,
        wanted: Option<&str>,
        environment: Environment,
    ) -> Result<Self> {
        let load = |form| -> Result<Self> {
            let this = Self::load_as(form, script, include, wanted, environment)?;
            match this.run(|ctx| host::<Option<String>>(ctx, "findPlayer", (wanted,)))? {
                Some(lack) => Err(format!("{} {lack}", script.name).into()),
                None => Ok(this),
            }
        };
        // Try the file as a browser script first. A file that works in both environments tests
        // whether `module` exists, and should take its browser branch.
        match load(ScriptKind::BrowserScript) {
            Err(error) if lacks_module_name(&error.to_string()) => load(ScriptKind::NodeModule),
            Err(error) if script.source.contains("exports") => {
                load(ScriptKind::NodeModule).or(Err(error))
            }
            loaded => loaded,
        }
    }

    /// Starts a game. The script's global variables keep any values from earlier games.
    pub fn begin(&self, side: Side, seed: u64) -> Result<()> {
        self.random.replace(ChaCha8Rng::seed_from_u64(seed));
        self.run(|ctx| host(ctx, "start", ([1, -1][side],)))
    }

    /// Asks the bot for its move. The text of a wrong answer begins with its place.
    pub fn ask(
        &mut self,
        position: &Position,
        opponent_passed: bool,
        time: MoveTime,
    ) -> Result<Reply> {
        self.time.set(time);
        let question = (position.to_string(), u8::from(opponent_passed));
        let (kind, text, thinking, mut remarks): (String, String, _, Vec<String>) =
            self.run(|ctx| {
                let answer: Object = host(ctx, "ask", question)?;
                Ok((
                    answer.get("kind")?,
                    answer.get("text")?,
                    answer.get("thinking")?,
                    answer.get("remarks")?,
                ))
            })?;
        self.thinking = thinking;
        let number = text.trim();
        let chosen = if number == "0" {
            Some(Move::Pass)
        } else {
            Game::Hex.parse_move(number).ok().and_then(Move::cell).map(Move::Place)
        };
        if kind == "string" {
            remarks.push(format!(
                "the bot returned the string {text:?}, but the course's page accepts only a \
                 number: convert it with Number()"
            ));
        }
        let place = || self.run(|ctx| host::<String>(ctx, "placeOfAnswer", ()));
        let is_illegal = |cell| !position.placements().contains(cell);
        let what = match (kind.as_str(), chosen) {
            ("number" | "string", Some(chosen)) if chosen.cell().is_some_and(is_illegal) => {
                return Ok(Reply::Remarked(chosen, place()?));
            }
            ("number", Some(chosen)) if remarks.is_empty() => return Ok(Reply::Move(chosen)),
            ("number" | "string", Some(chosen)) => {
                return Ok(Reply::Remarked(chosen, remarks.join("\n")));
            }
            ("nothing", _) => "undefined, because the function ended without a `return`".into(),
            ("string", None) => format!("{text:?}, not a cell number"),
            _ => format!("{text}, not a cell number"),
        };
        Ok(Reply::NoMove(format!("{}the bot returned {what}", place()?)))
    }

    /// Runs the `include` script and the bot's script in a new `QuickJS` runtime.
    fn load_as(
        form: ScriptKind,
        script: &JsSource,
        include: Option<&JsSource>,
        wanted: Option<&str>,
        Environment { stack, print, watch, time, goal }: Environment,
    ) -> Result<Self> {
        let runtime = Runtime::new_with_alloc(memory::WatchedAllocator)?;
        runtime.set_max_stack_size(stack);
        let outline = Outline::of(&script.source);
        let marked = JsSource::new(&script.name, &marks::add(&script.source, &outline, wanted));
        let sampler = Sampler::new(watch, &script.name, outline.into());
        let random = Rc::new(RefCell::new(ChaCha8Rng::seed_from_u64(0)));
        let time = Rc::new(Cell::new(time));
        let context = Context::full(&runtime)?;
        let this = Self { context, random, time, sampler, thinking: String::new() };
        this.sampler.clone().attach(&this.context);

        this.run(|ctx| {
            this.install_globals(ctx, print)?;
            host::<()>(ctx, "installGoal", (goal.to_string(),))?;
            let make_sampler = JsSource::own(include_str!("stack.js")).run(ctx)?;
            host::<()>(ctx, "setFile", (&script.name, make_sampler))?;
            let script_to_run =
                if host(ctx, "compiles", (&marked.source,))? { &marked } else { script };
            if form == ScriptKind::NodeModule {
                host::<()>(ctx, "installModuleGlobals", ())?;
            }
            if let Some(include) = include {
                include.run(ctx)?;
            }
            let watch_globals = JsSource::own(include_str!("globals.js")).run(ctx)?;
            host::<()>(ctx, "beforeLoading", (&script.source, watch_globals))?;
            script_to_run.run(ctx).map(drop)
        })?;
        Ok(this)
    }

    /// Defines the globals that every bot can use: the course's helpers and the polyfills.
    fn install_globals(&self, ctx: &Ctx, print: fn(String)) -> rquickjs::Result<()> {
        for source in [include_str!("course.js"), include_str!("clone.js"), include_str!("host.js")]
        {
            JsSource::own(source).run(ctx)?;
        }
        let make_console = JsSource::own(include_str!("console.js")).run(ctx)?;
        let random = self.random.clone();
        let random = Function::new(ctx.clone(), move || random.borrow_mut().random::<f64>())?;
        let print = Function::new(ctx.clone(), print)?;
        host::<()>(ctx, "installGlobals", (random, print, make_console))?;
        let (time, same_time) = (self.time.clone(), self.time.clone());
        let left = Function::new(ctx.clone(), move || time.get().left().as_secs_f64())?;
        let increment =
            Function::new(ctx.clone(), move || same_time.get().increment.as_secs_f64())?;
        host(ctx, "installClock", (left, increment))
    }

    /// Calls `work` in the JavaScript context, and turns any exception into an error message.
    fn run<T>(&self, work: impl FnOnce(&Ctx) -> rquickjs::Result<T>) -> Result<T> {
        // Clear the record of any earlier allocation failure, which the script may have caught and
        // survived.
        memory::take_failure();
        self.sampler.begin(self.time.get().limit / 2);
        self.context.with(|ctx| work(&ctx).map_err(|error| explain(&ctx, error).into()))
    }
}

fn lacks_module_name(error: &str) -> bool {
    MODULE_NAMES
        .iter()
        .any(|name| error.ends_with(&format!("ReferenceError: {name} is not defined")))
}
