//! The engine as a WebAssembly module, which answers the page's routes without a server.
//!
//! Each instance runs in a web worker, and takes one request at a time. A script runs in another
//! worker, and the judge simply waits for it: see `page.rs`.

#![cfg(target_family = "wasm")]

mod languages;
mod lineup;
mod page;
mod records;
mod roster;
mod routes;
mod script;
mod stock;
mod tournament;

use std::panic;

use page::Message;

/// Answers the page's requests, for ever.
#[unsafe(no_mangle)]
extern "C" fn serve() {
    panic::set_hook(Box::new(|info| page::report_panic(&info.to_string())));
    reversi_search::data::FETCH.get_or_init(|| page::fetch_data);
    let mut state = routes::State::default();
    loop {
        match state.answer(&page::ask(&Message::Next)) {
            Ok(body) => page::send(&Message::Answer { body: &body }),
            Err(error) => page::send(&Message::Refuse { reason: &error.to_string() }),
        };
    }
}
