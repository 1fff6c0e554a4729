//! The limits and the sandbox that only Linux can hold a worker to.

mod crash;
mod files;
mod filter;
mod gate;
mod limits;
mod syscalls;

use std::io;
use std::path::PathBuf;

use reversi_host::os::Channel;
use reversi_host::protocol::{Confinement, Response, Starts};

use gate::Restriction;

#[derive(Default)]
pub struct Guard {
    games_restrict_themselves: bool,
}

impl Guard {
    /// Confines this process, and tells the judge what it could not do.
    pub fn confine(
        terms: &Confinement,
        readable: &[PathBuf],
        channel: &mut Channel,
    ) -> io::Result<Self> {
        limits::set(terms.memory, terms.sandbox)?;
        if terms.memory.is_some() {
            crash::report_lack_of_memory()?;
        }
        let mut gaps = Vec::new();
        let restriction = if terms.sandbox {
            let signals = files::restrict(readable, &mut gaps);
            syscalls::restrict(&mut gaps);
            gate::restrict(terms, signals, &mut gaps)
        } else {
            Restriction::Absent
        };
        channel.send_with(&Response::Confined(gaps), restriction.listener())?;
        let is_fixed = matches!(restriction, Restriction::Fixed);
        Ok(Self { games_restrict_themselves: is_fixed && terms.starts != Starts::Program })
    }

    pub fn before_game(&self) -> io::Result<()> {
        if self.games_restrict_themselves { gate::restrict_game() } else { Ok(()) }
    }

    pub fn after_move() {
        crash::forget_failed_allocations();
    }
}
