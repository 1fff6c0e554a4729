//! This project's own protocol, `line`, which `docs/programs.md` specifies.

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Result, Turn};

use super::protocol::{Dialogue, ProgramSetup, Protocol, parse_move_name};
use crate::process::Process;

pub const LINE: Protocol =
    Protocol { name: "line", games: Game::ALL, sends_positions: true, takes_depth: false, start };

struct LineDialogue(Process);

fn start(setup: &ProgramSetup) -> Result<Box<dyn Dialogue>> {
    let mut process = setup.launcher.launch(&[])?;
    process.ask(&format!("{} {}", setup.game, setup.seed))?;
    Ok(Box::new(LineDialogue(process)))
}

impl Dialogue for LineDialogue {
    fn reply(&mut self, turn: &Turn) -> Result<Reply> {
        let (position, game) = (turn.position(), turn.position().game());
        let moves: Vec<_> = position.moves().map(|chosen| game.name_of(chosen)).collect();
        Ok(parse_move_name(&self.0.ask(&format!("{position} {}", moves.join(" ")))?, game))
    }
}
