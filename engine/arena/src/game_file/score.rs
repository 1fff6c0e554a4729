//! Parses and checks the result that a file states for a game.

use std::fmt;

use reversi_rules::{Goal, Position, Side};

/// A game's result as a file states it. `Display` writes the result as in PGN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatedScore {
    /// The final discs of Black and of White.
    Discs([i32; 2]),
    /// Black's lead in discs.
    Margin(i32),
    /// The winner, or `None` for a draw.
    Winner(Option<Side>),
    /// A result that does not say who won, such as `*` or `+2`.
    Vague,
}

impl StatedScore {
    /// Parses a result such as `33-31`, `B+2`, `+2` or `1-0`.
    pub fn parse(text: &str) -> Option<Self> {
        let count = |text: &str| -> Option<i32> {
            let text = text.trim();
            text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok()).flatten()
        };
        match text {
            "*" => Some(Self::Vague),
            "1-0" => Some(Self::Winner(Some(Side::Black))),
            "0-1" => Some(Self::Winner(Some(Side::White))),
            "1/2-1/2" | "½-½" => Some(Self::Winner(None)),
            _ if let Some(lead) = text.strip_prefix("B+") => count(lead).map(Self::Margin),
            _ if let Some(lead) = text.strip_prefix("W+") => {
                count(lead).map(|it| Self::Margin(-it))
            }
            // Logistello's games end as in `: -04 10`, where the first number is Black's lead.
            _ if let Some(rest) = text.strip_prefix(':') => {
                rest.split_whitespace().next()?.parse().ok().map(Self::Margin)
            }
            // A bare margin is ambiguous: after a position it is the lead of the side to move, and
            // after a game it could be either side's lead.
            _ if let Some(lead) = text.strip_prefix(['+', '-', '−']) => {
                count(lead).map(|_| Self::Vague)
            }
            _ => {
                let (black, white) = text.split_once(['-', '–', ':'])?;
                Some(Self::Discs([count(black)?, count(white)?]))
            }
        }
    }

    /// Whether the score gives a winner or a draw. `0-0` does not, because sites write that for a
    /// cancelled game.
    pub(super) fn is_result(self) -> bool {
        !matches!(self, Self::Vague | Self::Discs([0, 0]))
    }

    /// The result for a reader, as in "33-31" or "White won".
    pub(super) fn in_words(self) -> String {
        match (self, self.winner()) {
            (Self::Discs(_), _) => self.to_string(),
            (_, None) => "a draw".into(),
            (Self::Margin(lead), Some(side)) => format!("{side} won by {}", lead.unsigned_abs()),
            (_, Some(side)) => format!("{side} won"),
        }
    }

    /// The winner of a game with this `goal`.
    pub(super) fn winner_for(self, goal: Goal) -> Option<Side> {
        match self {
            Self::Discs([black, white]) => Self::Margin(goal.lead(black - white)).winner(),
            _ => self.winner(),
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

    /// Returns a warning if this score does not match the final position `end`. The score may count
    /// the empty cells for the winner, or leave them out.
    pub(super) fn mismatch(self, end: &Position, goal: Goal) -> Option<String> {
        let plain @ [black, white] = Side::ALL.map(|side| end.discs(side).len() as i32);
        let empty = end.empty().len() as i32;
        let to_black = empty * ((black - white).signum() + 1) / 2;
        let counts = [plain, [black + to_black, white + empty - to_black]];
        let stated = match self {
            Self::Discs(it) if !counts.contains(&it) => format!("{}-{}", it[0], it[1]),
            Self::Margin(it) if counts.iter().all(|[b, w]| goal.lead(b - w) != it) => {
                format!("{it:+}")
            }
            Self::Winner(winner) if winner != goal.leader(end) => {
                winner.map_or_else(|| "a draw".into(), |side| format!("a win for {side}"))
            }
            _ => return None,
        };
        Some(format!("the file gives the score as {stated}, but the moves give {black}-{white}"))
    }
}

impl fmt::Display for StatedScore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (*self, self.winner()) {
            (Self::Vague, _) => f.write_str("*"),
            (Self::Discs([black, white]), _) => write!(f, "{black}-{white}"),
            (_, None) => f.write_str("1/2-1/2"),
            (Self::Margin(lead), Some(Side::Black)) => write!(f, "B+{lead}"),
            (Self::Margin(lead), _) => write!(f, "W+{}", lead.unsigned_abs()),
            (_, Some(Side::Black)) => f.write_str("1-0"),
            _ => f.write_str("0-1"),
        }
    }
}
