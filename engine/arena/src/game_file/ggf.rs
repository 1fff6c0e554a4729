//! Reads a game in the Generic Game Format (GGF), which the GGS server and `NBoard` write.

use super::draft::{self, Draft, Unreadable};
use super::properties::Properties;
use super::score::StatedScore;
use crate::line::Line;

pub(super) fn game(game: &Properties) -> Result<Draft, Unreadable> {
    if let Some(other) =
        game.get("GM").filter(|it| !["othello", "reversi"].contains(&&*it.to_lowercase()))
    {
        return Err(Unreadable::Skipped(format!("a game of {other}")));
    }
    // The game type, as in `s8r20`, is the board's size among letters for rule variants. The letter
    // `a` means anti-Reversi, in which the side with fewer discs wins.
    let kind = game.get("TY").unwrap_or("8");
    if kind.contains('a') {
        return Err(Unreadable::Skipped("anti-Reversi".into()));
    }
    let size = kind.split(|it: char| !it.is_ascii_digit()).find(|it| !it.is_empty());
    let board = draft::square(size.unwrap_or("8"))?;
    let line = match game.get("BO").and_then(|it| it.split_once(char::is_whitespace)) {
        Some((size, cells)) => draft::square(size).and_then(|_| draft::start_at(cells))?,
        None => Line::at(board.start(0)),
    };

    // A move may be followed by `/value/time`.
    let moves = game.moves(line.start().side(), |value| value.split('/').next().unwrap_or(value));
    // The result is Black's disc margin, followed by `:r` for a resignation or `:t` for a timeout.
    let result = game.get("RE").unwrap_or_default();
    let (margin, remark) = result.split_once(':').unwrap_or((result, ""));
    let margin = margin.parse::<f64>().ok().map(|it| StatedScore::Margin(it.round() as i32));
    let score = match margin {
        Some(margin) if !remark.is_empty() => Some(StatedScore::Winner(margin.winner())),
        // If the game type has the letter `k` (komi), the margin includes a handicap, and is not
        // used.
        margin => margin.filter(|_| !kind.contains('k')),
    };
    Ok(Draft {
        names: ["PB", "PW"].map(|name| game.text(name)),
        event: game.text("PC"),
        date: game.text("DT"),
        line: Some(line),
        moves,
        score,
        forfeit: draft::forfeit(remark),
        ..Draft::default()
    })
}
