//! A ladder's folder. The file of games has all that happened, and the totals are a cache of it.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use reversi::settings::Settings;
use reversi::system::journal::{Existing, Journal, Opened};
use reversi::system::output;
use reversi_arena::error::{Error, Result};
use reversi_arena::input::{Appended, Input};
use reversi_arena::judge::Played;
use reversi_arena::ladder::{Change, Header, Ladder, Round};
use reversi_arena::record::RecordedGame;
use reversi_arena::text::Digest;
use reversi_rules::Game;
use serde::{Deserialize, Serialize};

use super::limits;

const GAMES: &str = "games.jsonl";
const TOTALS: &str = "totals.json";
/// The most games that the totals lag behind.
const MOST_UNSAVED: u64 = 10_000;

/// A ladder that is locked against other writers.
pub(crate) struct Store {
    folder: PathBuf,
    journal: Journal,
    ladder: Ladder,
    /// The games in its saved totals.
    saved: u64,
}

impl Store {
    /// Opens the ladder in a folder, if there is one. It must be for any given `game`.
    pub(super) fn open(folder: &Path, game: Option<Game>) -> Result<Option<Self>> {
        if !exists(folder) {
            return Ok(None);
        }
        let journal = Journal::lock(&games_file(folder))?;
        let Some(Reading { ladder, is_torn }) = Reading::of(folder)? else { return Ok(None) };
        if let Some(game) = game.filter(|&game| game != ladder.game()) {
            let why = format!("this ladder is for {}: {game} needs another folder", ladder.game());
            return Err(Error::input(why).at(folder.display()));
        }
        Self::with_rungs(folder, journal.mended(is_torn)?, ladder).map(Some)
    }

