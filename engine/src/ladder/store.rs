//! Reads and writes a ladder's folder. The journal `games.jsonl` has every game and every change of
//! members. `totals.json` is only a checkpoint, which saves reading the whole journal.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::settings::Settings;
use crate::system::journal::{Existing, Journal, OpenedJournal};
use crate::system::output;
use reversi_arena::error::{Error, Result};
use reversi_arena::input::{Input, JournalLines};
use reversi_arena::judge::PlayedGame;
use reversi_arena::ladder::{Change, Ladder, LadderHeader, Round};
use reversi_arena::record::RecordedGame;
use reversi_arena::text::Digest;
use reversi_rules::Game;
use serde::{Deserialize, Serialize};

use super::limits;

const GAMES: &str = "games.jsonl";
const CHECKPOINT: &str = "totals.json";
/// A new checkpoint is saved after this many games.
const CHECKPOINT_INTERVAL: u64 = 10_000;

/// An open ladder, which is locked so that no other process can write to it.
pub struct Store {
    pub folder: PathBuf,
    journal: Journal,
    ladder: Ladder,
    /// How many games the ladder had when it was opened, or when a checkpoint was last saved.
    saved: u64,
}

impl Store {
    /// Opens the ladder in a folder, or returns `None` if there is none. Fails if `game` is given
    /// and is not the ladder's board.
    pub(super) fn open(folder: &Path, game: Option<Game>) -> Result<Option<Self>> {
        if !exists(folder) {
            return Ok(None);
        }
        let journal = Journal::lock(&games_file(folder))?;
        let Some(LoadedLadder { ladder, is_torn }) = LoadedLadder::of(folder)? else {
            return Ok(None);
        };
        let own = ladder.game();
        if let Some(game) = game.filter(|&game| game != own) {
            let why = format!(
                "this ladder is for {own}: for {game}, choose another folder with --ladder"
            );
            return Err(Error::input(why).at(folder.display()));
        }
        Self::with_rungs(folder, journal.repaired(is_torn)?, ladder).map(Some)
    }

    /// Creates a ladder that has only the rungs.
    pub(super) fn create(folder: &Path, game: Game) -> Result<Self> {
        fs::create_dir_all(folder).map_err(|error| Error::writing(folder.display(), &error))?;
        let (path, header) = (games_file(folder), LadderHeader::new(game));
        match Journal::open(&path, Existing::Resume, &header)? {
            OpenedJournal::New(journal) => Self::with_rungs(folder, journal, Ladder::new(header)),
            OpenedJournal::Begun(_) => Err(Error::input(format!(
                "{} is not a ladder's file, or another command is creating it right now",
                path.display()
            ))),
        }
    }

    fn with_rungs(folder: &Path, journal: Journal, ladder: Ladder) -> Result<Self> {
        let mut store = Self { folder: folder.into(), journal, saved: ladder.games(), ladder };
        for rung in store.ladder.missing_rungs() {
            store.change(Change::Add(rung))?;
        }
        Ok(store)
    }

    pub fn ladder(&self) -> &Ladder {
        &self.ladder
    }

    /// Adds a new version of each rung in `round` that this release has changed. Returns whether
    /// there was one, in which case the round must be planned again.
    pub(super) fn renew_rungs(&mut self, round: &Round) -> Result<bool> {
        let renewed = self.ladder.renewed_rungs(round);
        let has_renewed = !renewed.is_empty();
        renewed.into_iter().try_for_each(|rung| self.change(Change::Add(rung)))?;
        Ok(has_renewed)
    }

    /// Applies the ladder's limits to a command's settings. Fails if the command asks for different
    /// limits.
    pub(super) fn apply_limits(&self, settings: &Settings) -> Result<Settings> {
        match self.ladder.limits {
            Some(own) => limits::impose(own, settings)
                .and_then(|it| limits::impose_rule(own, self.ladder().game(), it))
                .map_err(|it| it.at(self.folder.display())),
            None => Ok(settings.clone()),
        }
    }

    /// If the ladder has no limits yet, stores the limits of these settings for all later games.
    pub(super) fn store_first_limits(&mut self, settings: &Settings) -> Result<()> {
        if self.ladder.limits.is_none() {
            let settled = limits::of(settings);
            limits::save(&self.folder, settled)?;
            self.ladder.limits = Some(settled);
        }
        Ok(())
    }

    /// The games that remain of an interrupted placement round of these bots.
    pub(super) fn unfinished_round(&self, bots: &[usize]) -> Result<Round> {
        if bots.is_empty() {
            return Ok(Round::new());
        }
        let rungs = self.ladder.playing().filter(|&it| self.ladder.entry(it).is_rung());
        let mut lines = lines(&games_file(&self.folder), 0..u64::MAX)?;
        LadderHeader::read(&mut lines)?;
        self.ladder.unfinished_round(&mut lines, bots, &rungs.collect::<Vec<_>>())
    }

    pub(super) fn change(&mut self, change: Change) -> Result<()> {
        self.journal.append(&change)?;
        self.ladder.change(change);
        Ok(())
    }

    /// Appends a game to the journal, and counts the game only once the write has succeeded.
    pub(super) fn append_game(
        &mut self,
        number: u64,
        members: [usize; 2],
        played: &PlayedGame,
    ) -> Result<()> {
        let [black, white] = members.map(|member| self.ladder.entry(member).label());
        self.journal.append_game(&RecordedGame::between(number, [&black, &white], played))?;
        self.ladder.count(number, members, played);
        if self.ladder.games() >= self.saved + CHECKPOINT_INTERVAL {
            self.save_checkpoint();
        }
        Ok(())
    }

