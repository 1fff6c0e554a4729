//! The plugin's side of the C ABI, which wraps an [`Adapter`] in a table of C functions.

use std::any::Any;
use std::ffi::{CStr, CString, c_char, c_void};
use std::mem::offset_of;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use crate::adapter::{Adapter, Reply};
use crate::{Goal, Result, Rng, Setup, Side, Turn, abi};

/// Exports a [`Strategy`](crate::Strategy) as a plugin, by defining the entry point
/// `reversi_entry`. The calling crate must be a `cdylib`.
#[macro_export]
macro_rules! export {
    (adapter $adapter:ty) => {
        // In a browser, all stock bots are linked into one WebAssembly module. Their entry points
        // would clash if exported, so the engine calls each by its Rust path.
        #[cfg_attr(not(target_family = "wasm"), unsafe(no_mangle))]
        #[doc(hidden)]
        pub extern "C" fn reversi_entry() -> &'static $crate::abi::PluginTable {
            static TABLE: ::std::sync::LazyLock<$crate::abi::PluginTable> =
                ::std::sync::LazyLock::new($crate::export::table::<$adapter>);
            &TABLE
        }
    };
    ($strategy:ty) => {
        $crate::export!(adapter $crate::adapter::Native<$strategy>);
    };
}

/// Builds the table of C functions for an adapter. The table's strings are leaked, so call this
/// only once for each adapter.
#[must_use]
pub fn table<A: Adapter>() -> abi::PluginTable {
    let leak = |text: &str| c_string(text).into_raw().cast_const();
    let options = A::OPTIONS.iter().map(|option| abi::COption {
        name: leak(option.name),
        help: leak(option.help),
        fallback: option.default.map_or(ptr::null(), leak),
        kind: option.kind,
        min: option.range.0,
        max: option.range.1,
    });
    abi::PluginTable {
        version: abi::VERSION,
        games: abi::encode_games(A::GAMES),
        size: size_of::<abi::PluginTable>(),
        about: leak(A::ABOUT),
        options: options.collect::<Vec<_>>().leak().as_ptr(),
        option_count: A::OPTIONS.len(),
        open: Some(open::<A>),
        start: Some(start::<A>),
        choose: Some(choose::<A>),
        finish: Some(release::<A::Bot>),
        close: Some(release::<A>),
        ability: Some(ability::<A>),
    }
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

/// The engine's callbacks. The pointer is valid only during the plugin call that received it.
#[derive(Clone, Copy)]
struct HostHandle(*const abi::Host);

impl HostHandle {
    #[inline]
    fn random(self) -> u64 {
        // SAFETY: `self` never outlives the plugin call during which its pointer is valid.
        unsafe { ((*self.0).random)(self.0) }
    }

    /// The goal of the games, or an error if a newer engine has a goal that is unknown here.
    #[inline]
    fn goal(self) -> Result<Goal> {
        // SAFETY: the pointer is valid during this plugin call, and `size` says whether the
        // structure has the field `goal`.
        let code =
            unsafe { ((*self.0).size > offset_of!(abi::Host, goal)).then(|| (*self.0).goal) };
        Ok(code
            .map_or(Some(Goal::Most), abi::decode_goal)
            .ok_or("the bot does not know this goal")?)
    }

    fn explain(self, text: &str) {
        // SAFETY: the pointer is valid during this plugin call, and the host copies the text.
        unsafe { ((*self.0).explain)(self.0, c_string(text).as_ptr()) }
    }

    /// Runs the bot author's code. An error or a panic cannot cross the C ABI, so it is sent to the
    /// engine as a message, and `FAILED` is returned.
    #[inline]
    fn guard(self, work: impl FnOnce(&mut Rng) -> Result<i32>) -> i32 {
        let outcome = catch_unwind(AssertUnwindSafe(|| work(&mut Rng::new(&mut || self.random()))));
        match outcome {
            Ok(Ok(code)) => return code,
            Ok(Err(error)) => self.explain(&error.to_string()),
            Err(panic) => self.explain(&format!("it panicked: {}", panic_text(&*panic))),
        }
        abi::FAILED
    }
}

fn panic_text(panic: &dyn Any) -> &str {
    let text = panic.downcast_ref::<String>().map(String::as_str);
    text.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}

unsafe extern "C" fn open<A: Adapter>(
    host: *const abi::Host,
    game: u32,
    values: *const *const c_char,
    loaded: *mut *mut c_void,
) -> i32 {
    HostHandle(host).guard(|_| {
        let game = abi::decode_game(game).ok_or("the bot does not know this game")?;
        let mut setup = Setup::new(game).with_goal(HostHandle(host).goal()?);
        for (index, option) in A::OPTIONS.iter().enumerate() {
            // SAFETY: the host gives a value for each declared option.
            let value = unsafe { *values.add(index) };
            if !value.is_null() {
                // SAFETY: a value that is not null is a C string.
                setup =
                    setup.with(option.name, &unsafe { CStr::from_ptr(value) }.to_string_lossy());
            }
        }
        let adapter = Box::new(A::open(setup)?);
        // SAFETY: the host passes a valid pointer for the result.
        unsafe { loaded.write(Box::into_raw(adapter).cast()) };
        Ok(abi::OK)
    })
}

unsafe extern "C" fn start<A: Adapter>(
    host: *const abi::Host,
    loaded: *mut c_void,
    side: u32,
    bot: *mut *mut c_void,
) -> i32 {
    HostHandle(host).guard(|rng| {
        // SAFETY: `loaded` came from `open::<A>`, and the host makes one call on it at a time.
        let adapter = unsafe { &mut *loaded.cast::<A>() };
        let started = Box::new(adapter.start(Side::ALL[side as usize], rng)?);
        // SAFETY: the host passes a valid pointer for the result.
        unsafe { bot.write(Box::into_raw(started).cast()) };
        Ok(abi::OK)
    })
}

unsafe extern "C" fn choose<A: Adapter>(
    host: *const abi::Host,
    bot: *mut c_void,
    turn: *const abi::CTurn,
) -> i32 {
    let host = HostHandle(host);
    host.guard(|rng| {
        // SAFETY: `bot` came from `start::<A>`, and the host makes one call on it at a time. `turn`
        // and its `moves` pointer are never null, and are valid throughout this call.
        let (bot, turn) = unsafe { (&mut *bot.cast::<A::Bot>(), decode_turn(turn)) };
        let turn = turn.ok_or("the engine sent an invalid position")?.with_goal(host.goal()?);
        Ok(match A::reply(bot, &turn, rng)? {
            Reply::Move(chosen) => abi::encode_move(chosen).into(),
            Reply::Remarked(chosen, remark) => {
                host.explain(&remark);
                abi::encode_move(chosen).into()
            }
            Reply::NoMove(what) => {
                host.explain(&what);
                abi::NO_MOVE
            }
            Reply::Resign => abi::RESIGN,
            Reply::Died(why) => {
                host.explain(&why);
                abi::DIED
            }
        })
    })
}

/// Reads a turn, which is shorter than [`abi::CTurn`] if an older engine has made it.
///
/// # Safety
///
/// `turn` must follow some edition of `reversi.h`, and stay valid for the lifetime `'a`.
#[inline]
unsafe fn decode_turn<'a>(turn: *const abi::CTurn) -> Option<Turn<'a>> {
    // SAFETY: every edition has the fields before `time`, and `size` says whether `time` is there.
    unsafe {
        let has_time = (*turn).size >= size_of::<abi::CTurn>();
        Some(Turn {
            position: (*turn).position.with_placements((*turn).placements)?,
            start: (*turn).start,
            goal: Goal::Most,
            moves: slice::from_raw_parts((*turn).moves, (*turn).move_count),
            time: if has_time { (*turn).time } else { Turn::DEFAULT_TIME },
        })
    }
}

unsafe extern "C" fn ability<A: Adapter>(name: *const c_char) -> *const c_void {
    // SAFETY: the name is a C string.
    if unsafe { CStr::from_ptr(name) } == abi::THINKING {
        ptr::from_ref(const { &abi::ThinkingAbility { tell: Some(tell_thinking::<A>) } }).cast()
    } else {
        ptr::null()
    }
}

unsafe extern "C" fn tell_thinking<A: Adapter>(bot: *mut c_void, place: *mut abi::CThinking) {
    // SAFETY: `bot` came from `start::<A>`, and the host makes one call on it at a time.
    let bot = unsafe { &*bot.cast::<A::Bot>() };
    // Ignore a panic here, because the bot has already chosen its move.
    if let Ok(thinking) = catch_unwind(AssertUnwindSafe(|| A::thinking(bot))) {
        let abi::CThinking { margin, nodes, depth, .. } = abi::CThinking::encode(thinking);
        // SAFETY: every version of the structure has these three fields. An older host may lack
        // fields that are added later, so the structure is not written as a whole.
        unsafe { ((*place).margin, (*place).nodes, (*place).depth) = (margin, nodes, depth) };
    }
}

unsafe extern "C" fn release<T>(value: *mut c_void) {
    // SAFETY: the value came from `Box::<T>::into_raw`, and the host releases it once.
    let value = unsafe { Box::from_raw(value.cast::<T>()) };
    // The game is already over, so a panic in a destructor is ignored.
    let _ = catch_unwind(AssertUnwindSafe(|| drop(value)));
}
