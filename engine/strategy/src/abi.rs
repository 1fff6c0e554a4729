//! Rust declarations of the plugin C ABI. `include/reversi.h` specifies each of these items.

use std::ffi::{CStr, c_char, c_void};
use std::mem::offset_of;

use crate::{Cell, Cells, Game, Goal, Move, Side};

pub const VERSION: u32 = 1;
pub const ENTRY: &CStr = c"reversi_entry";

pub const THINKING: &CStr = c"reversi.thinking";

pub const OK: i32 = 0;
pub const PASS: i32 = -1;
pub const NO_MOVE: i32 = -2;
pub const FAILED: i32 = -3;
pub const RESIGN: i32 = -4;
pub const DIED: i32 = -5;

pub const UNTIMED: u32 = 0;
pub const CPU_CLOCK: u32 = 1;
pub const WALL_CLOCK: u32 = 2;

pub const TEXT: u32 = 0;
pub const INTEGER: u32 = 1;
pub const NUMBER: u32 = 2;
pub const FLAG: u32 = 3;
pub const PATH: u32 = 4;

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CPosition {
    pub mover: u64,
    pub opponent: u64,
    pub game: u32,
    pub side: u16,
    pub opponent_passed: u16,
}

#[repr(C)]
#[derive(Debug)]
pub struct CTurn {
    pub size: usize,
    pub position: CPosition,
    pub placements: u64,
    pub start: CPosition,
    pub moves: *const i8,
    pub move_count: usize,
    /// The header lists these fields one by one, with the same layout. An older engine lacks them.
    pub time: CTime,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CTime {
    pub time_left: f64,
    pub increment: f64,
    pub game_time_left: f64,
    pub clock: u32,
    pub now: Now,
}

pub type Now = extern "C" fn() -> f64;

#[repr(C)]
#[derive(Debug)]
pub struct Host {
    pub size: usize,
    pub random: unsafe extern "C" fn(*const Host) -> u64,
    pub explain: unsafe extern "C" fn(*const Host, *const c_char),
    pub placements: extern "C" fn(CPosition) -> u64,
    pub flips: extern "C" fn(CPosition, i32) -> u64,
    pub stable: extern "C" fn(CPosition) -> u64,
    pub play: extern "C" fn(CPosition, i32) -> CPosition,
    pub corners: extern "C" fn(u32) -> u64,
    /// An older engine lacks this field.
    pub goal: u32,
}

#[repr(C)]
#[derive(Debug)]
pub struct COption {
    pub name: *const c_char,
    pub help: *const c_char,
    pub fallback: *const c_char,
    pub kind: u32,
    pub min: i64,
    pub max: i64,
}

pub type Open =
    unsafe extern "C" fn(*const Host, u32, *const *const c_char, *mut *mut c_void) -> i32;
pub type Start = unsafe extern "C" fn(*const Host, *mut c_void, u32, *mut *mut c_void) -> i32;
pub type Choose = unsafe extern "C" fn(*const Host, *mut c_void, *const CTurn) -> i32;
pub type Ability = unsafe extern "C" fn(*const c_char) -> *const c_void;
pub type TellThinking = unsafe extern "C" fn(*mut c_void, *mut CThinking);
pub type Release = unsafe extern "C" fn(*mut c_void);

#[repr(C)]
#[derive(Debug)]
pub struct PluginTable {
    pub version: u32,
    pub games: u32,
    pub size: usize,
    pub about: *const c_char,
    pub options: *const COption,
    pub option_count: usize,
    pub open: Option<Open>,
    pub start: Option<Start>,
    pub choose: Option<Choose>,
    pub finish: Option<Release>,
    pub close: Option<Release>,
    pub ability: Option<Ability>,
}

impl PluginTable {
    /// The size of the first version of this structure. Every plugin's table is at least this
    /// large.
    pub const FIRST_SIZE: usize = offset_of!(Self, ability);
}

#[repr(C)]
#[derive(Debug)]
pub struct ThinkingAbility {
    pub tell: Option<TellThinking>,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct CThinking {
    pub size: usize,
    pub margin: f64,
    pub nodes: u64,
    pub depth: u64,
}

impl CThinking {
    #[inline]
    #[must_use]
    pub fn encode(thinking: crate::Thinking) -> Self {
        Self {
            size: size_of::<Self>(),
            margin: thinking.margin.unwrap_or(f64::NAN),
            nodes: thinking.nodes.unwrap_or(0),
            depth: thinking.depth.map_or(0, u64::from),
        }
    }

