//! A bot in a game on the page, judged as in a match.

use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::judge::{Contestant, IllegalRule, Playable, Ruling, rule_on_move};
use reversi_arena::line::Line;
use reversi_arena::player::{End, Player, Seed};
use reversi_rules::{Game, Move, Side};
use serde::{Deserialize, Serialize};

use crate::given::GivenLine;

/// A request for a move.
#[derive(Deserialize)]
pub struct Question {
    /// Who is asked.
    pub bot: String,
    #[serde(flatten)]
    line: GivenLine,
}

impl Question {
    /// The line to move in, and the part that the bot has in it.
    pub fn check(&self) -> Result<(Line, Part)> {
        let line = self.line.check()?;
        if line.end().is_over() {
            return Err(Error::input("the game is over"));
        }
        let part = Part { game: line.game(), side: line.end().side(), seed: self.line.seed };
        Ok((line, part))
    }
}

/// One side of one game. A bot keeps its memory for as long as it has the same part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Part {
    /// The board.
    pub game: Game,
    side: Side,
    seed: u64,
}

impl Part {
    /// Whether the two are the sides of one game.
    pub fn is_opposite(self, other: Self) -> bool {
        self == Self { side: !other.side, ..other }
    }
}

/// What came of a bot's turn.
#[derive(Serialize)]
pub struct RuledMove {
    /// `None` if the bot forfeits.
    r#move: Option<&'static str>,
    /// Why it forfeits, or why its move counts as a pass.
    fault: Option<String>,
    /// The kind of forfeit.
    end: Option<End>,
    /// The end of its output, after a fault.
    pub printed: String,
}

impl RuledMove {
    /// Whether the bot has lost the game.
    pub fn is_forfeit(&self) -> bool {
        self.r#move.is_none()
    }
}

/// A bot that is loaded for its first move.
pub struct Opponent {
    part: Part,
    player: Option<Box<dyn Player>>,
    /// The game as the player knows it, with its last move.
    known: Option<Line>,
}

impl Opponent {
    /// One that has not moved yet.
    pub fn new(part: Part) -> Self {
        Self { part, player: None, known: None }
    }

    /// The move of a bot, which may have failed to build. It fails only where that is not at fault.
    pub fn reply(&mut self, bot: Result<&dyn Playable>, mut line: Line) -> Result<RuledMove> {
        let ruling = bot.and_then(|bot| self.rule(bot, &line));
        let end = match &ruling {
            Ok(Ruling::Forfeit(incident)) => Some(incident.failure.end),
            Ok(_) => None,
            Err(_) => Some(End::Crash),
        };
        let (played, fault) = match ruling {
            Ok(Ruling::Legal(played, _)) => (Some(played), None),
            Ok(Ruling::Pass(incident)) => {
                (Some(Move::Pass), Some(Error::forfeit(incident.failure)))
            }
            Ok(Ruling::Forfeit(incident)) => (None, Some(Error::forfeit(incident.failure))),
            Err(error) if error.kind() == ErrorKind::Bot => (None, Some(error)),
            Err(error) => return Err(error),
        };
        if let Some(played) = played {
            line.push(played);
            self.known = Some(line);
        }
        Ok(RuledMove {
            r#move: played.map(|played| self.part.game.name_of(played)),
            end,
            printed: fault.as_ref().map_or("", Error::printed).into(),
            fault: fault.map(|fault| fault.reason().into()),
        })
    }

    fn rule(&mut self, bot: &dyn Playable, line: &Line) -> Result<Ruling> {
        let Part { game, side, seed } = self.part;
        // After an undo it starts a new game.
        let goes_on = self.known.as_ref().is_some_and(|known| line.continues(known));
        self.player.take_if(|player| !goes_on && !player.finish());
        let usable = self.player.take().map_or_else(|| bot.player(game), Ok)?;
        let player = &mut **self.player.insert(usable);
        if !goes_on {
            // It gets the stream of the first game of a match.
            player.start(side, Seed::of_game(seed, 0).for_side(side))?;
        }
        let mut contestant = Contestant { player, notation: bot.notation() };
        Ok(rule_on_move(&mut contestant, line, IllegalRule::of(game))?)
    }
}
