//! The route `move`, which asks a bot for one move, and judges that move by the rules of a match.

use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::hint::PAGE_ADVICE;
use reversi_arena::judge::{Contestant, IllegalRule, Playable, Recovery, Ruling, rule_on_move};
use reversi_arena::line::Line;
use reversi_arena::player::{End, Player, Seed};
use reversi_arena::time::GameClock;
use reversi_rules::{Game, Goal, Side};
use serde::{Deserialize, Serialize};

use crate::line_request::LineRequest;

/// A request for a bot's move in the last position of a line.
#[derive(Deserialize)]
pub struct MoveRequest {
    /// The name of the bot that is to move.
    pub bot: String,
    /// The penalty if this move is illegal. The default is the board's own rule.
    rule: Option<IllegalRule>,
    #[serde(flatten)]
    line: LineRequest,
}

impl MoveRequest {
    /// Returns the game so far, and the bot's role in it. Fails if the game is illegal or over.
    pub fn validate(&self) -> Result<(Line, BotRole)> {
        let line = self.line.validate_unfinished()?;
        let (game, goal, side) = (line.game(), line.goal(), line.end().side());
        let rule = self.rule.unwrap_or(IllegalRule::of(game));
        Ok((line, BotRole { game, goal, rule, side, seed: self.line.seed }))
    }
}

/// The board, rules, side and seed that a bot plays with. A bot stays loaded, and keeps its variables,
/// between requests that give it the same role.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BotRole {
    /// The board.
    pub game: Game,
    /// Whether the most discs win, or the fewest.
    pub goal: Goal,
    rule: IllegalRule,
    side: Side,
    seed: u64,
}

impl BotRole {
    /// Whether `self` and `other` are Black and White in the same game.
    pub fn is_opposite(self, other: Self) -> bool {
        self == Self { side: !other.side, ..other }
    }
}

/// The answer of the route `move`: the bot's move, or the reason why the bot forfeits.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MoveAnswer {
    /// The move, or `None` if the bot forfeits.
    r#move: Option<&'static str>,
    /// Why the bot forfeits, or why the judge has played a pass or a random move for it.
    fault: Option<String>,
    /// The kind of forfeit, if the bot forfeits.
    end: Option<End>,
    /// The last output that the bot printed. It is empty unless there is a `fault`.
    pub printed: String,
}

impl MoveAnswer {
    /// Whether the bot has forfeited the game.
    pub fn is_forfeit(&self) -> bool {
        self.r#move.is_none()
    }
}

/// A bot that plays a game on the page. The bot is loaded when it is first asked for a move.
pub struct Opponent {
    role: BotRole,
    player: Option<Box<dyn Player>>,
    /// The game up to and including the bot's last move.
    history: Option<Line>,
    /// The time that the bot has left in that game.
    clock: GameClock,
    recovery: Recovery,
}

impl Opponent {
    /// Makes an opponent whose bot is not loaded yet.
    pub fn new(role: BotRole) -> Self {
        let (clock, recovery) = (GameClock::default(), Recovery::new(true));
        Self { role, player: None, history: None, clock, recovery }
    }

    /// Asks `bot` for its move at the end of `line`. `bot` is an error if the bot did not build.
    ///
    /// A failure of the bot is reported in the answer. Only other failures are returned as errors.
    pub fn reply(&mut self, bot: Result<&dyn Playable>, mut line: Line) -> Result<MoveAnswer> {
        let (played, end, fault) = match bot.and_then(|bot| self.rule(bot, &line)) {
            Ok(Ruling::Legal(played, _)) => (Some(played), None, None),
            Ok(Ruling::Excused(played, it)) => {
                (Some(played), None, Some(Error::forfeit(it.failure)))
            }
            Ok(Ruling::Forfeit(it)) => {
                (None, Some(it.failure.end), Some(Error::forfeit(it.failure)))
            }
            Err(error) if error.kind() == ErrorKind::Bot => (None, Some(End::Crash), Some(error)),
            Err(error) => return Err(error),
        };
        if let Some(played) = played {
            line.push(played);
            self.history = Some(line);
        }
        Ok(MoveAnswer {
            r#move: played.map(|played| self.role.game.name_of(played)),
            end,
            printed: fault.as_ref().map_or("", Error::printed).into(),
            fault: fault.map(|fault| fault.advised(PAGE_ADVICE)),
        })
    }

    fn rule(&mut self, bot: &dyn Playable, line: &Line) -> Result<Ruling> {
        let BotRole { game, rule, side, seed, .. } = self.role;
        // If the user has taken moves back, the bot is told that a new game starts.
        let is_same_game = self.history.as_ref().is_some_and(|history| line.continues(history));
        self.player.take_if(|player| !is_same_game && !player.finish());
        let usable = self.player.take().map_or_else(|| bot.player(game), Ok)?;
        let player = &mut **self.player.insert(usable);
        let mut contestant = Contestant::new(player, bot);
        if is_same_game {
            (contestant.clock, contestant.recovery) = (self.clock, self.recovery);
        } else {
            // The bot gets the random numbers that it would get in the first game of a match.
            contestant.start(side, Seed::of_game(seed, 0))?;
        }
        let ruling = rule_on_move(&mut contestant, line, rule)?;
        (self.clock, self.recovery) = (contestant.clock, contestant.recovery);
        Ok(ruling)
    }
}
