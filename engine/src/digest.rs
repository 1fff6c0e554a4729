//! SHA-256, in hexadecimal.

use std::fmt::Write;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::{Error, Result};

pub(crate) fn hex(hasher: Sha256) -> String {
    hasher.finalize().iter().fold(String::new(), |mut text, byte| {
        let _ = write!(text, "{byte:02x}");
        text
    })
}

pub(crate) fn of_bytes(bytes: &[u8]) -> String {
    hex(Sha256::new_with_prefix(bytes))
}

pub(crate) fn of_file(path: &Path) -> Result<String> {
    let read = || -> io::Result<String> {
        let (mut reader, mut hasher) = (BufReader::new(File::open(path)?), Sha256::new());
        while !reader.fill_buf()?.is_empty() {
            hasher.update(reader.buffer());
            reader.consume(reader.buffer().len());
        }
        Ok(hex(hasher))
    };
    read().map_err(|error| Error::reading(path, &error))
}
