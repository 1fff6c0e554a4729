//! One game as a line of JSON in a record, and the checks that a recorded game is possible under
//! the rules.

use std::borrow::Cow;

use reversi_rules::{Game, Goal, Move, Position, Side};
use serde::{Deserialize, Serialize};

use crate::judge::{Effort, IllegalRule, PlayedGame};
use crate::line::Line;
use crate::player::End;
use crate::schedule::{Fixture, Header, Schedule, Starts};
use crate::text::{self, as_text};

/// One game as it is stored in a record. `docs/records.md` describes each key.
#[derive(Serialize, Deserialize)]
pub struct RecordedGame<'a> {
    pub(crate) number: u64,
    #[serde(borrow)]
    black: Cow<'a, str>,
    #[serde(borrow)]
    white: Cow<'a, str>,
    /// The opening moves, which lead from the standard starting position to `start`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    opening: Vec<&'a str>,
    #[serde(with = "as_text")]
    start: Position,
    moves: Vec<&'a str>,
    /// Under a time control, the time of each of `moves` in milliseconds.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    ms: Vec<f64>,
    /// What each bot has reported of its searches, if either has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    search: Option<[Effort; 2]>,
    discs: [u32; 2],
    winner: Option<Winner>,
    end: End,
    illegal: [u32; 2],
    /// The indices of those `moves` that the judge chose at random.
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    random: Cow<'a, [usize]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    reason: Option<Cow<'a, str>>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Winner {
    Black,
    White,
}

impl<'a> RecordedGame<'a> {
    /// The record's line for a game of the tournament that `header` describes.
    pub fn new(header: &'a Header, fixture: Fixture, played: &'a PlayedGame) -> Self {
        Self::between(fixture.number, fixture.bots.map(|bot| header.name(bot)), played)
    }

