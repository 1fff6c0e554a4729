//! The routes `values` and `graph`, which evaluate every legal move of a position.

use std::sync::atomic::AtomicBool;

use reversi_arena::error::Result;
use reversi_arena::judge::check_cancelled;
use reversi_rules::Position;
use reversi_search::{Analyst, Certainty};
use serde::{Deserialize, Serialize};

use crate::line_request::LineRequest;

/// The node budget of the route `values`. The search takes about a tenth of a second.
const VALUES_NODES: u64 = 2_000_000;
/// The node budget for each position in the route `graph`. A whole game takes about half a second.
const GRAPH_NODES: u64 = 200_000;

/// The evaluation of one legal move. The route `study` gives `discs` as a whole number.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(concrete(Discs = f64)))]
pub(crate) struct MoveValue<Discs> {
    pub(crate) r#move: String,
    /// The number of discs by which the side to move is expected to win. It is negative for a loss.
    pub(crate) discs: Discs,
    /// Whether `discs` is the result of perfect play, and not an estimate.
    pub(crate) exact: bool,
    #[serde(default)]
    pub(crate) certainty: CertaintyName,
}

impl<Discs> MoveValue<Discs> {
    pub(crate) fn new(name: &str, discs: Discs, certainty: Certainty) -> Self {
        let exact = certainty == Certainty::Exact;
        Self { r#move: name.into(), discs, exact, certainty: certainty.into() }
    }

    /// The value's certainty. A request may give `exact` alone.
    pub(crate) fn certainty(&self) -> Certainty {
        match self.certainty {
            CertaintyName::Estimate if self.exact => Certainty::Exact,
            CertaintyName::Estimate => Certainty::Estimate,
            CertaintyName::Probable => Certainty::Probable,
            CertaintyName::AlmostCertain => Certainty::AlmostCertain,
            CertaintyName::Exact => Certainty::Exact,
        }
    }
}

/// How far a value can be trusted.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub(crate) enum CertaintyName {
    #[default]
    Estimate,
    Probable,
    AlmostCertain,
    Exact,
}

impl From<Certainty> for CertaintyName {
    fn from(certainty: Certainty) -> Self {
        match certainty {
            Certainty::Estimate => Self::Estimate,
            Certainty::Probable => Self::Probable,
            Certainty::AlmostCertain => Self::AlmostCertain,
            Certainty::Exact => Self::Exact,
        }
    }
}

/// The answer of the route `values`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct MoveValues {
    values: Vec<MoveValue<f64>>,
}

/// The answer of the route `graph`.
#[derive(Serialize)]
pub struct LineValues {
    positions: Vec<Vec<MoveValue<f64>>>,
}

/// Evaluates every legal move in the last position of a line. The best move comes first.
pub fn values(request: &LineRequest) -> Result<MoveValues> {
    let end = *request.validate_for_analysis()?.end();
    Ok(MoveValues { values: evaluate(&mut Analyst::new(end.game()), &end, VALUES_NODES) })
}

/// Evaluates every legal move in every position of a line, with a smaller search than [`values`].
pub fn graph(request: &LineRequest, stop: &AtomicBool) -> Result<LineValues> {
    let line = request.validate_for_analysis()?;
    let mut analyst = Analyst::new(line.game());
    let (forwards, mut positions) = (line.positions().collect::<Vec<_>>(), Vec::new());
    // The last position is searched first, because its results speed up the earlier positions.
    for position in forwards.iter().rev() {
        check_cancelled(stop)?;
        positions.push(evaluate(&mut analyst, position, GRAPH_NODES));
    }
    positions.reverse();
    Ok(LineValues { positions })
}

fn evaluate(analyst: &mut Analyst, position: &Position, nodes: u64) -> Vec<MoveValue<f64>> {
    let name = |chosen| position.game().name_of(chosen);
    let values = analyst.moves(position, nodes).into_iter();
    values.map(|it| MoveValue::new(name(it.chosen), it.discs, it.certainty)).collect()
}
