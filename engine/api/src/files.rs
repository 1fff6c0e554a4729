//! Files of games: those that users open, and the PGN that they save.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use reversi_arena::error::Result;
use reversi_arena::game_file::{GameFile, SavedGame, to_pgn};
use reversi_arena::judge::{Forfeit, Played, go_on};
use reversi_arena::player::End;
use reversi_rules::Side;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::games::{self, Span};
use crate::given::GivenLine;

/// The games of a span, by their places in the file, and how many it has.
pub fn open(bytes: impl AsRef<[u8]> + 'static, span: Span, stop: &AtomicBool) -> Result<Value> {
    let (wanted, mut games, mut total) = (span.range()?, Vec::new(), 0);
    let file = GameFile { size: bytes.as_ref().len() as u64, ..GameFile::default() };
    let warnings = file.read(Cursor::new(bytes), &mut |game| {
        go_on(stop)?;
        games.extend(wanted.contains(&total).then(|| games::describe(&game)));
        total += 1;
        Ok(ControlFlow::Continue(()))
    })?;
    Ok(json!({ "games": games, "total": total, "warnings": warnings }))
}

/// A game to be written, in the keys in which games are listed.
#[derive(Deserialize)]
pub struct GivenGame {
    #[serde(flatten)]
    line: GivenLine,
    #[serde(default)]
    bots: [Option<String>; 2],
    event: Option<String>,
    date: Option<String>,
    end: Option<End>,
    winner: Option<usize>,
    reason: Option<String>,
}

impl GivenGame {
    /// As PGN.
    pub fn write(self) -> Result<Value> {
        let winner = self.winner.and_then(|side| Side::ALL.get(side).copied());
        let end = self.end.filter(|&end| end != End::Finished);
        let forfeit =
            end.map(|end| Forfeit { winner, end, reason: self.reason.unwrap_or_default() });
        let played = Played::saved(self.line.check()?, forfeit);
        let game =
            SavedGame { number: 0, names: self.bots, event: self.event, date: self.date, played };
        Ok(json!({ "text": to_pgn(&game) }))
    }
}
