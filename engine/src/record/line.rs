//! One game as a line of a record, and the checks that it could have been played.

use std::borrow::Cow;

use reversi_rules::{Game, IllegalMove, Move, Position, Side};
use serde::{Deserialize, Serialize};

use super::Header;
use crate::IllegalRule;
use crate::openings::Opening;
use crate::played::{End, Played};
use crate::schedule::{Fixture, Schedule};

#[derive(Serialize, Deserialize)]
pub(super) struct Line<'a> {
    number: u64,
    #[serde(borrow)]
    black: Cow<'a, str>,
    #[serde(borrow)]
    white: Cow<'a, str>,
    /// The moves from the standard start to `start`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    opening: Vec<&'a str>,
    #[serde(with = "crate::as_text")]
    start: Position,
    moves: Vec<&'a str>,
    discs: [u32; 2],
    winner: Option<Winner>,
    end: End,
    illegal: [u32; 2],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reason: Option<Cow<'a, str>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Winner {
    Black,
    White,
}

impl<'a> Line<'a> {
    pub(super) fn new(header: &'a Header, fixture: Fixture, played: &'a Played) -> Self {
        let names =
            |moves: &[Move]| moves.iter().map(|&chosen| header.game.name_of(chosen)).collect();
        Self {
            number: fixture.number,
            black: header.name(fixture.bots[0]).into(),
            white: header.name(fixture.bots[1]).into(),
            opening: if played.opening.is_standard() {
                names(&played.opening.moves)
            } else {
                Vec::new()
            },
            start: played.opening.start,
            moves: names(&played.moves),
            discs: played.discs,
            winner: played.winner.map(|side| [Winner::Black, Winner::White][side.index()]),
            end: played.end,
            illegal: played.illegal,
            reason: played.reason.as_deref().map(Cow::from),
        }
    }

    /// Plays the game again, and says why if it cannot have happened.
    pub(super) fn verify(
        &self,
        header: &Header,
        schedule: &Schedule,
    ) -> Result<(Fixture, Played), String> {
        if self.number >= schedule.len() {
            return Err(format!("the schedule ends at game {}", schedule.len() - 1));
        }
        let fixture = schedule.fixture(self.number);
        let [black, white] = fixture.bots.map(|bot| header.name(bot));
        if [black, white] != [&self.black, &self.white] {
            return Err(format!("the schedule has {black} as Black and {white} as White"));
        }

        let mut played = Played::new(self.opening(header.game)?);
        played.illegal = self.illegal;
        let mut position = self.start;
        // Each side's passes that its game forbids, and all those that were not forced.
        let (mut forbidden, mut unforced) = ([0; 2], [0; 2]);
        let excuses = if header.illegal == IllegalRule::Pass { self.illegal } else { [0; 2] };
        for (ply, name) in (1..).zip(&self.moves) {
            let chosen = header.game.parse_move(name.trim()).map_err(|why| why.to_string())?;
            let side = position.side().index();
            unforced[side] += u32::from(chosen == Move::Pass && !position.placements().is_empty());
            position = match position.play(chosen) {
                Ok(next) => next,
                Err(IllegalMove::MustPlace) if forbidden[side] < excuses[side] => {
                    forbidden[side] += 1;
                    position.play_unchecked(chosen)
                }
                Err(why) => return Err(format!("move {ply}, {name}, {why}")),
            };
            played.moves.push(chosen);
        }

        let winner = self.winner.map(|winner| Side::ALL[winner as usize]);
        let played = match self.end {
            End::Finished if position.is_over() => played.finished(&position),
            End::Finished => return Err("it is called finished, but moves are left".into()),
            _ if position.is_over() => {
                return Err("it is called forfeited, but was played to its end".into());
            }
            End::Withdrawn if !self.moves.is_empty() => {
                return Err("a withdrawn bot has moved".into());
            }
            end if end != End::Withdrawn && winner.is_none() => {
                return Err("a forfeit has no winner".into());
            }
            _ if !self.moves.is_empty() && winner == Some(position.side()) => {
                return Err("the forfeit is won by the side that was to move".into());
            }
            end => {
                played.awarded(winner, end, self.reason.as_deref().unwrap_or_default().to_owned())
            }
        };
        if (played.discs, played.winner) != (self.discs, winner) {
            return Err(format!(
                "its discs or its winner do not follow from its moves, which give {:?}",
                played.discs
            ));
        }
        self.check_illegal(header.illegal, position.side(), unforced)?;
        Ok((fixture, played))
    }

    /// An illegal move either ends the game for the side to move, or shows as a pass.
    fn check_illegal(&self, rule: IllegalRule, last: Side, passes: [u32; 2]) -> Result<(), String> {
        let is_possible = Side::ALL.into_iter().all(|side| {
            let count = self.illegal[side.index()];
            match rule {
                IllegalRule::Lose => count == u32::from(self.end == End::Illegal && side == last),
                IllegalRule::Pass => count <= passes[side.index()] && self.end != End::Illegal,
            }
        });
        if is_possible {
            Ok(())
        } else {
            Err(format!("its illegal moves, {:?}, do not follow from its moves", self.illegal))
        }
    }

    pub(super) fn number(&self) -> u64 {
        self.number
    }

    fn opening(&self, game: Game) -> Result<Opening, String> {
        if self.start.game() != game {
            return Err(format!("its start is not a position of {game}"));
        }
        if self.opening.is_empty() {
            return Ok(Opening::at(self.start));
        }
        let root = game.start(0);
        let moves = root
            .parse_transcript(&self.opening.concat())
            .map_err(|why| format!("in its opening, {why}"))?;
        let opening = Opening::after(root, moves);
        if opening.start == self.start {
            Ok(opening)
        } else {
            Err("its opening does not lead to its start".into())
        }
    }
}
