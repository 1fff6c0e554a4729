//! The worker's resource limits and sandbox on Linux.

mod crash;
mod files;
mod filter;
mod gate;
mod limits;
mod syscalls;

use std::io;
use std::path::PathBuf;

use reversi_host::os::Channel;
use reversi_host::protocol::{Confinement, Spawns, WorkerResponse};

use gate::ProcessFilter;

#[derive(Default)]
pub struct Restrictions {
    games_restrict_themselves: bool,
}

impl Restrictions {
    /// Applies the limits and the sandbox to this process, and tells the judge which protections
    /// this kernel could not provide.
    pub fn confine(
        confinement: &Confinement,
        readable: &[PathBuf],
        channel: &mut Channel,
    ) -> io::Result<Self> {
        limits::set(confinement.memory, confinement.sandbox)?;
        if confinement.memory.is_some() {
            crash::report_lack_of_memory()?;
        }
        let mut gaps = Vec::new();
        let restriction = if confinement.sandbox {
            let signals = files::restrict(readable, &mut gaps);
            syscalls::restrict(confinement.spawns, &mut gaps);
            gate::restrict(confinement, signals, &mut gaps)
        } else {
            ProcessFilter::Absent
        };
        channel.send_with(&WorkerResponse::Confined(gaps), restriction.listener())?;
        let is_fixed = matches!(restriction, ProcessFilter::Fixed);
        Ok(Self { games_restrict_themselves: is_fixed && confinement.spawns != Spawns::Program })
    }

    pub fn before_game(&self) -> io::Result<()> {
        if self.games_restrict_themselves { gate::restrict_game() } else { Ok(()) }
    }

    pub fn after_move() {
        crash::forget_failed_allocations();
    }
}
