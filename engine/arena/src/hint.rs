//! Hints about what a user can do after an error or a warning. The core only names a hint. Each
//! front end (the command line and the web page) has its own wording for the hint.

/// A step that would solve the user's problem. On the command line, most steps are a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Give the bot more time.
    MoveTime,
    /// Give the bot more memory.
    Memory,
    /// Turn the sandbox off.
    Sandbox,
    /// Let the bot read a file that the sandbox blocks. The error message already says how.
    Withheld,
    /// Install a program that the bot needs. The error message already names the program.
    Install,
    /// Correct one of the bot's options. The error message already says what is wrong.
    Option,
    /// Give default values to the extra parameters of a Python player's constructor. The error
    /// message already says so.
    Constructor,
    /// Put a Python module where the bot can import it.
    PythonModule,
    /// Choose another board.
    Game,
    /// Play more games.
    MoreGames,
    /// Vary the games with openings.
    Openings,
    /// When giving this position to a command, also say that the opponent has just passed.
    AfterPass,
    /// Resume the existing record file, or overwrite it.
    ResumeOrReplace,
    /// Resume the existing record file.
    Resume,
    /// Either set no time and memory limits, or do not run plugins in the judge's process.
    LimitsOrInProcess,
    /// Use either the sequential test or sharding, but not both.
    SprtOrShard,
    /// Name each bot in a folder, rather than the folder.
    EachInFolder,
    /// Use a separate ladder for bots that play on another board.
    OtherLadder,
}

/// A front end's wording for each hint. The text is appended directly to the message, so it begins
/// with its own space or punctuation.
pub type Advice = fn(Hint) -> &'static str;

/// Advice that adds no text for any hint.
pub const NO_ADVICE: Advice = |_| "";
