//! Unpacks a student's uploads into a folder, with limits on their size, number and nesting.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Component, Path, PathBuf};

use reversi::bot::languages::is_script;
use reversi_arena::error::{Error, Result};
use reversi_arena::text;

use super::names;
use super::node::{FileNode, MAX_BYTES};
use super::submission::UploadedFile;

const MAX_ENTRIES: u64 = 2000;
const MAX_NESTED_ZIPS: usize = 3;

/// The totals and notes from unpacking one submission.
#[derive(Default)]
pub(crate) struct Unpacked {
    /// The disk space that the unpacked files use.
    pub(crate) bytes: u64,
    entries: u64,
    /// The reason for each file that could not be unpacked. These are reported only if no bot is
    /// found.
    pub(super) skip_reasons: Vec<String>,
    /// A note for each source file or zip that was ignored in favour of a newer upload, and
    /// for a bot whose extension was corrected.
    pub(crate) replacements: Vec<String>,
    /// The files and folders whose names may be garbled and which the bot might try to open.
    pub(super) guessed: Vec<PathBuf>,
}

impl Unpacked {
    /// Writes each upload into `folder` under its original name, and unzips any zips.
    pub(super) fn write(uploads: Vec<UploadedFile>, folder: &Path) -> Result<Self> {
        let mut unpacked = Self::default();
        unpacked.write_all(uploads, folder, 0)?;
        Ok(unpacked)
    }

    /// Writes the uploads into `folder`. `zips` counts the student's zips that enclose the uploads.
    fn write_all(
        &mut self,
        mut uploads: Vec<UploadedFile>,
        folder: &Path,
        zips: usize,
    ) -> Result<()> {
        // Zips are unpacked last, so that a zip's folder never takes a name that a file needs.
        uploads.sort_by_key(|it| (names::is_zip(&it.name), Reverse(it.version), it.name.len()));
        let mut latest = HashMap::new();
        for UploadedFile { node, name, original_name, .. } in &uploads {
            let (own, literal) = (within(folder, original_name), within(folder, name));
            let is_data = !is_script(&own) && !names::is_zip(original_name);
            match latest.get(original_name) {
                None => {
                    latest.insert(original_name, name);
                    self.write_node(node, &own, uploads.len() == 1, zips)?;
                    // A data file may really be called `weights-2.txt`, so provide both names.
                    if is_data && own != literal {
                        let _ = fs::hard_link(own, literal);
                    }
                }
                Some(_) if is_data && literal.exists() => {}
                Some(_) if is_data => self.write_node(node, &literal, false, zips)?,
                Some(later) => {
                    self.replacements.push(format!("{later} was used instead of {name}"));
                }
            }
        }
        Ok(())
    }

    fn write_node(
        &mut self,
        node: &FileNode,
        target: &Path,
        is_alone: bool,
        zips: usize,
    ) -> Result<()> {
        self.entries += 1;
        if self.entries > MAX_ENTRIES {
            return Err(Error::input(format!(
                "the submission has more than {} files and folders: remove those that the bot \
                 does not need",
                text::thousands(MAX_ENTRIES)
            )));
        }
        let name = &node.name;
        if node.has_guessed_name() && names::non_code_kind(name).is_none() && !names::is_zip(name) {
            self.guessed.push(target.to_owned());
        }
        if node.is_folder() {
            return self.write_contents(node, target, zips);
        }
        let limit = MAX_BYTES + 1 - self.bytes;
        let copied = File::create_new(target).and_then(|mut file| {
            let copied = node.copy(limit, &mut file);
            self.bytes += file.metadata()?.len();
            // Delete a partly written file, or its errors would look like the student's mistake.
            copied.inspect_err(|_| drop(fs::remove_file(target)))
        });
        if self.bytes > MAX_BYTES {
            return Err(Error::input(format!(
                "the submission is larger than {} MiB when unzipped: remove the files that the \
                 bot does not need",
                MAX_BYTES >> 20
            )));
        }
        match copied {
            Err(error) => self.skip_file(name, &error),
            Ok(_) if names::is_zip(&target.to_string_lossy()) => self.open(target, is_alone, zips),
            Ok(_) => Ok(()),
        }
    }

    /// Unzips `zip` into a folder next to it. The zip is then deleted if it was the only upload,
    /// and is otherwise left in place, because the student's code may read it.
    fn open(&mut self, zip: &Path, is_alone: bool, zips: usize) -> Result<()> {
        if zips == MAX_NESTED_ZIPS {
            return Err(Error::input(format!(
                "the submission has zip files nested more than {MAX_NESTED_ZIPS} deep: put the \
                 bot's files into one zip"
            )));
        }
        let stem = zip.with_extension("");
        let folder = if stem.exists() { zip.with_added_extension("d") } else { stem };
        self.write_contents(&FileNode::on_disk(zip)?, &folder, zips + 1)?;
        if is_alone {
            let _ = fs::remove_file(zip);
        }
        Ok(())
    }

    fn write_contents(&mut self, node: &FileNode, folder: &Path, zips: usize) -> Result<()> {
        let uploads = UploadedFile::all_in(node).unwrap_or_else(|error| {
            self.skip_reasons.push(error.reason().to_owned());
            Vec::new()
        });
        let is_environment = uploads.iter().any(|it| it.name == "pyvenv.cfg");
        if is_environment || uploads.is_empty() {
            return Ok(());
        }
        match fs::create_dir_all(folder) {
            Ok(()) => self.write_all(uploads, folder, zips),
            Err(error) => self.skip_file(&node.name, &error),
        }
    }

    /// Records why a file could not be unpacked, so that unpacking can continue without the file.
    /// Fails if the cause is a lack of disk space, which is not the student's fault.
    fn skip_file(&mut self, name: &str, error: &io::Error) -> Result<()> {
        use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        let why = format!("cannot unpack {}: {error}", text::shorten(name, 100));
        if matches!(error.kind(), FileTooLarge | QuotaExceeded | StorageFull) {
            return Err(Error::system(why));
        }
        self.skip_reasons.push(why);
        Ok(())
    }
}

/// Joins `folder` with the last component of `name`, so the result cannot escape from `folder`.
fn within(folder: &Path, name: &str) -> PathBuf {
    match Path::new(name).components().next_back() {
        Some(Component::Normal(name)) => folder.join(name),
        _ => folder.join("unnamed"),
    }
}
