//! What the values say about a game's moves. Every word rests on the values as they are shown.

use std::cmp::{Ordering, Reverse};

use reversi_rules::{Game, Side};
use serde::Serialize;

use super::appraisal::Appraisal;
use super::habits::gives_up;
use super::insight::{Insight, Value};
use crate::text;

/// The discs that a move must lose to be a mistake, and to be a blunder.
const MISTAKE: i32 = 6;
const BLUNDER: i32 = 12;
/// How many of a side's worst moves are named.
const MOST_NAMED: usize = 3;

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Mark {
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

/// One move beside the best one.
#[derive(Clone, Copy, Debug)]
pub struct Comment {
    game: Game,
    /// How many moves of the line come before it.
    pub at: usize,
    /// Its number, from 1. Forced passes have none, and no comment.
    pub number: usize,
    /// Who made it.
    pub side: Side,
    /// The move.
    pub played: Value,
    /// The move itself, unless its player could have chosen a better one.
    pub best: Value,
    /// Whether its loss is proven.
    pub exact: bool,
    /// Whether it is proven to turn a win into less, or a draw into a loss.
    changes_result: bool,
    /// Whether it is a pass that lets the opponent end the game with a win.
    gives_up: bool,
}

impl Comment {
    /// The discs by which it is worse than the best move.
    pub fn loss(&self) -> i32 {
        self.best.discs - self.played.discs
    }

    /// Its mark, if it is bad.
    pub fn mark(&self) -> Option<Mark> {
        match self.loss() {
            _ if self.gives_up && self.best.discs >= 0 && self.loss() > 0 => Some(Mark::Blunder),
            BLUNDER.. => Some(Mark::Blunder),
            MISTAKE.. => Some(Mark::Mistake),
            _ => self.changes_result.then_some(Mark::Mistake),
        }
    }

    /// As in "move 44, h3".
    pub fn title(&self) -> String {
        format!("move {}, {}", self.number, self.game.name_of(self.played.chosen))
    }

    /// What a marked move does, as in "gives away 6 discs: c1 was best".
    pub fn remark(&self) -> Option<String> {
        self.mark()?;
        let result = |it: Value| ["a loss", "a draw", "a win"][(it.discs.signum() + 1) as usize];
        let change = if self.changes_result && self.best.exact {
            format!(", and turns {} into {}", result(self.best), result(self.played))
        } else {
            String::new()
        };
        let (discs, best) = (discs(self.loss(), self.exact), self.game.name_of(self.best.chosen));
        Some(format!(
            "gives away {discs}{change}: {best} {} best",
            if self.exact { "was" } else { "seems" }
        ))
    }
}

fn discs(count: i32, is_exact: bool) -> String {
    format!("{}{}", if is_exact { "" } else { "about " }, text::count(count as u64, "disc"))
}

/// How one side played a game.
#[derive(Debug)]
pub struct SideSummary {
    /// The sum of its moves' losses.
    pub lost: i32,
    /// Whether all of those are proven.
    pub exact: bool,
    /// Its marked moves that lost the most, worst first.
    pub worst: Vec<Comment>,
}

impl SideSummary {
    /// What these comments say of a side.
    pub fn of(comments: &[Comment], side: Side) -> Self {
        let own = || comments.iter().filter(move |it| it.side == side);
        let mut worst: Vec<_> = own().filter(|it| it.mark().is_some()).copied().collect();
        worst.sort_by_key(|it| Reverse(it.loss()));
        worst.truncate(MOST_NAMED);
        Self { lost: own().map(Comment::loss).sum(), exact: own().all(|it| it.exact), worst }
    }

    /// As in "gave away about 12 discs".
    pub fn remark(&self) -> String {
        format!("gave away {}", discs(self.lost, self.exact))
    }
}

impl Appraisal {
    /// One for each move but the forced passes, and the passes that stand for illegal moves. A move
    /// of an imposed opening loses nothing.
    pub fn comments(&self) -> Vec<Comment> {
        let plies = self.line.plies().zip(&self.insights).enumerate();
        let chosen = plies.filter(|(_, ((position, _), _))| !position.placements().is_empty());
        let comments =
            (1..).zip(chosen).filter_map(|(number, (at, ((position, chosen), insight)))| {
                let (played, is_imposed) = (insight.of(chosen)?, at < self.opening);
                let best = Some(insight.values[0])
                    .filter(|it| !is_imposed && it.discs > played.discs)
                    .unwrap_or(played);
                Some(Comment {
                    game: position.game(),
                    at,
                    number,
                    side: position.side(),
                    played,
                    best,
                    exact: is_imposed || insight.is_exact() || insight.values.len() == 1,
                    changes_result: !is_imposed && changes_result(insight, played),
                    gives_up: gives_up(&position, chosen),
                })
            });
        comments.collect()
    }

    /// Black's expected margin in each position, and whether it is proven.
    pub fn leads(&self) -> Vec<(i32, bool)> {
        let leads = self.positions.iter().zip(&self.insights).map(|(position, insight)| {
            let empty = if position.game().allows_free_pass() { 0 } else { position.empty().len() };
            let last = position.margin() + position.margin().signum() * empty as i32;
            let lead = insight.values.first().map_or(last, |best| best.discs);
            (if position.side() == Side::Black { lead } else { -lead }, insight.is_exact())
        });
        leads.collect()
    }

    /// The last move of a finished game that changed who should win, and a sentence about it.
    pub fn decision(&self, comments: &[Comment]) -> Option<(Comment, String)> {
        let end = Some(self.line.end()).filter(|end| end.is_over())?;
        let comment =
            comments.iter().rfind(|it| it.best.discs.signum() > it.played.discs.signum())?;
        let result = if comment.side == end.side() { end.margin() } else { -end.margin() };
        let deed = match comment.played.discs.cmp(&0) {
            _ if comment.played.discs.signum() != result.signum() => return None,
            Ordering::Less => "lost the game",
            _ => "turned a win into a draw",
        };
        let doubt = if comment.changes_result { "" } else { " probably" };
        Some((*comment, format!("{}{doubt} {deed} at {}.", comment.side, comment.title())))
    }
}

fn changes_result(insight: &Insight, played: Value) -> bool {
    played.exact
        && insight.values.iter().any(|it| it.exact && it.discs.signum() > played.discs.signum())
}
