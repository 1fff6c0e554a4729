//! A game that has been read from a file and checked against the rules.

use reversi_rules::{Goal, Side};

use super::score::StatedScore;
use crate::judge::PlayedGame;
use crate::player::End;
use crate::schedule::{Fixture, Header};

/// A game from a file. The game may be unfinished, or just a position with no moves.
#[derive(Clone, Debug)]
pub struct SavedGame {
    /// The game's number in a record or a ladder. In other formats, the game's index in the file,
    /// counted from 0.
    pub number: u64,
    /// The names of Black and White, if the file gives them.
    pub names: [Option<String>; 2],
    /// The tournament or the server where the game was played.
    pub event: Option<String>,
    /// The date of the game, exactly as the file writes it.
    pub date: Option<String>,
    /// In a file of positions, the text after the position's semicolon, which may list moves.
    pub comment: String,
    /// The game's moves and result.
    pub played: PlayedGame,
    /// The result that the file states, if the moves end before the game is over.
    pub stated: Option<StatedScore>,
}

impl SavedGame {
    /// Creates a game with its players' names, but no event, date or stated result.
    pub fn new(number: u64, names: [Option<String>; 2], played: PlayedGame) -> Self {
        Self {
            number,
            names,
            event: None,
            date: None,
            comment: String::new(),
            played,
            stated: None,
        }
    }

    /// If the game is unfinished, sets its result to the `score` that its file states.
    #[must_use]
    pub fn with_stated(mut self, score: Option<StatedScore>) -> Self {
        if let Some(score) = score.filter(|it| it.is_result() && !self.has_result()) {
            (self.stated, self.played.winner) =
                (Some(score), score.winner_for(self.played.line.goal()));
        }
        self
    }

    /// The same moves, as a game with this goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        if goal == self.played.line.goal() {
            return self;
        }
        let opening = self.played.opening_plies();
        let played = PlayedGame::saved(self.played.line.with_goal(goal), opening);
        Self { played, stated: None, ..self }.with_stated(self.stated)
    }

    /// Creates a game from a tournament's record, with the bots' names from the record's header.
    pub fn recorded(header: &Header, fixture: Fixture, played: PlayedGame) -> Self {
        let names = fixture.bots.map(|bot| Some(header.name(bot).to_owned()));
        Self::new(fixture.number, names, played)
    }

    /// The name of the player of `side`, or "Black" or "White" if the file gives no name.
    pub fn name(&self, side: Side) -> String {
        self.names[side].clone().unwrap_or_else(|| side.to_string())
    }

    /// Whether the game was played to its end, was forfeited, or has a result that its file states.
    pub fn has_result(&self) -> bool {
        self.played.end != End::Finished
            || self.played.line.end().is_over()
            || self.stated.is_some()
    }

    /// Whether the game has a result that no forfeit has decided.
    pub fn has_fair_result(&self) -> bool {
        self.played.end == End::Finished && self.has_result()
    }

    /// Whether the game's moves reach its end, with no forfeit.
    pub fn is_played_out(&self) -> bool {
        self.played.end == End::Finished && self.played.line.end().is_over()
    }

    /// The game's result as text, such as `34-30`, `0-64 by forfeit` or `unfinished`.
    pub fn result(&self) -> String {
        let [black, white] = self.played.discs;
        let score = match self.played.end {
            _ if let Some(score) = self.stated => format!("{}, as stated", score.in_words()),
            End::Finished if self.has_result() => format!("{black}-{white}"),
            End::Finished => "unfinished".into(),
            _ => format!("{black}-{white} by forfeit"),
        };
        if self.played.line.goal().is_most() { score } else { score + " (fewest discs win)" }
    }
}
