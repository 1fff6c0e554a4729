//! The groups of flags that several commands share, and their conversion into `Settings`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use clap::builder::{OsStringValueParser, TypedValueParser};
use reversi::bot::manifest::{self, Manifest};
use reversi::ladder;
use reversi::settings::{self, Settings};
use reversi::system::journal::Existing;
use reversi::system::paths;
use reversi_arena::error::{Error, Result};
use reversi_arena::game_file;
use reversi_arena::judge::IllegalRule;
use reversi_arena::line::Line;
use reversi_arena::player::ClockKind;
use reversi_arena::schedule::Starts;
use reversi_arena::time::{GameTime, TimeControl};
use reversi_rules::{Game, Goal, Position};

use super::signals;

/// The flags that say where bots are looked up, and under which limits they run.
#[derive(Args)]
#[command(next_help_heading = "Running bots")]
pub(super) struct BotFlags {
    /// The manifest, a file that lists bots by name [default: strategies.toml in the current
    /// folder, or else the built-in list]
    #[arg(long, value_name = "FILE")]
    pub(super) manifest: Option<PathBuf>,
    /// The folder of the ladder that has the versions of bots, such as mine.py@2 or mine.py@last
    /// [default: ladder]
    #[arg(long, value_name = "DIR")]
    pub(super) ladder: Option<PathBuf>,
    /// Give each bot GAME seconds for a whole game, and INCREMENT more after each of its moves
    #[arg(long, value_name = "GAME[+INCREMENT]", allow_negative_numbers = true)]
    time: Option<GameTime>,
    /// The most time that a bot may use for one move. Loading a bot may take as long, or 10 seconds
    /// if that is longer [default: 5, or the limit of the bot's course; none with --time]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    move_time: Option<Duration>,
    /// Allow at least this long for a bot's first move, and do not charge that much to --time
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    first_move_time: Option<Duration>,
    /// Whether a bot's CPU time counts, or the time on the wall clock [default: cpu]
    #[arg(long, value_name = "cpu|wall")]
    clock: Option<ClockKind>,
    /// Let a bot work during its opponent's turn, instead of pausing it
    #[arg(long)]
    ponder: bool,
    /// The most memory that a bot may use [default: 1024]
    #[arg(long, value_name = "MB", allow_negative_numbers = true)]
    memory: Option<u64>,
    /// Run Rust and C bots inside this program. This is faster, but has no limits and no sandbox,
    /// so use it only for bots that you trust
    #[arg(long)]
    in_process: bool,
    /// Turn off the sandbox, so that bots can use your files and the network
    #[arg(long)]
    no_sandbox: bool,
}

/// The parser for a BOT argument. The argument may be a file name that is not valid UTF-8.
pub(super) fn bot() -> impl TypedValueParser<Value = String> {
    OsStringValueParser::new().map(paths::to_text)
}

/// Decides from `--resume` and `--force` what happens to an output file that already exists.
pub(super) fn existing(resume: bool, force: bool) -> Existing {
    match (resume, force) {
        (true, _) => Existing::Resume,
        (_, true) => Existing::Replace,
        _ => Existing::Refuse,
    }
}

fn seconds(text: &str) -> Result<Duration> {
    let refusal = |_| Error::input("give a number of seconds, such as 5 or 0.5");
    settings::seconds(text.parse().map_err(refusal)?)
}

impl BotFlags {
    /// The manifest, which also finds the versions in the ladder.
    pub(super) fn manifest(&self) -> Result<Manifest> {
        let manifest = self.manifest.as_ref().map_or_else(Manifest::find, Manifest::load)?;
        Ok(manifest.with_ladder(self.ladder_folder(), ladder::find_version))
    }

    pub(super) fn ladder_folder(&self) -> PathBuf {
        self.ladder.clone().unwrap_or_else(|| ladder::FOLDER.into())
    }

    pub(super) fn manifest_path(&self) -> &Path {
        self.manifest.as_deref().unwrap_or(Path::new(manifest::FILE_NAME))
    }

    pub(super) fn apply(&self, base: Settings) -> Settings {
        let Self { time, move_time, first_move_time, clock, ponder, .. } = *self;
        let ponder = ponder.then_some(true);
        let base =
            base.with_time_control(TimeControl { time, move_time, first_move_time, clock, ponder });
        Settings {
            memory_mb: self.memory.or(base.memory_mb),
            in_process: self.in_process,
            sandbox: !self.no_sandbox,
            stop: signals::stop_flag(),
            ..base
        }
    }

    /// The `--manifest FILE` and `--ladder DIR` arguments that make another command find the same
    /// bots. The list is empty if the user gave neither flag.
    pub(super) fn lookup_flags(&self) -> Vec<String> {
        let given = [("--manifest", &self.manifest), ("--ladder", &self.ladder)].into_iter();
        let flags =
            given.filter_map(|(flag, it)| Some([flag.into(), it.as_ref()?.display().to_string()]));
        flags.flatten().collect()
    }
}