    fn save_checkpoint(&mut self) {
        self.saved = self.ladder.games();
        if let Ok(metadata) = games_file(&self.folder).metadata() {
            Checkpoint::save(&self.folder, metadata.len(), &self.ladder);
        }
    }

    pub fn close(mut self) -> Result<Ladder> {
        self.save_checkpoint();
        self.journal.close().map(|()| self.ladder)
    }
}

pub fn games_file(folder: &Path) -> PathBuf {
    folder.join(GAMES)
}

pub fn exists(folder: &Path) -> bool {
    games_file(folder).exists()
}

/// Reads the ladder in a folder without locking it, so this works while another command is adding
/// games.
pub fn read(folder: &Path) -> Result<Ladder> {
    let reading = if exists(folder) { LoadedLadder::of(folder)? } else { None };
    reading.map(|it| it.ladder).ok_or_else(|| missing(folder))
}

pub(super) fn missing(folder: &Path) -> Error {
    let folder = folder.display();
    Error::input(format!(
        "there is no ladder in the folder {folder}: start one with `reversi ladder add BOT`"
    ))
}

/// A ladder as it was read from its folder.
struct LoadedLadder {
    ladder: Ladder,
    /// Whether the journal's last line was only partly written.
    is_torn: bool,
}

impl LoadedLadder {
    /// Reads the journal and the limits. Returns `None` if the journal lacks a complete header.
    fn of(folder: &Path) -> Result<Option<Self>> {
        let Some(mut reading) = Self::of_games(folder)? else { return Ok(None) };
        // Stored limits are ignored until the ladder has a game, so a command can still choose
        // other limits.
        if reading.ladder.games() > 0 {
            reading.ladder.limits = limits::load(folder)?;
        }
        Ok(Some(reading))
    }

    fn of_games(folder: &Path) -> Result<Option<Self>> {
        let path = games_file(folder);
        let length = path.metadata().map_err(|it| Error::reading(path.display(), &it))?.len();
        // If reading from the checkpoint fails, the whole journal is read, so that the error gets
        // the right line number.
        if let Some(checkpoint) = Checkpoint::load(folder, length)
            && let Ok(reading) = lines(&path, checkpoint.length..length)
                .and_then(|rest| Self::read_rest(checkpoint.ladder, rest))
        {
            return Ok(Some(reading));
        }
        let mut lines = lines(&path, 0..length)?;
        let Some(header) = LadderHeader::read(&mut lines)? else { return Ok(None) };
        let reading = Self::read_rest(Ladder::new(header), lines)?;
        if !reading.is_torn {
            Checkpoint::save(folder, length, &reading.ladder);
        }
        Ok(Some(reading))
    }

    fn read_rest(mut ladder: Ladder, mut lines: JournalLines) -> Result<Self> {
        ladder.read(&mut lines)?;
        Ok(Self { ladder, is_torn: lines.is_torn() })
    }
}

fn lines(path: &Path, bytes: Range<u64>) -> Result<JournalLines> {
    JournalLines::new(Input::new(Some(path.display().to_string()), part(path, bytes)?)?)
}

fn part(path: &Path, bytes: Range<u64>) -> Result<impl Read + use<>> {
    let opened = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::Start(bytes.start)).map(|_| file.take(bytes.end - bytes.start))
    });
    opened.map_err(|error| Error::reading(path.display(), &error))
}

/// A checkpoint: the totals of the journal up to a byte offset.
#[derive(Serialize, Deserialize)]
struct Checkpoint<L> {
    /// The checkpoint's format version. A checkpoint of another version is ignored and recomputed.
    format: u64,
    /// How many bytes of the journal the checkpoint covers.
    length: u64,
    /// The hash of the last 64 KiB of the covered bytes, for detecting a journal that was replaced.
    sha256: String,
    ladder: L,
}

impl Checkpoint<Ladder> {
    const FORMAT: u64 = 1;

    /// Loads the saved checkpoint, if it matches the journal, whose size is `length` bytes.
    fn load(folder: &Path, length: u64) -> Option<Self> {
        let checkpoint: Self =
            serde_json::from_slice(&fs::read(folder.join(CHECKPOINT)).ok()?).ok()?;
        let fits = checkpoint.format == Self::FORMAT && checkpoint.length <= length;
        (fits && hash_before(folder, checkpoint.length)? == checkpoint.sha256).then_some(checkpoint)
    }

    /// Saves a checkpoint. Errors are ignored, because a missing checkpoint only makes reading
    /// slower.
    fn save(folder: &Path, length: u64, ladder: &Ladder) {
        if let Some(sha256) = hash_before(folder, length)
            && let Ok(json) =
                serde_json::to_vec(&Checkpoint { format: Self::FORMAT, length, sha256, ladder })
        {
            let _ = output::write_atomic(&folder.join(CHECKPOINT), json);
        }
    }
}

/// A hash of up to 64 KiB of the journal before the offset `end`. `None` unless a line ends there.
fn hash_before(folder: &Path, end: u64) -> Option<String> {
    let mut bytes = Vec::new();
    let mut last = part(&games_file(folder), end.saturating_sub(1 << 16)..end).ok()?;
    last.read_to_end(&mut bytes).ok()?;
    bytes.ends_with(b"\n").then(|| Digest::of(&bytes))
}
