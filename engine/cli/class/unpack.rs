//! Writing a student's uploads into a folder, within limits.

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

/// What has been written for one student.
#[derive(Default)]
pub(super) struct Unpacked {
    pub(super) bytes: u64,
    entries: u64,
    /// Why some files are missing, which matters only if the player is among them.
    pub(super) skip_reasons: Vec<String>,
    /// Which files of code have given way to later ones.
    pub(super) replacements: Vec<String>,
    /// The files and folders that code might ask for, but whose names could only be guessed.
    pub(super) guessed: Vec<PathBuf>,
}

impl Unpacked {
    /// Writes each upload under its own name, and opens the zips.
    pub(super) fn write(uploads: Vec<UploadedFile>, folder: &Path) -> Result<Self> {
        let mut unpacked = Self::default();
        unpacked.write_all(uploads, folder, 0)?;
        Ok(unpacked)
    }

    /// `zips` is how many of the student's lie around them.
    fn write_all(
        &mut self,
        mut uploads: Vec<UploadedFile>,
        folder: &Path,
        zips: usize,
    ) -> Result<()> {
        // Zips come last, so that their folders take the name of nothing else.
        uploads.sort_by_key(|it| (names::is_zip(&it.name), Reverse(it.version), it.name.len()));
        let mut latest = HashMap::new();
        for UploadedFile { node, name, original_name, .. } in &uploads {
            let (own, literal) = (within(folder, original_name), within(folder, name));
            let is_data = !is_script(&own) && !names::is_zip(original_name);
            match latest.get(original_name) {
                None => {
                    latest.insert(original_name, name);
                    self.write_node(node, &own, uploads.len() == 1, zips)?;
                    // Data may truly have a name such as `weights-2.txt`.
                    if is_data && own != literal {
                        let _ = fs::hard_link(own, literal);
                    }
                }
                Some(_) if is_data && literal.exists() => {}
                Some(_) if is_data => self.write_node(node, &literal, false, zips)?,
                Some(later) => self
                    .replacements
                    .push(format!("the newer upload {later} was used instead of {name}")),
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
            // A part of a file would be taken for the student's own mistake.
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
            Err(error) => self.skip_file(&node.name, &error),
            Ok(_) if names::is_zip(&target.to_string_lossy()) => self.open(target, is_alone, zips),
            Ok(_) => Ok(()),
        }
    }

    /// Unpacks a zip into a folder beside it. It stays if there is other code, which may read it.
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

    /// Goes on without a file, unless the fault is this machine's.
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

/// A path in the folder itself, whatever the name.
fn within(folder: &Path, name: &str) -> PathBuf {
    match Path::new(name).components().next_back() {
        Some(Component::Normal(name)) => folder.join(name),
        _ => folder.join("unnamed"),
    }
}
