//! The data files that `reversi-train` generates: evaluation weights and the 6x6 book. A native
//! program embeds the files. In a browser, each file is downloaded when it is first needed.

#[cfg(target_family = "wasm")]
use std::sync::OnceLock;

use reversi_rules::Game;

use crate::evaluation::{CacheLine, Layout};

/// The names of the data files: the weights of each game, and then the book.
pub const NAMES: [&str; 4] = ["6x6.weights", "8x8.weights", "hex.weights", "6x6.book"];
const BOOK: usize = 3;

/// A position and its winning placement. From the most significant bit: 36 bits for the mover's
/// discs, 36 for the opponent's, and 8 for the cell to play.
pub type BookEntry = [u8; 10];

/// Aligns embedded data as a [`CacheLine`] is aligned.
#[repr(align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

const FILES: [&Aligned<[u8]>; 4] = [
    &Aligned(*include_bytes!("../data/6x6.weights")),
    &Aligned(*include_bytes!("../data/8x8.weights")),
    &Aligned(*include_bytes!("../data/hex.weights")),
    &Aligned(*include_bytes!("../data/6x6.book")),
];

/// The files, as a static so that a program holds each of them once.
#[cfg(not(target_family = "wasm"))]
static EMBEDDED: [&Aligned<[u8]>; 4] = FILES;

#[cfg(not(target_family = "wasm"))]
pub(crate) fn weights(game: Game) -> &'static [CacheLine] {
    // SAFETY: any 64 bytes are a valid `CacheLine`.
    unsafe { EMBEDDED[game as usize].0.align_to().1 }
}

#[cfg(not(target_family = "wasm"))]
pub(crate) const fn book() -> &'static [BookEntry] {
    EMBEDDED[BOOK].0.as_chunks().0
}

/// A data file in the form that a browser downloads. Weights leave out the rows that are copies of
/// other rows. The book has the first byte of every entry, then the second byte of every entry, and
/// so on, because web servers compress that order better.
#[cfg(not(target_family = "wasm"))]
#[must_use]
pub fn download(index: usize) -> Vec<u8> {
    let Some(&game) = Game::ALL.get(index) else {
        return transposed(book().as_flattened(), size_of::<BookEntry>());
    };
    let layout = Layout::new(game);
    let originals = weights(game).iter().enumerate().filter(|&(row, _)| !layout.is_copy(row));
    originals.map(|(_, row)| row.0).collect::<Vec<_>>().into_flattened()
}

/// Makes a game's weights, which have `rows` rows, from their download. `None` if the download has
/// the wrong length.
#[cfg(any(target_family = "wasm", test))]
fn restored(game: Game, download: &[u8], rows: usize) -> Option<Vec<CacheLine>> {
    let (layout, mut originals) = (Layout::new(game), download.as_chunks().0.iter());
    let next = |row| if layout.is_copy(row) { Some([0; _]) } else { originals.next().copied() };
    let mut rows: Vec<_> =
        (0..rows).map(next).map(|it| it.map(CacheLine)).collect::<Option<_>>()?;
    layout.fill_copies(&mut rows);
    originals.next().is_none().then_some(rows)
}

/// Transposes a table of bytes whose rows are `width` bytes long.
fn transposed(rows: &[u8], width: usize) -> Vec<u8> {
    (0..width).flat_map(|column| rows[column..].iter().step_by(width)).copied().collect()
}

/// The function that downloads a data file by name. It must be set before the first search.
#[cfg(target_family = "wasm")]
pub static FETCH: OnceLock<fn(&str) -> Vec<u8>> = OnceLock::new();

/// Downloads a data file, and reads it with `read`, which is also given the file's whole length.
#[cfg(target_family = "wasm")]
fn fetch<T>(index: usize, read: impl FnOnce(&[u8], usize) -> Option<T>) -> T {
    const LENGTHS: [usize; 4] =
        [FILES[0].0.len(), FILES[1].0.len(), FILES[2].0.len(), FILES[3].0.len()];
    let download = FETCH.get().expect("`FETCH` is set before any search")(NAMES[index]);
    read(&download, LENGTHS[index])
        .unwrap_or_else(|| panic!("{} was not fully downloaded", NAMES[index]))
}

#[cfg(target_family = "wasm")]
pub(crate) fn weights(game: Game) -> &'static [CacheLine] {
    static FETCHED: [OnceLock<Vec<CacheLine>>; 3] = [const { OnceLock::new() }; 3];
    let read = |download: &[u8], length| restored(game, download, length / size_of::<CacheLine>());
    FETCHED[game as usize].get_or_init(|| fetch(game as usize, read))
}

#[cfg(target_family = "wasm")]
pub(crate) fn book() -> &'static [BookEntry] {
    static FETCHED: OnceLock<Vec<u8>> = OnceLock::new();
    let read = |download: &[u8], length| {
        (download.len() == length).then(|| transposed(download, length / size_of::<BookEntry>()))
    };
    FETCHED.get_or_init(|| fetch(BOOK, read)).as_chunks().0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_download_gives_back_the_whole_weights_unless_it_is_cut_short() {
        for &game in Game::ALL {
            let (whole, download) = (weights(game), download(game as usize));
            assert!(download.len() < size_of_val(whole));
            assert!(restored(game, &download, whole.len()).unwrap() == whole);
            assert!(restored(game, &download[1..], whole.len()).is_none());
        }
    }
}
