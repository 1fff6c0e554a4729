//! The command line's advice on what to do after an error. The library attaches a `Hint` to an
//! error, and this module words each hint in terms of flags.

use reversi::bot::advice::option_advice;
use reversi_arena::hint::Hint;

/// The text that is appended to a message with this hint. The text begins with its own space or
/// punctuation.
pub(crate) fn advice(hint: Hint) -> &'static str {
    match hint {
        Hint::MoveTime => " (--move-time sets the time limit)",
        Hint::FirstMoveTime => " (--first-move-time sets the time limit for the first move)",
        Hint::GameTime => " (--time sets the time for a game; time_left() tells a bot its time)",
        Hint::TimeControl => " If the bot is meant to read the clock, check it with --time.",
        Hint::Memory => " (--memory sets the memory limit)",
        Hint::Sandbox => " (if you trust the bot, --no-sandbox turns the sandbox off)",
        Hint::Game => " (--game chooses the board)",
        Hint::MoreGames => " Use --games to play more games.",
        Hint::Openings => ", for example with --openings balanced",
        Hint::AfterPass => ": add --after-pass when you give this position to a command",
        Hint::ResumeOrReplace => ": add --resume to continue it, or --force to overwrite it",
        Hint::Replace => ": add --force to overwrite it",
        Hint::Resume => "; fix that, and run the command again with --resume to continue",
        Hint::LimitsOrInProcess => {
            ": leave out --in-process, or leave out --memory and the flags for time"
        }
        Hint::SprtOrShard => ", so --sprt cannot be used with --shard",
        Hint::EachInFolder => "; to enter every bot in a folder, write FOLDER/*",
        Hint::OtherLadder => "; a ladder has only one board, so start another with --ladder DIR",
        Hint::Withheld
        | Hint::Rival
        | Hint::Install
        | Hint::Option
        | Hint::Constructor
        | Hint::PythonModule
        | Hint::BrowserModule
        | Hint::Input
        | Hint::Convention
        | Hint::Require
        | Hint::CourseScript
        | Hint::Function => option_advice(hint),
    }
}
