//! Names every public item of the four library crates, with its type. This file stops compiling if
//! a public item is removed or changed.

#![expect(clippy::type_complexity, reason = "the signatures are what is pinned")]

use std::error::Error as StdError;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::{FusedIterator, Sum};
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Sub};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use reversi::{
    Bot, BotInfo, BotOption, Error, ErrorKind, Existing, Hypothesis, IllegalRule, Manifest, Match,
    Openings, Outcomes, Result, Results, Settings, Shard, Sprt, SprtState, Standing, Tournament,
};
use reversi_rules::{Cell, Cells, CellsIter, Game, IllegalMove, Move, ParseError, Position, Side};
use reversi_search::{Analyst, Progress, Valuation};
use reversi_strategy::adapter::{Adapter, Reply};
use reversi_strategy::{OptionSpec, Rng, Setup, Strategy, Turn, best_moves, export};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Asserts at compile time that each listed type implements all the listed traits.
macro_rules! have {
    ($($type:ty),+: $($bounds:tt)+) => {
        const _: () = {
            const fn has<T: $($bounds)+>() {}
            $(has::<$type>();)+
        };
    };
}

/// Asserts at compile time that each expression is allowed in a constant, and has the given type.
macro_rules! constant {
    ($($value:expr => $type:ty;)+) => { $(const _: $type = $value;)+ };
}

/// Asserts at compile time that a struct has the listed fields, with the listed types.
macro_rules! fields {
    ($structure:ty { $($($field:ident),+: $type:ty;)+ }) => {
        $($(const _: fn(&$structure) -> &$type = |it| &it.$field;)+)+
    };
}

// reversi-rules

have!(Cell, Move, Game, Side: Copy + Ord + Hash + Debug + Send + Sync);
have!(Cells, Position: Copy + Eq + Hash + Debug + Send + Sync);
have!(Game, Cells: Default);
have!(Game, Position: Display + FromStr<Err = ParseError>);
have!(Side: Display + Not<Output = Side>);
have!(Move: From<Cell> + From<Option<Cell>>);
have!(Cells: From<Cell> + FromIterator<Cell> + IntoIterator<Item = Cell, IntoIter = CellsIter>);
have!(Cells: BitAnd<Output = Cells> + BitOr<Output = Cells> + BitXor<Output = Cells> + Sub<Output = Cells>);
have!(CellsIter: Clone + Debug + ExactSizeIterator<Item = Cell> + FusedIterator);
have!(ParseError, IllegalMove: Clone + Eq + StdError + Send + Sync);
have!(IllegalMove: Copy);

const CELL: Cell = Cell::new(0).unwrap();

constant! {
    CELL.index() => usize;
    Move::Place(CELL).cell() => Option<Cell>;
    |it| match it { Move::Place(_) | Move::Pass => () } => fn(Move);
    |it| match it { Side::Black | Side::White => () } => fn(Side);
    (Side::ALL, Side::Black.index()) => ([Side; 2], usize);
    [IllegalMove::NotEmpty, IllegalMove::TurnsNothing, IllegalMove::MustPlace, IllegalMove::GameOver] => [IllegalMove; 4];

    Cells::from_bits(1).or_if_empty(Cells::EMPTY).bits() => u64;
    (Cells::EMPTY.len(), Cells::EMPTY.is_empty(), Cells::EMPTY.contains(CELL)) => (usize, bool, bool);
    (Cells::EMPTY.first(), Cells::EMPTY.iter()) => (Option<Cell>, CellsIter);
    |it| it.best_by(Cell::index) => fn(Cells) -> Cells;

    (Game::ALL, Game::Six, Game::Eight.allows_free_pass(), Game::Hex.start_count()) => (&[Game], Game, bool, usize);
    Game::start => fn(Game, usize) -> Position;
    Game::width => fn(Game) -> usize;
    [Game::cells, Game::corners, Game::edges] => [fn(Game) -> Cells; 3];
    Game::next_to => fn(Game, Cells) -> Cells;
    Game::rank => fn(Game, Cell) -> u8;
    Game::cell_at => fn(Game, usize, usize) -> Option<Cell>;
    Game::row_and_column => fn(Game, Cell) -> (usize, usize);
    Game::name_of => fn(Game, Cell) -> &'static str;
    Game::name_of => fn(Game, Move) -> &'static str;
    Game::parse_move => fn(Game, &str) -> Result<Move, ParseError>;

    Position::new => fn(Game, Cells, Cells, Side) -> Option<Position>;
    Position::after_pass => fn(Position) -> Position;
    Position::game => fn(&Position) -> Game;
    Position::side => fn(&Position) -> Side;
    [Position::opponent_passed, Position::is_over] => [fn(&Position) -> bool; 2];
    [Position::discs, Position::placements_of, Position::stable] => [fn(&Position, Side) -> Cells; 3];
    [Position::empty, Position::placements, Position::next_to_empty_corners] => [fn(&Position) -> Cells; 3];
    Position::disc_at => fn(&Position, Cell) -> Option<Side>;
    Position::margin => fn(&Position) -> i32;
    Position::flips => fn(&Position, Cell) -> Cells;
    Position::leader => fn(&Position) -> Option<Side>;
    Position::play => fn(&Position, Cell) -> Result<Position, IllegalMove>;
    Position::play_unchecked => fn(&Position, Option<Cell>) -> Position;
    Position::parse_transcript => fn(&Position, &str) -> Result<Vec<Move>, ParseError>;
    Position::perft => fn(&Position, u32) -> u64;
    |it| Box::new(it.moves()) => fn(&Position) -> Box<dyn Iterator<Item = Move>>;
    |it, marks| it.diagram(marks).to_string() => fn(&Position, &[(Cell, char)]) -> String;
}

