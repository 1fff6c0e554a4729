//! How far a score can be trusted.

use std::fmt;

/// How far a score can be trusted, from least to most.
///
/// The two middle grades come from a selective solver. It plays to the end of the game, but skips
/// the lines that a shallow search finds far too good or far too bad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Certainty {
    /// The search stopped before the end of the game, and judged the positions there.
    #[default]
    Estimate,
    /// The selective solver found the score, and skipped many lines.
    Probable,
    /// The selective solver found the score, and skipped only lines that seldom matter.
    AlmostCertain,
    /// The score is proven.
    Exact,
}

impl Certainty {
    /// All the grades, from least to most certain.
    pub const ALL: [Self; 4] = [Self::Estimate, Self::Probable, Self::AlmostCertain, Self::Exact];

    /// The grade's name in JSON: `estimate`, `probable`, `almost_certain` or `exact`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["estimate", "probable", "almost_certain", "exact"][self as usize]
    }
}

/// The word that stands before a score of this certainty, as in "probably +4".
impl fmt::Display for Certainty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["about", "probably", "almost certainly", "exactly"][*self as usize])
    }
}
