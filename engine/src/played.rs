//! A game that has ended.

use std::hash::{DefaultHasher, Hash, Hasher};

use reversi_host::{Failure, Fault};
use reversi_rules::{Move, Position, Side};
use reversi_strategy::abi;
use serde::{Deserialize, Serialize};

use crate::incident::Incident;
use crate::openings::Opening;

/// Every way that a game can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum End {
    Finished,
    Illegal,
    Crash,
    Timeout,
    Withdrawn,
    Resigned,
}

/// A game and its score. Pairs are [Black, White].
#[derive(Clone, Debug)]
pub(crate) struct Played {
    pub(crate) opening: Opening,
    /// What followed the opening, forced passes included.
    pub(crate) moves: Vec<Move>,
    pub(crate) discs: [u32; 2],
    pub(crate) winner: Option<Side>,
    pub(crate) end: End,
    /// Why it was forfeited.
    pub(crate) reason: Option<String>,
    pub(crate) illegal: [u32; 2],
    /// The forfeit, and each side's first illegal move. A record does not keep these.
    pub(crate) incidents: Vec<Incident>,
}

impl Played {
    /// A game with no moves yet, for one of the methods below to end.
    pub(crate) fn new(opening: Opening) -> Self {
        Self {
            opening,
            moves: Vec::with_capacity(72),
            discs: [0; 2],
            winner: None,
            end: End::Finished,
            reason: None,
            illegal: [0; 2],
            incidents: Vec::new(),
        }
    }

    pub(crate) fn finished(self, last: &Position) -> Self {
        Self {
            discs: Side::ALL.map(|side| last.discs(side).len() as u32),
            winner: last.leader(),
            ..self
        }
    }

    /// Gives the whole board to the winner. Between two withdrawn bots there is none.
    pub(crate) fn awarded(self, winner: Option<Side>, end: End, reason: String) -> Self {
        let board = self.opening.start.game().cells().len() as u32;
        let discs = Side::ALL.map(|side| if winner == Some(side) { board } else { 0 });
        Self { discs, winner, end, reason: Some(reason), ..self }
    }

    pub(crate) fn forfeited(mut self, incident: Incident) -> Self {
        self = self.awarded(Some(!incident.side), incident.end, incident.reason.clone());
        self.incidents.push(incident);
        self
    }

    /// Forfeits the game for `side`, unless the fault is not its bot's.
    pub(crate) fn failed(
        self,
        side: Side,
        position: Position,
        Failure { fault, printed }: Failure,
    ) -> Result<Self, Fault> {
        let (end, reason) = match fault {
            Fault::Crash(reason) => (End::Crash, reason),
            Fault::Timeout(reason) => (End::Timeout, reason),
            Fault::Resigned => (End::Resigned, fault.to_string()),
            Fault::Stopped | Fault::System(_) => return Err(fault),
        };
        Ok(self.forfeited(Incident { side, end, position, reason, printed }))
    }

    pub(crate) fn was_forfeited_by(&self, side: Side) -> bool {
        self.end != End::Finished && self.winner != Some(side)
    }

    /// A hash of the start and the moves, which holds within one run of the program.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.opening.start.hash(&mut hasher);
        hasher.write(
            &self.moves.iter().map(|&played| abi::encode_move(played) as u8).collect::<Vec<_>>(),
        );
        hasher.finish()
    }

    /// Each move, with the position before it.
    pub(crate) fn plies(&self) -> impl Iterator<Item = (Position, Move)> {
        self.moves.iter().scan(self.opening.start, |position, &played| {
            Some((std::mem::replace(position, position.play_unchecked(played)), played))
        })
    }

    /// The first position in which two games from one start part, and the move of each.
    pub(crate) fn parting(&self, other: &Self) -> Option<(Position, [Move; 2])> {
        let ((position, one), (_, other)) =
            self.plies().zip(other.plies()).find(|(a, b)| a != b)?;
        Some((position, [one, other]))
    }

    /// The game as Othello players write it, with no forced pass. It begins at the standard start
    /// where the opening did, and otherwise at the opening's position.
    pub(crate) fn transcript(&self) -> String {
        let game = self.opening.start.game();
        let opening = self
            .opening
            .moves
            .iter()
            .filter(|played| self.opening.is_standard() && played.cell().is_some());
        let chosen = self
            .plies()
            .filter(|(before, _)| !before.placements().is_empty())
            .map(|(_, played)| played);
        let names: Vec<_> =
            opening.copied().chain(chosen).map(|played| game.name_of(played)).collect();
        names.join(if game.allows_free_pass() { " " } else { "" })
    }
}
