//! This project's own protocol, `line`, which `docs/programs.md` specifies.

use std::fmt::Display;
use std::mem;

use reversi_strategy::adapter::Reply;
use reversi_strategy::{Game, Result, Thinking, Turn};

use super::protocol::{Dialogue, ProgramSetup, Protocol, parse_move_name};
use crate::limits::CourseLimits;
use crate::process::Process;

pub const LINE: Protocol = Protocol {
    name: "line",
    games: Game::ALL,
    sends_positions: true,
    takes_depth: false,
    limits: CourseLimits::NONE,
    start,
};

/// A program whose first answer has this word after its greeting is sent its time on each turn.
const TIME: &str = "time";

struct LineDialogue {
    process: Process,
    wants_time: bool,
    /// Whether the program has been asked for a move before.
    has_played: bool,
    /// The figures that followed the move in the last answer.
    thinking: Thinking,
}

fn start(setup: &ProgramSetup) -> Result<Box<dyn Dialogue>> {
    let mut process = setup.launcher.launch(&[])?;
    let greeting = process.ask(&format!("{} {}", setup.game, setup.seed));
    let greeting = greeting.map_err(|error| with_advice(&error))?;
    let wants_time = greeting.split_whitespace().skip(1).eq([TIME]);
    Ok(Box::new(LineDialogue {
        process,
        wants_time,
        has_played: false,
        thinking: Thinking::default(),
    }))
}

impl Dialogue for LineDialogue {
    fn reply(&mut self, turn: &Turn) -> Result<Reply> {
        let (position, game) = (turn.position(), turn.position().game());
        let moves: Vec<_> = position.moves().map(|chosen| game.name_of(chosen)).collect();
        let mut question = format!("{position} {}", moves.join(" "));
        if self.wants_time {
            let [left, increment] = [turn.time_left(), turn.increment()].map(|it| it.as_millis());
            question.insert_str(0, &format!("{TIME} {left} {increment}\n"));
        }
        let reply = self.process.ask(&question).map(|answer| {
            self.thinking = Thinking::from_words(&answer);
            parse_move_name(&answer, game)
        });
        match (reply, mem::replace(&mut self.has_played, true)) {
            (Ok(Reply::NoMove(why)), false) => Ok(Reply::NoMove(with_advice(&why))),
            (Err(error), false) => Err(with_advice(&error).into()),
            (reply, _) => reply,
        }
    }

    fn thinking(&self) -> Thinking {
        self.thinking
    }
}

/// Adds advice to a failure before the program's first move. This protocol is the default, so such
/// a program may have been written for another.
fn with_advice(failure: &dyn Display) -> String {
    format!("{failure}; if the program does not use the `line` protocol, {}", super::advice())
}
