//! The data files that `reversi-train` generates: evaluation weights and the 6x6 book. A native
//! program embeds the files. In a browser, each file is downloaded when it is first needed.

#[cfg(target_family = "wasm")]
use std::sync::OnceLock;

use reversi_rules::Game;

/// The names of the data files: the weights of each game, and then the book.
pub const NAMES: [&str; 4] = ["6x6.weights", "8x8.weights", "hex.weights", "6x6.book"];
pub(crate) const BOOK: usize = 3;
/// For each data file, the size of one entry in bytes. Weights are one byte each, so transposing a
/// weights file for download leaves it unchanged.
const WIDTHS: [usize; 4] = [1, 1, 1, 10];

/// Aligns embedded data to a cache line, so that no row of weights spans two cache lines.
#[repr(align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

const FILES: [&Aligned<[u8]>; 4] = [
    &Aligned(*include_bytes!("../data/6x6.weights")),
    &Aligned(*include_bytes!("../data/8x8.weights")),
    &Aligned(*include_bytes!("../data/hex.weights")),
    &Aligned(*include_bytes!("../data/6x6.book")),
];

/// The contents of the data file at this index of [`NAMES`].
#[cfg(not(target_family = "wasm"))]
pub(crate) const fn file(index: usize) -> &'static [u8] {
    &FILES[index].0
}

/// A data file in the form that a browser downloads: the first byte of every entry, then the second
/// byte of every entry, and so on. Web servers compress this order better.
#[cfg(not(target_family = "wasm"))]
#[must_use]
pub fn download(index: usize) -> Vec<u8> {
    transposed(file(index), WIDTHS[index])
}

/// Transposes a table of bytes whose rows are `width` bytes long.
fn transposed(rows: &[u8], width: usize) -> Vec<u8> {
    (0..width).flat_map(|column| rows[column..].iter().step_by(width)).copied().collect()
}

/// The function that downloads a data file by name. It must be set before the first search.
#[cfg(target_family = "wasm")]
pub static FETCH: OnceLock<fn(&str) -> Vec<u8>> = OnceLock::new();

#[cfg(target_family = "wasm")]
pub(crate) fn file(index: usize) -> &'static [u8] {
    const LENGTHS: [usize; 4] =
        [FILES[0].0.len(), FILES[1].0.len(), FILES[2].0.len(), FILES[3].0.len()];
    static FETCHED: [OnceLock<Vec<u8>>; 4] = [const { OnceLock::new() }; 4];
    FETCHED[index].get_or_init(|| {
        let download = FETCH.get().expect("`FETCH` is set before any search")(NAMES[index]);
        assert_eq!(download.len(), LENGTHS[index], "{} was not fully downloaded", NAMES[index]);
        transposed(&download, download.len() / WIDTHS[index])
    })
}

pub(crate) fn weights(game: Game) -> &'static [u8] {
    file(game as usize)
}
