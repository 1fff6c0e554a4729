//! A game that has been read and checked.

use reversi_rules::Side;

use super::score::Score;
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
    /// The result that its file states, if its moves stop short of one.
    pub stated: Option<Score>,
}

impl SavedGame {
    /// A game of which only the players are known.
    pub fn new(number: u64, names: [Option<String>; 2], played: Played) -> Self {
        Self { number, names, event: None, date: None, played, stated: None }
    }

    /// Gives an unfinished game the result that its file states.
    #[must_use]
    pub fn with_stated(mut self, score: Option<Score>) -> Self {
        if let Some(score) = score.filter(|it| it.is_result() && !self.has_result()) {
            (self.stated, self.played.winner) = (Some(score), score.winner());
        }
        self
    }

    /// A game of a tournament.
    pub fn recorded(header: &Header, fixture: Fixture, played: Played) -> Self {
        let names = fixture.bots.map(|bot| Some(header.name(bot).to_owned()));
        Self::new(fixture.number, names, played)
    }

    /// Who played a side, or else its colour.
    pub fn name(&self, side: Side) -> String {
        self.names[side.index()].clone().unwrap_or_else(|| side.to_string())
    }

    /// Whether it was played to its end, was forfeited, or has a stated result.
    pub fn has_result(&self) -> bool {
        self.played.end != End::Finished
            || self.played.line.end().is_over()
            || self.stated.is_some()
    }

    /// As in `34-30`.
    pub fn result(&self) -> String {
        let [black, white] = self.played.discs;
        match self.played.end {
            _ if let Some(score) = self.stated => format!("{}, as stated", score.in_words()),
            End::Finished if self.has_result() => format!("{black}-{white}"),
            End::Finished => "unfinished".into(),
            _ => format!("{black}-{white} by forfeit"),
        }
    }
}