// reversi-strategy

have!(OptionSpec, Turn: Copy + Debug + Send + Sync);
have!(Setup, Reply: Clone + Debug + Send + Sync);
have!(Reply: Eq);
have!(Turn: From<Position>);
have!(Rng: Debug);

constant! {
    |it| it => fn(reversi::strategy::Result<u8>) -> Result<u8, Box<dyn StdError>>;
    |it| it => fn((reversi_strategy::Cell, reversi_strategy::Cells, reversi_strategy::Game)) -> (Cell, Cells, Game);
    |it| it => fn((reversi_strategy::Move, reversi_strategy::Position, reversi_strategy::Side)) -> (Move, Position, reversi::rules::Side);

    [OptionSpec::number("a", "b"), OptionSpec::flag("a", "b"), OptionSpec::text("a", "b"), OptionSpec::path("a", "b")] => [OptionSpec; 4];
    Setup::new(Game::Six) => Setup;
    Setup::with => fn(Setup, &str, &str) -> Setup;
    Setup::game => fn(&Setup) -> Game;
    Setup::get => for<'a> fn(&'a Setup, &str) -> Option<&'a str>;
    Setup::option => fn(&Setup, &str) -> reversi_strategy::Result<f64>;

    |source| Rng::new(source) => for<'a> fn(&'a mut dyn FnMut() -> u64) -> Rng<'a>;
    |rng| (rng.next_u64(), rng.below(2)) => fn(&mut Rng) -> (u64, usize);
    |rng| [rng.pick([1]), rng.pick_weighted([1], usize::from)] => fn(&mut Rng) -> [Option<u8>; 2];
    |turn| [turn.position(), turn.start()] => fn(&Turn) -> [Position; 2];
    |turn| (turn.moves().len(), turn.moves().next_back()) => fn(&Turn) -> (usize, Option<Move>);
    |it| best_moves(it, 1_u32, Position::margin) => fn(&Position) -> Vec<Move>;
    Reply::Remarked => fn(Move, String) -> Reply;
    Reply::NoMove => fn(String) -> Reply;
}

struct First;

impl Strategy for First {
    const ABOUT: &str = "Takes the first cell.";
    const GAMES: &[Game] = Game::ALL;
    const OPTIONS: &[OptionSpec] = &[OptionSpec::integer("depth", 1..=2, "unused").or("1")];

    fn new(_: &Setup) -> reversi_strategy::Result<Self> {
        Ok(Self)
    }

    fn choose(&mut self, turn: &Turn, _: &mut Rng) -> Move {
        turn.position().placements().first().into()
    }
}

export!(First);

impl Adapter for First {
    type Bot = ();

    const ABOUT: &str = "Always passes.";
    const GAMES: &[Game] = &[Game::Hex];
    const OPTIONS: &[OptionSpec] = &[];

    fn open(_: Setup) -> reversi_strategy::Result<Self> {
        Ok(Self)
    }

    fn start(&mut self, _: Side, _: &mut Rng) -> reversi_strategy::Result<()> {
        Ok(())
    }

    fn reply((): &mut (), _: &Turn, _: &mut Rng) -> reversi_strategy::Result<Reply> {
        Ok(Reply::Move(Move::Pass))
    }
}

// reversi-search

have!(Analyst: Debug + Send);
have!(Progress: Clone + Debug + Send + Sync);
have!(Valuation: Copy + Debug + PartialEq);
fields!(Valuation { chosen: Move; discs: f64; exact: bool; });

constant! {
    Analyst::new => fn(Game) -> Analyst;
    Analyst::with_resources => fn(Game, usize, usize) -> Analyst;
    Analyst::allow => fn(&mut Analyst, u64);
    Analyst::progress => fn(&Analyst) -> Progress;
    Analyst::moves => fn(&mut Analyst, &Position, u64) -> Vec<Valuation>;
    Analyst::rank => fn(&mut Analyst, &Position, &mut [Move]);
    Analyst::may_solve => fn(&Position, u64) -> bool;
    Analyst::solve => fn(&mut Analyst, &Position) -> Option<i32>;
    Analyst::reaches => fn(&mut Analyst, &Position, i32) -> Option<bool>;
    Analyst::first_to_reach => fn(&mut Analyst, &Position, &[Move], i32) -> Option<Option<Move>>;
    Analyst::best_line => fn(&mut Analyst, &Position, i32) -> Option<Vec<Move>>;
    Progress::nodes => fn(&Progress) -> u64;
}

