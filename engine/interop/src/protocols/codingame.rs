//! The protocol of the Othello contest on the site codingame.com.

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Result, Turn};

use super::protocol::{Dialogue, ProgramSetup, Protocol, parse_move_name, rows};
use crate::limits::CourseLimits;
use crate::process::Process;

pub const CODINGAME: Protocol = Protocol {
    name: "codingame",
    games: &[Game::Eight, Game::Six],
    sends_positions: true,
    takes_depth: false,
    // The first turn includes the start of the program, because no greeting marks its end.
    limits: CourseLimits { first_move: Some(2.0), ..CourseLimits::NONE },
    start,
};

/// A program that writes this word with a move is also sent its opponent's moves from then on.
const EXPERT: &str = "EXPERT";
/// The rest of an answer after this word is a message for the contest's viewers.
const MESSAGE: &str = "MSG";

struct CodinGame {
    process: Process,
    is_expert: bool,
}

fn start(setup: &ProgramSetup) -> Result<Box<dyn Dialogue>> {
    let mut process = setup.launcher.launch(&[])?;
    process.send(&format!("{}\n{}", setup.side.index(), setup.game.width()));
    Ok(Box::new(CodinGame { process, is_expert: false }))
}

impl Dialogue for CodinGame {
    fn reply(&mut self, turn: &Turn) -> Result<Reply> {
        let (position, game) = (turn.position(), turn.position().game());
        let mut lines: Vec<_> =
            rows(&position, [".", "0", "1"]).iter().map(|row| row.concat()).collect();
        lines.extend(self.is_expert.then(|| opponents_moves(turn)));
        lines.push(position.placements().len().to_string());
        lines.extend(position.placements().iter().map(|cell| game.name_of(cell).to_owned()));

        let answer = self.process.ask(&lines.join("\n"))?;
        let (reply, asks_for_moves) = parse_answer(&answer, game);
        self.is_expert |= asks_for_moves;
        Ok(reply)
    }
}

/// Returns the move in an answer, and whether the answer asks for expert mode. Like the contest's
/// referee, this drops the message, and then the word `EXPERT` and all spaces. Unlike the referee,
/// it also accepts other words after a move.
fn parse_answer(answer: &str, game: Game) -> (Reply, bool) {
    let action = answer.split_once(MESSAGE).map_or(answer, |(action, _)| action);
    let name = action.replace(EXPERT, "");
    let joined = game.parse_move(&name.split_whitespace().collect::<String>());
    (joined.map_or_else(|_| parse_move_name(&name, game), Reply::Move), action.contains(EXPERT))
}

/// The opponent's moves since the program last placed a disc, as in `c3;e6;` or `pass;`.
fn opponents_moves(turn: &Turn) -> String {
    let (mut position, mut names) = (turn.start(), String::new());
    for played in turn.moves() {
        if position.side() != turn.position().side() {
            names.extend([position.game().name_of(played), ";"]);
        } else if played.cell().is_some() {
            names.clear();
        }
        position = position.play_unchecked(played);
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_read_as_the_contests_referee_reads_it() {
        let d3 = || Reply::Move(Game::Eight.parse_move("d3").unwrap());
        for (answer, is_expert) in [
            ("d3MSG hi", false),
            ("d3 MSG an EXPERT move", false),
            ("D 3", false),
            ("EXPERT d3", true),
            ("d3 EXPERT", true),
            ("d3EXPERTMSGe6", true),
        ] {
            assert!(parse_answer(answer, Game::Eight) == (d3(), is_expert), "{answer}");
        }
        assert!(matches!(parse_answer("MSG d3", Game::Eight).0, Reply::NoMove(_)));
    }
}
