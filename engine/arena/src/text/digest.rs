//! SHA-256 hashes, written in hexadecimal.

use std::fmt::Write;

use sha2::{Digest as _, Sha256};

/// A SHA-256 hash that is computed piece by piece.
#[derive(Clone, Debug, Default)]
pub struct Digest(Sha256);

impl Digest {
    /// The hash of `bytes`, as 64 hexadecimal digits.
    pub fn of(bytes: impl AsRef<[u8]>) -> String {
        let mut digest = Self::default();
        digest.add(bytes);
        digest.finish()
    }

    /// Appends bytes to the data that is hashed.
    pub fn add(&mut self, bytes: impl AsRef<[u8]>) {
        self.0.update(bytes);
    }

    /// The hash of all the bytes that were added, as 64 hexadecimal digits.
    pub fn finish(self) -> String {
        self.0.finalize().iter().fold(String::new(), |mut text, byte| {
            let _ = write!(text, "{byte:02x}");
            text
        })
    }
}
