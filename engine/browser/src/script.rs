//! A user's Python or JavaScript bot, which runs in one of the page's sandboxes.
//!
//! Requests to the sandbox and its answers are strings. An answer begins with `=` on success, or
//! with `?` on failure.
//!
//! | Request | Does |
//! |---|---|
//! | `include NAME`, a newline and the source | sets a prelude, which then runs before each `load` |
//! | `load GOAL NAME`, a newline and the source | runs the file from scratch, before each game |
//! | `start SEED SIDE` | starts a game |
//! | `move …` | asks for a move, in the format of the [`BrowserLanguage`] |
//!
//! A move in an answer may be followed by a tab and the bot's figures on its search, and then by
//! another tab and a remark, such as the line of an illegal move.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use reversi_api::site_rubric::SourceFile;
use reversi_arena::error::Result;
use reversi_arena::hint::Hint;
use reversi_arena::judge::{Notation, Playable};
use reversi_arena::line::Line;
use reversi_arena::player::{
    Allowance, Answer, End, Failure, Fault, LOADING_TIME, OutputTail, Place, Player, Seed, Stream,
};
use reversi_arena::schedule::Header;
use reversi_arena::text::Digest;
use reversi_arena::time::TimeControl;
use reversi_rules::{Game, Goal, Side};
use reversi_strategy::adapter::ScriptAnswer;
use reversi_strategy::{Thinking, abi};
use serde::Deserialize;

use crate::languages::{self, BrowserLanguage};
use crate::page::{self, Message};
use crate::rubric;

/// How many bytes of a bot's printed output are kept for each game. Older output is dropped.
const PRINTED_LIMIT: usize = 2000;
/// Under a time control, the page waits this much longer than a move may take. The messages to and
/// from the sandbox can be slow, and their time is not the bot's.
const MESSAGE_TIME: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Script {
    name: String,
    pub language: &'static BrowserLanguage,
    pub text: Arc<str>,
    /// The bot's hash, computed in the same way as for a tournament record. A script that plays
    /// from its address has no hash and an empty text, because the page cannot read its code.
    pub sha256: Option<String>,
    /// The code that runs before the script.
    prelude: Option<&'static SourceFile>,
    /// The goal that the script is told.
    goal: Goal,
}

impl Script {
    pub fn new(name: &str, bytes: &[u8], goal: Goal) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            language: languages::of_name(name)?,
            text: reversi_text::decode(bytes).into(),
            sha256: (!languages::is_address(name)).then(|| Digest::of(Digest::of(bytes))),
            prelude: None,
            goal,
        })
    }

    /// A script of the visitor's, which gets the prelude of the site's rubric.
    pub fn of_visitor(name: &str, bytes: &[u8], goal: Goal) -> Result<Self> {
        let prelude = rubric::of_site().and_then(|rubric| rubric.prelude.as_ref());
        let prelude = prelude.filter(|it| it.shares_language_with(name));
        Ok(Self { prelude, ..Self::new(name, bytes, goal)? })
    }

    /// Loads the script in a sandbox of its own.
    fn open(&self, game: Game) -> Result<SandboxedPlayer, Fault> {
        let arguments = (self.language.arguments)(&self.name, game);
        let sandbox = page::ask(&Message::Open {
            key: &format!("{game}/{}/{}", self.prelude.is_some(), self.name),
            language: self.language.name,
            arguments: &arguments.iter().map(String::as_str).collect::<Vec<_>>(),
            memory: Header::MEMORY,
        });
        let mut player = SandboxedPlayer {
            script: self.clone(),
            game,
            sandbox,
            state: ScriptState::Loaded,
            printed: OutputTail::default(),
            thinking: Thinking::default(),
        };
        if let Some(SourceFile { name, text }) = self.prelude {
            // A file of the script's own name would take the script's place in the sandbox.
            let name = if *name == self.name { format!("course-{name}") } else { name.clone() };
            let timeout = || too_slow(LOADING_TIME, " while loading");
            player.call(&format!("include {name}\n{text}"), LOADING_TIME, timeout)?;
        }
        player.load()?;
        Ok(player)
    }
}

impl Playable for Script {
    fn player(&self, game: Game) -> Result<Box<dyn Player>, Fault> {
        Ok(Box::new(self.open(game)?))
    }

    fn notation(&self) -> Notation {
        self.language.notation
    }
}

struct SandboxedPlayer {
    script: Script,
    game: Game,
    sandbox: u32,
    state: ScriptState,
    printed: OutputTail<PRINTED_LIMIT>,
    thinking: Thinking,
}

#[derive(PartialEq, Eq)]
enum ScriptState {
    /// The script has just been loaded, and no game has changed its global variables yet.
    Loaded,
    Used,
    /// The script has crashed or timed out, and the page may have closed its sandbox.
    Failed,
}

