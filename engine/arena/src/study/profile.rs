//! What many games show about one player.

use reversi_rules::{Game, Side};
use serde::Serialize;

use super::comment::Comment;
use super::describe;
use super::habits::Habits;
use super::mistake::{STAGES, stage};
use crate::game_file::SavedGame;
use crate::results::Outcomes;
use crate::text::{self, Table};

/// One player's totals. The fields are the JSON's keys.
#[derive(Debug, Default, Serialize)]
pub struct Profile {
    name: String,
    games: u64,
    as_black: Outcomes,
    as_white: Outcomes,
    /// Its own, and its opponents'. So are the next.
    habits: [Habits; 2],
    /// The discs given away in each stage.
    lost: [[i64; 3]; 2],
    /// How many of its lost games were decided in each stage.
    thrown_away: [u64; 3],
    #[serde(skip)]
    has_passes: bool,
}

impl Profile {
    /// One with no games yet.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Counts a game in which it had this side, with the comments and the deciding move.
    pub fn add(
        &mut self,
        game: &SavedGame,
        side: Side,
        comments: &[Comment],
        decision: Option<&Comment>,
    ) {
        let played = &game.played;
        self.games += 1;
        self.has_passes |= played.line.game() == Game::Hex;
        self.habits[0].add(played, side);
        self.habits[1].add(played, !side);
        if game.has_result() {
            let outcomes =
                if side == Side::Black { &mut self.as_black } else { &mut self.as_white };
            *match played.winner {
                Some(winner) if winner == side => &mut outcomes.wins,
                Some(_) => &mut outcomes.losses,
                None => &mut outcomes.draws,
            } += 1;
        }

        let stages: Vec<_> = played.line.positions().map(|position| stage(&position)).collect();
        for comment in comments {
            self.lost[usize::from(comment.side != side)][stages[comment.at]] +=
                i64::from(comment.loss());
        }
        if let Some(comment) = decision.filter(|_| played.winner == Some(!side)) {
            self.thrown_away[stages[comment.at]] += 1;
        }
    }

    /// In words and tables.
    pub fn describe(&self) -> String {
        let names = [self.name.as_str(), "opponents"];
        let mut lost = Table::new(
            ["Discs given away per game (estimate)", &text::shorten(names[0], 30), names[1]],
            &[0],
        );
        for (index, name) in STAGES.iter().enumerate() {
            let means = self.lost.map(|it| format!("{:.1}", it[index] as f64 / self.games as f64));
            lost.row([format!("in the {name}")].into_iter().chain(means));
        }
        let stages = STAGES
            .iter()
            .zip(self.thrown_away)
            .map(|(name, count)| format!("{count} in the {name}"));
        format!(
            "{}\n\n{lost}\n\nIn {}, {} made the losing mistake this often: {}.\nAs Black: {}. As White: {}.",
            describe::habits_of(names, self.games, &self.habits, self.has_passes),
            text::count(self.as_black.losses + self.as_white.losses, "lost game"),
            self.name,
            stages.collect::<Vec<_>>().join(", "),
            describe::in_words(self.as_black),
            describe::in_words(self.as_white),
        )
    }
}
