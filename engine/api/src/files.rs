//! Files of games: those that users open, and the PGN that they save.

use std::io::Cursor;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;

use reversi_arena::error::{Error, Result};
use reversi_arena::game_file::{GameFile, SavedGame, Score, to_pgn};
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
    #[serde(default)]
    opening: usize,
    stated: Option<String>,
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
        let played = Played::saved(self.line.check()?, forfeit).with_opening(self.opening);
        let stated = self.stated.map(|it| {
            Score::parse(&it)
                .ok_or_else(|| Error::input("`stated` is no result such as 1-0 or 33-31"))
        });
        let game = SavedGame::new(0, self.bots, played).with_stated(stated.transpose()?);
        let game = SavedGame { event: self.event, date: self.date, ..game };
        Ok(json!({ "text": to_pgn(&game) }))
    }
}
