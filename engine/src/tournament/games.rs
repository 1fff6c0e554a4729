//! Plays a lineup's games in parallel, and builds the record header that describes those games.

use std::path::PathBuf;

use reversi_arena::error::Result;
use reversi_arena::schedule::{Fixture, Header, RecordedBot, RunKind};
use reversi_arena::time::TimeControl;
use reversi_arena::tournament::{GameQueue, GameSetup, OnGame};

use super::lineup::Lineup;
use crate::entrant::Entrant;
use crate::settings::Openings;
use crate::system::parallel;

impl Lineup {
    /// Plays `count` fixtures, on up to `settings.jobs` threads. Afterwards the workers stay in the
    /// pool, ready for further games.
    pub fn play(
        &self,
        fixtures: impl Iterator<Item = Fixture> + Send,
        count: u64,
        on_game: OnGame,
    ) -> Result<()> {
        let is_parallel = self.seats.iter().all(|seat| seat.capabilities().plays_in_parallel);
        let threads = if is_parallel { self.settings.jobs.min(count as usize) } else { 1 };
        let in_order = self.settings.sprt.is_some();
        let queue = GameQueue::new(self.setup(), fixtures, count, in_order, on_game);
        parallel::run(threads, || {
            let mut players = self.players(None);
            queue.work(threads, &mut |setup, fixture| players.play(setup, fixture, None));
            players.release();
        });
        queue.finish()
    }

    /// The judge and the openings for this lineup's games.
    pub fn setup(&self) -> GameSetup<'_> {
        GameSetup { judge: self.settings.judge(self.game), starts: &self.starts }
    }

    /// The user's files that the games depend on: the bots' files, and any file of openings.
    pub fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        let openings = self.settings.openings.as_ref().and_then(Openings::file).cloned();
        let used = self.seats.iter().flat_map(|seat| &seat.entrant).flat_map(Entrant::files);
        let named = self.seats.iter().filter_map(|seat| seat.bot.path());
        named.chain(used.map(|file| file.original.clone())).chain(openings)
    }

    /// Prepares to resume the run that has the header `stored`. A bot that began the run without
    /// its course's time limits finishes the run without them.
    pub fn keep_limits_of(&mut self, stored: &Header) {
        for (seat, stored) in self.seats.iter_mut().zip(&stored.bots) {
            let has_no_rules =
                [stored.time_control, seat.bot.time_control] == [TimeControl::UNSET; 2];
            if let Some(entrant) = seat.entrant.as_mut().filter(|_| has_no_rules) {
                entrant.set_time_control(self.settings.time_control());
            }
        }
        self.pool.clear();
    }

    /// The header for a record, including the hash of each bot's files.
    pub fn header_with_hashes(&self, kind: RunKind) -> Header {
        let mut header = self.header(kind);
        for (entry, seat) in header.bots.iter_mut().zip(&self.seats) {
            entry.sha256 = seat.entrant.as_ref().map(Entrant::sha256);
            entry.core_sha256 = seat.entrant.as_ref().map(Entrant::core_sha256);
        }
        header
    }

    /// A header with the bots' names and the settings. The bots' hashes are left out, because they
    /// take time to compute.
    pub fn header(&self, kind: RunKind) -> Header {
        let settings = &self.settings;
        let time_control = settings.time_control().normalised();
        let entries = self.seats.iter().map(|seat| {
            let own = seat.entrant.as_ref().map(|it| it.time_control.normalised());
            RecordedBot {
                clocked: seat.capabilities().is_clocked,
                time_control: own.filter(|&it| it != time_control).unwrap_or(TimeControl::UNSET),
                ..RecordedBot::new(seat.name.clone(), None)
            }
        });
        let header =
            Header::new(kind, self.game, entries.collect()).with_rules_of(&self.setup().judge);
        Header {
            time_control,
            memory: settings.memory_limit(),
            openings: self.starts.identity(),
            sprt: settings.sprt,
            shard: settings.shard.map(|shard| shard.to_string()),
            games: settings.games,
            seed: settings.seed,
            ..header.with_gauntlet(settings.gauntlet)
        }
    }
}
