//! The loaded players of one thread.

use std::mem;

use reversi_arena::error::Result;
use reversi_arena::judge::Contestant;
use reversi_arena::player::Fault;
use reversi_arena::tournament::Players;
use reversi_host::Echo;
use reversi_rules::Side;

use super::core_sharing::CoreSharing;
use super::lineup::Lineup;
use crate::entrant::Loaded;

/// Keeps its players in this process, and the workers of its last game. Other workers are pooled.
pub struct ThreadPlayers<'a> {
    lineup: &'a Lineup,
    /// By seat.
    loaded: Vec<Option<Loaded>>,
    last_seats: [usize; 2],
    /// Where their output goes, for which they are loaded anew.
    echo: Option<Echo>,
    sharing: CoreSharing,
}

impl<'a> ThreadPlayers<'a> {
    pub fn new(lineup: &'a Lineup, echo: Option<Echo>) -> Self {
        let loaded = lineup.seats.iter().map(|_| None).collect();
        Self { lineup, loaded, last_seats: [0, 1], echo, sharing: CoreSharing::default() }
    }

    /// Hands the workers of its last game back to the pool.
    pub(crate) fn release(mut self) {
        for seat in self.last_seats {
            if let Some(loaded) = self.loaded[seat].take() {
                self.lineup.finish_and_keep(seat, loaded);
            }
        }
    }

    fn load(&self, seat: usize) -> Result<Loaded, Fault> {
        match &self.echo {
            Some(echo) => self.lineup.entrant(seat).load(self.lineup.game, Some(echo.clone())),
            None => self.lineup.load(seat),
        }
    }
}

impl Players for ThreadPlayers<'_> {
    fn withdrawal(&self, seat: usize) -> Option<&str> {
        self.lineup.seats[seat].withdrawn.as_ref().map(reversi_arena::error::Error::reason)
    }

    fn fetch(&mut self, seats: [usize; 2]) -> Result<[Contestant<'_>; 2], (Side, Fault)> {
        let last_seats = mem::replace(&mut self.last_seats, seats);
        for seat in last_seats.into_iter().filter(|seat| !seats.contains(seat)) {
            if let Some(worker) = self.loaded[seat].take_if(|it| matches!(it, Loaded::Worker(_))) {
                self.lineup.keep(seat, worker);
            }
        }
        for (side, seat) in Side::ALL.into_iter().zip(seats) {
            if self.loaded[seat].is_none() {
                self.sharing.let_go();
                self.loaded[seat] = Some(self.load(seat).map_err(|fault| (side, fault))?);
            }
        }
        let [black, white] = seats.map(|seat| self.lineup.entrant(seat));
        let Ok([Some(first), Some(second)]) = self.loaded.get_disjoint_mut(seats) else {
            unreachable!("two different seats have been loaded")
        };
        self.sharing.begin_game([first, second]);
        Ok([first.contestant(black), second.contestant(white)])
    }

    fn finish(&mut self, seats: [usize; 2]) -> Result<()> {
        seats.into_iter().try_for_each(|seat| {
            self.loaded[seat].iter().try_for_each(Loaded::check_disk)?;
            self.loaded[seat].take_if(|loaded| !loaded.player().finish());
            self.lineup.entrant(seat).check_code()
        })
    }
}
