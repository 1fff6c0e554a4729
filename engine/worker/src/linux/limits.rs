//! Sets a worker's resource limits (rlimits), and drops its privileges.

use std::io;

use reversi_host::SCRATCH_BYTES;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};

pub fn set(memory: Option<u64>, sandbox: bool) -> io::Result<()> {
    lower(Resource::Core, 0)?;
    // `RLIMIT_DATA` is used because, unlike `RLIMIT_AS`, it does not count library code or address
    // ranges that are only reserved. The judge also checks resident memory, to catch what this
    // limit misses.
    if let Some(bytes) = memory {
        lower(Resource::Data, bytes)?;
    }
    if sandbox {
        // This limits the size of each file. The judge checks the total size of all the bot's
        // files.
        lower(Resource::Fsize, SCRATCH_BYTES)?;
        set_no_new_privs(true)?;
        drop_privileges()?;
    }
    Ok(())
}

fn lower(resource: Resource, limit: u64) -> io::Result<()> {
    let limit = Some(getrlimit(resource).maximum.map_or(limit, |maximum| maximum.min(limit)));
    Ok(setrlimit(resource, Rlimit { current: limit, maximum: limit })?)
}

/// Drops all capabilities except reading other users' files, which root needs in order to run their
/// submissions.
fn drop_privileges() -> io::Result<()> {
    let mut sets = capabilities(None)?;
    for set in [&mut sets.effective, &mut sets.permitted, &mut sets.inheritable] {
        *set &= CapabilitySet::DAC_READ_SEARCH;
    }
    Ok(set_capabilities(None, sets)?)
}
