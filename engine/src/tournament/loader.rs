//! Loads a lineup's bots for one thread, and reuses loaded bots from game to game.

use std::collections::HashMap;

use reversi_arena::error::{Error, Result};
use reversi_arena::judge::{Notation, Playable};
use reversi_arena::player::Fault;
use reversi_arena::time::GameClock;
use reversi_arena::tournament::Loader;
use reversi_host::Echo;
use reversi_rules::Game;

use super::core_sharing::CoreSharing;
use super::pool::WorkerPool;
use super::seat::Seat;
use crate::entrant::LoadedPlayer;

/// The [`Loader`] for one thread. Idle workers are shared between threads through the lineup's
/// pool.
pub struct ThreadLoader<'a> {
    game: Game,
    seats: &'a [Seat],
    pool: &'a WorkerPool,
    /// The idle bots that run in this process, by seat. Such a bot cannot move to another thread,
    /// so it cannot go into the pool.
    idle: HashMap<usize, LoadedPlayer>,
    /// Where to copy the bots' output. If this is set, workers are not taken from the pool, because
    /// pooled workers were started without an echo.
    echo: Option<Echo>,
    sharing: CoreSharing,
}

impl<'a> ThreadLoader<'a> {
    pub(super) fn new(
        game: Game,
        seats: &'a [Seat],
        pool: &'a WorkerPool,
        echo: Option<Echo>,
    ) -> Self {
        Self { game, seats, pool, idle: HashMap::new(), echo, sharing: CoreSharing::default() }
    }
}

impl Loader for ThreadLoader<'_> {
    type Loaded = LoadedPlayer;

    fn name(&self, seat: usize) -> &str {
        &self.seats[seat].name
    }

    fn notation(&self, seat: usize) -> Notation {
        self.seats[seat].capabilities().notation
    }

    fn clock(&self, seat: usize) -> GameClock {
        self.seats[seat].built().clock()
    }

    fn takes_over(&self, seat: usize) -> bool {
        self.seats[seat].capabilities().takes_over
    }

    fn withdrawal(&self, seat: usize) -> Option<&str> {
        self.seats[seat].withdrawn.as_ref().map(Error::reason)
    }

    fn load(&mut self, seat: usize) -> Result<LoadedPlayer, Fault> {
        self.sharing.unpin();
        let pooled = || self.echo.is_none().then(|| self.pool.take(seat))?;
        let waiting = self.idle.remove(&seat).or_else(|| pooled().map(LoadedPlayer::Worker));
        let load = || self.seats[seat].built().load(self.game, self.echo.clone());
        waiting.map_or_else(load, Ok)
    }

    fn unload(&mut self, seat: usize, loaded: LoadedPlayer) {
        match loaded {
            LoadedPlayer::Worker(worker) => self.pool.keep(seat, worker),
            local @ LoadedPlayer::Local(_) => drop(self.idle.insert(seat, local)),
        }
    }

    fn before_game(&mut self, players: [&mut LoadedPlayer; 2]) {
        self.sharing.begin_game(players);
    }

    fn after_game(&self, seat: usize, loaded: Option<&LoadedPlayer>) -> Result<()> {
        loaded.into_iter().try_for_each(LoadedPlayer::check_disk)?;
        self.seats[seat].built().check_code()
    }
}
