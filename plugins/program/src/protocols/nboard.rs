//! Version 2 of the protocol of the program `NBoard`, which `NTest` and Edax speak.

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Move, Result, Thinking, Turn};

use super::process::Process;
use super::protocol::{Dialogue, Protocol, Terms, by_name, rows};

pub const NBOARD: Protocol = Protocol {
    name: "nboard",
    games: &[Game::Eight],
    sends_positions: true,
    takes_depth: true,
    start,
};

const DEPTH: u32 = 6;

struct NBoard {
    process: Process,
    pings: u32,
    /// What the engine expected of its last move.
    margin: Option<f64>,
}

#[expect(clippy::needless_pass_by_value, reason = "it has the type that a protocol asks for")]
fn start(terms: Terms) -> Result<Box<dyn Dialogue>> {
    let mut engine = NBoard { process: (terms.launch)(&[])?, pings: 0, margin: None };
    engine.tell(&format!("nboard 2\nset depth {}", terms.depth.unwrap_or(DEPTH)))?;
    Ok(Box::new(engine))
}

impl NBoard {
    /// Sends commands, and waits until the engine has carried them out.
    fn tell(&mut self, commands: &str) -> Result<()> {
        self.pings += 1;
        self.process.say(&format!("{commands}\nping {}", self.pings));
        while self.line_after("pong")? != self.pings.to_string() {}
        Ok(())
    }

    /// The rest of the next line that begins with this word. The others count as printed.
    fn line_after(&mut self, word: &str) -> Result<String> {
        loop {
            let line = self.process.hear()?;
            match line.strip_prefix(word) {
                Some(rest) => return Ok(rest.trim().to_owned()),
                None => eprintln!("{line}"),
            }
        }
    }
}

impl Dialogue for NBoard {
    fn reply(&mut self, turn: &Turn) -> Result<Reply> {
        let position = turn.position();
        let cells = rows(&position, ["-", "*", "O"]).concat().concat();
        let side = ["*", "O"][position.side().index()];
        self.tell(&format!("set game (;GM[Othello]PC[reversi]TY[8]BO[8 {cells} {side}];)"))?;
        self.process.say("go");

        let answer = self.line_after("===")?;
        let mut fields = answer.split(['/', ' ']);
        let name = fields.next().unwrap_or_default();
        self.margin = fields.next().and_then(|margin| margin.parse().ok());
        let is_pass = name.eq_ignore_ascii_case("PA");
        Ok(if is_pass { Reply::Move(Move::Pass) } else { by_name(name, Game::Eight) })
    }

    fn thinking(&self) -> Thinking {
        let nothing = Thinking::default();
        self.margin.map_or(nothing, |margin| nothing.with_margin(margin))
    }
}
