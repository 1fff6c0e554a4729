//! The result that a file states.

use reversi_rules::{Position, Side};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Score {
    /// Black's and White's.
    Discs([i32; 2]),
    /// Black's lead.
    Margin(i32),
    /// Who won, or nobody.
    Winner(Option<Side>),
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
        let points = [
            ("1-0", Some(Side::Black)),
            ("0-1", Some(Side::White)),
            ("1/2-1/2", None),
            ("½-½", None),
        ];
        if text == "*" {
            Some(Self::Vague)
        } else if let Some((_, winner)) = points.into_iter().find(|&(it, _)| it == text) {
            Some(Self::Winner(winner))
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

    pub(super) fn winner(self) -> Option<Side> {
        let lead = match self {
            Self::Discs([black, white]) => black - white,
            Self::Margin(lead) => lead,
            Self::Winner(winner) => return winner,
            Self::Vague => 0,
        };
        (lead != 0).then_some(if lead > 0 { Side::Black } else { Side::White })
    }

    /// A warning, unless the game's end gives this score. The empty cells may go to the winner.
    pub(super) fn mismatch(self, end: &Position) -> Option<String> {
        let plain @ [black, white] = Side::ALL.map(|side| end.discs(side).len() as i32);
        let empty = end.empty().len() as i32;
        let to_black = empty * ((black - white).signum() + 1) / 2;
        let counts = [plain, [black + to_black, white + empty - to_black]];
        let stated = match self {
            Self::Discs(it) if !counts.contains(&it) => format!("{}-{}", it[0], it[1]),
            Self::Margin(it) if counts.iter().all(|[b, w]| b - w != it) => format!("{it:+}"),
            Self::Winner(winner) if winner != end.leader() => {
                winner.map_or_else(|| "a draw".into(), |side| format!("a win for {side}"))
            }
            _ => return None,
        };
        Some(format!("its stated score is {stated}, but its moves give {black}-{white}"))
    }
}
