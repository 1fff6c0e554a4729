//! Hints about what a user can do after an error or a warning. An error only names a hint. Each
//! front end has its own wording for the hint: [`PAGE_ADVICE`] for the web page. The command line
//! and the Python module each have a function called `advice`.

/// A step that would solve the user's problem. On the command line, most steps are a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Give the bot more time for a move.
    MoveTime,
    /// Give the bot more time for its first move.
    FirstMoveTime,
    /// Give the bot more time for a game.
    GameTime,
    /// Play under a time control, where a bot may read the clock.
    TimeControl,
    /// Give the bot more memory.
    Memory,
    /// Turn the sandbox off.
    Sandbox,
    /// Let the bot read a file that the sandbox blocks. The hint's subject is the file.
    Withheld,
    /// Let the bot read a file that holds another bot. The hint's subject is the file.
    Rival,
    /// Install a program that the bot needs. The error message already names the program.
    Install,
    /// Correct one of the bot's options. The error message already says what is wrong.
    Option,
    /// Give default values to the extra parameters of a Python player's constructor. The error
    /// message already says so.
    Constructor,
    /// Put a Python module where the bot can import it.
    PythonModule,
    /// Do without a module that the Python of a static site lacks.
    BrowserModule,
    /// Do without Python's `input()`.
    Input,
    /// Choose one of the conventions that fit a Python file. The hint's subject is one of them.
    Convention,
    /// Supply a JavaScript file that the bot loads with `require`.
    Require,
    /// Supply a name that is defined in the hex course's `randommove.js`.
    CourseScript,
    /// Choose one of the players that a JavaScript file defines.
    Function,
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
    /// Overwrite the existing record file.
    Replace,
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

impl Hint {
    /// The hint for an error that the Python or the JavaScript adapter has reported, if there is
    /// one.
    pub(crate) fn for_script_error(reason: &str) -> Option<Self> {
        let signs = [
            ("; a bot cannot use input()", Self::Input),
            ("Error: cannot require ", Self::Require),
            (" defines more than one player: ", Self::Function),
            ("ReferenceError: t96", Self::CourseScript),
            ("ReferenceError: t97", Self::CourseScript),
            ("ReferenceError: t98", Self::CourseScript),
            ("ReferenceError: t99", Self::CourseScript),
        ];
        signs.into_iter().find_map(|(sign, hint)| reason.contains(sign).then_some(hint))
    }
}

/// Appends a front end's advice to a message. `subject` is the name that the hint refers to.
pub(crate) fn advised(message: &str, hint: Option<Hint>, subject: &str, advice: Advice) -> String {
    message.to_owned() + &hint.map(advice).unwrap_or_default().replace("{subject}", subject)
}

/// A front end's wording for each hint. The text is appended directly to the message, so it begins
/// with its own space or punctuation. For a hint that has a subject, `{subject}` stands for it.
pub type Advice = fn(Hint) -> &'static str;

/// Advice that adds no text for any hint.
pub const NO_ADVICE: Advice = |_| "";

/// The web page's advice, both under `serve` and in a static site. A user of the page cannot give a
/// flag or an option, and a bot there is a single file.
pub const PAGE_ADVICE: Advice = |hint| match hint {
    Hint::GameTime => ". Use `time_left()` to decide how deeply to search",
    Hint::MoveTime | Hint::FirstMoveTime => {
        ". Look for a loop that never ends or a call that waits, or search less deeply"
    }
    Hint::Withheld | Hint::Rival => ". Put the data into the bot's own file",
    Hint::PythonModule => {
        ". The bot runs on this computer's Python: check the module's name, and install the module \
         there or do without it"
    }
    Hint::BrowserModule => {
        ". In the browser, a bot can import only from Python's standard library: check the \
         module's name, or do without the module"
    }
    Hint::Input => ". The board is passed to your function, so remove that call",
    Hint::Convention => ". Keep one of its players, and remove or rename the others",
    Hint::Require => ". Here a bot is a single file, so copy the code that it needs into that file",
    Hint::CourseScript => {
        ". If that name is in the course's randommove.js, copy its definition into your file"
    }
    Hint::Function => ". Keep one, and rename the others",
    Hint::MoreGames => " Try more games.",
    Hint::Openings => ", such as the balanced openings",
    _ => "",
};
