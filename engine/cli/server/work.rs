//! Runs slow work on another thread, and cancels the work if the client disconnects.
//!
//! When a client disconnects, axum drops the request's future. That drops the request's
//! [`CancelOnDrop`], which sets the work's stop flag.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use reversi::settings::Settings;
use reversi_arena::error::{Error, Result};
use tokio::sync::Semaphore;

/// A stop flag that is set when this value is dropped.
#[derive(Debug, Default)]
pub(super) struct CancelOnDrop(Arc<AtomicBool>);

impl CancelOnDrop {
    /// A copy of `settings` that has this stop flag.
    pub(super) fn attach(&self, settings: &Settings) -> Settings {
        Settings { stop: self.0.clone(), ..settings.clone() }
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Runs `work` on another thread. `work` is given a stop flag, which is set if the caller stops
/// waiting for the result.
pub(super) async fn run<T: Send + 'static>(
    work: impl FnOnce(&Arc<AtomicBool>) -> Result<T> + Send + 'static,
) -> Result<T> {
    let cancel = CancelOnDrop::default();
    let stop = cancel.0.clone();
    tokio::task::spawn_blocking(move || work(&stop)).await.map_err(Error::system)?
}

/// Waits for one of `permits`, and then calls [`run`]. If the client disconnects during the wait,
/// `work` never starts.
pub(super) async fn run_limited<T: Send + 'static>(
    permits: &Arc<Semaphore>,
    work: impl FnOnce(&Arc<AtomicBool>) -> Result<T> + Send + 'static,
) -> Result<T> {
    let permit = permits.clone().acquire_owned().await.map_err(Error::system)?;
    run(move |stop| {
        let _permit = permit;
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
        let (permits, (began, beginnings)) = (Arc::new(Semaphore::new(0)), mpsc::channel());
        let work = |name| {
            let (permits, began) = (permits.clone(), began.clone());
            let task = move |_: &_| began.send(name).map_err(Error::system);
            async move { run_limited(&permits, task).await }
        };
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
            let abandoned = tokio::spawn(work("abandoned"));
            tokio::task::yield_now().await;
            abandoned.abort();
            permits.add_permits(1);
            work("awaited").await.unwrap();
        });
        assert_eq!(beginnings.try_iter().collect::<Vec<_>>(), ["awaited"]);
    }
}
