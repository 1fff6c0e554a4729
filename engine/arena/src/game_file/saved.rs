//! A game that has been read and checked.

use reversi_rules::Side;

use crate::judge::Played;
use crate::player::End;
use crate::schedule::{Fixture, Header};

/// A game from a file. It may be unfinished, or a mere position.
#[derive(Clone, Debug)]
pub struct SavedGame {
    /// Its number in a record, or else its place in the file, from 0.
    pub number: u64,
    /// Black's and White's, where the file has them.
    pub names: [Option<String>; 2],
    /// The tournament or the server.
    pub event: Option<String>,
    /// As the file has it.
    pub date: Option<String>,
    /// Its moves and its result.
    pub played: Played,
}

impl SavedGame {
    /// A game of a tournament.
    pub fn recorded(header: &Header, fixture: Fixture, played: Played) -> Self {
        let names = fixture.bots.map(|bot| Some(header.name(bot).to_owned()));
        Self { number: fixture.number, names, event: None, date: None, played }
    }

    /// Who played a side, or else its colour.
    pub fn name(&self, side: Side) -> String {
        self.names[side.index()].clone().unwrap_or_else(|| side.to_string())
    }

    /// Whether it was played to its end, or forfeited.
    pub fn has_result(&self) -> bool {
        self.played.end != End::Finished || self.played.line.end().is_over()
    }

    /// As in `34-30`.
    pub fn result(&self) -> String {
        let [black, white] = self.played.discs;
        match self.played.end {
            End::Finished if self.has_result() => format!("{black}-{white}"),
            End::Finished => "unfinished".into(),
            _ => format!("{black}-{white} by forfeit"),
        }
    }
}
