//! The engine as a WebAssembly module, which answers the page's routes without a server.
//!
//! Each instance of the module runs in a web worker, and takes one request at a time. A user's
//! script runs in another worker. `page.rs` explains how the judge waits for that script's move.

#![cfg(target_family = "wasm")]

mod exam;
mod languages;
mod lineup;
mod page;
mod records;
mod roster;
mod routes;
mod rubric;
mod script;
mod stock;
mod tournament;

use std::panic;

use page::Message;
use reversi_arena::hint::PAGE_ADVICE;

/// The module's entry point, which answers the page's requests in an endless loop.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    panic::set_hook(Box::new(|info| page::report_panic(&info.to_string())));
    reversi_search::data::FETCH.get_or_init(|| page::fetch_data);
    let mut state = routes::InstanceState::default();
    loop {
        match state.answer(&page::ask(&Message::Next)) {
            Ok(body) => page::send(&Message::Answer { body: &body }),
            Err(error) => page::send(&Message::Refuse {
                kind: (&error).into(),
                reason: &error.describe(PAGE_ADVICE),
            }),
        };
    }
}
