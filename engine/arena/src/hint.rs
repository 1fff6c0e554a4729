//! What a user could do about a message. Each front end of the engine says it in its own words.

/// A way out, which on the command line is mostly a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Give the bot more time.
    MoveTime,
    /// Give the bot more memory.
    Memory,
    /// Turn the sandbox off.
    Sandbox,
    /// Let the bot read a file that the sandbox withholds. The message itself says how.
    Withheld,
    /// Install a program that the bot needs. The message itself names it.
    Install,
    /// Correct an option. The message itself says what is wrong with it.
    Option,
    /// Let Python find a module.
    PythonModule,
    /// Choose another board.
    Game,
    /// Play more games.
    MoreGames,
    /// Vary the games with openings.
    Openings,
    /// Say that the opponent has just passed.
    AfterPass,
    /// Continue the record, or overwrite it.
    ResumeOrReplace,
    /// Continue the record.
    Resume,
    /// Give up either the limits, or running plugins in this process.
    LimitsOrInProcess,
    /// Give up either the sequential test, or the shard.
    SprtOrShard,
    /// Name each bot in a folder, rather than the folder.
    EachInFolder,
    /// Keep a ladder for the other board.
    OtherLadder,
}

/// The words for a hint, as they follow its message.
pub type Advice = fn(Hint) -> &'static str;

/// For a front end that has no words for hints.
pub const NO_ADVICE: Advice = |_| "";
