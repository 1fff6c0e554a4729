//! A game of a course's test, with the log that lets the page step through the bot's turns.

use std::collections::HashMap;

use reversi_arena::game_file::SavedGame;
use reversi_arena::judge::{PlayedGame, Ply};
use reversi_arena::schedule::Fixture;
use reversi_arena::text;
use reversi_arena::tournament::Loader;
use serde::Serialize;

use crate::answers::SideNumber;
use crate::games::ListedGame;

/// A game of the tested bot, and the side that the bot played.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct SidedGame {
    #[serde(flatten)]
    game: ListedGame<String>,
    side: SideNumber,
}

impl SidedGame {
    pub(crate) fn new(loader: &impl Loader, fixture: Fixture, played: &PlayedGame) -> Self {
        let names = fixture.bots.map(|seat| Some(loader.name(seat).to_owned()));
        let saved = SavedGame::new(fixture.number, names, played.clone());
        let game = ListedGame::new(saved, Option::unwrap_or_default);
        Self { game, side: fixture.first_side().into() }
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct TestGame {
    #[serde(flatten)]
    game: SidedGame,
    /// The game's number among the games against its opponent, which selects its random streams.
    place: u64,
    /// The turns on which the bot was asked for a move.
    turns: Vec<TestTurn>,
}

/// What the bot did on one turn.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct TestTurn {
    /// The number of moves that were played before this turn.
    at: usize,
    /// The bot's time for the move. `None` if the bot forfeited on this turn.
    ms: Option<f64>,
    printed: String,
    /// Why the bot forfeited or lost its turn, or else the adapter's warning about the move.
    remark: Option<String>,
}

impl TestGame {
    pub(crate) fn new(
        loader: &impl Loader,
        fixture: Fixture,
        played: &PlayedGame,
        mut turns: Vec<TestTurn>,
    ) -> Self {
        for turn in &mut turns {
            turn.at += played.opening_plies();
        }
        let side = fixture.first_side();
        let forfeit =
            played.incidents.last().filter(|it| it.side == side && played.reason.is_some());
        turns.extend(forfeit.map(|it| TestTurn {
            at: played.line.moves().len(),
            ms: None,
            printed: it.failure.printed.clone(),
            remark: Some(it.failure.message()),
        }));
        Self { game: SidedGame::new(loader, fixture, played), place: fixture.place, turns }
    }

    pub(crate) fn last_output(&self) -> Option<&str> {
        self.turns.iter().map(|turn| turn.printed.as_str()).rfind(|it| !it.is_empty())
    }

    pub(crate) fn outputs_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.turns.iter_mut().map(|turn| &mut turn.printed)
    }
}

/// For each game's number: how many moves have been played, and the bot's turns so far.
#[derive(Default)]
pub(crate) struct TurnLog(HashMap<u64, (usize, Vec<TestTurn>)>);

impl TurnLog {
    /// Takes note of a move by either side. Moves are counted from the end of the opening.
    pub(crate) fn add(&mut self, fixture: Fixture, ply: Ply) {
        let (moves, turns) = self.0.entry(fixture.number).or_default();
        if let Some(printed) = ply.printed.filter(|_| ply.before.side() == fixture.first_side()) {
            let ms = ply.time.map(text::milliseconds);
            turns.push(TestTurn { at: *moves, ms, printed, remark: ply.remark.map(Into::into) });
        }
        *moves += 1;
    }

    pub(crate) fn take(&mut self, fixture: Fixture) -> Vec<TestTurn> {
        self.0.remove(&fixture.number).unwrap_or_default().1
    }
}
