//! Samples the stack of a bot that is slow to answer, and reports where the bot is.
//!
//! The bot is never interrupted. The judge stops it at the time limit, and uses the last report.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use rquickjs::{Context, Ctx};

use crate::script::host;
use crate::stuck::{Layout, Samples};

/// How a platform tells the time, and where it sends reports.
#[derive(Clone, Copy)]
pub struct Watch {
    /// The time since some fixed moment.
    pub clock: fn() -> Duration,
    /// Receives the bot's place, as in "t34.js, line 7", whenever the place changes.
    pub report: fn(&str),
}

/// What is known about the current request.
#[derive(Default)]
struct Request {
    /// How long the request runs before its stack is sampled.
    patience: Duration,
    /// When `QuickJS` first paused the request. A quick request is never paused.
    began: Option<Duration>,
    samples: Option<Samples>,
    line: Option<u32>,
}

pub struct Sampler {
    watch: Watch,
    file: String,
    layout: Layout,
    request: RefCell<Request>,
}

impl Sampler {
    pub fn new(watch: Watch, file: &str, layout: Layout) -> Rc<Self> {
        Rc::new(Self { watch, file: file.into(), layout, request: RefCell::default() })
    }

    /// Makes `QuickJS` call this sampler regularly while it runs code in `context`, which must be
    /// the only context of its runtime.
    pub fn attach(self: Rc<Self>, context: &Context) {
        let raw = context.as_raw();
        context.runtime().set_interrupt_handler(Some(Box::new(move || {
            // SAFETY: the handler runs only during a call into the context, so the context is alive
            // and its runtime is locked by this thread. The `Ctx` does not outlive the handler.
            self.pause(&unsafe { Ctx::from_raw(raw) });
            false
        })));
    }

    /// Forgets the previous request. The new request's stack is sampled after `patience`, which
    /// must be less than its time limit.
    pub fn begin(&self, patience: Duration) {
        self.request.replace(Request { patience, ..Request::default() });
    }

    fn pause(&self, ctx: &Ctx) {
        let (mut request, now) = (self.request.borrow_mut(), (self.watch.clock)());
        if now < request.patience + *request.began.get_or_insert(now) {
            return;
        }
        let Ok(stack) = host::<Vec<u32>>(ctx, "sampleStack", ()) else {
            // The bot has used up its stack or its memory. It must not see this exception.
            ctx.catch();
            return;
        };
        let samples = request.samples.get_or_insert_with(|| Samples::new(&stack));
        samples.add(&stack);
        if let Some(line) = samples.line(&self.layout)
            && request.line.replace(line) != Some(line)
        {
            (self.watch.report)(&format!("{}, line {line}", self.file));
        }
    }
}
