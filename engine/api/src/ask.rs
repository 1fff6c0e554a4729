//! The route `ask`, which shows what a script would do in one position of a test game.

use reversi_arena::error::{Error, ErrorKind, Result};
use reversi_arena::hint::PAGE_ADVICE;
use reversi_arena::judge::{Contestant, IllegalRule, Judge, Playable, Ruling, rule_on_move};
use reversi_arena::line::Line;
use reversi_arena::player::{Fault, Seed};
use reversi_arena::text;
use reversi_arena::trial::CodeMark;
use serde::{Deserialize, Serialize};

use crate::exam::ScriptRequest;
use crate::line_request::LineRequest;

/// A request for a script's move at the end of a line.
#[derive(Deserialize)]
pub struct AskRequest {
    /// The script that is asked.
    #[serde(flatten)]
    pub script: ScriptRequest,
    /// The `place` of the test game that the line comes from.
    #[serde(default)]
    place: u64,
    #[serde(flatten)]
    line: LineRequest,
}

/// The answer of the route `ask`.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct AskAnswer {
    /// The bot's move, or `None` if the bot made no legal move.
    r#move: Option<&'static str>,
    /// Why the bot made no legal move.
    fault: Option<String>,
    /// The line of the bot's file on which the fault occurred.
    marks: Vec<CodeMark>,
    /// The bot's time for a legal move.
    ms: Option<f64>,
    /// What the bot printed for this move.
    pub printed: String,
}

impl AskRequest {
    /// The game so far. Fails if the line is illegal, or leaves the bot nothing to choose.
    pub fn validate(&self) -> Result<Line> {
        self.line.validate_unfinished()
    }

    /// Asks `bot` for its move at the end of `line`. `bot` is an error if the bot did not load, and
    /// otherwise comes with the judge that has the test's seed and clock. `file` is the name of the
    /// bot's file. A failure of the bot is reported in the answer.
    pub fn ask(
        &self,
        bot: Result<(&dyn Playable, Judge)>,
        file: &str,
        line: &Line,
    ) -> Result<AskAnswer> {
        bot.and_then(|(bot, judge)| self.replay_and_ask(bot, line, judge)).or_else(|error| {
            if !matches!(error.kind(), ErrorKind::Bot | ErrorKind::Forfeit) {
                return Err(error);
            }
            Ok(AskAnswer {
                fault: Some(error.advised(PAGE_ADVICE)),
                marks: Vec::from_iter(CodeMark::of_error(&error, file)),
                printed: error.printed().into(),
                ..AskAnswer::default()
            })
        })
    }

    /// First shows the bot each of its side's earlier turns, and ignores its answers. So the bot has
    /// the variables and the random numbers that it had in the game, and unchanged code makes the
    /// same move as it did then.
    fn replay_and_ask(&self, bot: &dyn Playable, line: &Line, judge: Judge) -> Result<AskAnswer> {
        let (side, mut player) = (line.end().side(), bot.player(line.game())?);
        player.start(side, Seed::of_game(judge.seed.run, self.place).for_side(side))?;
        let mut contestant = Contestant::new(&mut *player, bot);
        let mut earlier = Line::at(*line.start());
        for (position, played) in line.plies() {
            if position.side() == side && !position.placements().is_empty() {
                match contestant.ask(&earlier) {
                    Err(Fault::Bot(it))
                        if it.is_survived && judge.illegal == IllegalRule::Random => {}
                    answer => drop(answer.map_err(|fault| {
                        Error::from(fault).at("on an earlier move of this game, the bot failed")
                    })?),
                }
            }
            earlier.push(played);
        }
        contestant.player.take_printed();

        let began = judge.wall_clock.map(|clock| (clock, clock()));
        let ruling = rule_on_move(&mut contestant, line, IllegalRule::Lose)?;
        let ms = began.map(|(clock, began)| text::milliseconds(clock().saturating_sub(began)));
        let printed = player.take_printed();
        match ruling {
            Ruling::Legal(chosen, _) => {
                let r#move = Some(line.game().name_of(chosen));
                Ok(AskAnswer { r#move, ms, printed, ..AskAnswer::default() })
            }
            Ruling::Excused(_, mut incident) | Ruling::Forfeit(mut incident) => {
                incident.failure.printed = printed;
                Err(Error::forfeit(incident.failure))
            }
        }
    }
}