// reversi

have!(Bot, Error, Manifest, Openings, Settings: Clone + Debug + Send + Sync);
have!(BotInfo, BotOption, Match, Results, Standing: Clone + Debug + Serialize + Send + Sync);
have!(ErrorKind, Existing, Hypothesis, IllegalRule, Outcomes, Shard: Copy + Debug + Eq + Send + Sync);
have!(Sprt, SprtState: Copy + Debug + PartialEq + Serialize + Send + Sync);
have!(Tournament: Debug + Send + Sync);
have!(Error: StdError);
have!(Outcomes, Settings, Standing: Default);
have!(Outcomes: Add<Output = Outcomes> + Sum + Serialize);
have!(Openings, IllegalRule, Shard: Display + Eq + FromStr<Err = Error>);
have!(IllegalRule, Sprt: Serialize + DeserializeOwned);
have!(Hypothesis: Serialize);
have!(Sprt: FromStr<Err = Error> + TryFrom<[f64; 2], Error = Error> + Into<[f64; 2]>);

fields!(BotInfo { name, about: String; games: Vec<Game>; options: Vec<BotOption>; });
fields!(BotOption { name, help: String; value: Option<String>; });
fields!(SprtState { llr: f64; verdict: Option<Hypothesis>; });
fields!(Results { standings: Vec<Standing>; pairings: Vec<Match>; missing: u64; });
fields!(Standing {
    name: String; games, wins, draws, losses, pieces, forfeits, illegal: u64; points: f64;
    discs: i64; elo, elo_low, elo_high: Option<f64>; as_black, as_white: Outcomes;
});
fields!(Match {
    bots: [String; 2]; games, wins, draws, losses, distinct: u64; discs: i64; points: f64;
    pieces, forfeits, illegal: [u64; 2]; passed, established: bool; ms_per_move: [Option<f64>; 2];
    quality, elo, elo_low, elo_high, los: Option<f64>; as_black, as_white: Outcomes;
    sprt: Option<SprtState>;
});
fields!(Settings {
    game: Option<Game>; games, seed: u64; jobs: usize; illegal: Option<IllegalRule>;
    move_time: Option<Duration>; memory_mb: Option<u64>; in_process, sandbox: bool;
    openings: Option<Openings>; sprt: Option<Sprt>; shard: Option<Shard>; stop: Arc<AtomicBool>;
});

constant! {
    [ErrorKind::Input, ErrorKind::Bot, ErrorKind::Forfeit, ErrorKind::System, ErrorKind::Stopped] => [ErrorKind; 5];
    [Existing::Refuse, Existing::Replace, Existing::Resume] => [Existing; 3];
    [IllegalRule::Lose, IllegalRule::Pass] => [IllegalRule; 2];
    |it| match it { Hypothesis::H0 | Hypothesis::H1 => () } => fn(Hypothesis);
    Outcomes { wins: 1_u64, draws: 2_u64, losses: 3_u64 } => Outcomes;
    Openings::Random => fn(u32) -> Openings;
    Openings::File => fn(PathBuf) -> Openings;
    Error::kind => fn(&Error) -> ErrorKind;

    Bot::named => fn(&str) -> Result<Bot>;
    Bot::name => fn(&Bot) -> &str;
    Bot::info => fn(&Bot, &Settings) -> Result<BotInfo>;
    Bot::choose => fn(&Bot, &Position, &Settings) -> Result<Move>;

    Manifest::find => fn() -> Result<Manifest>;
    Manifest::built_in => fn() -> Manifest;
    Manifest::load => fn(PathBuf) -> Result<Manifest>;
    Manifest::load => fn(&'static str) -> Result<Manifest>;
    Manifest::settings => fn(&Manifest) -> Settings;
    Manifest::bots => fn(&Manifest) -> Result<Vec<Bot>>;
    Manifest::bot => fn(&Manifest, &str) -> Result<Bot>;

    Tournament::round_robin => fn(&[Bot], &Settings) -> Result<Tournament>;
    Tournament::between => fn(&Bot, &Bot, &Settings) -> Result<Tournament>;
    Tournament::record => fn(Tournament, &'static str, Existing) -> Tournament;
    Tournament::play => fn(&Tournament) -> Result<Results>;
    |it| it.withdrawn().collect() => fn(&Tournament) -> Vec<(&str, &str)>;
    reversi::play_reversi => fn(&Bot, u64, u64) -> Result<Match>;
}

#[test]
fn a_linked_strategy_gets_the_result_that_it_got() {
    let result = reversi::play_reversi(&Bot::of::<First>("first"), 100, 1).unwrap();
    assert_eq!((result.wins, result.draws, result.losses, result.discs), (3, 0, 97, -2210));
}
