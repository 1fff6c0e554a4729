//! What a pickle stores of a game. Users keep pickles, so later releases must read this format.

use pyo3::prelude::*;
use reversi_arena::game_file::{SavedGame, StatedScore};
use reversi_arena::judge::PlayedGame;
use reversi_arena::line::Line;
use reversi_arena::player::End;
use reversi_rules::{Position, Side};
use serde::{Deserialize, Serialize};

use crate::errors::value_error;

/// The version of a pickled `Game` or `Batch`.
pub const VERSION: u32 = 1;

pub fn check_version(version: u32) -> PyResult<()> {
    if version == VERSION {
        return Ok(());
    }
    Err(value_error("this pickle was made by a later release of reversi_arena: upgrade to read it"))
}

/// All of a game that Python can see, directly or through a dataset.
#[derive(Serialize, Deserialize)]
struct PickledGame {
    version: u32,
    number: u64,
    names: [Option<String>; 2],
    goal: String,
    start: String,
    is_after_pass: bool,
    moves: Vec<String>,
    opening_plies: usize,
    discs: [u32; 2],
    is_winner_black: Option<bool>,
    end: End,
    illegal: [u32; 2],
    random_moves: Vec<usize>,
    stated: Option<String>,
}

pub fn write_game(game: &SavedGame) -> PyResult<String> {
    let (played, line) = (&game.played, &game.played.line);
    let pickled = PickledGame {
        version: VERSION,
        number: game.number,
        names: game.names.clone(),
        goal: line.goal().to_string(),
        start: line.start().to_string(),
        is_after_pass: line.start().opponent_passed(),
        moves: line.moves().map(|it| line.game().name_of(it).into()).collect(),
        opening_plies: played.opening_plies(),
        discs: played.discs,
        is_winner_black: played.winner.map(|side| side == Side::Black),
        end: played.end,
        illegal: played.illegal,
        random_moves: played.random_moves.clone(),
        stated: game.stated.map(|score| score.to_string()),
    };
    serde_json::to_string(&pickled).map_err(value_error)
}

pub fn read_game(state: &str) -> PyResult<SavedGame> {
    let pickled: PickledGame = serde_json::from_str(state).map_err(value_error)?;
    check_version(pickled.version)?;
    let start: Position = pickled.start.parse().map_err(value_error)?;
    let moves = pickled.moves.iter().map(|name| start.game().parse_move(name));
    let moves = moves.collect::<Result<Vec<_>, _>>().map_err(value_error)?;
    let line = Line::after(start.after_passes(pickled.is_after_pass.into()), moves);
    let line = line.with_goal(pickled.goal.parse().map_err(value_error)?);

    let mut played = PlayedGame::saved(line, pickled.opening_plies);
    played.winner = pickled.is_winner_black.map(|it| if it { Side::Black } else { Side::White });
    (played.discs, played.end) = (pickled.discs, pickled.end);
    (played.illegal, played.random_moves) = (pickled.illegal, pickled.random_moves);
    let stated = pickled.stated.as_deref().and_then(StatedScore::parse);
    Ok(SavedGame { stated, ..SavedGame::new(pickled.number, pickled.names, played) })
}
