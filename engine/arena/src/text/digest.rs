//! SHA-256, in hexadecimal.

use std::fmt::Write;

use sha2::{Digest as _, Sha256};

/// The hash of all that has been added.
#[derive(Clone, Debug, Default)]
pub struct Digest(Sha256);

impl Digest {
    /// The hash of these bytes alone.
    pub fn of(bytes: impl AsRef<[u8]>) -> String {
        let mut digest = Self::default();
        digest.add(bytes);
        digest.finish()
    }

    /// Adds bytes.
    pub fn add(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.update(bytes);
    }

    /// The hash, as 64 digits.
    pub fn finish(self) -> String {
        self.0.finalize().iter().fold(String::new(), |mut text, byte| {
            let _ = write!(text, "{byte:02x}");
            text
        })
    }
}
