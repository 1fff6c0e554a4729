//! Version 2 of the `NBoard` protocol, which the Othello engines `NTest` and Edax speak.

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Move, Result, Thinking, Turn};

use super::protocol::{Dialogue, ProgramSetup, Protocol, parse_move_name, rows};
use crate::limits::CourseLimits;
use crate::process::Process;

pub const NBOARD: Protocol = Protocol {
    name: "nboard",
    games: &[Game::Eight],
    sends_positions: true,
    takes_depth: true,
    limits: CourseLimits::NONE,
    start,
};

/// The search depth, if the user has not set the option `depth`.
const DEFAULT_DEPTH: u32 = 6;

struct NBoard {
    process: Process,
    pings: u32,
    /// The final disc margin that the engine predicted with its last move.
    margin: Option<f64>,
}

fn start(setup: &ProgramSetup) -> Result<Box<dyn Dialogue>> {
    let mut engine = NBoard { process: setup.launcher.launch(&[])?, pings: 0, margin: None };
    engine.tell(&format!("nboard 2\nset depth {}", setup.depth.unwrap_or(DEFAULT_DEPTH)))?;
    Ok(Box::new(engine))
}

impl NBoard {
    /// Sends commands, and waits until the engine has carried them out.
    fn tell(&mut self, commands: &str) -> Result<()> {
        self.pings += 1;
        self.process.send(&format!("{commands}\nping {}", self.pings));
        while self.line_after("pong")? != self.pings.to_string() {}
        Ok(())
    }

    /// Reads until a line begins with `word`, and returns the rest of that line. Skipped lines go
    /// to stderr, where the judge collects them as the bot's printed output.
    fn line_after(&mut self, word: &str) -> Result<String> {
        loop {
            let line = self.process.receive()?;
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
        let side = ["*", "O"][position.side()];
        // The game that is sent begins at this position, so its whole time is the time left.
        let seconds = turn.game_time_left().map(|_| turn.time_left().as_secs());
        let time = seconds.map(|it| format!("TI[{}:{:02}]", it / 60, it % 60)).unwrap_or_default();
        self.tell(&format!("set game (;GM[Othello]PC[reversi]{time}TY[8]BO[8 {cells} {side}];)"))?;
        self.process.send("go");

        let answer = self.line_after("===")?;
        let mut fields = answer.split(['/', ' ']);
        let name = fields.next().unwrap_or_default();
        self.margin = fields.next().and_then(|margin| margin.parse().ok());
        let is_pass = name.eq_ignore_ascii_case("PA");
        Ok(if is_pass { Reply::Move(Move::Pass) } else { parse_move_name(name, Game::Eight) })
    }

    fn thinking(&self) -> Thinking {
        let nothing = Thinking::default();
        self.margin.map_or(nothing, |margin| nothing.with_margin(margin))
    }
}