/// The page's reply to a request that was sent to a sandbox.
#[derive(Deserialize)]
struct SandboxReply {
    /// The script's answer, or `None` if the request timed out.
    answer: Option<String>,
    printed: String,
    /// Where the script was last seen, if the request was slow. The text is that of a [`Place`].
    place: String,
    /// The milliseconds that the request took inside the sandbox.
    ms: f64,
    /// Whether the page has closed the sandbox.
    #[serde(rename = "isEnded")]
    is_ended: bool,
}

impl SandboxedPlayer {
    fn load(&mut self) -> Result<(), Fault> {
        let request =
            format!("load {} {}\n{}", self.script.goal, self.script.name, self.script.text);
        let is_downloaded = languages::is_address(&self.script.name);
        let doing = if is_downloaded { " to download and load" } else { " while loading" };
        self.call(&request, LOADING_TIME, || too_slow(LOADING_TIME, doing)).map(drop)
    }

    /// Sends a request to the sandbox. Returns the result, and the time that the request took. If
    /// there is no answer within `limit`, the bot fails with `timeout`.
    fn call(
        &mut self,
        request: &str,
        limit: Duration,
        timeout: impl FnOnce() -> Failure,
    ) -> Result<(String, Duration), Fault> {
        let seconds = limit.as_secs_f64();
        let SandboxReply { answer, printed, place, ms, is_ended } =
            page::ask(&Message::Call { sandbox: self.sandbox, request, seconds });
        let time = Duration::try_from_secs_f64(ms / 1000.0).unwrap_or_default();
        self.printed.add(printed.as_bytes());

        let failure = match answer.as_deref().and_then(|it| it.split_at_checked(1)) {
            Some(("=", result)) => return Ok((result.to_owned(), time)),
            Some((_, reason)) => {
                let hint = reason.contains("ModuleNotFoundError").then_some(Hint::BrowserModule);
                let failure = Failure::new(End::Crash, reason, hint);
                Failure { is_survived: !is_ended, time: Some(time), ..failure }
            }
            None => Failure { place: Place::at_start_of(&place), ..timeout() },
        };
        self.state = ScriptState::Failed;
        Err(Failure { printed: self.printed(), ..failure }.into())
    }
}

/// The failure of a bot that has exceeded a limit outside any time control.
fn too_slow(limit: Duration, doing: &str) -> Failure {
    let reason = format!("the bot took more than {} s{doing}", limit.as_secs());
    Failure::new(End::Timeout, reason, Some(Hint::MoveTime))
}

impl Player for SandboxedPlayer {
    fn start(&mut self, side: Side, seed: Seed) -> Result<(), Fault> {
        if mem::replace(&mut self.state, ScriptState::Used) != ScriptState::Loaded {
            self.printed = OutputTail::default();
            self.load()?;
        }
        // What the file printed while it loaded belongs to no move.
        self.printed.take();
        // The native adapters seed a script with the first number of the bot's random stream. Doing
        // the same here gives the same games in the browser.
        let request = format!("start {} {}", Stream::new(seed).next_u64(), side.index());
        let limit = TimeControl::DEFAULT_MOVE_TIME;
        self.call(&request, limit, || too_slow(limit, "")).map(drop)
    }

    fn choose(&mut self, line: &Line, allowance: &Allowance) -> Result<Answer, Fault> {
        let BrowserLanguage { question, chosen, .. } = self.script.language;
        let time = abi::CTime { clock: abi::WALL_CLOCK, ..allowance.encode(page::CLOCKS.wall) };
        let (request, limit) = (question(line.end(), &time), allowance.deadline());
        let (result, time) = if allowance.clock.is_some() {
            self.call(&request, limit + MESSAGE_TIME, || allowance.timeout())?
        } else {
            self.call(&request, limit, || too_slow(limit, ""))?
        };

        let ScriptAnswer { chosen: name, thinking, remark } = ScriptAnswer::split(&result);
        self.thinking = thinking;
        let mut answer = match chosen(name, line.game()) {
            Some(chosen) => Answer::from(chosen).with_text(remark),
            None => Answer::no_move(&result),
        };
        answer.time = allowance.is_measured.then_some(time);
        Ok(answer)
    }

    fn thinking(&mut self) -> Option<Thinking> {
        Some(self.thinking)
    }

    fn reload(&mut self) -> Result<(), Fault> {
        *self = self.script.open(self.game)?;
        Ok(())
    }

    fn finish(&mut self) -> bool {
        self.state != ScriptState::Failed
    }

    fn printed(&mut self) -> String {
        self.printed.text()
    }

    fn take_printed(&mut self) -> String {
        self.printed.take()
    }
}

impl Drop for SandboxedPlayer {
    fn drop(&mut self) {
        page::send(&Message::Release { sandbox: self.sandbox });
    }
}
