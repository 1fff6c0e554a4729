//! The limits that the kernel holds a worker to.

use std::io;

use reversi_host::SCRATCH_BYTES;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{CapabilitySet, capabilities, set_capabilities, set_no_new_privs};

pub fn set(memory: Option<u64>, sandbox: bool) -> io::Result<()> {
    lower(Resource::Core, 0)?;
    // Unlike the address space, this leaves out libraries and ranges that are only reserved. The
    // judge watches the resident size for what it misses.
    if let Some(bytes) = memory {
        lower(Resource::Data, bytes)?;
    }
    if sandbox {
        // The judge checks the total size of the files.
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

/// Root keeps only the power to read other users' files, such as their submissions.
fn drop_privileges() -> io::Result<()> {
    let mut sets = capabilities(None)?;
    for set in [&mut sets.effective, &mut sets.permitted, &mut sets.inheritable] {
        *set &= CapabilitySet::DAC_READ_SEARCH;
    }
    Ok(set_capabilities(None, sets)?)
}
