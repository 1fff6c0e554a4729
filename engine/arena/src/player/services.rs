//! What the engine offers a plugin: `reversi_host` in the header.

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char};
use std::ptr;

use reversi_strategy::{Cells, Move, Position, abi};

use super::stream::{Seed, Stream};

/// The most of a plugin's text that is kept, in bytes.
const TEXT_LIMIT: usize = 2000;

/// The host's table, followed by the state that its functions reach through the same pointer.
#[repr(C)]
pub(crate) struct Services {
    table: abi::Host,
    stream: RefCell<Stream>,
    text: Cell<Option<Box<str>>>,
}

impl Services {
    pub(crate) fn new() -> Self {
        let size = size_of::<abi::Host>();
        Self {
            table: abi::Host { size, random, explain, placements, flips, stable, play, corners },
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

    /// What the plugin has explained since this was last called.
    #[inline]
    pub(crate) fn take_text(&self) -> Option<Box<str>> {
        self.text.take()
    }
}

/// The services behind a pointer that a plugin hands back.
///
/// # Safety
///
/// It came from [`Services::as_ptr`], for the call that is under way.
unsafe fn services<'a>(host: *const abi::Host) -> &'a Services {
    // SAFETY: the caller's promise.
    unsafe { &*host.cast::<Services>() }
}

unsafe extern "C" fn random(host: *const abi::Host) -> u64 {
    // SAFETY: the header lets a plugin use the pointer only within the call that gave it.
    unsafe { services(host) }.stream.borrow_mut().next_u64()
}

unsafe extern "C" fn explain(host: *const abi::Host, text: *const c_char) {
    if !text.is_null() {
        // SAFETY: as in `random`; and the text is a C string.
        let (services, text) = unsafe { (services(host), CStr::from_ptr(text)) };
        let text = text.to_string_lossy();
        services.text.set(Some(text[..text.floor_char_boundary(TEXT_LIMIT)].into()));
    }
}

fn cells_of(position: abi::Position, which: impl FnOnce(Position) -> Cells) -> u64 {
    position.decode().map_or(0, |position| which(position).bits())
}

extern "C" fn placements(position: abi::Position) -> u64 {
    cells_of(position, |position| position.placements())
}

extern "C" fn flips(position: abi::Position, cell: i32) -> u64 {
    let cell = abi::decode_move(cell).and_then(Move::cell);
    cell.map_or(0, |cell| cells_of(position, |position| position.flips(cell)))
}

extern "C" fn stable(position: abi::Position) -> u64 {
    cells_of(position, |position| position.stable(position.side()))
}

extern "C" fn play(position: abi::Position, chosen: i32) -> abi::Position {
    let played = position.decode().zip(abi::decode_move(chosen));
    played.map_or(position, |(from, chosen)| abi::Position::encode(&from.play_unchecked(chosen)))
}

extern "C" fn corners(game: u32) -> u64 {
    abi::decode_game(game).map_or(0, |game| game.corners().bits())
}
