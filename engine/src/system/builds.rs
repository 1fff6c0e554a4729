//! Caches compiled bots in the user's cache folder, until their sources change.

use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use reversi_arena::error::Result;
use reversi_arena::text::Digest;
use reversi_host::os::files::private;
use serde::{Deserialize, Serialize};
use tempfile::Builder;

use super::{files, output};

/// The cache's subfolder. The number in its name is the version of the entries' format.
const FOLDER: &str = "reversi/builds-1";
/// Entries older than this are deleted whenever a new entry is written.
const LIFETIME: Duration = Duration::from_hours(30 * 24);

/// The name and the contents of each file that a build has produced.
pub type Products = Vec<(String, Vec<u8>)>;

pub struct Build {
    pub(crate) products: Products,
    /// The source files that the build read, beyond those that the cache key covers. `None` if they
    /// are unknown, in which case the build is not cached.
    pub sources: Option<Vec<PathBuf>>,
}

#[derive(Serialize, Deserialize)]
struct CachedBuild {
    /// The source files, each with its hash at the time of the build.
    sources: Vec<(PathBuf, String)>,
    products: Products,
}

/// Returns the products that are cached under `key`, or else calls `build` and caches the result.
/// If the cache cannot be read or written, the only effect is that the bot is built again.
pub(crate) fn cached_or(
    mut key: Digest,
    build: impl FnOnce() -> Result<Build>,
) -> Result<Products> {
    key.add(format!("{} {ARCH} {OS}", env!("CARGO_PKG_VERSION")));
    let path = dirs::cache_dir().map(|cache| cache.join(FOLDER).join(key.finish()));
    if let Some(products) = path.as_deref().and_then(read) {
        return Ok(products);
    }
    let began = SystemTime::now();
    let Build { products, sources } = build()?;
    let sources =
        sources.and_then(|all| all.into_iter().map(|it| hash_if_unchanged(it, began)).collect());
    let Some((path, sources)) = path.zip(sources) else { return Ok(products) };
    let entry = CachedBuild { sources, products };
    write(&path, &entry);
    Ok(entry.products)
}

/// Writes a file that only this user can read and execute, and creates its folder. Every file of a
/// build is written so, because the sandbox does not let a linker mark its output as executable.
pub(crate) fn write_executable(path: &Path, mut contents: impl Read) -> io::Result<File> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = private(&mut Builder::new()).tempfile_in(folder)?;
    io::copy(&mut contents, file.as_file_mut())?;
    Ok(file.persist(path)?)
}

/// Parses the Makefile rule in which a compiler has listed the files that it read. Files inside the
/// temporary `build_folder`, where the compiler ran, are left out.
pub(crate) fn listed_sources(list: &Path, build_folder: &Path) -> Option<Vec<PathBuf>> {
    let list = fs::read_to_string(list).ok()?.replace("\r\n", "\n").replace("\\\n", " ");
    let sources = list.lines().next()?.split_once(": ")?.1.replace("\\ ", "\0");
    let paths = sources.split_whitespace().map(|word| build_folder.join(word.replace('\0', " ")));
    let temporary = build_folder.canonicalize().ok()?;
    Some(paths.filter(|it| !it.canonicalize().is_ok_and(|it| it.starts_with(&temporary))).collect())
}

/// Pairs a source file with its hash. Returns `None` if the file was modified after the build
/// began, because the hash might then not match what the compiler read.
fn hash_if_unchanged(source: PathBuf, began: SystemTime) -> Option<(PathBuf, String)> {
    let sha256 = files::sha256(&source).ok()?;
    (source.metadata().ok()?.modified().ok()? <= began).then_some((source, sha256))
}

fn read(path: &Path) -> Option<Products> {
    let CachedBuild { sources, products } = postcard::from_bytes(&fs::read(path).ok()?).ok()?;
    let is_same = |(source, then): &(PathBuf, _)| files::sha256(source).is_ok_and(|it| it == *then);
    sources.iter().all(is_same).then_some(products)
}

fn write(path: &Path, entry: &CachedBuild) -> Option<()> {
    let folder = path.parent()?;
    fs::create_dir_all(folder).ok()?;
    for other in fs::read_dir(folder).ok()?.flatten() {
        let age = other.metadata().and_then(|it| it.modified()).map(|it| it.elapsed());
        if matches!(age, Ok(Ok(age)) if age > LIFETIME) {
            let _ = fs::remove_file(other.path());
        }
    }
    output::write_atomic(path, postcard::to_allocvec(entry).ok()?).ok()
}
