//! Replaces a worker whose bot has died, so that the bot can go on with its game.

use std::fmt;
use std::sync::Arc;

use reversi_arena::player::Fault;

use super::Worker;

/// A function that starts a worker, and opens its plugin.
#[derive(Clone)]
pub(super) struct Reloader(Arc<dyn Fn() -> Result<Worker, Fault> + Send + Sync>);

impl Worker {
    /// The worker that `load` returns. `load` is called again whenever the bot must be reloaded.
    ///
    /// # Errors
    ///
    /// If `load` fails.
    pub fn reloadable(
        load: impl Fn() -> Result<Self, Fault> + Send + Sync + 'static,
    ) -> Result<Self, Fault> {
        let mut worker = load()?;
        worker.reloader = Some(Reloader(Arc::new(load)));
        Ok(worker)
    }

    /// Puts a new worker in this one's place. This worker's processes are killed.
    pub(super) fn replace(&mut self) -> Result<(), Fault> {
        self.check_disk()?;
        let reloader = self.reloader.clone();
        let reloader = reloader.ok_or_else(|| Fault::crash("the bot cannot be loaded again"))?;
        let mut worker = reloader.0()?;
        // The new process inherits this thread's pinning, which the old worker has followed.
        (worker.core, worker.reloader) = (self.core, Some(reloader));
        *self = worker;
        Ok(())
    }
}

impl fmt::Debug for Reloader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Reloader")
    }
}
