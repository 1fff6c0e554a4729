//! Writes a game in Portable Game Notation (PGN).

use std::iter;
use std::time::Duration;

use reversi_rules::{Game, Move, Position};

use super::pgn::FEWEST;
use super::saved::SavedGame;
use crate::judge::PlayedGame;
use crate::player::End;
use crate::text;

const LINE_WIDTH: usize = 79;

/// Formats a game as PGN. `docs/games.md` lists the non-standard tags that are used.
pub fn to_pgn(game: &SavedGame) -> String {
    let (played, [black, white]) = (&game.played, game.played.discs);
    let line = &played.line;
    let result = match game.stated {
        Some(score) => score.to_string(),
        None if game.has_result() => format!("{black}-{white}"),
        None => "*".into(),
    };
    let unknown = |value: &Option<String>| Some(value.clone().unwrap_or_else(|| "?".into()));
    let is_illegal = |(position, chosen): (Position, Move)| position.play(chosen).is_err();
    let has_illegal_moves = line.plies().any(is_illegal);
    let is_forfeit = played.end != End::Finished;
    let goal = if line.goal().is_most() { "" } else { FEWEST };
    let is_othello = line.game() == Game::Eight && !has_illegal_moves && line.goal().is_most();
    let random: Vec<_> = played.random_moves.iter().map(usize::to_string).collect();
    let tags = [
        ("Event", unknown(&game.event)),
        ("Date", unknown(&game.date)),
        ("Black", unknown(&game.names[0])),
        ("White", unknown(&game.names[1])),
        ("Result", Some(result.clone())),
        ("Variant", (!is_othello).then(|| format!("{}{goal}", line.game()))),
        ("FEN", (!line.is_standard()).then(|| line.start().to_string())),
        ("OpeningPlies", (played.opening_plies() > 0).then(|| played.opening_plies().to_string())),
        ("Illegal", has_illegal_moves.then(|| "pass".into())),
        ("RandomPlies", (!random.is_empty()).then(|| random.join(" "))),
        ("Termination", is_forfeit.then(|| format!("{:?}", played.end).to_lowercase())),
        ("Reason", played.reason.clone().filter(|it| !it.is_empty())),
    ];
    let tags = tags.into_iter().filter_map(|(name, value)| {
        let value = text::one_line(&value?).replace('\\', "\\\\").replace('"', "\\\"");
        Some(format!("[{name} \"{value}\"]\n"))
    });
    format!("{}\n{}\n", tags.collect::<String>(), wrapped(turns(played).chain([result])))
}

/// The game's moves as PGN writes them, with a move number before each of Black's moves, and with
/// each move's time if that is known.
fn turns(played: &PlayedGame) -> impl Iterator<Item = String> {
    let line = &played.line;
    let times = iter::repeat_n(None, played.opening_plies()).chain(played.time_of_plies());
    let plies = (line.start().side().index()..).zip(line.moves()).zip(times);
    plies.enumerate().map(|(index, ((ply, chosen), time))| {
        let name = if chosen == Move::Pass { "--" } else { line.game().name_of(chosen) };
        let time = time.map(elapsed_time).unwrap_or_default();
        match (ply % 2, index) {
            (0, _) => format!("{}. {name}{time}", ply / 2 + 1),
            (_, 0) => format!("1... {name}{time}"),
            _ => format!("{name}{time}"),
        }
    })
}

/// The comment in which chess programs give a move's time, as hours, minutes and seconds.
fn elapsed_time(time: Duration) -> String {
    let (seconds, micros) = (time.as_secs(), time.subsec_micros());
    let (hours, minutes, seconds) = (seconds / 3600, seconds / 60 % 60, seconds % 60);
    format!(" {{[%emt {hours}:{minutes:02}:{seconds:02}.{micros:06}]}}")
}

fn wrapped(words: impl Iterator<Item = String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < LINE_WIDTH) {
            Some(line) => line.extend([" ", &word]),
            None => lines.push(word),
        }
    }
    lines.join("\n")
}
