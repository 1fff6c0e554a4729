//! A game that has ended.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Duration;

use reversi_rules::{Move, Position, Side};

use super::incident::Incident;
use crate::line::Line;
use crate::player::End;

/// A game and its score. Pairs are [Black, White].
#[derive(Clone, Debug)]
pub struct Played {
    /// Its opening, and then the bots' moves.
    pub line: Line,
    /// How many moves the opening has, and the position after them.
    opening: (usize, Position),
    /// The final count, or for a forfeit the whole board against nothing.
    pub discs: [u32; 2],
    /// `None` for a draw, and between two withdrawn bots.
    pub winner: Option<Side>,
    /// How it ended.
    pub end: End,
    /// Why it was forfeited.
    pub reason: Option<String>,
    /// How many moves were illegal.
    pub illegal: [u32; 2],
    /// The forfeit, and each side's first illegal move. A record does not keep these.
    pub incidents: Vec<Incident>,
    /// The bots' times, if the game was timed. A record does not keep these either.
    pub times: [Timing; 2],
}

/// How a game was lost before its end.
pub struct Forfeit {
    /// Between two withdrawn bots there is none.
    pub winner: Option<Side>,
    /// The kind of fault.
    pub end: End,
    /// In words.
    pub reason: String,
}

impl Played {
    /// A game that is yet to be played, for one of the methods below to end.
    pub(crate) fn new(opening: Line) -> Self {
        Self {
            opening: (opening.codes().len(), *opening.end()),
            line: opening,
            discs: [0; 2],
            winner: None,
            end: End::Finished,
            reason: None,
            illegal: [0; 2],
            incidents: Vec::new(),
            times: [Timing::default(); 2],
        }
    }

    /// A game that was played elsewhere. One that is unfinished has no winner, and the discs so far.
    pub fn saved(line: Line, forfeit: Option<Forfeit>) -> Self {
        let (is_over, start) = (line.end().is_over(), Line::at(*line.start()));
        let played = Self { line, ..Self::new(start) }.finished();
        match forfeit {
            Some(Forfeit { winner, end, reason }) => played.awarded(winner, end, reason),
            None => Self { winner: played.winner.filter(|_| is_over), ..played },
        }
    }

    /// The same game, in which the first `plies` moves were imposed on the players.
    #[must_use]
    pub fn with_opening(self, plies: usize) -> Self {
        let opening = Line::after(*self.line.start(), self.line.moves().take(plies));
        Self { opening: (opening.codes().len(), *opening.end()), ..self }
    }

    /// How many moves came before the bots took over, passes included.
    pub fn opening_plies(&self) -> usize {
        self.opening.0
    }

    pub(crate) fn finished(self) -> Self {
        let last = self.line.end();
        let discs = Side::ALL.map(|side| last.discs(side).len() as u32);
        Self { discs, winner: last.leader(), ..self }
    }

    /// Gives the whole board to the winner. Between two withdrawn bots there is none.
    pub(crate) fn awarded(self, winner: Option<Side>, end: End, reason: String) -> Self {
        let board = self.line.game().cells().len() as u32;
        let discs = Side::ALL.map(|side| if winner == Some(side) { board } else { 0 });
        Self { discs, winner, end, reason: Some(reason), ..self }
    }

    pub(crate) fn forfeited(mut self, incident: Incident) -> Self {
        let (side, end) = (incident.side, incident.failure.end);
        self.illegal[side.index()] += u32::from(end == End::Illegal);
        self = self.awarded(Some(!side), end, incident.failure.reason.clone());
        self.incidents.push(incident);
        self
    }

    /// Counts an illegal move after which the game goes on.
    pub(super) fn add_illegal(&mut self, incident: Incident) {
        let count = &mut self.illegal[incident.side.index()];
        *count += 1;
        if *count == 1 {
            self.incidents.push(incident);
        }
    }

    /// 2 for a win and 1 for a draw. A game between two withdrawn bots is lost by both.
    pub fn half_points(&self, side: Side) -> usize {
        match self.winner {
            Some(winner) => 2 * usize::from(winner == side),
            None => usize::from(self.end == End::Finished),
        }
    }

    pub(crate) fn was_forfeited_by(&self, side: Side) -> bool {
        self.end != End::Finished && self.winner != Some(side)
    }

    /// The position in which the bots took over.
    pub fn start(&self) -> &Position {
        &self.opening.1
    }

    /// The moves before the bots took over.
    pub(crate) fn opening_moves(&self) -> impl Iterator<Item = Move> {
        self.line.moves().take(self.opening.0)
    }

    /// The bots' moves, forced passes included.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> {
        self.line.moves().skip(self.opening.0)
    }

    /// Each of the bots' moves, with the position before it.
    pub fn plies(&self) -> impl Iterator<Item = (Position, Move)> {
        self.line.plies().skip(self.opening.0)
    }

    /// A hash of the start and the moves, which holds within one run of the program.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.start(), &self.line.codes()[self.opening.0..]).hash(&mut hasher);
        hasher.finish()
    }

    /// The first position in which two games from one start part, and the move of each.
    pub fn parting(&self, other: &Self) -> Option<(Position, [Move; 2])> {
        let ((position, one), (_, other)) =
            self.plies().zip(other.plies()).find(|(a, b)| a != b)?;
        Some((position, [one, other]))
    }

    /// The game as it is written down: from the standard start if the opening was played from there,
    /// and otherwise from where the bots took over.
    pub fn written_line(&self) -> Line {
        if self.line.is_standard() {
            self.line.clone()
        } else {
            Line::after(*self.start(), self.moves())
        }
    }

    /// The transcript of the [written line](Self::written_line).
    pub fn transcript(&self) -> String {
        self.written_line().transcript()
    }

    /// The number that the transcript gives to the move after this many of the bots' plies.
    pub fn number_after(&self, plies: usize) -> usize {
        let line = self.written_line();
        let opening = line.codes().len() - self.moves().count();
        Line::after(*line.start(), line.moves().take(opening + plies)).next_number()
    }
}

/// The time that a bot took over some moves.
#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    /// All of it.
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
