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

/// A program that writes this word before a move is also sent its opponent's moves from then on.
const EXPERT: &str = "EXPERT";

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
        self.is_expert |= answer.starts_with(EXPERT);
        Ok(parse_move_name(answer.trim_start_matches(EXPERT), game))
    }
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
