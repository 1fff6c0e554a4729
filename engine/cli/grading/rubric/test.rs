//! Parses and validates one `[[test]]` table of a rubric.

use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};

use reversi::bot::Bot;
use reversi::bot::manifest::Manifest;
use reversi::bot::options::Assignment;
use reversi::bot::toml_file::{SettingsTable, TomlFile};
use reversi::settings::Settings;
use reversi::system::{files, paths};
use reversi_arena::course::{Problem, TestKind, TestPoints};
use reversi_arena::error::{Error, Result};
use reversi_arena::game_file::Purpose;
use reversi_rules::Game;
use serde::Deserialize;
use toml::Spanned;

use super::amount;
use crate::grading::exam::Series;

const MAX_POSITIONS: usize = 1000;
/// The default number of games between two students' bots: one with each colour.
const RANK_GAMES: u64 = 2;

#[derive(Clone)]
pub(super) enum Test {
    Games(Games),
    Positions(PositionFile),
    /// The games between each two bots of the class.
    Rank(Series),
}

/// Games against one opponent.
#[derive(Clone)]
pub(super) struct Games {
    /// The number of games and their openings.
    pub(super) series: Series,
    /// The opponent, or the reason why it was not found.
    pub(super) opponent: Result<Box<Bot>>,
    /// Whether the opponent is run as a student's submission is.
    pub(super) as_student: bool,
}

#[derive(Clone)]
pub(super) struct PositionFile {
    pub(super) path: PathBuf,
    expect: Expected,
}

/// The moves that earn a position's points.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Expected {
    Legal,
    #[default]
    Best,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "write rank = true, or the points for each rank, as in [10, 8, 5]")]
