//! Measures a bot against the three goals of the 6x6 course: to value stable discs, to look ahead,
//! and to be quick.

use std::time::Duration;

use reversi_rules::{Cell, Game, Move, Position, Side};
use reversi_search::Analyst;
use serde::Serialize;

use super::comment::MISTAKE;
use crate::course::Course;
use crate::judge::{Notation, PlayedGame};
use crate::text;

/// The node budget for checking that a move which gave stable discs away was really a mistake.
const CHECK_NODES: u64 = 30_000;

/// How a bot did on each of the three goals.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Goals {
    heading: &'static str,
    /// The goals, in this order: stable discs, looking ahead, and speed.
    goals: [Goal; 3],
}

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Goal {
    title: &'static str,
    /// Whether the bot has met the goal. `None` if the games cannot tell, or there is no target.
    met: Option<bool>,
    text: String,
    /// The moves that missed this goal, worst first.
    oversights: Vec<Oversight>,
}

/// A mistake that lets the opponent's best reply gain stable discs, where another move does not.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Oversight {
    /// The game's index among the games that were measured.
    game: usize,
    /// The move's index among the game's moves.
    at: usize,
    /// By how many discs the safer move is better, as estimated by a search.
    loss: f64,
    text: String,
}

impl Goals {
    /// Measures a bot in `games`, each of which comes with the bot's side. The bot took `time` for
    /// all its moves in those games.
    pub fn measure(
        course: &Course,
        (game, notation): (Game, Notation),
        games: &[(&PlayedGame, Side)],
        time: Duration,
    ) -> Self {
        let (mut analyst, mut oversights, mut moves) = (Analyst::new(game), Vec::new(), 0);
        for (index, &(played, side)) in games.iter().enumerate() {
            let plies = played.line.plies().enumerate().skip(played.opening_plies());
            for (at, (position, chosen)) in plies.filter(|(_, (it, _))| it.side() == side) {
                moves += u64::from(!position.placements().is_empty());
                let found = chosen.cell().and_then(|it| safer_move(&mut analyst, &position, it));
                oversights.extend(found.map(|SaferMove { cell, stable, loss }| {
                    let [played, safer] = [chosen, cell.into()].map(|it| notation.write(game, it));
                    let discs = text::count(stable.unsigned_abs().into(), "stable disc");
                    let text = format!(
                        "After the opponent's best reply, {played} leaves the bot {discs} worse \
                         off than {safer} would."
                    );
                    Oversight { game: index, at, loss, text }
                }));
            }
        }
        oversights.sort_by(|a, b| b.loss.total_cmp(&a.loss));
        // A game that ended in a forfeit lacks most of its moves, and the time of its last move.
        let are_whole = games.iter().all(|(played, _)| played.line.end().is_over());
        let mut goals = [
            stable_discs(game, games),
            looking_ahead(oversights, moves),
            speed(course, game, are_whole.then_some(games.len()), moves, time),
        ];
        for goal in &mut goals {
            goal.met = goal.met.filter(|_| are_whole && course.sets_goals);
        }
        let heading = if course.sets_goals { "The course's goals" } else { "How the bot plays" };
        Self { heading, goals }
    }

    /// A line for each goal, as `review` prints it.
    pub fn describe(&self) -> String {
        let line = |Goal { title, text, .. }: &Goal| format!("{title}: {text}");
        self.goals.each_ref().map(line).join("\n")
    }
}

/// Counts stable discs when three quarters of a game are over. At the end of a game nearly every
/// disc is stable, so the count would only repeat the score.
fn stable_discs(game: Game, games: &[(&PlayedGame, Side)]) -> Goal {
    let empty = game.start(0).empty().len() / 4;
    let counts = games.iter().filter_map(|&(played, side)| {
        let late = played.line.positions().find(|it| it.empty().len() <= empty || it.is_over())?;
        Some([side, !side].map(|it| late.stable(it).len()))
    });
    let (counts, title) = (counts.collect::<Vec<_>>(), "Stable discs");
    if counts.is_empty() {
        let text = "No game lasted long enough to count them.".into();
        return Goal { title, text, ..Goal::default() };
    }
    let mean = |index| counts.iter().map(|it: &[_; 2]| it[index] as f64).sum::<f64>();
    let [own, other] = [0, 1].map(|index| mean(index) / counts.len() as f64);
    let text = format!(
        "With {empty} cells left, the bot held {own:.1} discs that can never be flipped, and its \
         opponent held {other:.1}, on average."
    );
    Goal { title, met: Some(own > other), text, ..Goal::default() }
}

