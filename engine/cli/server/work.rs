//! Slow work, which holds up no other request and stops when nobody waits for it.
//!
//! When a client goes away, its request's future is dropped, and with it the request's [`CancelOnDrop`].

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use reversi::settings::Settings;
use reversi_arena::error::{Error, Result};
use tokio::sync::Semaphore;

/// Stops some work when it is dropped.
#[derive(Debug, Default)]
pub(super) struct CancelOnDrop(Arc<AtomicBool>);

impl CancelOnDrop {
    /// The same settings, for work that this stops.
    pub(super) fn attach(&self, settings: &Settings) -> Settings {
        Settings { stop: self.0.clone(), ..settings.clone() }
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Runs `work` on another thread. Its flag is set once nobody waits for the result.
pub(super) async fn run<T: Send + 'static>(
    work: impl FnOnce(&Arc<AtomicBool>) -> Result<T> + Send + 'static,
) -> Result<T> {
    let cancel = CancelOnDrop::default();
    let stop = cancel.0.clone();
    tokio::task::spawn_blocking(move || work(&stop)).await.map_err(Error::system)?
}

/// As [`run`], once it has one of `turns`. Work whose client leaves before that is never begun.
pub(super) async fn run_in_turn<T: Send + 'static>(
    turns: &Arc<Semaphore>,
    work: impl FnOnce(&Arc<AtomicBool>) -> Result<T> + Send + 'static,
) -> Result<T> {
    let turn = turns.clone().acquire_owned().await.map_err(Error::system)?;
    run(move |stop| {
        let _turn = turn;
        work(stop)
    })
    .await
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn work_that_is_abandoned_while_it_waits_is_never_begun() {
        let (turns, (began, beginnings)) = (Arc::new(Semaphore::new(0)), mpsc::channel());
        let work = |name| {
            let (turns, began) = (turns.clone(), began.clone());
            async move { run_in_turn(&turns, move |_| began.send(name).map_err(Error::system)).await }
        };
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
            let abandoned = tokio::spawn(work("abandoned"));
            tokio::task::yield_now().await;
            abandoned.abort();
            turns.add_permits(1);
            work("awaited").await.unwrap();
        });
        assert_eq!(beginnings.try_iter().collect::<Vec<_>>(), ["awaited"]);
    }
}
