//! Lists of games: the JSON form of a game, and the route that lists the games of a tournament.

use std::collections::BTreeMap;
use std::iter;
use std::ops::Range;
use std::sync::atomic::AtomicBool;

use reversi_arena::error::{Error, Result};
use reversi_arena::game_file::SavedGame;
use reversi_arena::judge::check_cancelled;
use reversi_arena::player::End;
use reversi_arena::record::Reader;
use reversi_arena::text;
use reversi_rules::Goal;
use serde::{Deserialize, Serialize};

use crate::answers::SideNumber;

/// The maximum number of games in one answer.
const MAX_PER_ANSWER: u64 = 1000;

/// The games that a request asks for: `count` consecutive games, starting at number `from`.
#[derive(Clone, Copy, Deserialize)]
pub struct GameRange {
    from: u64,
    count: u64,
}

impl GameRange {
    pub(crate) fn validate(self) -> Result<Range<u64>> {
        if self.count > MAX_PER_ANSWER {
            return Err(Error::input("ask for at most 1,000 games at once"));
        }
        Ok(self.from..self.from.saturating_add(self.count))
    }
}

/// The answer of `GET tournaments/ID/games`.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GameList {
    games: Vec<ListedGame<String>>,
}

/// Lists the games of a tournament's record whose numbers are in `range`. `record` is `None` if the
/// tournament has not written anything yet.
pub fn list(record: Option<Reader>, range: GameRange, stop: &AtomicBool) -> Result<GameList> {
    let (wanted, mut games) = (range.validate()?, BTreeMap::new());
    let Some(mut reader) = record else { return Ok(GameList::default()) };
    while (games.len() as u64) < range.count
        && let Some((fixture, played)) = reader.next_game()?
    {
        check_cancelled(stop)?;
        if wanted.contains(&fixture.number) {
            let saved = SavedGame::recorded(reader.header(), fixture, played);
            let listed = || ListedGame::new(saved, Option::unwrap_or_default);
            games.entry(fixture.number).or_insert_with(listed);
        }
    }
    Ok(GameList { games: games.into_values().collect() })
}

/// A game in a list. Its `game`, `start` and `moves` can be sent back in a request as a line.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ListedGame<Name = Option<String>> {
    number: u64,
    game: String,
    #[serde(default, with = "text::as_text", skip_serializing_if = "Goal::is_most")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<String>", optional))]
    goal: Goal,
    /// The names of Black and White. A tournament always has them, but a file of games may not.
    bots: [Name; 2],
    event: Option<String>,
    date: Option<String>,
    /// The result in words, such as "34-30" or "unfinished".
    result: String,
    /// The result that the file states, in PGN's notation, if the moves stop before the game's end.
    stated: Option<String>,
    /// How many of the first `moves` are an opening that the players did not choose.
    opening: usize,
    start: String,
    moves: Vec<&'static str>,
    /// Under a time control, the milliseconds that each of `moves` took. An opening move and a
    /// forced pass have no time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    ms: Option<Vec<Option<f64>>>,
    discs: [u32; 2],
    winner: Option<SideNumber>,
    end: End,
    /// Why the game was forfeited, if it was.
    reason: Option<String>,
    /// How many illegal moves Black and White made.
    illegal: [u32; 2],
    /// The indices of those `moves` that the judge chose at random.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<Vec<usize>>", optional))]
    random: Vec<usize>,
}

impl<Name> ListedGame<Name> {
    pub(crate) fn new(saved: SavedGame, to_name: fn(Option<String>) -> Name) -> Self {
        let (result, played) = (saved.result(), saved.played);
        let game = played.line.game();
        let times = iter::repeat_n(None, played.opening_plies()).chain(played.time_of_plies());
        let ms = times.map(|time| time.map(text::milliseconds));
        Self {
            number: saved.number,
            game: game.to_string(),
            goal: played.line.goal(),
            random: played.random_moves.iter().map(|at| played.opening_plies() + at).collect(),
            bots: saved.names.map(to_name),
            event: saved.event,
            date: saved.date,
            result,
            stated: saved.stated.map(|it| it.to_string()),
            opening: played.opening_plies(),
            start: played.line.start().to_string(),
            moves: played.line.moves().map(|chosen| game.name_of(chosen)).collect(),
            ms: (!played.move_times.is_empty()).then(|| ms.collect()),
            discs: played.discs,
            winner: played.winner.map(SideNumber::from),
            end: played.end,
            reason: played.reason,
            illegal: played.illegal,
        }
    }
}
