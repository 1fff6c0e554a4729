//! The `reversi` program: its commands, its web server, and the features that the library does not
//! offer, such as grading and tuning.

// Each module in this list may use only the modules listed before it, and the `reversi` library.
mod advice;
mod again;
mod class;

mod author;
mod grading;
mod tuning;

mod page;

mod server;
mod site;

mod commands;

fn main() -> std::process::ExitCode {
    commands::main()
}
