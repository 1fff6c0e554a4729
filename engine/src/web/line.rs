//! A line of play, and all that the rules say about each position in it.

use std::collections::BTreeMap;

use axum::Json;
use reversi_host::History;
use reversi_rules::{Cells, Game, IllegalMove, Move, Position, Side};
use serde::{Deserialize, Serialize};

use super::refusal::Answer;
use crate::openings::Starts;
use crate::{Error, IllegalRule, Result};

/// A line as a request gives it.
#[derive(Deserialize)]
pub(super) struct Given {
    #[serde(with = "crate::as_text")]
    game: Game,
    /// If it is left out, the start is the one that the seed draws.
    start: Option<String>,
    #[serde(default)]
    pub(super) seed: u64,
    #[serde(default)]
    moves: Vec<String>,
    /// A record that was played with `pass` may have passes that its game forbids.
    illegal: Option<IllegalRule>,
}

/// Legal moves from a start. It never ends where a pass is forced.
#[derive(Clone, Debug)]
pub(super) struct Line {
    /// The start, and the position after each move.
    pub(super) positions: Vec<Position>,
    pub(super) moves: Vec<Move>,
}

impl Given {
    pub(super) fn start(&self) -> Result<Position> {
        let Some(text) = &self.start else {
            return Ok(Starts::new(None, self.game, self.seed)?.for_pair(0).start);
        };
        let start: Position = text.parse().map_err(Error::input)?;
        if start.game() == self.game {
            Ok(start)
        } else {
            Err(Error::input(format!("the start is not a position of {}", self.game)))
        }
    }

    pub(super) fn check(&self) -> Result<Line> {
        let start = self.start()?;
        let (mut position, mut moves) = (start, Vec::new());
        for (number, name) in (1..).zip(&self.moves) {
            let chosen = self.game.parse_move(name).map_err(Error::input)?;
            match position.play(chosen) {
                Ok(_) => {}
                Err(IllegalMove::MustPlace) if self.illegal == Some(IllegalRule::Pass) => {}
                Err(why) => return Err(Error::input(format!("move {number}, {name}, {why}"))),
            }
            position = position.play_unchecked(chosen);
            moves.push(chosen);
        }
        Ok(Line::new(start, &moves))
    }
}

impl Line {
    pub(super) fn new(start: Position, legal: &[Move]) -> Self {
        let mut line = Self { positions: vec![start], moves: Vec::new() };
        for &chosen in legal {
            line.push(chosen);
        }
        if line.end().placements().is_empty() && !line.end().is_over() {
            line.push(Move::Pass);
        }
        line
    }

    pub(super) fn push(&mut self, chosen: Move) {
        self.positions.push(self.end().play_unchecked(chosen));
        self.moves.push(chosen);
    }

    pub(super) fn end(&self) -> Position {
        self.positions[self.moves.len()]
    }

    /// The last position, where somebody has to move.
    pub(super) fn turn(&self) -> Result<Position> {
        Some(self.end())
            .filter(|end| !end.is_over())
            .ok_or_else(|| Error::input("the game is over"))
    }

    pub(super) fn history(&self) -> History {
        History::new(&self.positions[0], &self.moves)
    }

    /// The moves as Othello players write them, under the start unless that is the standard one.
    fn transcript(&self) -> String {
        let (start, game) = (self.positions[0], self.end().game());
        let plies = self.positions.iter().zip(&self.moves);
        let chosen = plies.filter(|(before, _)| !before.placements().is_empty());
        let names: Vec<_> = chosen.map(|(_, &played)| game.name_of(played)).collect();
        let moves = names.join(if game.allows_free_pass() { " " } else { "" });
        if game.start_count() == 1 && start == game.start(0) {
            moves
        } else {
            format!("{start}\n{moves}").trim_end().to_owned()
        }
    }
}

/// A line as an answer gives it.
#[derive(Serialize)]
pub(super) struct Traced {
    game: String,
    start: String,
    moves: Vec<&'static str>,
    transcript: String,
    positions: Vec<Facts>,
}

#[derive(Serialize)]
struct Facts {
    position: String,
    side: usize,
    discs: [usize; 2],
    /// The discs that each placement turns.
    placements: BTreeMap<&'static str, Vec<&'static str>>,
    /// What a pass by choice does, where one is allowed.
    pass: Option<Passing>,
    stable: Vec<&'static str>,
    over: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Passing {
    Continues,
    Ends,
}

impl From<Line> for Traced {
    fn from(line: Line) -> Self {
        let game = line.end().game();
        Self {
            game: game.to_string(),
            start: line.positions[0].to_string(),
            moves: line.moves.iter().map(|&played| game.name_of(played)).collect(),
            transcript: line.transcript(),
            positions: line.positions.iter().map(Facts::of).collect(),
        }
    }
}

impl Facts {
    fn of(position: &Position) -> Self {
        let (game, placements) = (position.game(), position.placements());
        let names = |cells: Cells| cells.iter().map(|cell| game.name_of(cell)).collect();
        let passed = position.play(Move::Pass).ok().filter(|_| !placements.is_empty());
        Self {
            position: position.to_string(),
            side: position.side().index(),
            discs: Side::ALL.map(|side| position.discs(side).len()),
            placements: (placements.iter())
                .map(|cell| (game.name_of(cell), names(position.flips(cell))))
                .collect(),
            // An opponent who cannot place a disc has to pass back.
            pass: passed.map(|next| {
                if next.placements().is_empty() { Passing::Ends } else { Passing::Continues }
            }),
            stable: names(position.stable(Side::Black) | position.stable(Side::White)),
            over: position.is_over(),
        }
    }
}

pub(super) async fn trace(Json(given): Json<Given>) -> Answer<Json<Traced>> {
    Ok(Json(given.check()?.into()))
}
