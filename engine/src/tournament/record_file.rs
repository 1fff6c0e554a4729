//! A tournament's record file: creates or resumes the file, and appends each finished game.

use std::iter;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use reversi_arena::error::{Error, Result};
use reversi_arena::hint::Hint;
use reversi_arena::judge::Played;
use reversi_arena::player::End;
use reversi_arena::record::{Merged, Reader, RecordedGame};
use reversi_arena::schedule::{Fixture, Header};

use crate::system::files;
use crate::system::journal::{Existing, Journal, Opened};

pub(super) struct RecordFile(Journal);

impl RecordFile {
    /// Opens a tournament's record. Also returns the totals of the games that the file already has.
    pub(super) fn open(
        path: &Path,
        existing: Existing,
        header: Header,
        stop: &AtomicBool,
    ) -> Result<(Self, Merged)> {
        match Journal::open(path, existing, &header)? {
            Opened::New(journal) => Ok((Self(journal), Merged::new(header))),
            Opened::Begun(journal) => {
                let (merged, is_torn) = read(path, header, stop)?;
                Ok((Self(journal.mended(is_torn)?), merged))
            }
        }
    }

    pub(super) fn append(
        &mut self,
        header: &Header,
        fixture: Fixture,
        played: &Played,
    ) -> Result<()> {
        self.0.append(&RecordedGame::new(header, fixture, played)).map_err(resumable)
    }

    pub(super) fn close(self) -> Result<()> {
        self.0.close().map_err(resumable)
    }
}

/// Whether any of the bots in the seats `bots` has really played a game in the record, rather than
/// forfeiting it as withdrawn. An error in the record is left for [`RecordFile::open`] to report.
pub(super) fn has_game_played_by(path: &Path, bots: &[usize]) -> bool {
    if bots.is_empty() || !path.is_file() {
        return false;
    }
    let Ok(mut reader) = files::open(path).and_then(Reader::new) else { return false };
    iter::from_fn(|| reader.next_game().ok()?).any(|(fixture, played)| {
        played.end != End::Withdrawn && fixture.bots.iter().any(|bot| bots.contains(bot))
    })
}

fn resumable(error: Error) -> Error {
    error.with_hint(Hint::Resume)
}

/// Reads a record for resuming, and fails if the record does not match `header`. Returns the games,
/// and whether the last line was only partly written.
fn read(path: &Path, mut header: Header, stop: &AtomicBool) -> Result<(Merged, bool)> {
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
    let mut merged = Merged::new(header);
    merged.add(&mut reader, stop)?;
    Ok((merged, reader.ends_torn()))
}
