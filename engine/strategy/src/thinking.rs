//! Optional statistics that a bot can report about its move.

use crate::abi::CThinking;

/// A bot's statistics for one move, which `reversi move` and `reversi match --show` print. Results
/// give the means of the depth and the nodes.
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

    /// Reads the figures in a text such as `margin -2.5 depth 4 nodes 1024`, as programs and
    /// scripts report them. All other words are skipped, and so is a figure that is out of range.
    #[doc(hidden)]
    #[must_use]
    pub fn from_words(text: &str) -> Self {
        let figure = |name| text.split_whitespace().skip_while(|&word| word != name).nth(1);
        let number = |name| figure(name)?.parse().ok().filter(|it: &f64| it.is_finite());
        // A program may print a count as a floating-point number, such as `1.2e+06`.
        let (depth, nodes) =
            (number("depth").map(|it| it as u32), number("nodes").map(|it| it as u64));
        let margin = number("margin");
        // The plugin interface decides which values count, so that they are the same everywhere.
        CThinking::encode(Self { margin, depth, nodes }).decode()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_read_in_any_order_and_other_words_are_skipped() {
        let all = Thinking::default().with_margin(-2.5).with_depth(4).with_nodes(1024);
        assert_eq!(Thinking::from_words("d3 nodes 1024 pv d3 c5 margin -2.5 depth 4"), all);
        assert_eq!(Thinking::from_words("margin -2.5 depth 4.0 nodes 1.024e+03"), all);
        for text in ["", "depth", "margin inf depth -1 nodes many", "depth 0 nodes 0 margin NaN"] {
            assert_eq!(Thinking::from_words(text), Thinking::default(), "{text}");
        }
    }
}
