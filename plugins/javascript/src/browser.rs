//! The module's side of `engine/web/js/backend/javascript-worker.js`.
//!
//! It takes the requests that `engine/browser/src/script.rs` describes. A move is answered with its
//! name and any remark, or with what was returned instead.

use std::cell::RefCell;

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Result, Side};

use crate::player::{Environment, JsPlayer};
use crate::script::JsSource;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    fn take_request(buffer: *mut u8);
    fn print(text: *const u8, length: usize);
    fn answer(text: *const u8, length: usize);
}

const ENVIRONMENT: Environment = Environment {
    // The browser's own stack holds little more, and its overflow would name no line.
    stack: 256 << 10,
    // SAFETY: the worker copies that many bytes.
    print: |line| unsafe { print(line.as_ptr(), line.len()) },
};

thread_local! {
    static PLAYER: RefCell<Option<JsPlayer>> = const { RefCell::new(None) };
}

/// Answers the waiting request, which has this many bytes.
#[unsafe(no_mangle)]
extern "C" fn ask(length: usize) {
    let mut request = vec![0; length];
    // SAFETY: the worker writes `length` bytes.
    unsafe { take_request(request.as_mut_ptr()) };
    let outcome = PLAYER.with_borrow_mut(|it| handle(&String::from_utf8_lossy(&request), it));
    let text = outcome.map_or_else(|failure| format!("?{failure}"), |result| format!("={result}"));
    // SAFETY: the worker copies that many bytes.
    unsafe { answer(text.as_ptr(), text.len()) };
}

fn handle(request: &str, player: &mut Option<JsPlayer>) -> Result<String> {
    let (command, rest) = request.split_once(' ').unwrap_or_default();
    if let ("load", Some((name, source))) = (command, rest.split_once('\n')) {
        // The earlier one's memory may be needed.
        *player = None;
        *player = Some(JsPlayer::load(&JsSource::new(name, source), None, None, ENVIRONMENT)?);
        return Ok(String::new());
    }
    let player = player.as_ref().ok_or("no script is loaded")?;
    let (first, second) = rest.split_once(' ').unwrap_or_default();
    if command == "start" {
        player.begin(Side::ALL[second.parse::<usize>()?], first.parse()?)?;
        return Ok(String::new());
    }
    Ok(match player.ask(second, first.parse()?)? {
        Reply::Move(chosen) => Game::Hex.name_of(chosen).into(),
        Reply::Remarked(chosen, remark) => format!("{} {remark}", Game::Hex.name_of(chosen)),
        Reply::NoMove(what) => what,
        _ => unreachable!("a script cannot resign"),
    })
}
