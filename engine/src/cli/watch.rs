//! One game, move by move.

use std::io;
use std::process::ExitCode;

use reversi_rules::{Move, Position, Side};

use super::terminal::{self, say};
use super::{Outcome, flags};
use crate::incident::{Notation, colour};
use crate::played::{End, Played};
use crate::schedule::Fixture;
use crate::settings::MOST_GAMES;
use crate::tournament::Bench;
use crate::{Error, Tournament, text};

/// Plays game `place` of a match, and prints it as it goes.
pub(super) fn live(tournament: &Tournament, place: u64, streams: u32) -> Outcome {
    if place >= MOST_GAMES {
        return Err(Error::input(format!("no match has a game {place}")).into());
    }
    flags::announce(&tournament.lineup);
    let fixture = Fixture::of_match(place, streams);
    let seats = fixture.bots.map(|bot| &tournament.lineup.seats[bot]);
    let commentary = Commentary { names: seats.map(|seat| seat.name.as_str()) };
    commentary.begin(place, &tournament.starts.for_pair(fixture.pair()).start)?;

    let echo = terminal::echo(io::stdout);
    let (mut number, mut written) = (0, Ok(()));
    let played = Bench::new(tournament, Some(echo)).play(fixture, false, |ply| {
        number += 1;
        if written.is_ok() {
            written = commentary.ply(number, &ply.before, ply.played, ply.remark);
        }
    });
    written?;
    let mut played = played?;
    if let Some(forfeit) = played.incidents.pop_if(|incident| incident.end != End::Finished) {
        let seat = seats[forfeit.side.index()];
        say(forfeit.describe(&seat.name, Notation::of(seat.bot.role())))?;
    }
    commentary.end(&played)?;
    Ok(ExitCode::SUCCESS)
}

/// Prints a game that has been played. `names` are Black's and White's.
pub(super) fn recorded(number: u64, names: [&str; 2], played: &Played) -> io::Result<()> {
    let commentary = Commentary { names };
    commentary.begin(number, &played.opening.start)?;
    for (number, (before, chosen)) in (1..).zip(played.plies()) {
        commentary.ply(number, &before, chosen, None)?;
    }
    commentary.end(played)
}

struct Commentary<'a> {
    names: [&'a str; 2],
}

impl Commentary<'_> {
    fn player(&self, position: &Position, side: Side) -> String {
        format!("{} ({})", text::one_line(self.names[side.index()]), colour(position.game(), side))
    }

    fn begin(&self, number: u64, start: &Position) -> io::Result<()> {
        let [black, white] = Side::ALL.map(|side| self.player(start, side));
        say(format!("game {number}: {black} against {white}\n\n{start:#}\n"))
    }

    fn ply(
        &self,
        number: u32,
        before: &Position,
        played: Move,
        remark: Option<&str>,
    ) -> io::Result<()> {
        let what = match played {
            Move::Place(cell) => format!("plays {}", before.game().name_of(cell)),
            Move::Pass if before.placements().is_empty() => "has to pass".into(),
            Move::Pass => "passes".into(),
        };
        let remark = remark.map(|remark| format!(": {remark}")).unwrap_or_default();
        say(format!("{number}. {} {what}{remark}", self.player(before, before.side())))?;
        if played == Move::Pass {
            say("")
        } else {
            say(format!("{:#}\n", before.play_unchecked(played)))
        }
    }

    fn end(&self, played: &Played) -> io::Result<()> {
        let ([black, white], start) = (played.discs, &played.opening.start);
        let result = match (played.winner, played.end) {
            (Some(winner), _) => format!("{} wins", self.player(start, winner)),
            (None, End::Finished) => "a draw".into(),
            (None, _) => "nobody scores".into(),
        };
        let forfeit = played
            .reason
            .as_ref()
            .map(|reason| format!(" by forfeit (the loser's fault: {reason})"))
            .unwrap_or_default();
        say(format!("Black {black}, White {white}: {result}{forfeit}"))?;
        if !played.opening.is_standard() {
            say(format!("start: {start}"))?;
        }
        let transcript = played.transcript();
        say(format!("transcript: {}", if transcript.is_empty() { "no moves" } else { &transcript }))
    }
}
