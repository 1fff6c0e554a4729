//! What `reversi-train` made. A native program carries it, and one in a browser fetches each file
//! when it first needs that.

#[cfg(target_family = "wasm")]
use std::sync::OnceLock;

use reversi_rules::Game;

/// The files: each game's weights, and then the book.
pub const NAMES: [&str; 4] = ["6x6.weights", "8x8.weights", "hex.weights", "6x6.book"];
pub(crate) const BOOK: usize = 3;
/// The bytes in an entry of each.
const WIDTHS: [usize; 4] = [2, 2, 2, 10];

const FILES: [&[u8]; 4] = [
    include_bytes!("../data/6x6.weights"),
    include_bytes!("../data/8x8.weights"),
    include_bytes!("../data/hex.weights"),
    include_bytes!("../data/6x6.book"),
];

/// The file at this place of [`NAMES`].
#[cfg(not(target_family = "wasm"))]
pub(crate) const fn file(index: usize) -> &'static [u8] {
    FILES[index]
}

/// That file as a browser fetches it: every entry's first byte, then every second one, and so on.
/// A host's compression makes more of that.
#[cfg(not(target_family = "wasm"))]
#[must_use]
pub fn download(index: usize) -> Vec<u8> {
    transposed(file(index), WIDTHS[index])
}

/// The columns of a table whose rows have `width` bytes.
fn transposed(rows: &[u8], width: usize) -> Vec<u8> {
    (0..width).flat_map(|column| rows[column..].iter().step_by(width)).copied().collect()
}

/// Fetches a file by its name. It must be set before any search.
#[cfg(target_family = "wasm")]
pub static FETCH: OnceLock<fn(&str) -> Vec<u8>> = OnceLock::new();

#[cfg(target_family = "wasm")]
pub(crate) fn file(index: usize) -> &'static [u8] {
    const LENGTHS: [usize; 4] = [FILES[0].len(), FILES[1].len(), FILES[2].len(), FILES[3].len()];
    static FETCHED: [OnceLock<Vec<u8>>; 4] = [const { OnceLock::new() }; 4];
    FETCHED[index].get_or_init(|| {
        let download = FETCH.get().expect("it is set first")(NAMES[index]);
        assert_eq!(download.len(), LENGTHS[index], "{} has not arrived whole", NAMES[index]);
        transposed(&download, download.len() / WIDTHS[index])
    })
}

pub(crate) fn weights(game: Game) -> &'static [u8] {
    file(game as usize)
}
