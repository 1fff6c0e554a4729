//! Creates a tournament's record file, or reads the file so that the tournament can be resumed.

use std::iter;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use reversi_arena::error::{Error, Result};
use reversi_arena::player::End;
use reversi_arena::record::{MergedRecords, Reader};
use reversi_arena::schedule::Header;

use crate::system::files;
use crate::system::journal::{Existing, Journal, OpenedJournal};

/// Opens a tournament's record. Also returns the totals of the games that the file already has.
pub(super) fn open(
    path: &Path,
    existing: Existing,
    header: Header,
    stop: &AtomicBool,
) -> Result<(Journal, MergedRecords)> {
    match Journal::open(path, existing, &header)? {
        OpenedJournal::New(journal) => Ok((journal, MergedRecords::new(header))),
        OpenedJournal::Begun(journal) => {
            let (merged, is_torn) = read(path, header, stop)?;
            Ok((journal.repaired(is_torn)?, merged))
        }
    }
}

/// Opens an existing record for a first look. An error in the record is left for [`open`] to report.
pub(super) fn peek(path: &Path) -> Option<Reader> {
    path.is_file().then(|| files::open(path).and_then(Reader::new).ok())?
}

/// Whether any of the bots in the seats `bots` has really played a game in the record, rather than
/// forfeiting it as withdrawn.
pub(super) fn has_game_played_by(mut reader: Reader, bots: &[usize]) -> bool {
    if bots.is_empty() {
        return false;
    }
    iter::from_fn(|| reader.next_game().ok()?).any(|(fixture, played)| {
        played.end != End::Withdrawn && fixture.bots.iter().any(|bot| bots.contains(bot))
    })
}

/// Reads a record for resuming, and fails if the record does not match `header`. Returns the games,
/// and whether the last line was only partly written.
fn read(path: &Path, mut header: Header, stop: &AtomicBool) -> Result<(MergedRecords, bool)> {
    let mut reader = Reader::new(files::open(path)?)?;
    let stored = reader.header();
    if stored.kind == header.kind {
        // A resumed run keeps the record's version of the schedule, so that its games stay the
        // same.
        header.schedule_version = stored.schedule_version;
    }
    let other_shard = || {
        let shard = stored.shard.as_deref().unwrap_or("the whole tournament");
        (header.shard != stored.shard).then(|| format!("its shard is {shard}"))
    };
    if let Some(why) = header.difference(stored).or_else(other_shard) {
        return Err(Error::input(format!(
            "cannot resume {}: {why}. Use the same bots and settings as before, or write to \
             another file",
            path.display()
        )));
    }
    let mut merged = MergedRecords::new(header);
    merged.add(&mut reader, stop)?;
    Ok((merged, reader.ends_torn()))
}