    /// Begins a ladder.
    pub(super) fn create(folder: &Path, game: Game) -> Result<Self> {
        fs::create_dir_all(folder).map_err(|error| Error::writing(folder.display(), &error))?;
        let (path, header) = (games_file(folder), Header::new(game));
        match Journal::open(&path, Existing::Resume, &header)? {
            Opened::New(journal) => Self::with_rungs(folder, journal, Ladder::new(header)),
            Opened::Begun(_) => Err(Error::input(format!(
                "{} is no ladder, or another run has just begun it",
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

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    pub(crate) fn ladder(&self) -> &Ladder {
        &self.ladder
    }

    /// A command's settings under the ladder's limits. It fails if they ask for other limits.
    pub(super) fn limit(&self, settings: &Settings) -> Result<Settings> {
        match self.ladder.limits {
            Some(kept) => limits::impose(kept, settings).map_err(|it| it.at(self.folder.display())),
            None => Ok(settings.clone()),
        }
    }

    /// Keeps the limits of these settings for all later games, unless the ladder has its limits.
    pub(super) fn settle_limits(&mut self, settings: &Settings) -> Result<()> {
        if self.ladder.limits.is_none() {
            let settled = limits::of(settings);
            limits::save(&self.folder, settled)?;
            self.ladder.limits = Some(settled);
        }
        Ok(())
    }

    /// The games that a stop has left unplayed, of a round in the placement of these bots.
    pub(super) fn unfinished_round(&self, bots: &[usize]) -> Result<Round> {
        if bots.is_empty() {
            return Ok(Round::new());
        }
        let rungs = self.ladder.playing().filter(|&it| self.ladder.entry(it).is_rung());
        let mut lines = lines(&games_file(&self.folder), 0..u64::MAX)?;
        Header::read(&mut lines)?;
        self.ladder.unfinished_round(&mut lines, bots, &rungs.collect::<Vec<_>>())
    }

    pub(super) fn change(&mut self, change: Change) -> Result<()> {
        self.journal.append(&change)?;
        self.ladder.change(change);
        Ok(())
    }

    /// Writes a game, and only then counts it.
    pub(super) fn keep(&mut self, number: u64, members: [usize; 2], played: &Played) -> Result<()> {
        let [black, white] = members.map(|member| self.ladder.entry(member).label());
        self.journal.append(&RecordedGame::between(number, [&black, &white], played))?;
        self.ladder.count(number, members, played);
        if self.ladder.games() >= self.saved + MOST_UNSAVED {
            self.save_totals();
        }
        Ok(())
    }

    fn save_totals(&mut self) {
        self.saved = self.ladder.games();
        if let Ok(metadata) = games_file(&self.folder).metadata() {
            Totals::save(&self.folder, metadata.len(), &self.ladder);
        }
    }

    pub(crate) fn close(mut self) -> Result<Ladder> {
        self.save_totals();
        self.journal.close().map(|()| self.ladder)
    }
}

pub(crate) fn games_file(folder: &Path) -> PathBuf {
    folder.join(GAMES)
}

pub(crate) fn exists(folder: &Path) -> bool {
    games_file(folder).exists()
}

/// The ladder in a folder as it stands, even while a run adds to it.
pub(crate) fn read(folder: &Path) -> Result<Ladder> {
    let reading = if exists(folder) { Reading::of(folder)? } else { None };
    reading.map(|it| it.ladder).ok_or_else(|| missing(folder))
}

pub(super) fn missing(folder: &Path) -> Error {
    let folder = folder.display();
    Error::input(format!("there is no ladder in the folder {folder}: adding a bot begins one"))
}

struct Reading {
    ladder: Ladder,
    is_torn: bool,
}

impl Reading {
    /// Nothing if not even the header was written whole.
    fn of(folder: &Path) -> Result<Option<Self>> {
        let Some(mut reading) = Self::of_games(folder)? else { return Ok(None) };
        // Until a game has been played under them, a command may choose other limits.
        if reading.ladder.games() > 0 {
            reading.ladder.limits = limits::load(folder)?;
        }
        Ok(Some(reading))
    }

    fn of_games(folder: &Path) -> Result<Option<Self>> {
        let path = games_file(folder);
        let length = path.metadata().map_err(|it| Error::reading(path.display(), &it))?.len();
        // An error is found again from the start, where its line has its true number.
        if let Some(totals) = Totals::load(folder, length)
            && let Ok(reading) = lines(&path, totals.length..length)
                .and_then(|rest| Self::on_from(totals.ladder, rest))
        {
            return Ok(Some(reading));
        }
        let mut lines = lines(&path, 0..length)?;
        let Some(header) = Header::read(&mut lines)? else { return Ok(None) };
        let reading = Self::on_from(Ladder::new(header), lines)?;
        if !reading.is_torn {
            Totals::save(folder, length, &reading.ladder);
        }
        Ok(Some(reading))
    }

    fn on_from(mut ladder: Ladder, mut lines: Appended) -> Result<Self> {
        ladder.read(&mut lines)?;
        Ok(Self { ladder, is_torn: lines.is_torn() })
    }
}

fn lines(path: &Path, bytes: Range<u64>) -> Result<Appended> {
    Appended::new(Input::new(Some(path.display().to_string()), part(path, bytes)?)?)
}

fn part(path: &Path, bytes: Range<u64>) -> Result<impl Read + use<>> {
    let opened = File::open(path).and_then(|mut file| {
        file.seek(SeekFrom::Start(bytes.start)).map(|_| file.take(bytes.end - bytes.start))
    });
    opened.map_err(|error| Error::reading(path.display(), &error))
}

/// What the first bytes of the file of games come to.
#[derive(Serialize, Deserialize)]
struct Totals<L> {
    /// Totals of another format are worked out again.
    format: u64,
    length: u64,
    /// The hash of the last of those bytes.
    sha256: String,
    ladder: L,
}

impl Totals<Ladder> {
    const FORMAT: u64 = 1;

    /// Those that are saved, if they fit the file as it is.
    fn load(folder: &Path, length: u64) -> Option<Self> {
        let totals: Self = serde_json::from_slice(&fs::read(folder.join(TOTALS)).ok()?).ok()?;
        let fits = totals.format == Self::FORMAT && totals.length <= length;
        (fits && hash_before(folder, totals.length)? == totals.sha256).then_some(totals)
    }

    /// Failing to loses nothing but time.
    fn save(folder: &Path, length: u64, ladder: &Ladder) {
        if let Some(sha256) = hash_before(folder, length)
            && let Ok(json) =
                serde_json::to_vec(&Totals { format: Self::FORMAT, length, sha256, ladder })
        {
            let _ = output::write_whole(&folder.join(TOTALS), json);
        }
    }
}

/// A hash of the bytes before a place in the file of games, if a line ends there.
fn hash_before(folder: &Path, end: u64) -> Option<String> {
    let mut bytes = Vec::new();
    let mut last = part(&games_file(folder), end.saturating_sub(1 << 16)..end).ok()?;
    last.read_to_end(&mut bytes).ok()?;
    bytes.ends_with(b"\n").then(|| Digest::of(&bytes))
}
