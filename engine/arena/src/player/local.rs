//! Runs a plugin inside the calling process, by calling the plugin's C functions directly.

use std::ffi::{CString, c_void};
use std::{fmt, ptr};

use reversi_strategy::{Game, Goal, Side, Stopwatch, Thinking, abi};

use super::fault::{End, Failure, Fault};
use super::plugin::Plugin;
use super::services::Services;
use super::stream::Seed;
use super::{Allowance, Answer, Player};
use crate::line::Line;

/// The functions with which one platform reads its clocks, in seconds.
#[derive(Clone, Copy, Debug)]
pub struct SystemClocks {
    /// Reads the CPU time that the plugin has used.
    pub cpu: abi::Now,
    /// Reads the wall time.
    pub wall: abi::Now,
}

/// A player that runs in this process. Nothing can stop the plugin or limit its memory, and if the
/// plugin crashes, the whole process crashes.
///
/// `LocalPlayer` is neither `Send` nor `Sync`, because the ABI promises a plugin that all calls
/// come from one thread.
pub struct LocalPlayer {
    plugin: Plugin,
    services: Services,
    clocks: SystemClocks,
    tell_thinking: Option<abi::TellThinking>,
    /// The plugin's own state, as its `open` function returned it.
    loaded: *mut c_void,
    /// The plugin's state for the current game, as its `start` function returned it. `None` between
    /// games.
    bot: Option<*mut c_void>,
}

impl LocalPlayer {
    /// Opens a plugin for a board and a goal. `values` has the options' values, in the order in which the
    /// plugin lists its options.
    pub fn open(
        plugin: Plugin,
        (game, goal): (Game, Goal),
        values: &[Option<String>],
        clocks: SystemClocks,
    ) -> Result<Self, Fault> {
        let (services, mut loaded) = (Services::new(goal), ptr::null_mut());
        if let Some(open) = plugin.table.open {
            let value = |index: usize| CString::new(values.get(index)?.as_deref()?).ok();
            let values: Vec<_> = (0..plugin.table.option_count).map(value).collect();
            let pointers: Vec<_> = values
                .iter()
                .map(|value| value.as_ref().map_or(ptr::null(), |v| v.as_ptr()))
                .collect();
            let game = abi::encode_game(game);
            // SAFETY: there is a value for each option, and every pointer outlives the call.
            let code = unsafe { open(services.as_ptr(), game, pointers.as_ptr(), &raw mut loaded) };
            succeeded(code, &services)?;
        }
        let tell_thinking = plugin.tell_thinking();
        Ok(Self { plugin, services, clocks, tell_thinking, loaded, bot: None })
    }
}

fn succeeded(code: i32, services: &Services) -> Result<(), Fault> {
    let text = services.take_text();
    if code == abi::OK { Ok(()) } else { Err(failure(text.as_deref()).into()) }
}

fn failure(text: Option<&str>) -> Failure {
    Failure::new(End::Crash, text.unwrap_or("it failed, and gave no reason"), None)
}

impl Player for LocalPlayer {
    fn start(&mut self, side: Side, seed: Seed) -> Result<(), Fault> {
        self.finish();
        self.services.reseed(seed);
        let mut bot = self.loaded;
        if let Some(start) = self.plugin.table.start {
            // SAFETY: `loaded` is open and has no game under way.
            let code =
                unsafe { start(self.services.as_ptr(), self.loaded, side as u32, &raw mut bot) };
            succeeded(code, &self.services)?;
        }
        self.bot = Some(bot);
        Ok(())
    }

    #[inline]
    fn choose(&mut self, line: &Line, allowance: &Allowance) -> Result<Answer, Fault> {
        let (bot, position) = (self.bot.expect("a game was started"), line.end());
        let now = if allowance.counts_wall_time() { self.clocks.wall } else { self.clocks.cpu };
        let turn = abi::CTurn {
            size: size_of::<abi::CTurn>(),
            position: abi::CPosition::encode(position),
            placements: position.placements().bits(),
            start: abi::CPosition::encode(line.start()),
            moves: line.codes().as_ptr(),
            move_count: line.codes().len(),
            time: allowance.encode(now),
        };
        let stopwatch = allowance.is_measured.then(|| Stopwatch::start(now));
        // SAFETY: the bot is started and not finished, and every pointer outlives the call.
        let code = unsafe { (self.plugin.choose)(self.services.as_ptr(), bot, &raw const turn) };
        let (time, text) = (stopwatch.map(|it| it.elapsed()), self.services.take_text());
        match code {
            abi::FAILED | abi::DIED => {
                Err(Failure { is_survived: code == abi::FAILED, time, ..failure(text.as_deref()) }
                    .into())
            }
            abi::RESIGN => Err(Fault::new(End::Resigned, "it resigned", None)),
            _ if abi::decode_move(code).is_none() && text.is_none() => Ok(Answer {
                code,
                text: Some(format!("it returned {code}, which is not a cell number").into()),
                time,
            }),
            _ => Ok(Answer { code, text, time }),
        }
    }

    fn thinking(&mut self) -> Option<Thinking> {
        let (bot, tell) = self.bot.zip(self.tell_thinking)?;
        let mut thinking = abi::CThinking::encode(Thinking::default());
        // SAFETY: the bot is started and not finished, and the pointer outlives the call.
        unsafe { tell(bot, &raw mut thinking) };
        // Most bots report nothing, and decoding that would slow a game of quick bots.
        let has_figure = thinking.depth > 0 || thinking.nodes > 0 || !thinking.margin.is_nan();
        has_figure.then(|| thinking.decode())
    }

    fn finish(&mut self) -> bool {
        let table = self.plugin.table;
        if let (Some(bot), Some(_), Some(finish)) = (self.bot.take(), table.start, table.finish) {
            // SAFETY: the bot came from `start`, and is not used again.
            unsafe { finish(bot) };
        }
        true
    }
}

impl Drop for LocalPlayer {
    fn drop(&mut self) {
        self.finish();
        if let (Some(_), Some(close)) = (self.plugin.table.open, self.plugin.table.close) {
            // SAFETY: `loaded` came from `open`, has no game under way, and is not used again.
            unsafe { close(self.loaded) };
        }
    }
}

impl fmt::Debug for LocalPlayer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LocalPlayer").field("plugin", &self.plugin).finish_non_exhaustive()
    }
}
