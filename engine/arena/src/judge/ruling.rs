//! The ruling on one move: it counts, it counts as a pass, or it forfeits the game.

use reversi_rules::{Game, Move, Position};

use super::illegal_rule::IllegalRule;
use super::incident::Incident;
use super::notation::Notation;
use crate::line::Line;
use crate::player::{Answer, End, Failure, Fault, Player};

/// A bot that is ready to be loaded, wherever its players run.
pub trait Playable {
    /// Loads it, for as many games as it survives.
    fn player(&self, game: Game) -> Result<Box<dyn Player>, Fault>;

    /// How its author writes a move.
    fn notation(&self) -> Notation;

    /// Whether it can take over a game that others have begun.
    fn takes_over(&self) -> bool {
        true
    }
}

/// A player in one game.
pub struct Contestant<'a> {
    /// Whom to ask.
    pub player: &'a mut dyn Player,
    /// How to tell its author of an illegal move.
    pub notation: Notation,
}

/// What becomes of a side's turn.
#[derive(Debug)]
pub enum Ruling {
    /// This move counts. The bot may have made a remark with it.
    Legal(Move, Option<Box<str>>),
    /// The move was illegal, and counts as a pass.
    Pass(Box<Incident>),
    /// The side has lost the game.
    Forfeit(Box<Incident>),
}

/// Asks a started player for its move at the end of the line, unless it has to pass.
///
/// It fails only where the bot is not at fault.
#[inline(always)]
#[expect(clippy::inline_always, reason = "as a call, it adds a tenth to a game of quick bots")]
pub fn rule_on_move(
    contestant: &mut Contestant,
    line: &Line,
    rule: IllegalRule,
) -> Result<Ruling, Fault> {
    let (position, placements) = (line.end(), line.end().placements());
    if placements.is_empty() {
        return Ok(Ruling::Legal(Move::Pass, None));
    }
    let answer = match contestant.player.choose(line) {
        Ok(answer) => answer,
        Err(fault) => {
            return Ok(Ruling::Forfeit(Incident::blame(position.side(), *position, fault)?.into()));
        }
    };
    Ok(match answer.chosen() {
        Some(Move::Place(cell)) if placements.contains(cell) => {
            Ruling::Legal(cell.into(), answer.text)
        }
        Some(Move::Pass) if position.game().allows_free_pass() => {
            Ruling::Legal(Move::Pass, answer.text)
        }
        _ => rule_on_illegal(contestant, position, &answer, rule),
    })
}

#[cold]
fn rule_on_illegal(
    contestant: &mut Contestant,
    position: &Position,
    answer: &Answer,
    rule: IllegalRule,
) -> Ruling {
    let reason = objection(position, answer, contestant.notation);
    let incident = |end| {
        let failure = Failure { end, reason, hint: None, printed: contestant.player.printed() };
        Box::new(Incident { side: position.side(), position: *position, failure })
    };
    match rule {
        IllegalRule::Lose => Ruling::Forfeit(incident(End::Illegal)),
        IllegalRule::Pass => Ruling::Pass(incident(End::Finished)),
    }
}

/// Why an answer is illegal.
fn objection(position: &Position, answer: &Answer, notation: Notation) -> String {
    let game = position.game();
    match answer.chosen() {
        None => answer.text.as_deref().unwrap_or("it returned no move").to_owned(),
        Some(Move::Pass) => "it passed, although it could place a disc".into(),
        Some(Move::Place(cell)) if !game.cells().contains(cell) => {
            format!("it returned cell number {}, which is not on the board", cell.index())
        }
        Some(Move::Place(cell)) => {
            let why = if position.empty().contains(cell) { "turns nothing" } else { "is taken" };
            match notation {
                Notation::Names => format!("it played {}, which {why}", game.name_of(cell)),
                Notation::RowAndColumn => {
                    format!(
                        "it returned {:?}, which is {} and {why}",
                        game.row_and_column(cell),
                        game.name_of(cell)
                    )
                }
            }
        }
    }
}
