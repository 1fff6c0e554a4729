//! The result of one game: its moves, its score, how it ended, and the bots' times.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use reversi_rules::{Move, Position, Side};

use super::effort::Effort;
use super::incident::Incident;
use crate::line::Line;
use crate::player::End;

/// No move takes this long, which is over three months. The limit keeps totals from overflowing.
const LONGEST_MOVE_MICROS: f64 = 1e13;

/// A game that has been played, with its result. Each array has Black first, and then White.
#[derive(Clone, Debug)]
pub struct PlayedGame {
    /// All moves of the game: first the opening, and then the bots' moves.
    pub line: Line,
    /// The number of moves in the opening, and the position after the opening.
    opening: (usize, Position),
    /// Each side's discs at the end. After a forfeit, the winner has the best possible score: every
    /// cell against none, or none against every cell if the fewest discs win.
    pub discs: [u32; 2],
    /// The side that won. `None` for a draw, and for a game that both bots forfeited.
    pub winner: Option<Side>,
    /// Whether the game was played to its end, or else the kind of forfeit.
    pub end: End,
    /// The reason for the forfeit, if the game was forfeited.
    pub reason: Option<String>,
    /// The number of illegal moves that each side made. Every random move counts as one.
    pub illegal: [u32; 2],
    /// The moves that the judge chose at random, as ascending indices of the moves after the
    /// opening.
    pub random_moves: Vec<usize>,
    /// Each side's first excused failure, and the forfeit if there was one. Records do not store
    /// incidents.
    pub incidents: Vec<Incident>,
    /// The total time that each bot took, as far as its moves were timed.
    pub times: [Timing; 2],
    /// Under a time control, the time of each move after the opening, which is zero for a forced
    /// pass. Empty in any other game.
    pub move_times: Vec<Duration>,
    /// What each bot has reported of the searches for its legal moves.
    pub efforts: [Effort; 2],
}

impl PlayedGame {
    /// A game with no result yet. `finished`, `awarded` or `forfeited` then sets the result.
    pub(crate) fn new(opening: Line) -> Self {
        Self {
            opening: (opening.codes().len(), *opening.end()),
            line: opening,
            discs: [0; 2],
            winner: None,
            end: End::Finished,
            reason: None,
            illegal: [0; 2],
            random_moves: Vec::new(),
            incidents: Vec::new(),
            times: [Timing::default(); 2],
            move_times: Vec::new(),
            efforts: [Effort::default(); 2],
        }
    }

    /// A game that was read from a file or sent by the web page. The first `opening_plies` moves
    /// are the opening, which the bots did not choose. An unfinished game gets no winner, and its
    /// disc counts are those of its last position.
    pub fn saved(line: Line, opening_plies: usize) -> Self {
        let opening = Line::after(*line.start(), line.moves().take(opening_plies));
        let played = Self { line, ..Self::new(opening) }.finished();
        Self { winner: played.winner.filter(|_| played.line.end().is_over()), ..played }
    }

    /// The number of moves in the opening, including passes.
    pub fn opening_plies(&self) -> usize {
        self.opening.0
    }

    /// The incidents for which `side` is at fault.
    pub fn incidents_of(&self, side: Side) -> impl Iterator<Item = &Incident> {
        self.incidents.iter().filter(move |it| it.side == side)
    }

    /// Sets the result from the discs in the last position.
    pub(crate) fn finished(self) -> Self {
        let last = self.line.end();
        let discs = Side::ALL.map(|side| last.discs(side).len() as u32);
        Self { discs, winner: self.line.goal().leader(last), ..self }
    }

    /// Ends the game as a forfeit, in which the winner is given the best possible score. `winner`
    /// is `None` if both bots forfeit.
    #[must_use]
    pub fn awarded(self, winner: Option<Side>, end: End, reason: String) -> Self {
        let board = self.line.game().cells().len() as u32;
        let holder = winner.map(|side| if self.line.goal().is_most() { side } else { !side });
        let discs = Side::ALL.map(|side| if holder == Some(side) { board } else { 0 });
        Self { discs, winner, end, reason: Some(reason), ..self }
    }

