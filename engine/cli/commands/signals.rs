//! Signal handling. The first Ctrl-C or SIGTERM stops a run cleanly, and a second exits at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The exit status after Ctrl-C. Shells use 128 plus the number of the signal, and SIGINT is 2.
pub(super) const INTERRUPTED: u8 = 130;
/// How often a waiting thread checks the stop flag.
pub(super) const STOP_POLL_INTERVAL: Duration = Duration::from_millis(100);
/// A second signal within this time of the first is ignored. The `timeout` program and cluster
/// schedulers signal a process and then its whole group, so one request to stop arrives twice.
const DUPLICATE_SIGNAL_WINDOW: Duration = Duration::from_millis(200);

/// Catches SIGXFSZ, so that a write beyond the limit on file size fails with an error, as a write
/// to a full disk does. By default the signal would kill the program.
pub(super) fn ignore_file_size_signal() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// Returns the stop flag, which the first Ctrl-C or SIGTERM sets. A second signal exits the program
/// at once. The first call installs the signal handlers.
pub(super) fn stop_flag() -> Arc<AtomicBool> {
    static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let [stop, exits_on_signal] = [(); 2].map(|()| Arc::<AtomicBool>::default());
        let status = INTERRUPTED.into();
        // A failure to install a handler is ignored. The signal then kills the program, which loses
        // no recorded game.
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_conditional_shutdown(signal, status, exits_on_signal.clone());
            let _ = flag::register(signal, stop.clone());
        }
        let watched = stop.clone();
        thread::spawn(move || {
            while !watched.load(Ordering::Relaxed) {
                thread::sleep(STOP_POLL_INTERVAL);
            }
            thread::sleep(DUPLICATE_SIGNAL_WINDOW);
            exits_on_signal.store(true, Ordering::Relaxed);
        });
        stop
    });
    STOP.clone()
}
