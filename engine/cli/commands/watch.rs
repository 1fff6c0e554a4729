//! Prints one game move by move, with a board after each move, for `match --show` and `replay`.

use std::io;

use anyhow::bail;
use reversi::tournament::Lineup;
use reversi_arena::error::Error;
use reversi_arena::game_file::SavedGame;
use reversi_arena::judge::{PlayedGame, Ply, colour};
use reversi_arena::line::Line;
use reversi_arena::player::End;
use reversi_arena::schedule::{MAX_GAMES, Pairing, RunKind};
use reversi_arena::text;
use reversi_rules::{Move, Position, Side};
use reversi_strategy::Thinking;

use super::terminal::{self, CliResult, say};
use super::warnings;
use crate::advice::advice;

/// Plays game number `place` of a match, and prints each move as the move is made. `streams`
/// selects the bots' random streams, as `--streams` does.
pub(super) fn play_and_print(lineup: &Lineup, place: u64, streams: u32) -> CliResult {
    if place >= MAX_GAMES {
        let why = format!("--show {place} is too large: no match has that many games");
        bail!(Error::input(why));
    }
    warnings::announce(lineup);
    let fixture = Pairing { streams, ..Pairing::MATCH }.fixture(place);
    let seats = fixture.bots.map(|bot| &lineup.seats[bot]);
    let commentary = Commentary { names: seats.map(|seat| seat.name.as_str()) };
    let opening = lineup.starts.for_pair(fixture.pair());
    commentary.begin(place, opening.end())?;

    let mut players = lineup.players(Some(terminal::echo(io::stdout)));
    let setup = lineup.setup();
    let (mut number, mut written) = (first_number(&opening), Ok(()));
    let is_timed = lineup.header(RunKind::Match).is_timed();
    let mut print_ply = |ply: Ply| {
        if written.is_ok() {
            // Without a time control, the output is the same in every run.
            written =
                commentary.ply(&mut number, &Ply { time: ply.time.filter(|_| is_timed), ..ply });
        }
    };
    let played = players.play(setup, fixture, Some(&mut print_ply));
    written?;
    let played = played?;
    for forfeit in played.incidents.iter().filter(|it| it.failure.end != End::Finished) {
        let seat = seats[forfeit.side];
        say(forfeit.describe(&seat.name, seat.capabilities().notation, advice))?;
    }
    commentary.end(&played, None)
}

/// Prints a game that was read from a file or from `--moves`.
pub(super) fn print_saved(game: &SavedGame) -> CliResult {
    let names = game.names.each_ref().map(|it| it.as_deref().unwrap_or_default());
    let played = &game.played;
    let commentary = Commentary { names };
    commentary.begin(game.number, played.start())?;
    let mut number = played.number_after(0);
    for (index, ((before, chosen), time)) in played.plies().zip(played.time_of_plies()).enumerate()
    {
        let is_random = played.random_moves.contains(&index);
        let ply = Ply {
            before: &before,
            played: chosen,
            remark: is_random.then_some("a random move, after an illegal move or an error"),
            thinking: None,
            printed: None,
            time,
        };
        commentary.ply(&mut number, &ply)?;
    }
    commentary.end(played, game.stated.map(|_| game.result()))
}

/// The number that a game's transcript gives to the first move after this opening.
fn first_number(opening: &Line) -> usize {
    PlayedGame::saved(opening.clone(), opening.codes().len()).number_after(0)
}

/// Describes the figures that a bot reported with its move, as in "margin +2.5, depth 4, 1,024
/// nodes". Returns `None` if the bot reported no figures.
pub(super) fn describe_thinking(thinking: Thinking) -> Option<String> {
    // Adding 0.0 turns -0.0 into 0.0, so that a tiny negative margin prints as "+0.0".
    let rounded = |margin: f64| (10.0 * margin).round() / 10.0 + 0.0;
    let parts = [
        thinking.margin.map(|margin| format!("margin {:+.1}", rounded(margin))),
        thinking.depth.map(|depth| format!("depth {depth}")),
        thinking.nodes.map(|nodes| text::count(nodes, "node")),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

/// Prints the start, the moves and the result of one game.
struct Commentary<'a> {
    /// The names of Black and White. An unknown name is empty.
    names: [&'a str; 2],
}

impl Commentary<'_> {
    fn player(&self, position: &Position, side: Side) -> String {
        let (name, colour) = (self.names[side], colour(position.game(), side));
        if name.is_empty() { colour } else { format!("{} ({colour})", text::one_line(name)) }
    }

    fn begin(&self, number: u64, start: &Position) -> CliResult {
        let [black, white] = Side::ALL.map(|side| self.player(start, side));
        say(format!("game {number}: {black} against {white}\n\n{start:#}\n"))
    }

    /// Prints one move and the board after the move. Moves are numbered as in a transcript, so a
    /// forced pass has no number.
    fn ply(&self, next_number: &mut usize, ply: &Ply) -> CliResult {
        let Ply { before, played, remark, thinking, time, .. } = *ply;
        let is_forced = before.placements().is_empty();
        let number = if is_forced { String::new() } else { format!("{next_number}. ") };
        *next_number += usize::from(!is_forced);
        let what = match played {
            Move::Place(cell) => format!("plays {}", before.game().name_of(cell)),
            Move::Pass if is_forced => "has to pass".into(),
            Move::Pass => "passes".into(),
        };
        let remark = remark.map(|remark| format!(": {remark}")).unwrap_or_default();
        let thinking =
            thinking.and_then(describe_thinking).map(|it| format!(" ({it})")).unwrap_or_default();
        let time = time.map(|it| format!(" in {}", text::time(text::milliseconds(it))));
        let (player, time) = (self.player(before, before.side()), time.unwrap_or_default());
        say(format!("{number}{player} {what}{time}{thinking}{remark}"))?;
        if played == Move::Pass {
            say("")
        } else {
            say(format!("{:#}\n", before.play_unchecked(played)))
        }
    }

    /// Prints the result and the transcript. `stated` is the result that a file gives for a game
    /// whose moves stop early.
    fn end(&self, played: &PlayedGame, stated: Option<String>) -> CliResult {
        let ([black, white], start) = (played.discs, played.start());
        let result = match (played.winner, played.end) {
            _ if let Some(stated) = stated => {
                format!("the moves stop here, and the file gives the result as {stated}")
            }
            (Some(winner), _) => format!("{} wins", self.player(start, winner)),
            (None, End::Finished) if played.line.end().is_over() => "a draw".into(),
            (None, End::Finished) => "unfinished".into(),
            (None, _) => "neither bot gets a point".into(),
        };
        let forfeit =
            played.reason.as_ref().map(|it| format!(" by forfeit (the loser's fault: {it})"));
        let goal = if played.line.goal().is_most() { "" } else { " (fewest discs win)" };
        say(format!(
            "Black {black}, White {white}{goal}: {result}{}",
            forfeit.unwrap_or_default()
        ))?;
        if !played.random_moves.is_empty() {
            let [black, white] = played.illegal;
            say(format!("random moves: {black} for Black, {white} for White"))?;
        }
        if !played.line.is_standard() {
            say(format!("start: {start}"))?;
        }
        let transcript = played.transcript();
        say(format!("transcript: {}", if transcript.is_empty() { "no moves" } else { &transcript }))
    }
}
