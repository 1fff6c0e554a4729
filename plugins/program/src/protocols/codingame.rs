//! The Othello contest on the site codingame.com.

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Result, Turn};

use super::process::Process;
use super::protocol::{Dialogue, Protocol, Terms, by_name, rows};

pub const CODINGAME: Protocol = Protocol {
    name: "codingame",
    games: &[Game::Eight, Game::Six],
    sends_positions: true,
    takes_depth: false,
    start,
};

/// With this before a move, a program asks to be told its opponent's moves from then on.
const EXPERT: &str = "EXPERT";

struct CodinGame {
    process: Process,
    is_expert: bool,
}

#[expect(clippy::needless_pass_by_value, reason = "it has the type that a protocol asks for")]
fn start(terms: Terms) -> Result<Box<dyn Dialogue>> {
    let mut process = (terms.launch)(&[])?;
    process.say(&format!("{}\n{}", terms.side.index(), terms.game.width()));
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
        Ok(by_name(answer.trim_start_matches(EXPERT), game))
    }
}

/// All since the program's last placement, as in `c3;e6;` or `pass;`.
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
