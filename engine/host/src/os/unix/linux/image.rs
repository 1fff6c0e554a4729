//! A program or library that lives in memory.

use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::PathBuf;

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};
use rustix::io::Errno;

const PROGRAMS_FORBIDDEN: &str = "the sysctl vm.memfd_noexec is 2, which forbids running a program \
                                  from memory; ask the administrator to set it to 1";

/// A private copy that nobody can change, so that rebuilding the original crashes nothing.
#[derive(Debug)]
pub struct Image(OwnedFd);

impl Image {
    /// Copies the bytes of a library, which needs no permission to execute.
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
    /// As for [`Image::new`], or if the system forbids programs in memory.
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

/// An empty file in memory. Unless `execution` is stated, `vm.memfd_noexec` decides it.
fn create(execution: MemfdFlags) -> Result<File, Errno> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    match memfd_create("reversi", flags | execution) {
        // Before Linux 6.3 there are no such flags, and every such file is executable.
        Err(Errno::INVAL) => memfd_create("reversi", flags),
        created => created,
    }
    .map(File::from)
}

impl From<OwnedFd> for Image {
    fn from(descriptor: OwnedFd) -> Self {
        Self(descriptor)
    }
}

impl AsFd for Image {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
