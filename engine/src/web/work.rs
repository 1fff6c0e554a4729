//! Slow work, which holds up no other request and stops when nobody waits for it.
//!
//! When a client goes away, its request's future is dropped, and with it the request's [`Leash`].

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, Result, Settings};

/// Stops some work when it is dropped.
#[derive(Debug, Default)]
pub(super) struct Leash(Arc<AtomicBool>);

impl Leash {
    /// The same settings, for work on this leash.
    pub(super) fn hold(&self, settings: &Settings) -> Settings {
        Settings { stop: self.0.clone(), ..settings.clone() }
    }
}

impl Drop for Leash {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Runs `work` on another thread. Its flag is set once nobody waits for the result.
pub(super) async fn run<T: Send + 'static>(
    work: impl FnOnce(&Arc<AtomicBool>) -> Result<T> + Send + 'static,
) -> Result<T> {
    let leash = Leash::default();
    let stop = leash.0.clone();
    tokio::task::spawn_blocking(move || work(&stop)).await.map_err(Error::system)?
}

/// Fails once the flag is set.
pub(super) fn go_on(stop: &AtomicBool) -> Result<()> {
    if stop.load(Ordering::Relaxed) { Err(reversi_host::Fault::Stopped.into()) } else { Ok(()) }
}
