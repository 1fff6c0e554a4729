//! Caches the test results of each submission, so that a later run need not test an unchanged
//! submission again.
//!
//! Each submission has one JSON file, named by a hash of everything that its results depend on. If
//! the file is missing or unreadable, the submission is simply tested again. A submission has one
//! more file for each of the class's tournaments.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::{env, fs};

use reversi::bot::Bot;
use reversi::entrant::{Neighbourhood, PreparedBot};
use reversi::system::output;
use reversi_arena::error::{Error, Result};
use reversi_arena::text::Digest;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::evidence::Evidence;
use super::exam::Exam;
use crate::class::{Opened, Submission};

/// The name of the cache's folder, which lies next to an output file.
pub(crate) const FOLDER: &str = ".reversi-marks";
const FORMAT: u64 = 1;

pub(crate) struct EvidenceCache {
    pub(crate) folder: PathBuf,
    /// A hash of the inputs that all students' games share: the settings, the opponents and the
    /// build of this program.
    exam_hash: String,
    neighbourhood: Neighbourhood,
    /// Whether cached results are ignored and overwritten, as `--force` asks.
    is_forced: bool,
    /// The first error that occurred while writing to the cache.
    pub(crate) failure: OnceLock<Error>,
}

#[derive(Serialize, Deserialize)]
struct CacheFile<E> {
    format: u64,
    evidence: E,
}

impl EvidenceCache {
    /// Opens the cache in `folder`. `hash` comes from [`Exam::settings_hash`].
    pub(crate) fn new(folder: PathBuf, exam: &Exam, hash: &str, is_forced: bool) -> Result<Self> {
        // A different build of this program may judge games differently, so hash its file time too.
        let program = env::current_exe().and_then(|it| it.metadata()).and_then(|it| it.modified());
        let mut digest = Digest::default();
        digest.add(format!("{hash} {} {:?}", env!("CARGO_PKG_VERSION"), program.ok()));
        let neighbourhood = exam.neighbourhood();
        for opponent in exam.opponents() {
            digest.add(fingerprint(opponent, &neighbourhood, exam)?);
        }
        let exam_hash = digest.finish();
        Ok(Self { folder, exam_hash, neighbourhood, is_forced, failure: OnceLock::new() })
    }

    /// The key of the results of a submission's bot, or `None` if the bot's files cannot be listed.
    pub(super) fn key_for(
        &self,
        submission: &Submission,
        opened: &Opened,
        bot: &Bot,
        exam: &Exam,
    ) -> Option<String> {
        let bot = fingerprint(&exam.with_include(bot.clone()), &self.neighbourhood, exam).ok()?;
        let parts = [self.exam_hash.clone(), opened.sha256(), bot, submission.name()];
        Some(Digest::of(parts.join(" "))[..32].to_owned())
    }

    pub(super) fn read(&self, key: &str) -> Option<Evidence> {
        self.read_file(&format!("{key}.json"))
    }

    pub(super) fn write(&self, key: &str, evidence: &Evidence) {
        self.write_file(&format!("{key}.json"), evidence);
    }

    /// A submission's pairings in the class's tournament with this `number`.
    pub(super) fn read_pairings<T: DeserializeOwned>(&self, key: &str, number: usize) -> Option<T> {
        self.read_file(&format!("{key}-rank-{number}.json"))
    }

    pub(super) fn write_pairings(&self, key: &str, number: usize, pairings: &impl Serialize) {
        self.write_file(&format!("{key}-rank-{number}.json"), pairings);
    }

    fn read_file<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        if self.is_forced { None } else { read(&self.folder.join(name)) }
    }

    fn write_file(&self, name: &str, evidence: &impl Serialize) {
        let file = CacheFile { format: FORMAT, evidence };
        if let Err(error) = write_json(&self.folder.join(name), &file) {
            let _ = self.failure.set(error);
        }
    }
}

fn fingerprint(bot: &Bot, neighbourhood: &Neighbourhood, exam: &Exam) -> Result<String> {
    Ok(PreparedBot::new(bot, neighbourhood, &exam.settings)?
        .fingerprint(neighbourhood, &exam.settings))
}

/// Writes `value` to a JSON file atomically, creating the file's folder if necessary.
pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| Error::writing(folder.display(), &error))?;
    output::write_atomic(path, serde_json::to_vec(value).map_err(Error::system)?)
}

fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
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
            let mut opened = serde_json::to_value(read::<Evidence>(&file).unwrap()).unwrap();
            opened["test"]["Ok"].as_object_mut().unwrap().remove("excess");
            assert_eq!(opened, stored["evidence"]);
        }
    }
}
