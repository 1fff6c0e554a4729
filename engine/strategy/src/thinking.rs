//! What a bot may say of its move.

/// How a bot came to its move, which `reversi move` and `reversi match --show` print.
///
/// ```
/// let thinking = reversi_strategy::Thinking::default().with_margin(2.5).with_depth(4);
/// assert_eq!((thinking.depth, thinking.nodes), (Some(4), None));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Thinking {
    /// The final margin that it expects, in discs, for its own side.
    pub margin: Option<f64>,
    /// How many plies it looked ahead.
    pub depth: Option<u32>,
    /// How many positions it looked at.
    pub nodes: Option<u64>,
}

impl Thinking {
    /// Sets the margin.
    #[must_use]
    pub const fn with_margin(self, margin: f64) -> Self {
        Self { margin: Some(margin), ..self }
    }

    /// Sets the depth.
    #[must_use]
    pub const fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Sets the nodes.
    #[must_use]
    pub const fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }
}
