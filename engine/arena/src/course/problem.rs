//! A position of a rubric's test, in which a bot must find a right move.

use reversi_rules::{Goal, Move, Position};

use crate::error::{Error, Result};
use crate::judge::{IllegalRule, Incident, Judge, Ruling, check_cancelled, rule_on_move};
use crate::line::Line;
use crate::player::{Fault, Seed};
use crate::study::{self, Solution};
use crate::tournament::{Loader, Players};

/// The most empty cells of a position whose best moves are left to the solver.
const MAX_EMPTIES: u32 = 22;
/// The most memory for the solver's transposition tables, in bytes.
const TABLE_BYTES: u64 = 64 << 20;

/// A position, and the moves that count as right in that position.
#[derive(Clone, Debug)]
pub struct Problem {
    /// The position is at the end of this line.
    pub line: Line,
    /// The moves that earn the position's points.
    pub right: Vec<Move>,
}

impl Problem {
    /// A problem in which every legal move is right. Fails if there is no move to choose.
    pub fn any_move(line: Line) -> Result<Self> {
        let position = *line.end();
        if position.placements().is_empty() {
            let side = position.side();
            return Err(Error::input(format!("{side} is to move here, but cannot place a disc")));
        }
        Ok(Self { line, right: position.moves().collect() })
    }

    /// A problem in which only the best moves are right. They are the moves that the `comment`
    /// after the position lists, or else the moves with the best exact score under the line's goal.
    pub fn best_move(line: Line, comment: &str) -> Result<Self> {
        let problem = Self::any_move(line)?;
        let position = problem.line.end();
        let mut scored = listed_moves(position, comment)?;
        if scored.is_empty() {
            scored = solved_moves(position, problem.line.goal())?;
        }
        let best = scored.iter().map(|&(_, score)| score).max();
        let right = scored.into_iter().filter(|&(_, score)| Some(score) == best);
        Ok(Self { right: right.map(|(chosen, _)| chosen).collect(), ..problem })
    }

    /// Asks the bot in seat 0 for its move, as if a game had just begun in this position. An
    /// illegal move is an incident under every rule.
    pub fn ask<L: Loader>(
        &self,
        players: &mut Players<L>,
        judge: Judge,
    ) -> Result<Result<Move, Box<Incident>>> {
        let (position, side) = (*self.line.end(), self.line.end().side());
        let mut ask = || -> Result<Ruling, Fault> {
            let mut bot = players.lone_contestant(0)?;
            bot.player.start(side, Seed::of_game(judge.seed.run, 0).for_side(side))?;
            rule_on_move(&mut bot, &self.line, IllegalRule::Lose)
        };
        let ruling = ask();
        players.finish();
        // The signal that stopped the run may have killed the bot too.
        check_cancelled(judge.stop)?;
        Ok(match ruling {
            Ok(Ruling::Legal(chosen, _)) => Ok(chosen),
            Ok(Ruling::Excused(_, incident) | Ruling::Forfeit(incident)) => Err(incident),
            Err(fault) => Err(Incident::blame(side, position, fault)?.into()),
        })
    }
}

/// Reads the moves after a position, as in `c4 d3`, or with scores as in `G8:+18; H1:+12`. A
/// comment that does not begin with a move lists none.
fn listed_moves(position: &Position, comment: &str) -> Result<Vec<(Move, i32)>> {
    let parse = |word: &str| {
        let (name, score) = word.split_once(':').unwrap_or((word, "0"));
        Some((position.game().parse_move(name).ok()?, score.parse().ok()?))
    };
    let comment = comment.replace(": ", ":");
    let words: Vec<_> = comment.split([';', ',', ' ', '\t']).filter(|it| !it.is_empty()).collect();
    if words.first().and_then(|first| parse(first)).is_none() {
        return Ok(Vec::new());
    }
    let legal = |word: &&str| {
        let listed = parse(word).filter(|&(chosen, _)| position.moves().any(|it| it == chosen));
        listed.ok_or_else(|| Error::input(format!("`{word}` is not a legal move in this position")))
    };
    words.iter().map(legal).collect()
}

fn solved_moves(position: &Position, goal: Goal) -> Result<Vec<(Move, i32)>> {
    let empties = position.empty().len();
    if empties > MAX_EMPTIES as _ {
        return Err(Error::input(format!(
            "this position has {empties} empty cells, but a test solves at most {MAX_EMPTIES}: \
             write its best moves after a semicolon, as in `; c4 d3`"
        )));
    }
    let solver = study::solver(position, goal, u64::MAX, TABLE_BYTES, 1);
    Ok(Solution::exact(solver, position, true)?
        .moves
        .iter()
        .map(|it| (it.chosen, it.discs))
        .collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first of the French Othello Federation's endgame problems, whose only best move is g8.
    const ENDING: &str = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";

    fn right_moves(position: &str, comment: &str) -> Result<String> {
        let position: Position = position.parse().unwrap();
        let right = Problem::best_move(Line::at(position), comment)?.right;
        Ok(right.iter().map(|&it| position.game().name_of(it)).collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn the_best_moves_are_those_of_the_file_or_else_those_of_the_solver() {
        for (comment, expected) in [
            ("", "g8"),
            (" a hard one", "g8"),
            (" h1, A2", "h1 a2"),
            (" H7:+6; A2: +6; B1:-4;", "h7 a2"),
        ] {
            assert_eq!(right_moves(ENDING, comment).unwrap(), expected, "{comment}");
        }
    }

    #[test]
    fn a_position_is_refused_if_its_best_moves_cannot_be_known() {
        let start = "------ ------ --OX-- --XO-- ------ ------ X";
        for (position, comment, expected) in [
            (ENDING, "g8 a1", "`a1` is not a legal move"),
            (start, "", "32 empty cells"),
            ("XX---- ------ ------ ------ ------ ----OO X", "", "cannot place a disc"),
        ] {
            assert!(right_moves(position, comment).unwrap_err().reason().contains(expected));
        }
    }
}
