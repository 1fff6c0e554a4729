//! Copies a program or library to an in-memory file (a memfd), from which Linux can run or load it.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, OwnedFd};
use std::path::PathBuf;

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::io::Errno;

const PROGRAMS_FORBIDDEN: &str = "the sysctl vm.memfd_noexec is 2, which forbids running a program \
                                  from memory; ask the administrator to set it to 1";

/// A sealed in-memory copy of a program or library. The copy cannot change, so rebuilding the
/// original file cannot crash a running bot.
#[derive(Debug)]
pub struct Image(pub(super) OwnedFd);

impl Image {
    /// Copies the bytes of a library. Loading a library does not need execute permission.
    ///
    /// # Errors
    ///
    /// If the system is out of memory or descriptors.
    pub fn new(bytes: &[u8]) -> io::Result<Self> {
        Self::fill(create(MemfdFlags::NOEXEC_SEAL)?, bytes)
    }

    /// Copies the bytes of a program.
    ///
    /// # Errors
    ///
    /// If the system is out of memory or descriptors, or forbids running programs from memory.
    pub fn program(bytes: &[u8]) -> io::Result<Self> {
        match create(MemfdFlags::EXEC) {
            Err(Errno::ACCESS) => {
                Err(io::Error::new(io::ErrorKind::PermissionDenied, PROGRAMS_FORBIDDEN))
            }
            created => Self::fill(created?, bytes),
        }
    }

    fn fill(mut file: File, bytes: &[u8]) -> io::Result<Self> {
        file.write_all(bytes)?;
        fcntl_add_seals(&file, SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK)?;
        Ok(Self(file.into()))
    }

    pub(crate) fn path(&self) -> PathBuf {
        format!("/proc/self/fd/{}", self.0.as_raw_fd()).into()
    }
}

/// Creates an empty memfd. `execution` says explicitly whether the file is executable, which the
/// sysctl `vm.memfd_noexec` would otherwise decide.
fn create(execution: MemfdFlags) -> Result<File, Errno> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    match memfd_create("reversi", flags | execution) {
        // Kernels before Linux 6.3 reject the `execution` flags, and make every memfd executable.
        Err(Errno::INVAL) => memfd_create("reversi", flags),
        created => created,
    }
    .map(File::from)
}
