//! Optional statistics that a bot can report about its move.

/// A bot's statistics for one move, which `reversi move` and `reversi match --show` print.
///
/// ```
/// let thinking = reversi_strategy::Thinking::default().with_margin(2.5).with_depth(4);
/// assert_eq!((thinking.depth, thinking.nodes), (Some(4), None));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Thinking {
    /// The final disc difference that the bot expects: its own discs minus the opponent's.
    pub margin: Option<f64>,
    /// The number of plies that the bot looked ahead.
    pub depth: Option<u32>,
    /// The number of positions that the bot searched.
    pub nodes: Option<u64>,
}

impl Thinking {
    /// Sets the final disc difference that the bot expects.
    #[must_use]
    pub const fn with_margin(self, margin: f64) -> Self {
        Self { margin: Some(margin), ..self }
    }

    /// Sets the number of plies that the bot looked ahead.
    #[must_use]
    pub const fn with_depth(self, depth: u32) -> Self {
        Self { depth: Some(depth), ..self }
    }

    /// Sets the number of positions that the bot searched.
    #[must_use]
    pub const fn with_nodes(self, nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..self }
    }
}
