//! Sends and receives messages over a byte stream. Each message is preceded by its length.

use std::io::{self, Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::MAX_MESSAGE_BYTES;

pub(super) fn write(mut stream: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut frame = vec![0; 4 + MAX_MESSAGE_BYTES];
    let length = postcard::to_slice(message, &mut frame[4..]).map_err(io::Error::other)?.len();
    frame[..4].copy_from_slice(&(length as u32).to_le_bytes());
    stream.write_all(&frame[..4 + length])
}

/// Reads the next message, or returns `None` at the end of the stream. Never reads past the end of
/// the message.
pub(super) fn read<T: DeserializeOwned>(mut stream: impl Read) -> io::Result<Option<T>> {
    let mut length = [0; 4];
    match stream.read_exact(&mut length) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
        outcome => outcome?,
    }
    let length = u32::from_le_bytes(length) as usize;
    if length > MAX_MESSAGE_BYTES {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let mut bytes = vec![0; length];
    stream.read_exact(&mut bytes).map_err(|_| io::ErrorKind::InvalidData)?;
    Ok(Some(postcard::from_bytes(&bytes).map_err(|_| io::ErrorKind::InvalidData)?))
}
