//! Reviews the first bot of a finished match: its key mistake in each lost game, its habits, and
//! its course's goals.

use reversi_arena::error::Result;
use reversi_arena::hint::Advice;
use reversi_arena::judge::{Notation, PlayedGame, check_cancelled};
use reversi_arena::results::{Match, Tally};
use reversi_arena::study::{Goals, Loss, Review, describe};
use reversi_arena::trial::CodeMark;
use reversi_rules::Game;
use reversi_search::Valuation;
use serde_json::{Value, json};

use crate::course::course_and_board;
use crate::system::parallel;
use crate::tournament::Lineup;

/// The most lost games that the text shows with a board.
const MAX_SHOWN: usize = 10;

/// All that a review has found.
pub struct Findings<'a> {
    review: &'a Review,
    game: Game,
    notation: Notation,
    summary: Match,
    /// The analysis of each of the review's lost games.
    losses: Vec<Loss>,
    goals: Goals,
    /// The warnings about the bot's source code.
    marks: Vec<CodeMark>,
}

impl<'a> Findings<'a> {
    /// Analyses the games that `review` has kept from the match of `lineup`.
    pub fn new(lineup: &Lineup, tally: &Tally, review: &'a Review) -> Result<Self> {
        let Lineup { game, settings, seats, .. } = lineup;
        let (bot, notation) = (&seats[0].bot, seats[0].capabilities().notation);
        let lost: Vec<_> = review.lost_games().collect();
        let losses = parallel::map(&lost, settings.jobs, |(fixture, played)| {
            check_cancelled(&settings.stop).map(|()| Loss::of(*fixture, played))
        });
        Ok(Self {
            review,
            game: *game,
            notation,
            summary: tally.summary(0),
            losses: losses.into_iter().collect::<Result<_, _>>()?,
            goals: review.goals(course_and_board(bot)?.0, (*game, notation)),
            marks: bot.script()?.map(|it| it.warnings()).unwrap_or_default(),
        })
    }

    fn lost_games(&self) -> impl Iterator<Item = (&Loss, &PlayedGame)> {
        self.losses.iter().zip(self.review.lost_games().map(|(_, played)| played))
    }

    /// The review as text. `command` returns the shell command that shows a whole game, if there is
    /// such a command.
    pub fn describe(
        &self,
        advice: Advice,
        command: impl Fn(&PlayedGame) -> Option<String>,
    ) -> String {
        let Self { game, notation, summary, .. } = self;
        let mut lines = vec![describe::heading(*game, summary)];
        for (loss, played) in self.lost_games().take(MAX_SHOWN) {
            lines.push(describe::loss(*game, *notation, loss, advice));
            lines.extend(command(played).map(|it| format!("to see the whole game: {it}")));
            lines.push(String::new());
        }
        lines.push(describe::totals(*game, summary, &self.review.habits, &self.losses));
        lines.push(format!("\n{}\n", self.goals.describe()));
        lines.extend(self.marks.iter().map(|mark| format!("warning: {}", mark.message)));
        lines.join("\n")
    }

    /// The review as the object that `review --json` prints.
    pub fn to_json(&self) -> Value {
        let losses: Vec<_> =
            self.lost_games().map(|(loss, played)| as_json(loss, played)).collect();
        json!({
            "match": self.summary, "losses": losses, "habits": self.review.habits,
            "goals": self.goals, "marks": self.marks,
        })
    }
}

fn as_json(loss: &Loss, played: &PlayedGame) -> Value {
    let (game, line) = (played.line.game(), played.written_line());
    let valued = |it: &Valuation| json!({ "move": game.name_of(it.chosen), "discs": it.discs, "exact": it.exact, "certainty": it.certainty.name() });
    let mistake = loss.mistake.as_ref().map(|it| {
        json!({
            "ply": it.ply, "number": it.number, "position": it.position.to_string(), "played": valued(&it.played),
            "better": valued(&it.better), "proven": it.proven, "stage": it.stage(),
            "after_pass": it.position.opponent_passed(),
        })
    });
    json!({
        "number": loss.fixture.number, "side": loss.side.to_string().to_lowercase(), "discs": loss.discs,
        "illegal": loss.illegal, "mistake": mistake, "start": line.start().to_string(),
        "moves": line.moves().map(|it| game.name_of(it)).collect::<Vec<_>>(),
    })
}
