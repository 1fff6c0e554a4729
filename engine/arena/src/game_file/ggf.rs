//! The Generic Game Format, of the GGS server and of `NBoard`.

use super::draft::{self, Draft, Unread};
use super::properties::Properties;
use super::score::Score;
use crate::line::Line;

pub(super) fn game(game: &Properties) -> Result<Draft, Unread> {
    if let Some(other) =
        game.get("GM").filter(|it| !["othello", "reversi"].contains(&&*it.to_lowercase()))
    {
        return Err(Unread::Skipped(format!("a game of {other}")));
    }
    // As in `s8r20`: the size, among letters for the rules. With `a` the fewer discs win.
    let kind = game.get("TY").unwrap_or("8");
    if kind.contains('a') {
        return Err(Unread::Skipped("anti-Reversi".into()));
    }
    let size = kind.split(|it: char| !it.is_ascii_digit()).find(|it| !it.is_empty());
    let board = draft::square(size.unwrap_or("8"))?;
    let line = match game.get("BO").and_then(|it| it.split_once(char::is_whitespace)) {
        Some((size, cells)) => draft::square(size).and_then(|_| draft::start_at(cells))?,
        None => Line::at(board.start(0)),
    };

    // A move may be followed by `/value/time`.
    let moves = game.moves(line.start().side(), |value| value.split('/').next().unwrap_or(value));
    // Black's margin, and `:r` if somebody resigned or `:t` for a loss on time.
    let result = game.get("RE").unwrap_or_default();
    let (margin, remark) = result.split_once(':').unwrap_or((result, ""));
    let margin = margin.parse::<f64>().ok().map(|it| Score::Margin(it.round() as i32));
    let score = match margin {
        Some(margin) if !remark.is_empty() => Some(Score::Winner(margin.winner())),
        // With `k`, it includes a handicap.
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
