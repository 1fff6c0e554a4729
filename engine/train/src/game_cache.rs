//! Saves each round's self-play games on disk, so that an interrupted training run can resume.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use crate::self_play::SelfPlayGame;

/// The version of the file format, which is part of each file's name. Increase it when the format
/// changes.
const VERSION: u32 = 1;

pub struct GameCache(pub PathBuf);

impl GameCache {
    /// Loads the games that are saved under `name`. If there are none, calls `play` and saves its
    /// games.
    pub fn games(
        &self,
        name: &str,
        play: impl FnOnce() -> Vec<SelfPlayGame>,
    ) -> Result<Vec<SelfPlayGame>> {
        let path = self.0.join(format!("{name}.games-{VERSION}"));
        let load_or_play = || -> Result<_> {
            match fs::read(&path) {
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                bytes => return Ok(postcard::from_bytes(&bytes?)?),
            }
            fs::create_dir_all(&self.0)?;
            let (mut file, games) = (NamedTempFile::new_in(&self.0)?, play());
            file.write_all(&postcard::to_allocvec(&games)?)?;
            file.as_file().sync_all()?;
            file.persist(&path)?;
            Ok(games)
        };
        load_or_play()
            .with_context(|| format!("cannot load or save the games in {}", path.display()))
    }
}