    pub(crate) fn forfeited(mut self, incident: Incident) -> Self {
        let (side, end) = (incident.side, incident.failure.end);
        self.illegal[side] += u32::from(end == End::Illegal);
        self = self.awarded(Some(!side), end, incident.failure.reason.clone());
        self.incidents.push(incident);
        self
    }

    /// Counts a failure for which the judge is about to play `played`. Only a side's first such
    /// incident is stored.
    pub(super) fn add_excused(&mut self, played: Move, incident: Incident) {
        if played != Move::Pass {
            self.random_moves.push(self.line.codes().len() - self.opening.0);
        }
        let count = &mut self.illegal[incident.side];
        *count += 1;
        if *count == 1 {
            self.incidents.push(incident);
        }
    }

    /// Marks the moves with these indices as random, and counts them as illegal moves. Fails unless
    /// the indices ascend, and each is that of a placement after the opening.
    pub fn set_random_moves(&mut self, indices: &[usize]) -> Result<(), &'static str> {
        let plies: Vec<_> = self.plies().collect();
        let side =
            |&index: &usize| plies.get(index).filter(|it| it.1 != Move::Pass).map(|it| it.0.side());
        let sides = indices.iter().map(side).collect::<Option<Vec<_>>>();
        let sides = sides.filter(|_| indices.is_sorted_by(|a, b| a < b));
        let sides = sides.ok_or("its random moves are not a list of its placements, in order")?;
        self.illegal = Side::ALL.map(|side| sides.iter().filter(|&&it| it == side).count() as u32);
        self.random_moves = indices.to_vec();
        Ok(())
    }

    /// Whether `side` got random moves, and made no legal move of its own. Such a side loses.
    pub(crate) fn is_idle(&self, side: Side) -> bool {
        let turns =
            || self.plies().filter(|(it, _)| it.side() == side && !it.placements().is_empty());
        let is_substituted = !self.random_moves.is_empty() && self.illegal[side] > 0;
        is_substituted && turns().count() == self.illegal[side] as usize
    }

    /// Makes each idle side lose, with its first failure as the reason. Nobody wins if the other
    /// side is idle too, or has forfeited.
    pub(super) fn with_idle_sides_beaten(mut self) -> Self {
        for side in Side::ALL {
            let first = self.incidents.iter().position(|it| it.side == side);
            let Some(first) = first.filter(|_| self.is_idle(side) && !self.was_forfeited_by(side))
            else {
                continue;
            };
            let incident = &mut self.incidents[first];
            (incident.failure.end, incident.substitute) = (incident.cause(), None);
            incident.failure.reason += "; it made no legal move of its own in this game";
            let (end, reason) = (incident.failure.end, incident.failure.reason.clone());
            self = match (self.end, self.reason.take()) {
                (earlier, Some(reason)) => self.awarded(None, earlier, reason),
                (_, None) => self.awarded(Some(!side), end, reason),
            };
        }
        self
    }

    /// By how many discs `side` is ahead at the end, under the game's goal.
    pub fn lead(&self, side: Side) -> i32 {
        self.line.goal().lead(self.discs[side] as i32 - self.discs[!side] as i32)
    }

    /// A side's score in half-points: 2 for a win, 1 for a draw and 0 for a loss. A game that
    /// both bots forfeited is a loss for both.
    pub fn half_points(&self, side: Side) -> usize {
        match self.winner {
            Some(winner) => 2 * usize::from(winner == side),
            None => usize::from(self.end == End::Finished),
        }
    }

    pub(crate) fn was_forfeited_by(&self, side: Side) -> bool {
        self.end != End::Finished && self.winner != Some(side)
    }

    /// The position after the opening, from which the bots played.
    pub fn start(&self) -> &Position {
        &self.opening.1
    }

    /// The moves after the opening, including forced passes.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> {
        self.line.moves().skip(self.opening.0)
    }

    /// Each move after the opening, with the position in which the move was made.
    pub fn plies(&self) -> impl Iterator<Item = (Position, Move)> {
        self.line.plies().skip(self.opening.0)
    }

    /// The time of each move after the opening. `None` for a forced pass, and for every move of a
    /// game without a time control.
    pub fn time_of_plies(&self) -> impl Iterator<Item = Option<Duration>> {
        self.plies().enumerate().map(|(index, (before, _))| {
            self.move_times.get(index).copied().filter(|_| !before.placements().is_empty())
        })
    }

    /// The time of each move that the bot of `side` was asked for, under a time control.
    pub fn move_times_of(&self, side: Side) -> impl Iterator<Item = Duration> {
        let plies = self.plies().zip(self.time_of_plies());
        plies.filter_map(move |((before, _), time)| time.filter(|_| before.side() == side))
    }

    /// Sets the moves' times from a file or a request. Fails unless `ms` has a time in milliseconds
    /// for each move after the opening.
    pub fn set_move_ms(&mut self, ms: &[f64]) -> Result<(), &'static str> {
        let time = |ms: &f64| {
            let micros = (1000.0 * ms).round();
            (0.0..LONGEST_MOVE_MICROS)
                .contains(&micros)
                .then(|| Duration::from_micros(micros as u64))
        };
        let times = ms.iter().map(time).collect::<Option<Vec<_>>>();
        let times = times.filter(|it| it.len() == self.moves().count());
        self.move_times = times.ok_or("`ms` must have a time for each move")?;
        self.times = Side::ALL.map(|side| {
            let mut timing = Timing::default();
            self.move_times_of(side).for_each(|time| timing.add(time));
            timing
        });
        Ok(())
    }

    /// A hash of the starting position and the moves, for detecting repeated games. The hash may
    /// differ between builds of the program, so it must not be stored.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.start(), &self.line.codes()[self.opening.0..]).hash(&mut hasher);
        hasher.finish()
    }

    /// Compares two games from the same start. Returns the first position in which the games have
    /// different moves, with the move of each game.
    pub fn first_difference(&self, other: &Self) -> Option<(Position, [Move; 2])> {
        let ((position, one), (_, other)) =
            self.plies().zip(other.plies()).find(|(a, b)| a != b)?;
        Some((position, [one, other]))
    }

    /// The moves to write when the game is shown or exported. They include the opening if the game
    /// began at the standard start. Otherwise they begin at the position after the opening.
    pub fn written_line(&self) -> Line {
        if self.line.is_standard() {
            self.line.clone()
        } else {
            Line::after(*self.start(), self.moves()).with_goal(self.line.goal())
        }
    }

    /// The moves of [`Self::written_line`] as text, as in `f5d6c3`.
    pub fn transcript(&self) -> String {
        self.written_line().transcript()
    }

    /// The move number, in the transcript, of the move that follows the bots' first `plies` moves.
    pub fn number_after(&self, plies: usize) -> usize {
        let line = self.written_line();
        let opening = line.codes().len() - self.moves().count();
        Line::after(*line.start(), line.moves().take(opening + plies)).next_number()
    }
}

/// The total time that a bot took for its timed moves, and the number of those moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    /// The sum of the moves' times.
    pub total: Duration,
    moves: u64,
}

impl Timing {
    pub(crate) fn add(&mut self, time: Duration) {
        self.merge(Self { total: time, moves: 1 });
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.total += other.total;
        self.moves += other.moves;
    }

    pub(crate) fn ms_per_move(self) -> Option<f64> {
        (self.moves > 0).then(|| 1000.0 * self.total.as_secs_f64() / self.moves as f64)
    }
}