    #[inline]
    #[must_use]
    pub fn decode(self) -> crate::Thinking {
        crate::Thinking {
            margin: self.margin.is_finite().then_some(self.margin),
            nodes: (self.nodes > 0).then_some(self.nodes),
            depth: u32::try_from(self.depth).ok().filter(|&depth| depth > 0),
        }
    }
}

// SAFETY: a plugin's table, and all that it points to, never changes and is never freed.
unsafe impl Send for PluginTable {}
// SAFETY: a plugin's table, and all that it points to, is immutable.
unsafe impl Sync for PluginTable {}

/// The bit that stands for a game in the ABI. New games are added only at the end of [`Game::ALL`],
/// so the bits never change.
#[inline]
#[must_use]
pub const fn encode_game(game: Game) -> u32 {
    1 << game as u32
}

/// The bit mask of several boards.
#[must_use]
pub fn encode_games(games: &[Game]) -> u32 {
    games.iter().fold(0, |mask, &game| mask | encode_game(game))
}

#[inline]
#[must_use]
pub fn decode_game(bit: u32) -> Option<Game> {
    Game::ALL.get(bit.trailing_zeros() as usize).copied()
}

#[must_use]
pub const fn encode_goal(goal: Goal) -> u32 {
    goal as u32
}

#[inline]
#[must_use]
pub fn decode_goal(code: u32) -> Option<Goal> {
    Goal::ALL.get(code as usize).copied()
}

#[inline]
#[must_use]
pub const fn encode_move(chosen: Move) -> i8 {
    match chosen {
        Move::Place(cell) => cell.index() as i8,
        Move::Pass => PASS as i8,
    }
}

#[inline]
#[must_use]
pub fn decode_move(code: i32) -> Option<Move> {
    if code == PASS { Some(Move::Pass) } else { Cell::new(code.try_into().ok()?).map(Move::Place) }
}

impl CPosition {
    #[inline]
    #[must_use]
    pub fn encode(position: &crate::Position) -> Self {
        Self {
            mover: position.discs(position.side()).bits(),
            opponent: position.discs(!position.side()).bits(),
            game: encode_game(position.game()),
            side: position.side() as u16,
            opponent_passed: position.opponent_passed().into(),
        }
    }

    /// Converts a position from the ABI, or returns `None` if it is invalid. A plugin can pass any
    /// bits, so they are checked.
    #[must_use]
    pub fn decode(self) -> Option<crate::Position> {
        let unchecked = self.with_placements(0)?;
        let [black, white] = Side::ALL.map(|side| unchecked.discs(side));
        let position = crate::Position::new(unchecked.game(), black, white, unchecked.side())?;
        self.with_placements(position.placements().bits())
    }

    /// Converts a position from the ABI without checking its discs. `placements` must be the
    /// position's legal placements.
    #[inline]
    #[must_use]
    pub fn with_placements(self, placements: u64) -> Option<crate::Position> {
        let (game, side) = (decode_game(self.game)?, *Side::ALL.get(usize::from(self.side))?);
        let position = crate::Position::from_parts(
            game,
            [self.mover, self.opponent, placements].map(Cells::from_bits),
            side,
        );
        Some(if self.opponent_passed == 0 { position } else { position.after_pass() })
    }
}
