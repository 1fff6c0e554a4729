//! Thinking about a game, a step at a time. The page keeps what is known, and sends it back.

use std::sync::atomic::AtomicBool;

use reversi_arena::error::Result;
use reversi_arena::study::{Appraisal, Comment, Insight, SideSummary, Value};
use reversi_rules::{Game, Side};
use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::given::GivenLine;

/// A request for the next step.
#[derive(Deserialize)]
pub struct Studied {
    #[serde(flatten)]
    line: GivenLine,
    /// How many of the moves are an imposed opening.
    #[serde(default)]
    opening: usize,
    /// How many moves are on the board. If it is left out, all are.
    at: Option<usize>,
    /// The `positions` of an earlier answer, as far as they are this line's.
    #[serde(default)]
    known: Vec<Known>,
}

#[derive(Serialize, Deserialize)]
struct Known {
    nodes: u64,
    values: Vec<Valued>,
    line: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Valued {
    r#move: String,
    discs: i8,
    exact: bool,
}

impl Known {
    fn of(game: Game, insight: &Insight) -> Self {
        let valued = |it: &Value| Valued {
            r#move: game.name_of(it.chosen).into(),
            discs: it.discs as i8,
            exact: it.exact,
        };
        Self {
            nodes: insight.nodes,
            values: insight.values.iter().map(valued).collect(),
            line: insight.line.iter().map(|&chosen| game.name_of(chosen).into()).collect(),
        }
    }

    fn insight(&self, game: Game) -> Insight {
        let value = |it: &Valued| {
            Some(Value {
                chosen: game.parse_move(&it.r#move).ok()?,
                discs: it.discs.into(),
                exact: it.exact,
            })
        };
        Insight {
            nodes: self.nodes,
            values: self.values.iter().filter_map(value).collect(),
            line: self.line.iter().map_while(|name| game.parse_move(name).ok()).collect(),
        }
    }
}

/// All that is known after one more search, and all that follows from it.
pub fn think(studied: &Studied, stop: &AtomicBool) -> Result<Json> {
    let line = studied.line.check()?;
    let (game, length) = (line.game(), line.moves().len());
    let shown = studied.at.unwrap_or(length).min(length);
    let known = studied.known.iter().map(|it| it.insight(game)).collect();
    let mut appraisal = Appraisal::new(line, studied.opening, known);
    appraisal.think(shown, stop)?;

    let comments = appraisal.comments();
    let comment = |it: &Comment| {
        json!({
            "at": it.at, "number": it.number, "side": it.side.index(), "move": game.name_of(it.played.chosen),
            "best": game.name_of(it.best.chosen), "loss": it.loss(), "exact": it.exact, "mark": it.mark(),
            "remark": it.remark(),
        })
    };
    let sides = Side::ALL.map(|side| {
        let summary = SideSummary::of(&comments, side);
        json!({ "remark": summary.remark(), "worst": summary.worst.iter().map(|it| it.at).collect::<Vec<_>>() })
    });
    let leads = appraisal
        .leads()
        .into_iter()
        .map(|(discs, exact)| json!({ "discs": discs, "exact": exact }));
    Ok(json!({
        "positions": appraisal.insights().iter().map(|it| Known::of(game, it)).collect::<Vec<_>>(),
        "leads": leads.collect::<Vec<_>>(),
        "comments": comments.iter().map(comment).collect::<Vec<_>>(),
        "sides": sides,
        "decision": appraisal.decision(&comments).map(|(it, text)| json!({ "at": it.at, "text": text })),
        "done": appraisal.is_done(shown),
    }))
}
