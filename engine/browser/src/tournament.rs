//! Plays a tournament in the browser. Finished games are sent to the page, which forwards them to
//! the WebAssembly instance that stores the records.

use std::time::Duration;

use reversi_api::boards::PageRules;
use reversi_api::tournaments::{NewTournament, RequestedOpenings};
use reversi_arena::error::Result;
use reversi_arena::hint::PAGE_ADVICE;
use reversi_arena::player::ClockKind;
use reversi_arena::record::{RecordedGame, push_line};
use reversi_arena::schedule::{Header, LONG_STRETCH, RecordedBot, RunKind, STRETCH, Starts};
use reversi_arena::time::TimeControl;
use reversi_arena::tournament::{GameSetup, Loader};
use reversi_arena::trial::Flaw;

use crate::lineup::{self, BrowserLoader};
use crate::page::{self, Message};
use crate::records::TournamentUpdate;
use crate::roster::BrowserBot;

/// The minimum time between two batches of finished games that are sent to the page.
const SEND_INTERVAL: Duration = Duration::from_millis(100);
/// How many scripts the page keeps loaded at once. This must match `sandboxes.js`.
const MAX_LOADED: usize = 6;

/// Plays all the games of a tournament. To stop early, the page terminates this WebAssembly
/// instance.
pub fn play(wanted: &NewTournament) -> Result<()> {
    let (kind, game, seed) = (wanted.kind()?, wanted.game, wanted.seed());
    let rules = PageRules { goal: wanted.goal, illegal: wanted.illegal };
    let starts = match wanted.openings()? {
        RequestedOpenings::Random(plies) => Starts::drawn(game, plies, seed)?,
        RequestedOpenings::Balanced => Starts::balanced(game, seed),
    };
    let trial = lineup::trial(game, rules, seed);
    let names: Vec<_> = wanted.bots.iter().map(String::as_str).collect();
    let flaws = if kind == RunKind::Match { &[] } else { Flaw::IN_ROUND_ROBIN };
    let time = wanted.time()?;
    // A browser cannot read CPU time.
    let time_control =
        TimeControl { time, clock: time.map(|_| ClockKind::Wall), ..TimeControl::UNSET };
    let entrants =
        names.iter().map(|name| BrowserBot::named(name, rules.goal)).collect::<Result<_>>()?;
    let mut players = BrowserLoader::try_out(&names, entrants, trial, time_control, flaws)?;

    let (loader, mut entries) = (&players.loader, Vec::new());
    for (seat, entrant) in loader.entrants.iter().enumerate() {
        if let (RunKind::Match, Some(error)) = (kind, &loader.withdrawals[seat]) {
            return Err(error.clone().at(loader.name(seat)));
        }
        entries.push(RecordedBot::new(loader.name(seat).to_owned(), entrant.sha256()));
    }
    let (games, openings) = (wanted.games(), starts.identity());
    let time_control = time_control.normalised();
    let header = Header::new(kind, game, entries).with_rules_of(&trial.judge);
    let header =
        Header { games, seed, time_control, openings, ..header.with_gauntlet(wanted.gauntlet) };
    let scripts = loader.entrants.iter().filter(|it| matches!(it, BrowserBot::Script(_))).count();
    let stretch = if scripts > MAX_LOADED { LONG_STRETCH } else { STRETCH };

    let (mut update, schedule) = (TournamentUpdate::default(), header.schedule());
    push_line(&mut update.record, &header);
    let mut sent = send(&mut update);
    let outcome = schedule.order(stretch).try_for_each(|number| {
        let fixture = schedule.fixture(number);
        let played =
            players.play(GameSetup { judge: trial.judge, starts: &starts }, fixture, None)?;
        update.faults.add(fixture, &played, |seat, incident| {
            incident.describe(header.name(seat), players.loader.notation(seat), PAGE_ADVICE)
        });
        push_line(&mut update.record, &RecordedGame::new(&header, fixture, &played));
        if page::now() >= sent + SEND_INTERVAL {
            sent = send(&mut update);
        }
        Ok(())
    });
    send(&mut update);
    outcome
}

/// Sends the finished games to the page, as a small record with the header first. Then removes the
/// games from `update`, but keeps the header for the next batch. Returns the current time.
fn send(update: &mut TournamentUpdate) -> Duration {
    let json = serde_json::to_string(update).expect("it is text and numbers");
    page::send(&Message::Games { update: &json });
    update.record.truncate(update.record.find('\n').map_or(0, |end| end + 1));
    page::now()
}
