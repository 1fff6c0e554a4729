//! The script languages that the static site can run: Python and JavaScript.

use std::path::Path;

use reversi_api::bots;
use reversi_arena::course::{self, Course};
use reversi_arena::error::Result;
use reversi_arena::judge::Notation;
use reversi_python::interface as python;
use reversi_rules::{Game, Move, Position};
use reversi_strategy::abi::CTime;
use reversi_text::tokens::Syntax;

/// How the browser recognises scripts in one language, starts them, and asks them for moves.
pub struct BrowserLanguage {
    /// The language's name, by which the page chooses the kind of sandbox to open.
    pub name: &'static str,
    extension: &'static str,
    pub syntax: Syntax,
    pub games: &'static [Game],
    pub notation: Notation,
    pub course: &'static Course,
    /// Returns the arguments for starting the sandbox, given the script's file name and the game.
    pub arguments: fn(&str, Game) -> Vec<String>,
    /// Formats the request that asks the script for a move in a position.
    pub question: fn(&Position, &CTime) -> String,
    /// Parses the move in the script's reply to `question`. Returns `None` if it is not a move.
    pub chosen: fn(&str, Game) -> Option<Move>,
}

static PYTHON: BrowserLanguage = BrowserLanguage {
    name: "Python",
    extension: "py",
    syntax: Syntax::Python,
    games: &[Game::Six, Game::Eight],
    notation: Notation::RowAndColumn,
    course: &course::SIX,
    arguments: |file, game| {
        // `play.wasm` runs no scripts, so the adapter's sources are kept out of its download.
        if cfg!(feature = "play-only") {
            return Vec::new();
        }
        let modules = python::MODULES.into_iter().chain([python::BROWSER_HOST]);
        let variables = modules.flat_map(|[name, source]| [python::variable(name), source.into()]);
        let start = [python::BOOT.into(), game.width().to_string(), file.into()];
        start.into_iter().chain(variables).collect()
    },
    question: python::question,
    chosen: |text, game| python::cell_of(text, game).map(Move::from),
};

static JAVASCRIPT: BrowserLanguage = BrowserLanguage {
    name: "JavaScript",
    extension: "js",
    syntax: Syntax::JavaScript,
    games: &[Game::Hex],
    notation: Notation::Names,
    course: &course::HEX,
    arguments: |_, _| Vec::new(),
    question: |position, time| {
        let CTime { time_left, increment, .. } = time;
        format!("move {} {time_left} {increment} {position}", position.opponent_passed())
    },
    chosen: |text, game| game.parse_move(text).ok(),
};

/// A JavaScript file that the page may not read. Its sandbox loads the file from its address, and
/// runs it in the browser's own JavaScript engine with the adapter's scripts.
static AT_ADDRESS: BrowserLanguage = BrowserLanguage {
    name: "JavaScript at an address",
    arguments: |address, _| {
        const SCRIPTS: [&str; 3] = [
            include_str!("../../../plugins/javascript/src/course.js"),
            include_str!("../../../plugins/javascript/src/host.js"),
            include_str!("../../../plugins/javascript/src/console.js"),
        ];
        [address].into_iter().chain(SCRIPTS).map(String::from).collect()
    },
    ..JAVASCRIPT
};

/// Whether a bot's name is the address from which the bot plays. Always false in `play.wasm`, which
/// runs no scripts. This must match `isAddress` in `engine/web/js/addresses.js`.
pub fn is_address(name: &str) -> bool {
    !cfg!(feature = "play-only") && (name.starts_with("https://") || name.starts_with("http://"))
}

/// Finds a script's language from its file name or its address. Fails if the page does not accept
/// the name.
pub fn of_name(name: &str) -> Result<&'static BrowserLanguage> {
    if is_address(name) {
        return Ok(&AT_ADDRESS);
    }
    let extension = Path::new(name).extension().unwrap_or_default();
    let mut all = [&PYTHON, &JAVASCRIPT].into_iter();
    bots::check_name(
        name,
        all.find(|it| extension.eq_ignore_ascii_case(it.extension)),
        ".py or .js",
    )
}
