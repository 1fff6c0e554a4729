//! The functions that a plugin can call in the engine, such as random numbers and move generation.
//! They fill the `reversi_host` table of `reversi.h`.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char};
use std::ptr;

use reversi_strategy::{Cells, Goal, Move, Position, abi};

use super::stream::{Seed, Stream};

/// The maximum length, in bytes, of a message that a plugin passes to `explain`. The rest is cut
/// off.
const TEXT_LIMIT: usize = 2000;

/// The `reversi_host` table, followed by the state that its functions need. The table is the first
/// field, so a pointer to the table is also a pointer to the whole struct.
#[repr(C)]
pub(crate) struct Services {
    table: abi::Host,
    stream: RefCell<Stream>,
    text: Cell<Option<Box<str>>>,
}

impl Services {
    pub(crate) fn new(goal: Goal) -> Self {
        let (size, goal) = (size_of::<abi::Host>(), abi::encode_goal(goal));
        Self {
            table: abi::Host {
                size,
                random,
                explain,
                placements,
                flips,
                stable,
                play,
                corners,
                goal,
            },
            stream: RefCell::new(Stream::new(Seed::default())),
            text: Cell::new(None),
        }
    }

    pub(crate) fn as_ptr(&self) -> *const abi::Host {
        ptr::from_ref(self).cast()
    }

    pub(crate) fn reseed(&self, seed: Seed) {
        self.stream.replace(Stream::new(seed));
    }

    /// Takes the last message that the plugin passed to `explain`, if there is a new one.
    #[inline]
    pub(crate) fn take_text(&self) -> Option<Box<str>> {
        self.text.take()
    }
}

/// Recovers the [`Services`] from the `reversi_host` pointer that a plugin passes back.
///
/// # Safety
///
/// `host` must have come from [`Services::as_ptr`], for the plugin call that is in progress.
#[allow(clippy::cast_ptr_alignment, reason = "the pointer was made from a `Services`")]
unsafe fn services<'a>(host: *const abi::Host) -> &'a Services {
    // SAFETY: the caller guarantees that `host` points to a live `Services`.
    unsafe { &*host.cast::<Services>() }
}

unsafe extern "C" fn random(host: *const abi::Host) -> u64 {
    // SAFETY: `reversi.h` lets a plugin use `host` only during the call that passed it to the
    // plugin.
    unsafe { services(host) }.stream.borrow_mut().next_u64()
}

unsafe extern "C" fn explain(host: *const abi::Host, text: *const c_char) {
    if !text.is_null() {
        // SAFETY: `reversi.h` requires that `host` belongs to the call in progress, and that `text`
        // is a C string.
        let (services, text) = unsafe { (services(host), CStr::from_ptr(text)) };
        let text = text.to_string_lossy();
        services.text.set(Some(text[..text.floor_char_boundary(TEXT_LIMIT)].into()));
    }
}

fn cells_of(position: abi::CPosition, which: impl FnOnce(Position) -> Cells) -> u64 {
    position.decode().map_or(0, |position| which(position).bits())
}

extern "C" fn placements(position: abi::CPosition) -> u64 {
    cells_of(position, |position| position.placements())
}

extern "C" fn flips(position: abi::CPosition, cell: i32) -> u64 {
    let cell = abi::decode_move(cell).and_then(Move::cell);
    cell.map_or(0, |cell| cells_of(position, |position| position.flips(cell)))
}

extern "C" fn stable(position: abi::CPosition) -> u64 {
    cells_of(position, |position| position.stable(position.side()))
}

extern "C" fn play(position: abi::CPosition, chosen: i32) -> abi::CPosition {
    let played = position.decode().zip(abi::decode_move(chosen));
    played.map_or(position, |(from, chosen)| abi::CPosition::encode(&from.play_unchecked(chosen)))
}

extern "C" fn corners(game: u32) -> u64 {
    abi::decode_game(game).map_or(0, |game| game.corners().bits())
}