fn looking_ahead(oversights: Vec<Oversight>, moves: u64) -> Goal {
    let text = format!(
        "A look at the opponent's best reply would have avoided {} in the bot's {}.",
        text::count(oversights.len() as u64, "mistake"),
        text::count(moves, "move")
    );
    // Even a bot that looks ahead may value other things above stable discs, so no count fails.
    let met = (moves > 0 && oversights.is_empty()).then_some(true);
    Goal { title: "Looking ahead", met, text, oversights }
}

/// Scales the bot's time in `games` games to the length of the course's test. `games` is `None` if
/// some game ended early.
fn speed(course: &Course, game: Game, games: Option<usize>, moves: u64, time: Duration) -> Goal {
    let (title, seconds) = ("Speed", time.as_secs_f64());
    let Some(games) = games.filter(|_| moves > 0) else {
        let text = "The time is not measured, because not every game was played to its end.".into();
        return Goal { title, text, ..Goal::default() };
    };
    let test_games = course.test_games();
    let for_test = seconds * test_games as f64 / games as f64;
    let limit = course.time_limit(game).map(|limit| limit.as_secs_f64());
    let text = format!(
        "The bot takes {:.1} ms a move, which is {for_test:.2} s for {test_games} games. {}",
        1000.0 * seconds / moves as f64,
        limit.map_or("The course sets no limit.".into(), |it| format!("The course allows {it} s."))
    );
    Goal { title, met: limit.map(|limit| for_test <= limit), text, ..Goal::default() }
}

/// A move that would have been safer than the move that was played.
#[derive(Debug)]
struct SaferMove {
    cell: Cell,
    /// How much greater its lead in stable discs is, after the opponent's best reply.
    stable: i32,
    /// By how many discs a search prefers it.
    loss: f64,
}

/// Finds the move that a look at the opponent's best reply would have preferred to `played`. A
/// search must agree that `played` was a mistake beside it, so that a good sacrifice is not blamed.
fn safer_move(analyst: &mut Analyst, position: &Position, played: Cell) -> Option<SaferMove> {
    let lead = |cell| stable_lead_after_reply(position, cell);
    let (safest, own) = (position.placements().best_by(lead), lead(played));
    if safest.contains(played) {
        return None;
    }
    let values = analyst.moves(position, CHECK_NODES);
    let value = values.iter().find(|it| it.chosen == Move::Place(played))?.discs;
    let (cell, better) = values.iter().find_map(|it| {
        it.chosen.cell().filter(|&cell| safest.contains(cell)).map(|cell| (cell, it.discs))
    })?;
    let loss = better - value;
    (loss >= MISTAKE.into()).then(|| SaferMove { cell, stable: lead(cell) - own, loss })
}

/// The mover's stable discs minus the opponent's, after the move `cell` and the reply that makes
/// this lead smallest.
fn stable_lead_after_reply(position: &Position, cell: Cell) -> i32 {
    let (side, after) = (position.side(), position.play_unchecked(cell));
    let lead = |it: Position| it.stable(side).len() as i32 - it.stable(!side).len() as i32;
    let replies = after.placements().iter().map(|reply| after.play_unchecked(reply));
    replies.map(lead).min().unwrap_or_else(|| lead(after))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::SIX;
    use crate::line::Line;

    /// Black's b2 lets White take the corner a1, by way of White's disc on c3. Black's a3 does not.
    const BESIDE_A_CORNER: &str = "------ --OX-- -OOX-- --OO-- ------ ------ X";

    /// Measures Black in a game that begins with `first`. If the game `is_whole`, both sides then
    /// play their first legal move until the end.
    fn measure(first: &str, is_whole: bool, milliseconds: u64) -> [Goal; 3] {
        let start: Position = BESIDE_A_CORNER.parse().unwrap();
        let mut line = Line::after(start, start.parse_transcript(first).unwrap());
        while is_whole && !line.end().is_over() {
            line.push(line.end().moves().next().unwrap());
        }
        let games = [(&PlayedGame::saved(line, 0), Side::Black)];
        let time = Duration::from_millis(milliseconds);
        Goals::measure(&SIX, (Game::Six, Notation::Names), &games, time).goals
    }

    #[test]
    fn a_move_that_opens_a_corner_is_an_oversight_even_if_the_corner_is_not_taken() {
        let [_, Goal { oversights, .. }, _] = measure("b2", false, 0);
        assert!(oversights[0].text.contains("b2 leaves the bot 1 stable disc worse off"));
        assert!(measure("a3", false, 0)[1].oversights.is_empty());
    }

    #[test]
    fn the_time_is_scaled_to_the_six_games_of_the_test() {
        let met = |milliseconds| measure("a3", true, milliseconds)[2].met;
        assert_eq!([met(160), met(170)], [Some(true), Some(false)]);
    }

    #[test]
    fn no_goal_is_met_in_a_game_that_ended_early() {
        assert_eq!(measure("a3", false, 0).map(|goal| goal.met), [None; 3]);
    }
}
