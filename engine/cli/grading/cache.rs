//! The evidence of earlier runs, so that nobody is tested twice on the same terms.
//!
//! Each submission's is a file, named by a hash of all that it depends on. One that is missing or
//! cannot be read only costs the time to test that student again.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs};

use reversi::bot::Bot;
use reversi::entrant::{Neighbourhood, Prepared};
use reversi::system::output;
use reversi_arena::error::{Error, Result};
use reversi_arena::text::Digest;
use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use super::exam::Exam;
use crate::class::{Opened, Submission};

const FOLDER: &str = ".reversi-marks";
const FORMAT: u64 = 1;

pub(crate) struct EvidenceCache {
    pub(crate) folder: PathBuf,
    /// A hash of what all students' games depend on.
    exam_hash: String,
    neighbourhood: Neighbourhood,
    /// Whether earlier evidence is passed over, and replaced.
    is_forced: bool,
    /// The first failure to keep some.
    pub(crate) failure: OnceLock<Error>,
}

/// The place for one submission's evidence.
pub(super) struct CacheSlot<'a> {
    cache: &'a EvidenceCache,
    path: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct CacheFile<E> {
    format: u64,
    evidence: E,
}

/// The folder for what is kept with an output.
pub(crate) fn folder_beside(output: &Path) -> PathBuf {
    output.with_file_name(FOLDER)
}

impl EvidenceCache {
    /// The store in a folder, for an exam with these [terms](Exam::terms).
    pub(crate) fn new(
        folder: PathBuf,
        exam: &Exam,
        exam_hash: &str,
        is_forced: bool,
    ) -> Result<Self> {
        // Another build of this program may judge otherwise.
        let program = env::current_exe().and_then(|it| it.metadata()).and_then(|it| it.modified());
        let mut digest = Digest::default();
        digest.add(format!("{exam_hash} {} {:?}", env!("CARGO_PKG_VERSION"), program.ok()));
        let neighbourhood = exam.neighbourhood();
        for opponent in exam.opponents() {
            digest.add(fingerprint(opponent, &neighbourhood, exam)?);
        }
        let exam_hash = digest.finish();
        Ok(Self { folder, exam_hash, neighbourhood, is_forced, failure: OnceLock::new() })
    }

    /// The place for the evidence of a submission's bot, unless that bot's files cannot be listed.
    pub(super) fn slot(
        &self,
        submission: &Submission,
        opened: &Opened,
        bot: &Bot,
        exam: &Exam,
    ) -> Option<CacheSlot<'_>> {
        let bot = fingerprint(&exam.with_include(bot.clone()), &self.neighbourhood, exam).ok()?;
        let key = Digest::of(
            [self.exam_hash.as_str(), &opened.sha256(), &bot, &submission.name()].join(" "),
        );
        Some(CacheSlot { cache: self, path: self.folder.join(format!("{}.json", &key[..32])) })
    }
}

fn fingerprint(bot: &Bot, neighbourhood: &Neighbourhood, exam: &Exam) -> Result<String> {
    Ok(Prepared::new(bot, neighbourhood, &exam.settings)?
        .fingerprint(neighbourhood, &exam.settings))
}

impl CacheSlot<'_> {
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        self.path == other.path
    }

    pub(super) fn read(&self) -> Option<Evidence> {
        if self.cache.is_forced { None } else { read(&self.path) }
    }

    pub(super) fn write(&self, evidence: &Evidence) {
        if let Err(error) = write_json(&self.path, &CacheFile { format: FORMAT, evidence }) {
            let _ = self.cache.failure.set(error);
        }
    }
}

/// Writes `value` to a JSON file atomically, creating the file's folder if necessary.
pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| Error::writing(folder.display(), &error))?;
    output::write_whole(path, serde_json::to_vec(value).map_err(Error::system)?)
}

fn read(path: &Path) -> Option<Evidence> {
    let stored: CacheFile<_> = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
    (stored.format == FORMAT).then_some(stored.evidence)
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    #[test]
    fn the_second_releases_cache_is_read_without_loss() {
        let folder =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/release-2").join(FOLDER);
        let files: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
        assert_eq!(files.len(), 3);
        for file in files {
            let stored: Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
            let mut opened = serde_json::to_value(read(&file).unwrap()).unwrap();
            opened["test"]["Ok"].as_object_mut().unwrap().remove("excess");
            assert_eq!(opened, stored["evidence"]);
        }
    }
}
