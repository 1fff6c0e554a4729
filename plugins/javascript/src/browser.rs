//! The exports of the WebAssembly module that runs JavaScript bots in the static site. Their caller
//! is `engine/web/js/backend/javascript-worker.js`.
//!
//! `engine/browser/src/script.rs` describes the requests. The answer to `move` is the move's name
//! with any figures and remark, or else a description of what the bot returned instead of a move.

use std::cell::RefCell;
use std::time::Duration;

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Goal, Position, Result, Side, Stopwatch};

use crate::player::{Environment, JsPlayer};
use crate::sampler::Watch;
use crate::script::JsSource;
use crate::time::MoveTime;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    fn take_request(buffer: *mut u8);
    fn print(text: *const u8, length: usize);
    fn answer(text: *const u8, length: usize);
    fn locate(text: *const u8, length: usize);
    safe fn milliseconds() -> f64;
}

/// The time that a script is told it has outside its moves: the default limit for a move.
const SECONDS_OUTSIDE_MOVES: f64 = 5.0;

fn environment(goal: Goal) -> Result<Environment> {
    Ok(Environment {
        // Stay a little below the browser's own stack limit. If the browser's stack overflowed
        // first, the error would not name a line of the script.
        stack: 256 << 10,
        // SAFETY: the web worker only reads `line.len()` bytes from the pointer, during the call.
        print: |line| unsafe { print(line.as_ptr(), line.len()) },
        watch: Watch {
            // WebKit can terminate a web worker only while the worker runs JavaScript, not
            // WebAssembly. Reading the clock calls into JavaScript, so it also lets an endless loop
            // be stopped.
            clock: || Duration::from_secs_f64(now()),
            // SAFETY: the web worker only reads `place.len()` bytes, during the call.
            report: |place| unsafe { locate(place.as_ptr(), place.len()) },
        },
        time: move_time(SECONDS_OUTSIDE_MOVES, 0.0)?,
        goal,
    })
}

extern "C" fn now() -> f64 {
    milliseconds() / 1000.0
}

fn move_time(limit: f64, increment: f64) -> Result<MoveTime> {
    Ok(MoveTime {
        limit: Duration::try_from_secs_f64(limit)?,
        increment: Duration::try_from_secs_f64(increment)?,
        stopwatch: Stopwatch::start(now),
    })
}

thread_local! {
    static PLAYER: RefCell<Option<JsPlayer>> = const { RefCell::new(None) };
    static PRELUDE: RefCell<Option<JsSource>> = const { RefCell::new(None) };
}

/// Fetches the pending request, which is `length` bytes long, and sends back the answer.
#[unsafe(no_mangle)]
extern "C" fn ask(length: usize) {
    let mut request = vec![0; length];
    // SAFETY: the web worker writes exactly `length` bytes, which is the size of the buffer.
    unsafe { take_request(request.as_mut_ptr()) };
    let outcome = PLAYER.with_borrow_mut(|it| handle(&String::from_utf8_lossy(&request), it));
    let text = outcome.map_or_else(|failure| format!("?{failure}"), |result| format!("={result}"));
    // SAFETY: the web worker only reads `text.len()` bytes from the pointer, during the call.
    unsafe { answer(text.as_ptr(), text.len()) };
}

fn handle(request: &str, player: &mut Option<JsPlayer>) -> Result<String> {
    let (command, rest) = request.split_once(' ').unwrap_or_default();
    if let ("include", Some((name, source))) = (command, rest.split_once('\n')) {
        PRELUDE.set(Some(JsSource::new(name, source)));
        return Ok(String::new());
    }
    if let ("load", Some((head, source))) = (command, rest.split_once('\n')) {
        // Drop the previous player first, since the new player may need its memory.
        *player = None;
        let (goal, name) = head.split_once(' ').unwrap_or_default();
        let (script, environment) = (JsSource::new(name, source), environment(goal.parse()?)?);
        let load =
            |prelude: &Option<_>| JsPlayer::load(&script, prelude.as_ref(), None, environment);
        *player = Some(PRELUDE.with_borrow(load)?);
        return Ok(String::new());
    }
    let player = player.as_mut().ok_or("no script is loaded")?;
    let (first, second) = rest.split_once(' ').unwrap_or_default();
    if command == "start" {
        player.begin(Side::ALL[second.parse::<usize>()?], first.parse()?)?;
        return Ok(String::new());
    }
    let [limit, increment, position] = second.splitn(3, ' ').collect::<Vec<_>>()[..] else {
        return Err("the request is not valid".into());
    };
    let time = move_time(limit.parse()?, increment.parse()?)?;
    let reply = player.ask(&position.parse::<Position>()?, first.parse()?, time)?;
    let with_thinking = |chosen| format!("{}\t{}", Game::Hex.name_of(chosen), player.thinking);
    Ok(match reply {
        Reply::Move(chosen) => with_thinking(chosen),
        Reply::Remarked(chosen, remark) => format!("{}\t{remark}", with_thinking(chosen)),
        Reply::NoMove(what) => what,
        _ => unreachable!("a script cannot resign"),
    })
}
