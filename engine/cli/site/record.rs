//! Prepares a tournament's record for a public site, by removing hashes, error messages and real
//! names. The result is still a valid record, which every command can open.

use std::collections::HashSet;
use std::path::Path;

use reversi::system::files;
use reversi_arena::error::{Error, Result};
use reversi_arena::record::{Reader, RecordedGame, push_line};
use reversi_arena::results::Tally;
use reversi_arena::schedule::{Header, RecordedBot};
use reversi_arena::text;

use super::aliases::PublicNames;
use super::{Disclosure, PublishedResults, renumbering};

/// The largest record that a site publishes, in bytes. The page's `browser.js` has the same limit.
const RECORD_LIMIT: usize = 256 << 20;

pub(super) fn read(path: &Path, disclosure: Disclosure) -> Result<PublishedResults> {
    let is_aliased = disclosure.aliases.is_some();
    if is_aliased && disclosure.errors {
        return Err(Error::input(
            "--with-errors cannot be used with --names, because error messages show file names \
             and code that would reveal the real names: leave out one of the two flags",
        ));
    }
    let mut reader = Reader::new(files::open(path)?)?;
    let own: Vec<_> = reader.header().bots.iter().map(|bot| bot.name.as_str()).collect();
    let PublicNames { public, private, mut warnings } =
        PublicNames::new(&own, disclosure.aliases, disclosure.paths)?;
    let mut tally = Tally::new(public_header(reader.header(), public, is_aliased));

    let (mut text, mut numbers) = (String::new(), HashSet::new());
    push_line(&mut text, tally.header());
    while let Some((fixture, mut played)) = reader.next_game()? {
        played.reason = played.reason.filter(|_| disclosure.errors);
        if numbers.insert(fixture.number) {
            push_line(&mut text, &RecordedGame::new(tally.header(), fixture, &played));
            tally.add(fixture, &played);
        }
        if text.len() > RECORD_LIMIT {
            return Err(Error::input("this record is too large to publish: the limit is 256 MiB")
                .at(path.display()));
        }
    }

    if is_aliased {
        match renumbering::why_order_would_leak(&tally) {
            None => text = renumbering::by_standings(text, &tally)?,
            Some(why) if private.len() > 1 => return Err(Error::input(why).at(path.display())),
            // With at most one hidden name, the order of the bots reveals nothing.
            Some(_) => {}
        }
    }
    if private.len() > 1 && tally.header().seed == Header::SEED {
        warnings.push(
            "this tournament used the default seed, so a bot's random moves could reveal its real \
             name: if any bot plays randomly, play the tournament again with a secret --seed"
                .into(),
        );
    }
    if tally.missing() > 0 && tally.header().sprt.is_none() {
        let due = text::count(tally.schedule().game_count(), "game");
        let played = text::thousands(tally.games());
        warnings
            .push(format!("{} is unfinished: it has only {played} of its {due}", path.display()));
    }
    Ok(PublishedResults { game: tally.header().game, text, private, warnings })
}

/// A copy of a record's header with the bots' published names, and without private details.
fn public_header(header: &Header, names: Vec<String>, is_aliased: bool) -> Header {
    // The hashes are removed, because anyone with a student's file could hash the file and so find
    // the student's alias.
    let bots = names.into_iter().zip(&header.bots);
    let bots = bots
        .map(|(name, bot)| RecordedBot { name, sha256: None, core_sha256: None, ..*bot })
        .collect();
    // A pairing's random numbers come from the seed and the two real names, so publishing the seed
    // would let anyone test a guess at a name. The default seed is public anyway, so it is kept.
    let is_secret = is_aliased && header.seed != Header::SEED;
    Header {
        bots,
        shard: None,
        seed: if is_secret { 0 } else { header.seed },
        seed_withheld: is_secret || header.seed_withheld,
        ..header.clone()
    }
}
