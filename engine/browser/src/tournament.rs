//! Playing a tournament. The page hands its games on to the instance that keeps the records.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use reversi_api::bots::check_plays;
use reversi_api::players::{SerialPlayers, check_flaws, check_loads};
use reversi_api::tournaments::NewTournament;
use reversi_arena::error::Result;
use reversi_arena::hint::NO_ADVICE;
use reversi_arena::judge::{Judge, Played};
use reversi_arena::player::Seed;
use reversi_arena::record::{RecordedGame, push_line};
use reversi_arena::results::Tally;
use reversi_arena::schedule::{Entry, Header, Kind, LONG_STRETCH, STRETCH, Starts, numbered};
use reversi_arena::tournament::{Run, Terms};
use reversi_arena::trial::Flaw;

use crate::page::{self, Message};
use crate::records::Update;
use crate::roster::Entrant;
use crate::stock::Stock;

/// How long finished games may wait for more, to be handed on together.
const PULSE: Duration = Duration::from_millis(100);
/// How many scripts the page keeps loaded: see `sandboxes.js`.
const MOST_LOADED: usize = 6;

/// Plays all the games. To stop them, the page ends this instance.
pub fn play(wanted: &NewTournament) -> Result<()> {
    let (kind, game, seed) = (wanted.kind()?, wanted.game, wanted.seed());
    let entrants =
        wanted.bots.iter().map(|name| Entrant::named(name)).collect::<Result<Vec<_>>>()?;
    let starts = Starts::drawn(game, wanted.plies, seed)?;
    let entries = numbered(wanted.bots.iter()).into_iter().zip(&entrants);
    let entries = entries.map(|(name, it)| Entry::new(name, it.sha256())).collect();
    let (games, openings) = (wanted.games(), starts.identity());
    let header = Header { games, seed, openings, ..Header::new(kind, game, entries) };
    let judge = Judge {
        illegal: header.illegal,
        seed: Seed::of_game(seed, 0),
        clock: None,
        asks_thinking: false,
        stop: &AtomicBool::new(false),
    };
    let mut players = try_out(&entrants, &header, judge)?;

    let scripts = entrants.iter().filter(|it| matches!(it, Entrant::Script(_))).count();
    let stretch = if scripts > MOST_LOADED { LONG_STRETCH } else { STRETCH };
    let (mut outbox, mut tally) = (Outbox::new(&header), Tally::new(header));
    let numbers = (tally.schedule().order(stretch), tally.schedule().game_count());
    outbox.flush();
    let mut keep = |tally: &Tally, fixture, played: &Played| {
        outbox.update.faults.add(fixture, played, |bot, incident| {
            incident.describe(
                tally.header().name(bot),
                entrants[bot].playable().notation(),
                NO_ADVICE,
            )
        });
        outbox.add(&RecordedGame::new(tally.header(), fixture, played));
        Ok(())
    };
    let run = Run::new(Terms { judge, starts: &starts }, &mut tally, numbers, &mut keep);
    run.work(&mut players, 1);
    let outcome = run.finish();
    outbox.flush();
    outcome
}

/// A script that is unfit to play is an error in a match, and is withdrawn from a round robin.
fn try_out<'a>(
    entrants: &'a [Entrant],
    header: &Header,
    judge: Judge,
) -> Result<SerialPlayers<'a>> {
    let (game, random) = (header.game, Stock::named("random").plugin);
    let mut players = SerialPlayers::new(game, entrants.iter().map(Entrant::playable).collect());
    for (bot, entrant) in entrants.iter().enumerate() {
        check_plays(header.name(bot), &entrant.games(), game)?;
        let Entrant::Script(script) = entrant else { continue };
        let loads = check_loads(script, game);
        let check_trial = |()| check_flaws(script, Flaw::IN_ROUND_ROBIN, game, judge, random);
        if header.kind == Kind::Match {
            loads.map_err(|error| error.at(header.name(bot)))?;
        } else if let Err(error) = loads.and_then(check_trial) {
            players.withdraw(bot, error.reason());
        }
    }
    Ok(players)
}

/// A record of the games that the page does not have yet.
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
        if page::now() >= self.flushed + PULSE {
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
