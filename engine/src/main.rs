//! The `reversi` program.

fn main() -> std::process::ExitCode {
    reversi::cli::main()
}
