//! The `reversi` program: its commands, its server, and the work that only they do.

// Each module uses only those above it, and the library.
mod class;

mod author;
mod grading;
mod ladder;
mod tuning;

mod page;

mod server;
mod site;

mod commands;

fn main() -> std::process::ExitCode {
    commands::main()
}
