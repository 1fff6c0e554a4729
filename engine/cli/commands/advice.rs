//! The command line's advice on what to do after an error. The library attaches a `Hint` to an
//! error, and this module words each hint in terms of flags.

use reversi_arena::hint::Hint;

/// The text that is appended to a message with this hint. The text begins with its own space or
/// punctuation.
pub(super) fn advice(hint: Hint) -> &'static str {
    match hint {
        Hint::MoveTime => " (see --move-time)",
        Hint::Memory => " (see --memory)",
        Hint::Sandbox => " (see --no-sandbox)",
        // The messages with these three hints already say what to do.
        Hint::Withheld | Hint::Install | Hint::Option => "",
        Hint::PythonModule => {
            "; put it where its course has it or on PYTHONPATH, or see `interpreter`"
        }
        Hint::Game => " (see --game)",
        Hint::MoreGames => " More --games would say more.",
        Hint::Openings => ", such as --openings random:6",
        Hint::AfterPass => ": add --after-pass to that position",
        Hint::ResumeOrReplace => ": --resume continues it, and --force overwrites it",
        Hint::Resume => ", and --resume continues it",
        Hint::LimitsOrInProcess => ": leave out --in-process, or --move-time and --memory",
        Hint::SprtOrShard => ", so --sprt cannot be used with --shard",
        Hint::EachInFolder => "; for a folder of bots, write FOLDER/*",
        Hint::OtherLadder => ", and a ladder has one board (see --ladder)",
    }
}
