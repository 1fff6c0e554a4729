//! A user's Python or JavaScript bot, which runs in one of the page's sandboxes.
//!
//! Requests to the sandbox and its answers are strings. An answer begins with `=` on success, or
//! with `?` on failure.
//!
//! | Request | Does |
//! |---|---|
//! | `load NAME`, a newline and the source | runs the file from scratch, before each game |
//! | `start SEED SIDE` | starts a game |
//! | `move …` | asks for a move, in the format of the [`BrowserLanguage`] |
//!
//! A move in an answer may be followed by a tab and a remark, such as the line of an illegal move.

use std::mem;
use std::sync::Arc;

use reversi_arena::error::Result;
use reversi_arena::hint::Hint;
use reversi_arena::judge::{Notation, Playable};
use reversi_arena::line::Line;
use reversi_arena::player::{
    Answer, End, Failure, Fault, LOADING_TIME, OutputTail, Place, Player, Seed, Stream,
};
use reversi_arena::schedule::Header;
use reversi_arena::text::Digest;
use reversi_rules::{Game, Side};
use serde::Deserialize;

use crate::languages::{self, BrowserLanguage};
use crate::page::{self, Message};

/// How many bytes of a bot's printed output are kept for each game. Older output is dropped.
const PRINTED_LIMIT: usize = 2000;

#[derive(Clone)]
pub struct Script {
    name: String,
    pub language: &'static BrowserLanguage,
    pub text: Arc<str>,
    /// The bot's hash, computed in the same way as for a tournament record. A script that plays
    /// from its address has no hash and an empty text, because the page cannot read its code.
    pub sha256: Option<String>,
}

impl Script {
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            language: languages::of_name(name)?,
            text: reversi_text::decode(bytes).into(),
            sha256: (!languages::is_address(name)).then(|| Digest::of(Digest::of(bytes))),
        })
    }
}

impl Playable for Script {
    fn player(&self, game: Game) -> Result<Box<dyn Player>, Fault> {
        let arguments = (self.language.arguments)(&self.name, game);
        let sandbox = page::ask(&Message::Open {
            key: &format!("{game}/{}", self.name),
            language: self.language.name,
            arguments: &arguments.iter().map(String::as_str).collect::<Vec<_>>(),
            memory: Header::MEMORY,
        });
        let mut player = SandboxedPlayer {
            script: self.clone(),
            sandbox,
            state: ScriptState::Loaded,
            printed: OutputTail::default(),
        };
        player.load()?;
        Ok(Box::new(player))
    }

    fn notation(&self) -> Notation {
        self.language.notation
    }
}

struct SandboxedPlayer {
    script: Script,
    sandbox: u32,
    state: ScriptState,
    printed: OutputTail<PRINTED_LIMIT>,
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
}

impl SandboxedPlayer {
    fn load(&mut self) -> Result<(), Fault> {
        let request = format!("load {}\n{}", self.script.name, self.script.text);
        let is_downloaded = languages::is_address(&self.script.name);
        let doing = if is_downloaded { " to download and load" } else { " while loading" };
        self.call(&request, LOADING_TIME.as_secs(), doing).map(drop)
    }

    fn call(&mut self, request: &str, seconds: u64, doing: &str) -> Result<String, Fault> {
        let SandboxReply { answer, printed, place } =
            page::ask(&Message::Call { sandbox: self.sandbox, request, seconds });
        self.printed.add(printed.as_bytes());

        let failure = match answer.as_deref().and_then(|it| it.split_at_checked(1)) {
            Some(("=", result)) => return Ok(result.to_owned()),
            Some((_, reason)) => {
                let hint = reason.contains("ModuleNotFoundError").then_some(Hint::BrowserModule);
                Failure::new(End::Crash, reason, hint)
            }
            None => {
                let reason = format!("the bot took more than {seconds} s{doing}");
                let failure = Failure::new(End::Timeout, reason, Some(Hint::MoveTime));
                Failure { place: Place::at_start_of(&place), ..failure }
            }
        };
        self.state = ScriptState::Failed;
        Err(Failure { printed: self.printed(), ..failure }.into())
    }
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
        self.call(&request, Header::MOVE_TIME.as_secs(), "").map(drop)
    }

    fn choose(&mut self, line: &Line) -> Result<Answer, Fault> {
        let BrowserLanguage { question, chosen, .. } = self.script.language;
        let result = self.call(&question(line.end()), Header::MOVE_TIME.as_secs(), "")?;
        let (name, remark) = result.split_once('\t').unzip();
        let Some(chosen) = chosen(name.unwrap_or(&result), line.game()) else {
            return Ok(Answer::no_move(&result));
        };
        let mut answer = Answer::from(chosen);
        answer.text = remark.map(Box::from);
        Ok(answer)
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
