//! The result that a file states.

use reversi_rules::{Position, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Score {
    /// Black's and White's.
    Discs([i32; 2]),
    /// Black's lead.
    Margin(i32),
    /// It says nothing that could be checked.
    Vague,
}

impl Score {
    /// `33-31`, `B+2`, `+2`, `1-0` and the like.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let count = |text: &str| {
            let text = text.trim();
            text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok()).flatten()
        };
        if ["*", "1-0", "0-1", "1/2-1/2", "½-½"].contains(&text) {
            Some(Self::Vague)
        } else if let Some(lead) = text.strip_prefix("B+").and_then(count) {
            Some(Self::Margin(lead))
        } else if let Some(lead) = text.strip_prefix("W+").and_then(count) {
            Some(Self::Margin(-lead))
        } else if let Some(lead) = text.strip_prefix(['+', '-', '−']) {
            // After a position it is the mover's, and after a game anybody's.
            count(lead).map(|_| Self::Vague)
        } else {
            let (black, white) = text.split_once(['-', '–', ':'])?;
            Some(Self::Discs([count(black)?, count(white)?]))
        }
    }

    /// A warning, unless the game's end gives this score. The empty cells may go to the winner.
    pub(super) fn doubt(self, end: &Position) -> Option<String> {
        let plain @ [black, white] = Side::ALL.map(|side| end.discs(side).len() as i32);
        let empty = end.empty().len() as i32;
        let to_black = empty * ((black - white).signum() + 1) / 2;
        let counts = [plain, [black + to_black, white + empty - to_black]];
        let stated = match self {
            Self::Discs(it) if !counts.contains(&it) => format!("{}-{}", it[0], it[1]),
            Self::Margin(it) if counts.iter().all(|[b, w]| b - w != it) => format!("{it:+}"),
            _ => return None,
        };
        Some(format!("its stated score is {stated}, but its moves give {black}-{white}"))
    }
}