    /// The record's line for game `number`, given the names of Black and White.
    pub fn between(number: u64, [black, white]: [&'a str; 2], played: &'a PlayedGame) -> Self {
        let name = |chosen| played.line.game().name_of(chosen);
        let opening = played.line.moves().take(played.opening_plies());
        let opening = opening.filter(|_| played.line.is_standard());
        Self {
            number,
            black: black.into(),
            white: white.into(),
            opening: opening.map(name).collect(),
            start: *played.start(),
            moves: played.moves().map(name).collect(),
            ms: played.move_times.iter().copied().map(text::milliseconds).collect(),
            search: (!played.efforts.iter().all(Effort::is_empty)).then_some(played.efforts),
            discs: played.discs,
            winner: played.winner.map(|side| [Winner::Black, Winner::White][side]),
            end: played.end,
            illegal: played.illegal,
            random: played.random_moves.as_slice().into(),
            reason: played.reason.as_deref().map(Cow::from),
        }
    }

    /// The game as one line of JSON. This function is not generic, so the serialiser is compiled in
    /// this crate, which the release profile optimises more than it does the callers.
    pub fn to_json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    /// Replays the recorded moves. If the game is impossible under the rules, the error says why.
    pub(crate) fn played(
        &self,
        game: Game,
        goal: Goal,
        rule: IllegalRule,
    ) -> Result<PlayedGame, String> {
        let mut played = PlayedGame::new(self.opening(game)?.with_goal(goal));
        let passes = self.replay(&mut played.line, rule)?;
        if rule == IllegalRule::Random {
            played.set_random_moves(&self.random)?;
        } else if self.random.is_empty() {
            played.illegal = self.illegal;
        } else {
            return Err(format!("it has random moves, but the rule for illegal moves is {rule}"));
        }
        if !self.ms.is_empty() {
            played.set_move_ms(&self.ms)?;
        }
        played.efforts = self.search.unwrap_or_default();
        let played = self.conclude(played)?;
        self.check_illegal(rule, &played, passes)?;
        Ok(played)
    }

    /// Checks the game against the schedule, the rules and the openings `starts`, if those are
    /// known. Returns the game's fixture and the replayed game.
    pub(super) fn verify(
        &self,
        header: &Header,
        schedule: &Schedule,
        starts: Option<&Starts>,
    ) -> Result<(Fixture, PlayedGame), String> {
        if self.number >= schedule.game_count() {
            return Err(format!("the schedule ends at game {}", schedule.game_count() - 1));
        }
        let fixture = schedule.fixture(self.number);
        let [black, white] = fixture.bots.map(|bot| header.name(bot));
        if [black, white] != self.names() {
            return Err(format!("the schedule has {black} as Black and {white} as White"));
        }
        let played = self.played(header.game, header.goal, header.illegal)?;
        if starts.is_some_and(|starts| starts.for_pair(fixture.pair()).end() != played.start()) {
            return Err("its starting position is not the one that the record's seed gives".into());
        }
        Ok((fixture, played))
    }

    /// Appends the recorded moves to `line`. Returns how often each side passed although it could
    /// have placed a disc.
    fn replay(&self, line: &mut Line, rule: IllegalRule) -> Result<[u32; 2], String> {
        let (mut passes, excuses) =
            ([0; 2], if rule == IllegalRule::Pass { self.illegal } else { [0; 2] });
        line.reserve_game();
        for (ply, name) in (1..).zip(&self.moves) {
            let chosen = line.game().parse_move(name.trim()).map_err(|why| why.to_string())?;
            let side = line.end().side();
            passes[side] += u32::from(chosen == Move::Pass && !line.end().placements().is_empty());
            line.replay(chosen, passes[side] <= excuses[side])
                .map_err(|why| format!("move {ply}, {name}, {why}"))?;
        }
        Ok(passes)
    }

    /// Works out the result from the moves and the recorded kind of ending, and checks that the
    /// recorded discs and winner agree with that result.
    fn conclude(&self, played: PlayedGame) -> Result<PlayedGame, String> {
        let (last, has_moves) = (*played.line.end(), !self.moves.is_empty());
        let winner = self.winner.map(|winner| Side::ALL[winner as usize]);
        let reason = || self.reason.as_deref().unwrap_or_default().to_owned();
        let played = match self.end {
            end if Side::ALL.into_iter().any(|side| played.is_idle(side)) => {
                // The side to move has forfeited too, if the game stops early.
                let loses = |side| played.is_idle(side) || (!last.is_over() && side == last.side());
                let winner = Side::ALL.into_iter().find(|&side| !loses(side));
                if matches!(end, End::Finished | End::Withdrawn) {
                    Err("a bot made no legal move of its own, but is not marked as forfeiting")
                } else {
                    Ok(played.awarded(winner, end, reason()))
                }
            }
            End::Finished if last.is_over() => Ok(played.finished()),
            End::Finished => Err("it is marked as finished, but the game is not over"),
            _ if last.is_over() => Err("it is marked as a forfeit, but was played to its end"),
            End::Withdrawn if has_moves => {
                Err("a bot is marked as withdrawn, but moves were played")
            }
            end if end != End::Withdrawn && winner.is_none() => {
                Err("it is a forfeit without a winner")
            }
            _ if has_moves && winner == Some(last.side()) => {
                Err("the side that forfeited, on its own turn, is marked as the winner")
            }
            end => Ok(played.awarded(winner, end, reason())),
        }?;
        if (played.discs, played.winner) != (self.discs, winner) {
            let [black, white] = played.discs;
            return Err(format!(
                "its discs or its winner do not follow from its moves, which give Black \
                 {black} discs and White {white}"
            ));
        }
        Ok(played)
    }

    /// Checks the recorded counts of illegal moves. Under [`IllegalRule::Lose`], an illegal move
    /// must be the forfeit of the side to move. Under [`IllegalRule::Pass`], each illegal move must
    /// appear among the moves as an unforced pass. Under [`IllegalRule::Random`], each must be
    /// listed as a random move.
    fn check_illegal(
        &self,
        rule: IllegalRule,
        played: &PlayedGame,
        passes: [u32; 2],
    ) -> Result<(), String> {
        let (counts, last) = (self.illegal, played.line.end().side());
        let is_possible = |side: Side| match rule {
            IllegalRule::Lose => {
                counts[side] == u32::from(self.end == End::Illegal && side == last)
            }
            IllegalRule::Pass => counts[side] <= passes[side] && self.end != End::Illegal,
            IllegalRule::Random => {
                counts[side] == played.illegal[side]
                    && (self.end != End::Illegal || played.line.end().is_over())
            }
        };
        if Side::ALL.into_iter().all(is_possible) {
            return Ok(());
        }
        Err(format!("its counts of illegal moves, {counts:?}, do not follow from its moves"))
    }

    pub(crate) fn names(&self) -> [&str; 2] {
        [&self.black, &self.white]
    }

    fn opening(&self, game: Game) -> Result<Line, String> {
        if self.start.game() != game {
            return Err(format!("its starting position is not on the {game} board"));
        }
        if self.opening.is_empty() {
            return Ok(Line::at(self.start));
        }
        let root = game.start(0);
        let moves = root
            .parse_transcript(&self.opening.concat())
            .map_err(|why| format!("in its opening, {why}"))?;
        let opening = Line::after(root, moves);
        if *opening.end() == self.start {
            Ok(opening)
        } else {
            Err("its opening moves do not lead to its starting position".into())
        }
    }
}

/// Appends a header or a game, as one line of JSON, to a record that is held in a string.
#[expect(clippy::missing_panics_doc, reason = "neither has a value that JSON lacks")]
pub fn push_line(record: &mut String, line: &impl Serialize) {
    record.push_str(&serde_json::to_string(line).expect("it is a header or a game"));
    record.push('\n');
}
