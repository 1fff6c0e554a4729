//! The signals that stop the program.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// The exit status after Ctrl-C, as shells have it.
pub(super) const INTERRUPTED: u8 = 130;
/// How soon a stop is noticed by whatever has to look for it.
pub(super) const STOP_POLL_INTERVAL: Duration = Duration::from_millis(100);
/// `timeout` and clusters signal a process and then its group. So soon after, that is one signal.
const DUPLICATE_SIGNAL_WINDOW: Duration = Duration::from_millis(200);

/// Makes a write past a quota on file size fail with an error, like one to a full disk.
pub(super) fn ignore_file_size_signal() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// A flag that the first Ctrl-C sets. The second ends the program at once.
pub(super) fn stop_flag() -> Arc<AtomicBool> {
    static STOP: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| {
        let [stop, exits_on_signal] = [(); 2].map(|()| Arc::<AtomicBool>::default());
        // Without these handlers a signal just ends the program, which loses no recorded game.
        for signal in [SIGINT, SIGTERM] {
            let _ = flag::register_conditional_shutdown(
                signal,
                INTERRUPTED.into(),
                exits_on_signal.clone(),
            );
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
