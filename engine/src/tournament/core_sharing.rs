//! Pins a thread and its two workers to one CPU core while games are quick.
//!
//! The three take turns, and waking another core costs more than a quick bot's move. Pinning
//! changes only the speed, and never a game.

use std::time::{Duration, Instant};

use reversi_host::os::PinnedCore;

use crate::entrant::LoadedPlayer;

/// Pinning is used only after a game shorter than this. A longer game gains little from pinning,
/// and its bots may want more cores.
const QUICK_GAME: Duration = Duration::from_millis(25);
/// After being pinned for this long, the thread plays one game unpinned. The operating system can
/// then move the thread, in case another program is using the core.
const MAX_PINNED_TIME: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct CoreSharing {
    /// The core that the thread is pinned to, and the time at which it was pinned.
    pinned: Option<(PinnedCore, Instant)>,
    /// The time at which the previous game began.
    last_game: Option<Instant>,
}

impl CoreSharing {
    /// Unpins the thread. Call this before starting a worker, which would otherwise inherit the
    /// pinning for its whole life.
    pub(super) fn unpin(&mut self) {
        self.pinned = None;
    }

    /// Decides whether the next game is pinned, and pins or unpins its workers to match the thread.
    pub(super) fn begin_game(&mut self, players: [&mut LoadedPlayer; 2]) {
        let mut workers = players.map(|player| match player {
            LoadedPlayer::Worker(worker) => Some(worker),
            LoadedPlayer::Local(_) => None,
        });
        if workers.iter().all(Option::is_none) {
            return self.unpin();
        }
        let now = Instant::now();
        let was_quick = self.last_game.replace(now).is_some_and(|it| now - it < QUICK_GAME);
        let gains = was_quick && workers.iter().flatten().all(|worker| worker.takes_turns());
        self.pinned = match self.pinned.take() {
            None if gains => PinnedCore::hold().map(|core| (core, now)),
            pinned => pinned.filter(|&(_, since)| gains && now - since < MAX_PINNED_TIME),
        };
        for worker in workers.iter_mut().flatten() {
            worker.follow(self.pinned.as_ref().map(|(core, _)| core));
        }
    }
}
