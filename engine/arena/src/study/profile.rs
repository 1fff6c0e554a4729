//! A player's profile over many games, for `analyse --player`: results, habits and mistakes.

use reversi_rules::{Game, Side};
use serde::Serialize;

use super::comment::Comment;
use super::describe;
use super::habits::Habits;
use super::mistake::{STAGES, stage};
use crate::game_file::SavedGame;
use crate::results::Outcomes;
use crate::text::{self, Table};

/// One player's totals over the analysed games. The field names are the JSON keys.
#[derive(Debug, Default, Serialize)]
pub struct Profile {
    name: String,
    games: u64,
    as_black: Outcomes,
    as_white: Outcomes,
    /// The habits of [the player, the player's opponents].
    habits: [Habits; 2],
    /// The discs given away in each stage of the game, by [the player, the player's opponents].
    lost: [[i64; 3]; 2],
    /// For each stage of the game, how many games the player lost through a mistake in that stage.
    thrown_away: [u64; 3],
    #[serde(skip)]
    has_passes: bool,
}

impl Profile {
    /// Creates a profile with no games, for the player with this name.
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Adds a game in which the player had `side`. `comments` evaluate the game's moves, and
    /// `decision` is the move that decided the game, if one did.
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

    /// The profile as text, with tables of habits and of discs given away.
    pub fn describe(&self) -> String {
        let names = [self.name.as_str(), "opponents"];
        let title = "Discs given away per game (estimate)";
        let mut lost = Table::new([title, &text::shorten(names[0], 30), names[1]], &[0]);
        let mut stages = Vec::new();
        for (index, name) in STAGES.iter().enumerate() {
            let means = self.lost.map(|it| format!("{:.1}", it[index] as f64 / self.games as f64));
            lost.row([format!("in the {name}")].into_iter().chain(means));
            stages.push(format!("{} in the {name}", self.thrown_away[index]));
        }
        format!(
            "{}\n\n{lost}\n\nIn {}, {} made the losing mistake this often: {}.\nAs Black: {}. As White: {}.",
            describe::habits_of(names, self.games, &self.habits, self.has_passes),
            text::count(self.as_black.losses + self.as_white.losses, "lost game"),
            self.name,
            stages.join(", "),
            describe::in_words(self.as_black),
            describe::in_words(self.as_white),
        )
    }
}