/// The flags that choose the board and the random seed.
#[derive(Args)]
pub(super) struct BoardFlags {
    /// The board: 6x6, 8x8 or hex [default: the board of the given position or bots, or else 6x6]
    #[arg(long)]
    pub(super) game: Option<Game>,
    /// The seed for random choices. The same seed gives the same games [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl BoardFlags {
    pub(super) fn apply(&self, base: Settings) -> Settings {
        Settings { game: self.game.or(base.game), seed: self.seed.unwrap_or(base.seed), ..base }
    }

    /// The starting position of a match's first game. On hex, that position depends on the seed.
    pub(super) fn start(&self) -> Position {
        start(&self.apply(Settings::default()))
    }
}

/// The starting position of the first game of a match with these settings.
pub(super) fn start(settings: &Settings) -> Position {
    *Starts::plain(settings.game.unwrap_or_default(), settings.seed).for_pair(0).start()
}

/// The flag that says who wins a game.
#[derive(Args)]
pub(super) struct GoalFlag {
    /// Whether the side with the most discs wins, or the side with the fewest [default: most]
    #[arg(long, value_name = "most|fewest")]
    pub(super) goal: Option<Goal>,
}

impl GoalFlag {
    pub(super) fn apply(&self, base: Settings) -> Settings {
        Settings { goal: self.goal.unwrap_or(base.goal), ..base }
    }
}

/// The flags that change the rules of a game between bots.
#[derive(Args)]
pub(super) struct RuleFlags {
    #[command(flatten)]
    goal: GoalFlag,
    /// Whether an illegal move loses the game, counts as a pass, or becomes a random legal move.
    /// With `random`, an error becomes a random move too [default: lose on 6x6 and 8x8, pass on
    /// hex]
    #[arg(long, value_name = "lose|pass|random")]
    illegal: Option<IllegalRule>,
}

impl RuleFlags {
    pub(super) fn apply(&self, base: Settings) -> Settings {
        Settings { illegal: self.illegal.or(base.illegal), ..self.goal.apply(base) }
    }
}

/// The flags that give a position, either as its cells or as the moves that lead to it.
#[derive(Args)]
pub(super) struct PositionFlags {
    /// A position: the cells row by row (X is Black, O is White, - is empty), then a space, then X
    /// or O for the side to move. Put the position in quotes
    #[arg(long, allow_hyphen_values = true)]
    position: Option<String>,
    /// The moves played so far, such as f5d6c3, from the usual start or from --position
    #[arg(long, value_name = "TRANSCRIPT", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Say that the last move before this position was a pass
    #[arg(long)]
    after_pass: bool,
}

impl PositionFlags {
    /// The start and the moves that these flags give. Without `--position`, the default is `start`.
    /// If `game` is given, a position of another board is an error.
    pub(super) fn line(&self, game: Option<Game>, start: Position) -> Result<Line> {
        let read = |text: &str| -> Result<Line> {
            let likely = Some(start).filter(|_| game.is_some() || text.trim().is_empty());
            let mut lines = game_file::read_pasted(text, likely)?;
            let only = lines.pop().filter(|_| lines.is_empty());
            only.ok_or_else(|| Error::input("this text has several games: give only one"))
        };
        let mut line = match (&self.position, &self.moves) {
            (None, None) => Line::at(start),
            (None, Some(moves)) => read(moves).map_err(|error| error.at("--moves"))?,
            (Some(position), _) if position.trim().is_empty() => {
                let why = "--position is empty: give the cells and the side to move";
                return Err(Error::input(why));
            }
            (Some(position), moves) => {
                let line = read(position).map_err(|error| error.at("--position"))?;
                let moves = moves.as_deref().unwrap_or_default();
                game_file::append_moves(line, moves).map_err(|error| error.at("--moves"))?
            }
        };
        if self.after_pass {
            line = Line::at(line.end().after_pass());
        }
        check_board(line.game(), game).map(|()| line)
    }
}

/// Fails if `--game` was given, and names another board than the board of the user's position.
pub(super) fn check_board(found: Game, wanted: Option<Game>) -> Result<()> {
    let Some(wanted) = wanted.filter(|&wanted| wanted != found) else { return Ok(()) };
    Err(Error::input(format!("the position is on the {found} board, but --game is {wanted}")))
}

/// The flags of every command that plays a series of games.
#[derive(Args)]
pub(super) struct SeriesFlags {
    #[command(flatten)]
    board: BoardFlags,
    /// How many games a bot plays against each opponent [default: 10]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub(super) games: Option<u64>,
    #[command(flatten)]
    rules: RuleFlags,
    /// How many games to play at the same time [default: one for each CPU core]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    jobs: Option<usize>,
    /// Print the result as JSON, for other programs to read
    #[arg(long)]
    pub(super) json: bool,
}

impl SeriesFlags {
    pub(super) fn apply(&self, base: Settings) -> Settings {
        Settings {
            games: self.games.unwrap_or(base.games),
            ..self.rules.apply(self.board.apply(base)).with_jobs(self.jobs)
        }
    }
}
