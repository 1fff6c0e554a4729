//! The part of a rubric that `reversi site` publishes, so that the engine in a browser can give the
//! rubric's tests.

use reversi_arena::course::{MarkingScheme, Problem};
use reversi_arena::error::{Error, Result};
use reversi_arena::line::Line;
use reversi_arena::schedule::Starts;
use reversi_arena::time::TimeControl;
use reversi_rules::{Game, Move, Position};
use serde::{Deserialize, Serialize};

/// A rubric with the contents of all the files that it names.
#[derive(Serialize, Deserialize)]
pub struct SiteRubric {
    /// The board's name. With `None`, a script plays the board of its language's course.
    pub game: Option<String>,
    /// The seed of the tests' games.
    pub seed: u64,
    /// The rules for each bot's time.
    pub time_control: TimeControl,
    /// The games against each opponent.
    pub series: Vec<SiteSeries>,
    /// The positions of each test that has positions.
    pub problems: Vec<Vec<SiteProblem>>,
    /// The points for each test.
    pub scheme: MarkingScheme,
    /// The code that runs before each of the visitor's scripts in the same language.
    pub prelude: Option<SourceFile>,
    /// The scripts that a visitor's new bot starts from.
    pub starters: Vec<SourceFile>,
}

/// The games against one opponent.
#[derive(Serialize, Deserialize)]
pub struct SiteSeries {
    /// The opponent's name on the site's list of bots.
    pub opponent: String,
    /// The number of games.
    pub games: u64,
    /// Where the games start.
    pub openings: SiteOpenings,
}

/// The openings of a series.
#[derive(Serialize, Deserialize)]
pub enum SiteOpenings {
    /// This many random moves, which may be 0.
    Random(u32),
    /// These openings, in turn.
    Listed(Vec<WrittenLine>),
}

/// A [`Problem`] as text.
#[derive(Serialize, Deserialize)]
pub struct SiteProblem {
    line: WrittenLine,
    right: Vec<String>,
}

/// A [`Line`] as text.
#[derive(Serialize, Deserialize)]
pub struct WrittenLine {
    start: String,
    moves: Vec<String>,
}

/// A script with its file name.
#[derive(Clone, Serialize, Deserialize)]
pub struct SourceFile {
    /// The file's name, without its folder.
    pub name: String,
    /// The file's code.
    pub text: String,
}

impl SourceFile {
    /// Whether this file has the same extension as the script called `name`.
    pub fn shares_language_with(&self, name: &str) -> bool {
        let extension = |name: &str| name.rsplit('.').next().map(str::to_lowercase);
        extension(&self.name) == extension(name)
    }
}

impl SiteOpenings {
    /// The source of each game's opening.
    pub fn starts(&self, game: Game, seed: u64) -> Result<Starts> {
        match self {
            Self::Random(plies) => Starts::drawn(game, *plies, seed),
            Self::Listed(lines) => {
                lines.iter().map(WrittenLine::read).collect::<Result<_>>().map(Starts::listed)
            }
        }
    }
}

impl SiteProblem {
    /// Writes a problem as text.
    pub fn of(Problem { line, right }: &Problem) -> Self {
        Self { line: WrittenLine::of(line), right: names(line.game(), right.iter().copied()) }
    }

    /// The problem that this text describes.
    pub fn read(&self) -> Result<Problem> {
        let line = self.line.read()?;
        Ok(Problem { right: moves(line.game(), &self.right)?, line })
    }
}

impl WrittenLine {
    /// Writes a line as text.
    pub fn of(line: &Line) -> Self {
        Self { start: line.start().to_string(), moves: names(line.game(), line.moves()) }
    }

    fn read(&self) -> Result<Line> {
        let start: Position = self.start.parse().map_err(Error::input)?;
        Ok(Line::after(start, moves(start.game(), &self.moves)?))
    }
}

fn names(game: Game, moves: impl Iterator<Item = Move>) -> Vec<String> {
    moves.map(|chosen| game.name_of(chosen).to_owned()).collect()
}

fn moves(game: Game, names: &[String]) -> Result<Vec<Move>> {
    names.iter().map(|name| game.parse_move(name).map_err(Error::input)).collect()
}
