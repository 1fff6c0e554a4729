//! Saves each round's self-play games on disk, so that an interrupted training run can resume.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::plan::TrainingPlan;
use crate::self_play::SelfPlayGame;

/// The version of the file format, which is part of each file's name. Increase it when the format
/// changes.
const VERSION: u32 = 2;
/// This many of a saved round's games are played again, to check that they come out the same.
const CHECKED_GAMES: usize = 16;

pub struct GameCache(pub PathBuf);

/// The contents of one file.
#[derive(Serialize, Deserialize)]
struct SavedRound {
    plan: TrainingPlan,
    games: Vec<SelfPlayGame>,
}

impl GameCache {
    /// Loads the round that is saved under `name`. If there is none, plays its games with `game_at`
    /// and saves them. Refuses a saved round that this run would not have played.
    pub fn games(
        &self,
        name: &str,
        plan: &TrainingPlan,
        game_at: impl Fn(usize) -> SelfPlayGame + Sync,
    ) -> Result<Vec<SelfPlayGame>> {
        let path = self.0.join(format!("{name}.games-{VERSION}"));
        let shown = path.display();
        let Some(saved) = load(&path).with_context(|| format!("cannot load {shown}"))? else {
            let games = (0..plan.games_per_round).into_par_iter().map(&game_at).collect();
            let round = SavedRound { plan: *plan, games };
            self.save(&path, &round).with_context(|| format!("cannot save {shown}"))?;
            return Ok(round.games);
        };
        let advice = "Delete the saved games, or name another folder with --store";
        ensure!(saved.plan == *plan, "the games in {shown} belong to another plan. {advice}");
        let mut checked = saved.games.iter().enumerate().take(CHECKED_GAMES);
        ensure!(
            checked.all(|(index, saved)| *saved == game_at(index)),
            "the games in {shown} were played with another search or other weights. {advice}"
        );
        Ok(saved.games)
    }

    fn save(&self, path: &Path, round: &SavedRound) -> Result<()> {
        fs::create_dir_all(&self.0)?;
        let mut file = NamedTempFile::new_in(&self.0)?;
        file.write_all(&postcard::to_allocvec(round)?)?;
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    }
}

fn load(path: &Path) -> Result<Option<SavedRound>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        bytes => Ok(Some(postcard::from_bytes(&bytes?)?)),
    }
}
