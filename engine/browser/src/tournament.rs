//! Plays a tournament in the browser. Finished games are sent to the page, which forwards them to
//! the WebAssembly instance that stores the records.

use std::time::Duration;

use reversi_api::tournaments::NewTournament;
use reversi_arena::error::Result;
use reversi_arena::hint::NO_ADVICE;
use reversi_arena::record::{RecordedGame, push_line};
use reversi_arena::schedule::{Entry, Header, Kind, LONG_STRETCH, STRETCH, Starts};
use reversi_arena::tournament::{GameSetup, Loader};
use reversi_arena::trial::Flaw;

use crate::lineup::{self, BrowserLoader};
use crate::page::{self, Message};
use crate::records::Update;
use crate::roster::Entrant;

/// The minimum time between two batches of finished games that are sent to the page.
const SEND_INTERVAL: Duration = Duration::from_millis(100);
/// How many scripts the page keeps loaded at once. This must match `sandboxes.js`.
const MAX_LOADED: usize = 6;

/// Plays all the games of a tournament. To stop early, the page terminates this WebAssembly
/// instance.
pub fn play(wanted: &NewTournament) -> Result<()> {
    let (kind, game, seed) = (wanted.kind()?, wanted.game, wanted.seed());
    let (starts, trial) = (Starts::drawn(game, wanted.plies, seed)?, lineup::trial(game, seed));
    let names: Vec<_> = wanted.bots.iter().map(String::as_str).collect();
    let flaws = if kind == Kind::Match { &[] } else { Flaw::IN_ROUND_ROBIN };
    let mut players = BrowserLoader::players(&names, trial, flaws)?;

    let (loader, mut entries) = (&players.loader, Vec::new());
    for (seat, entrant) in loader.entrants.iter().enumerate() {
        if let (Kind::Match, Some(error)) = (kind, &loader.withdrawals[seat]) {
            return Err(error.clone().at(loader.name(seat)));
        }
        entries.push(Entry::new(loader.name(seat).to_owned(), entrant.sha256()));
    }
    let (games, openings) = (wanted.games(), starts.identity());
    let header = Header { games, seed, openings, ..Header::new(kind, game, entries) };
    let scripts = loader.entrants.iter().filter(|it| matches!(it, Entrant::Script(_))).count();
    let stretch = if scripts > MAX_LOADED { LONG_STRETCH } else { STRETCH };

    let (mut outbox, schedule) = (Outbox::new(&header), header.schedule());
    outbox.flush();
    let outcome = schedule.order(stretch).try_for_each(|number| {
        let fixture = schedule.fixture(number);
        let played =
            players.play(GameSetup { judge: trial.judge, starts: &starts }, fixture, None)?;
        outbox.update.faults.add(fixture, &played, |seat, incident| {
            incident.describe(header.name(seat), players.loader.notation(seat), NO_ADVICE)
        });
        outbox.add(&RecordedGame::new(&header, fixture, &played));
        Ok(())
    });
    outbox.flush();
    outcome
}

/// A buffer of the finished games that have not been sent to the page yet. Each batch is sent as a
/// small record, with the header first.
struct Outbox {
    update: Update,
    header_length: usize,
    flushed: Duration,
}

impl Outbox {
    fn new(header: &Header) -> Self {
        let mut record = String::new();
        push_line(&mut record, header);
        Self {
            header_length: record.len(),
            update: Update { record, ..Update::default() },
            flushed: Duration::ZERO,
        }
    }

    fn add(&mut self, game: &RecordedGame) {
        push_line(&mut self.update.record, game);
        if page::now() >= self.flushed + SEND_INTERVAL {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let update = serde_json::to_string(&self.update).expect("it is text and numbers");
        page::send(&Message::Games { update: &update });
        self.update.record.truncate(self.header_length);
        self.flushed = page::now();
    }
}
