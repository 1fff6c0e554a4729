//! [`Marking`]: all of a rubric's rules for marks.

use reversi_arena::course::{MarkingScheme, rounded};
use reversi_arena::error::Result;
use serde::Serialize;

use super::late::LateRule;

/// The points for the tests, and the penalty for late work.
#[derive(Clone, Serialize)]
pub(crate) struct Marking {
    #[serde(flatten)]
    pub(crate) scheme: MarkingScheme,
    /// Stored marks have a hash of these rules, which has this key only if it is set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) late: Option<LateRule>,
}

impl Marking {
    /// Scales the tests' points and the penalties, so that the maximum mark is `total`.
    pub(crate) fn scale_to(&mut self, total: f64) -> Result<()> {
        let unscaled: f64 = self.scheme.tests.iter().map(|test| test.points).sum();
        self.scheme.scale_to(total)?;
        self.late.iter_mut().for_each(|late| late.scale(|it| rounded(it * total / unscaled)));
        Ok(())
    }
}
