//! The routes `games` and `pgn`, which read a file of games and write one game as PGN.

use std::io::Cursor;
use std::iter;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use reversi_arena::error::{Error, Result};
use reversi_arena::game_file::{GameFile, SavedGame, StatedScore, to_pgn};
use reversi_arena::judge::{PlayedGame, check_cancelled};
use reversi_arena::player::End;
use reversi_rules::Side;
use serde::{Deserialize, Serialize};

use crate::answers::TextAnswer;
use crate::games::{GameRange, ListedGame};
use crate::line_request::LineRequest;

/// The answer of the route `games`: some of the games in a file.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FileGames {
    games: Vec<ListedGame>,
    /// The number of games in the whole file.
    total: u64,
    warnings: Vec<String>,
}

/// Reads a file of games, and returns the games whose indices in the file are in `range`.
pub fn open(
    bytes: impl AsRef<[u8]> + 'static,
    range: GameRange,
    stop: &AtomicBool,
) -> Result<FileGames> {
    let (wanted, mut games, mut total) = (range.validate()?, Vec::new(), 0);
    let file = GameFile { size: bytes.as_ref().len() as u64, ..GameFile::default() };
    let warnings = file.read(Cursor::new(bytes), &mut |game| {
        check_cancelled(stop)?;
        games.extend(wanted.contains(&total).then(|| ListedGame::new(game, |name| name)));
        total += 1;
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(FileGames { games, total, warnings })
}

/// A request to write a game as PGN. The fields mean what they do in [`ListedGame`].
#[derive(Deserialize)]
pub struct PgnRequest {
    #[serde(flatten)]
    line: LineRequest,
    #[serde(default)]
    bots: [Option<String>; 2],
    #[serde(default)]
    opening: usize,
    ms: Option<Vec<Option<f64>>>,
    #[serde(default)]
    random: Vec<usize>,
    stated: Option<String>,
    event: Option<String>,
    date: Option<String>,
    end: Option<End>,
    winner: Option<usize>,
    reason: Option<String>,
}

impl PgnRequest {
    /// Writes the game as PGN.
    pub fn write(self) -> Result<TextAnswer> {
        let mut played = PlayedGame::saved(self.line.validate()?, self.opening);
        let random: Vec<_> =
            self.random.iter().filter_map(|at| at.checked_sub(self.opening)).collect();
        played.set_random_moves(&random).map_err(Error::input)?;
        if let Some(ms) = self.ms.and_then(|ms| complete_times(&ms, &played)) {
            played.set_move_ms(&ms).map_err(Error::input)?;
        }
        if let Some(end) = self.end.filter(|&end| end != End::Finished) {
            let winner = self.winner.and_then(|side| Side::ALL.get(side).copied());
            played = played.awarded(winner, end, self.reason.unwrap_or_default());
        }
        let stated = self.stated.map(|it| {
            StatedScore::parse(&it)
                .ok_or_else(|| Error::input("`stated` must be a result such as 1-0 or 33-31"))
        });
        let game = SavedGame::new(0, self.bots, played).with_stated(stated.transpose()?);
        let game = SavedGame { event: self.event, date: self.date, ..game };
        Ok(TextAnswer { text: to_pgn(&game) })
    }
}

/// The milliseconds of each move after the opening, given a request's `ms`. Returns `None` if a move
/// that was not forced has no time, because a game has times either for all its moves or for none.
fn complete_times(ms: &[Option<f64>], played: &PlayedGame) -> Option<Vec<f64>> {
    let is_forced = played.plies().map(|(before, _)| before.placements().is_empty());
    let moves = ms.iter().skip(played.opening_plies()).zip(is_forced.chain(iter::repeat(true)));
    moves.map(|(ms, is_forced)| ms.or(is_forced.then_some(0.0))).collect()
}