enum Rank {
    Even(bool),
    Listed(Vec<f64>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a [[test]] table")]
pub(super) struct TestTable {
    name: Option<Spanned<String>>,
    opponent: Option<Spanned<String>>,
    as_student: Option<Spanned<bool>>,
    positions: Option<Spanned<String>>,
    expect: Option<Spanned<Expected>>,
    rank: Option<Spanned<Rank>>,
    games: Option<Spanned<u64>>,
    openings: Option<Spanned<String>>,
    points: Option<Spanned<f64>>,
    threshold: Option<Spanned<f64>>,
}

impl Test {
    /// Reads a test and its points. `settings` are those of the rubric's `[settings]`.
    pub(super) fn read(
        spanned: &Spanned<TestTable>,
        file: &TomlFile,
        manifest: &Manifest,
        settings: &Settings,
    ) -> Result<(Self, TestPoints)> {
        let table = spanned.get_ref();
        let mut points = table.points.as_ref().map(|it| amount(file, "points", it)).transpose()?;
        let (test, kind, name) = match (&table.opponent, &table.positions, &table.rank) {
            (Some(word), None, None) => {
                table.refuse_keys(file, &["expect"], "an opponent")?;
                let series = table.series(file, settings.clone())?;
                let bot = opponent(word.get_ref(), &file.folder(), manifest);
                let bot = bot.map_err(|error| error.at(file.place(&word.span())));
                let as_student = table.as_student.as_ref().is_some_and(|it| *it.get_ref());
                if as_student && word.get_ref().contains('=') {
                    return Err(file.error(word, "an opponent with `as_student` takes no options"));
                }
                (
                    Self::Games(Games { series, opponent: bot.map(Box::new), as_student }),
                    TestKind::Games,
                    word.get_ref().as_str(),
                )
            }
            (None, Some(path), None) => {
                table.refuse_keys(file, &["as_student", "games", "openings"], "positions")?;
                let expect = table.expect.as_ref().map(|it| *it.get_ref()).unwrap_or_default();
                let positions = PositionFile { path: file.folder().join(path.get_ref()), expect };
                (Self::Positions(positions), TestKind::Positions, "positions")
            }
            (None, None, Some(rank)) => {
                table.refuse_keys(file, &["as_student", "expect", "threshold"], "`rank`")?;
                let series =
                    table.series(file, Settings { games: RANK_GAMES, ..settings.clone() })?;
                if let Some(games) = table.games.as_ref().filter(|it| it.get_ref() % 2 == 1) {
                    let why =
                        "`games` must be even here, so that both bots get each colour as often";
                    return Err(file.error(games, why));
                }
                let shares = rank.get_ref().shares(&mut points);
                (
                    Self::Rank(series),
                    TestKind::Rank(shares.map_err(|it| file.error(rank, it))?),
                    "rank",
                )
            }
            _ => {
                let why = "a test needs exactly one of the keys `opponent`, `positions` and `rank`";
                return Err(file.error(spanned, why));
            }
        };
        let points = points.ok_or_else(|| file.error(spanned, "missing key `points`"))?;
        let name = table.name.as_ref().map_or(name, |it| it.get_ref()).to_owned();
        Ok((test, TestPoints { name, points, threshold: table.threshold(file)?, kind }))
    }

    /// The board of the test's file of openings or positions. An error in that file is left to be
    /// reported when the test is given.
    pub(super) fn implied_game(&self) -> Option<Game> {
        match self {
            Self::Games(Games { series, .. }) | Self::Rank(series) => {
                series.openings.as_ref()?.implied_game().ok()?
            }
            Self::Positions(PositionFile { path, .. }) => {
                let mut game = None;
                let read = files::read_games(path, Purpose::Positions, None, &mut |first| {
                    game = Some(first.played.line.game());
                    Ok(ControlFlow::Break(()))
                });
                read.ok().and(game)
            }
        }
    }
}

impl TestTable {
    /// Where the test's name stands in the rubric, if a key gives the name.
    pub(super) fn name_span(&self) -> Option<Range<usize>> {
        self.name.as_ref().or(self.opponent.as_ref()).map(Spanned::span)
    }

    /// Fails if the table has one of the `keys`, which mean nothing in a test with `what`.
    fn refuse_keys(&self, file: &TomlFile, keys: &[&str], what: &str) -> Result<()> {
        let spans = [
            ("as_student", self.as_student.as_ref().map(Spanned::span)),
            ("expect", self.expect.as_ref().map(Spanned::span)),
            ("games", self.games.as_ref().map(Spanned::span)),
            ("openings", self.openings.as_ref().map(Spanned::span)),
            ("threshold", self.threshold.as_ref().map(Spanned::span)),
        ];
        let mut present = spans.into_iter().filter_map(|(key, span)| Some((key, span?)));
        present.find(|(key, _)| keys.contains(key)).map_or(Ok(()), |(key, span)| {
            Err(Error::input(format!("a test with {what} takes no `{key}`")).at(file.place(&span)))
        })
    }

    /// The test's games and openings, with no opponent yet.
    fn series(&self, file: &TomlFile, base: Settings) -> Result<Series> {
        let own = SettingsTable::of_series(self.games.clone(), self.openings.clone());
        let Settings { games, openings, .. } = file.settings(own, base)?;
        Ok(Series { games: Some(games), openings, ..Series::default() })
    }

    fn threshold(&self, file: &TomlFile) -> Result<Option<f64>> {
        let Some(threshold) = &self.threshold else { return Ok(None) };
        match *threshold.get_ref() {
            percent if percent == 0.0 || (percent > 1.0 && percent <= 100.0) => Ok(Some(percent)),
            _ => Err(file.error(
                threshold,
                "`threshold` must be a percentage up to 100: for half, write 50, not 0.5",
            )),
        }
    }
}

impl Rank {
    /// The share of the test's `points` for each rank. A list of points also sets `points`.
    fn shares(&self, points: &mut Option<f64>) -> Result<Vec<f64>, &'static str> {
        let list = match self {
            Self::Even(true) => return Ok(Vec::new()),
            Self::Even(false) => return Err("remove this test, or write rank = true"),
            Self::Listed(list) => list,
        };
        let is_valid = list.is_sorted_by(|better, worse| better >= worse)
            && list.iter().all(|it| (0.0..=1e6).contains(it));
        let first = *list.first().filter(|&&first| is_valid && first > 0.0).ok_or(
            "`rank` must list the points for the first rank, the second and so on, with the most \
             points first, as in [10, 8, 5]",
        )?;
        if points.replace(first).is_some_and(|stated| stated.total_cmp(&first).is_ne()) {
            return Err("`points` differs from the first rank's points: leave out `points`");
        }
        Ok(list.iter().map(|it| it / first).collect())
    }
}

impl PositionFile {
    /// Reads the positions, and finds the right moves in each.
    pub(super) fn problems(&self, settings: &Settings) -> Result<Vec<Problem>> {
        let mut problems = Vec::new();
        files::read_games(&self.path, Purpose::Positions, None, &mut |saved| {
            let line = saved.played.line;
            if let Some(game) = settings.game.filter(|&game| game != line.game()) {
                let own = line.game();
                let why =
                    format!("this position is on the {own} board, but the tests are on {game}");
                return Err(Error::input(why));
            } else if problems.len() == MAX_POSITIONS {
                return Err(Error::input("a test can have at most 1,000 positions"));
            }
            reversi_arena::judge::check_cancelled(&settings.stop)?;
            problems.push(match self.expect {
                Expected::Legal => Problem::any_move(line)?,
                Expected::Best => {
                    Problem::best_move(line.with_goal(settings.goal), &saved.comment)?
                }
            });
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(problems)
    }
}

/// Resolves a test's `opponent`. A path, also in an option, is relative to the rubric's `folder`.
/// Any other word is a bot's name as on the command line.
fn opponent(word: &str, folder: &Path, manifest: &Manifest) -> Result<Bot> {
    let beside = || manifest.bot(&paths::to_text(folder.join(word)));
    let mut bot = match word.split(':').next() {
        Some(bot) if bot.contains(['.', '/', '\\']) => beside()?,
        _ => manifest.bot(word)?,
    };
    let is_typed =
        |option: &Assignment| word.contains(&format!("{}={}", option.name, option.value));
    for option in bot.options.iter_mut().filter(|it| is_typed(it)) {
        if folder.join(&option.value).exists() {
            folder.clone_into(&mut option.folder);
        }
    }
    Ok(bot)
}
