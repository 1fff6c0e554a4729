//! Runs long work on another thread, while the thread that called from Python stands by.
//!
//! Python handles Ctrl-C only on its main thread, and a debugger follows the thread that the user's
//! code runs on. So the calling thread stays free to look for signals, and to run any Python code
//! that the work needs. It holds the GIL only while it does one of those two things.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{panic, thread};

use pyo3::prelude::*;
use reversi::Settings;
use reversi::system::parallel::STACK_BYTES;
use reversi_arena::error::Result;
use reversi_arena::player::Fault;

use crate::errors::exception;

/// How often the calling thread looks for Ctrl-C.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// How long stopped work is waited for. Nothing can interrupt a stock bot during a move, so after
/// this time the bot is left to finish its move in the background.
const TIME_TO_STOP: Duration = Duration::from_secs(1);

type Request = Box<dyn FnOnce(Python) -> PyResult<()> + Send>;

/// The work's handle to the calling thread.
#[derive(Clone, Debug)]
pub struct Caller {
    requests: Sender<Request>,
    /// Set when Python has raised an exception, such as `KeyboardInterrupt`.
    pub stop: Arc<AtomicBool>,
}

impl Caller {
    /// Runs `code` on the calling thread, and waits for its result. An exception stops the work.
    pub fn call<T: Send + 'static>(
        &self,
        code: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Result<T, Fault> {
        let (sender, answer) = mpsc::sync_channel(1);
        let request = move |py: Python| code(py).map(|value| drop(sender.send(value)));
        self.requests.send(Box::new(request)).map_err(|_| Fault::Stopped)?;
        answer.recv().map_err(|_| Fault::Stopped)
    }

    /// These settings, with the flag that stops the work.
    pub fn stoppable(&self, settings: Settings) -> Settings {
        Settings { stop: self.stop.clone(), ..settings }
    }
}

/// Runs `work` without the GIL. If Python raises an exception meanwhile, the work is stopped, and
/// that exception is returned. The work's result must not hold a clone of the [`Caller`].
pub fn in_background<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Caller) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let ((requests, received), stop) = (mpsc::channel(), Arc::<AtomicBool>::default());
    let caller = Caller { requests, stop: stop.clone() };
    let builder = thread::Builder::new().stack_size(STACK_BYTES);
    let worker = builder.spawn(move || work(&caller))?;
    py.detach(move || {
        if let Err(raised) = serve(&received) {
            stop.store(true, Ordering::Relaxed);
            // Dropping a request wakes the thread that sent it.
            while received.recv_timeout(TIME_TO_STOP).is_ok() {}
            return Err(raised);
        }
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload)).map_err(exception)
    })
}

/// Serves the work's requests, until the work ends or Python raises an exception.
#[expect(clippy::redundant_closure_for_method_calls, reason = "the method has only one lifetime")]
fn serve(received: &Receiver<Request>) -> PyResult<()> {
    loop {
        match received.recv_timeout(SIGNAL_INTERVAL) {
            Ok(request) => Python::attach(request)?,
            Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}
