//! Our own protocol, which `docs/programs.md` specifies.

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Result, Turn};

use super::process::Process;
use super::protocol::{Dialogue, Protocol, Terms, by_name};

pub const LINE: Protocol =
    Protocol { name: "line", games: Game::ALL, sends_positions: true, takes_depth: false, start };

struct Line(Process);

#[expect(clippy::needless_pass_by_value, reason = "it has the type that a protocol asks for")]
fn start(terms: Terms) -> Result<Box<dyn Dialogue>> {
    let mut process = (terms.launch)(&[])?;
    process.ask(&format!("{} {}", terms.game, terms.seed))?;
    Ok(Box::new(Line(process)))
}

impl Dialogue for Line {
    fn reply(&mut self, turn: &Turn) -> Result<Reply> {
        let (position, game) = (turn.position(), turn.position().game());
        let moves: Vec<_> = position.moves().map(|chosen| game.name_of(chosen)).collect();
        Ok(by_name(&self.0.ask(&format!("{position} {}", moves.join(" ")))?, game))
    }
}
