//! The script languages that the static site can run: Python and JavaScript.

use std::path::Path;

use reversi_api::bots;
use reversi_arena::course::{self, Course};
use reversi_arena::error::Result;
use reversi_arena::judge::Notation;
use reversi_arena::player::Answer;
use reversi_python::interface as python;
use reversi_rules::{Game, Move, Position};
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
    pub question: fn(&Position) -> String,
    /// Parses the script's reply to `question`. Returns `None` if the reply is not a move.
    pub answer: fn(&str, Game) -> Option<Answer>,
}

static PYTHON: BrowserLanguage = BrowserLanguage {
    name: "Python",
    extension: "py",
    syntax: Syntax::Python,
    games: &[Game::Six, Game::Eight],
    notation: Notation::RowAndColumn,
    course: &course::SIX,
    arguments: |file, game| {
        let modules = python::MODULES.into_iter().chain([python::BROWSER_HOST]);
        let variables = modules.flat_map(|[name, source]| [python::variable(name), source.into()]);
        let start = [python::BOOT.into(), game.width().to_string(), file.into()];
        start.into_iter().chain(variables).collect()
    },
    question: python::question,
    answer: |result, game| Some(Move::from(python::cell_of(result, game)?).into()),
};

static JAVASCRIPT: BrowserLanguage = BrowserLanguage {
    name: "JavaScript",
    extension: "js",
    syntax: Syntax::JavaScript,
    games: &[Game::Hex],
    notation: Notation::Names,
    course: &course::HEX,
    arguments: |_, _| Vec::new(),
    question: |position| format!("move {} {position}", position.opponent_passed()),
    answer: |result, game| {
        let (name, remark) = result.split_once(' ').unzip();
        let mut answer = Answer::from(game.parse_move(name.unwrap_or(result)).ok()?);
        answer.text = remark.map(Box::from);
        Some(answer)
    },
};

/// Finds a script's language from its file name. Fails if the page does not accept the name.
pub fn of_name(name: &str) -> Result<&'static BrowserLanguage> {
    let extension = Path::new(name).extension().unwrap_or_default();
    let mut all = [&PYTHON, &JAVASCRIPT].into_iter();
    bots::check_name(
        name,
        all.find(|it| extension.eq_ignore_ascii_case(it.extension)),
        ".py or .js",
    )
}
