//! The bots that the page may name. A request picks from this list, and never names a path.

use std::fs;
use std::sync::{Arc, Mutex};

use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use reversi_rules::Game;
use serde::Serialize;
use tempfile::TempDir;

use super::refusal::{Refusal, RouteResult};
use crate::bot::manifest::Manifest;
use crate::bot::{Bot, Source, stock};
use crate::settings::Settings;
use crate::system::parallel::lock;
use crate::tournament::Lineup;

const MOST_DROPPED: usize = 1000;

/// A bot on the list.
#[derive(Serialize)]
pub(super) struct ListedBot {
    name: String,
    origin: Origin,
    about: String,
    games: Vec<String>,
    #[serde(skip)]
    pub(super) bot: Result<Bot>,
    /// Where a dropped file lies, for as long as anything may play it.
    #[serde(skip)]
    folder: Option<TempDir>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Origin {
    Stock,
    Manifest,
    Dropped,
}

impl ListedBot {
    /// Nothing is compiled for the list, so that the page never waits for a user's build.
    fn new(name: &str, origin: Origin, bot: Result<Bot>, settings: &Settings) -> Self {
        let described = bot.clone().and_then(|bot| match bot.source {
            Source::Stock(_) => bot.info(settings).map(|it| (about(&bot, &it.about), it.games)),
            _ => Ok((about(&bot, "Your own plugin."), Game::ALL.to_vec())),
        });
        let (about, games) =
            described.unwrap_or_else(|why| (format!("It cannot play: {why}"), Vec::new()));
        // Options can make a stock bot think for hours, and only a worker can be stopped in a move.
        let bot = bot.map(|bot| Bot { needs_worker: !bot.options.is_empty(), ..bot });
        Self { name: name.to_owned(), origin, about, games: names(&games), bot, folder: None }
    }

    /// Saves a script in a folder of its own, and loads it once. The inner error is why it failed to.
    pub(super) fn dropped(name: &str, source: &[u8], settings: &Settings) -> Result<Result<Self>> {
        let folder = TempDir::with_prefix("reversi-dropped-").map_err(Error::system)?;
        let path = folder.path().join(name);
        fs::write(&path, source).map_err(|error| Error::writing(path.display(), &error))?;
        let bot = Bot::at_path(&path)?.renamed(name.to_owned());
        let mut lineup = Lineup::tried(&bot, &Settings { game: None, ..settings.clone() })?;
        if let Some(error) = lineup.seats[0].withdrawn.take() {
            return Ok(Err(error));
        }

        let mut about = format!("Your {} player.", bot.language().name);
        if !lineup.gaps.is_empty() {
            let gaps = Vec::from_iter(lineup.gaps.clone()).join(", nor from ");
            about = format!("{about} On this kernel the sandbox cannot stop it from {gaps}.");
        }
        let (name, games) = (name.to_owned(), names(&lineup.entrant(0).games()));
        Ok(Ok(Self {
            name,
            origin: Origin::Dropped,
            about,
            games,
            bot: Ok(bot),
            folder: Some(folder),
        }))
    }

    /// A traceback without the folder of a dropped file, which would mean nothing to its author.
    pub(super) fn tidy(&self, printed: String) -> String {
        match &self.folder {
            Some(folder) => printed.replace(&format!("{}/", folder.path().display()), ""),
            None => printed,
        }
    }
}

/// What a plugin says of itself, and what sets this bot apart from others of the plugin.
fn about(bot: &Bot, plugin: &str) -> String {
    let options: Vec<_> =
        bot.options.iter().map(|it| format!("{}={}", it.name, it.value)).collect();
    if options.is_empty() {
        plugin.to_owned()
    } else {
        format!("{plugin} ({})", options.join(", "))
    }
}

fn names(games: &[Game]) -> Vec<String> {
    games.iter().map(Game::to_string).collect()
}

/// The stock players from weakest to strongest, the manifest's other bots, and the dropped files.
pub(super) struct Roster(Mutex<Vec<Arc<ListedBot>>>);

impl Roster {
    pub(super) fn new(manifest: &Manifest, settings: &Settings) -> Self {
        let players = stock::ALL.iter().filter(|stock| stock.language().adapter().is_none());
        let players: Vec<_> = players.map(|stock| stock.name).collect();
        // As on the command line, an entry of the manifest wins over a stock bot of its name.
        let stock = players
            .iter()
            .map(|name| ListedBot::new(name, Origin::Stock, manifest.bot(name), settings));
        let others =
            manifest.entries().iter().filter(|(name, _)| !players.contains(&name.as_str()));
        let others =
            others.map(|(name, bot)| ListedBot::new(name, Origin::Manifest, bot.clone(), settings));
        Self(Mutex::new(stock.chain(others).map(Arc::new).collect()))
    }

    pub(super) fn find(&self, name: &str) -> RouteResult<Arc<ListedBot>> {
        let all = lock(&self.0);
        let unknown = || {
            let names = all.iter().map(|listed| listed.name.as_str());
            Refusal::bad(text::unknown("bot", &text::shorten(name, 60), names))
        };
        all.iter().find(|listed| listed.name == name).cloned().ok_or_else(unknown)
    }

    pub(super) fn all(&self) -> Vec<Arc<ListedBot>> {
        lock(&self.0).clone()
    }

    pub(super) fn put(&self, listed: ListedBot) -> RouteResult<()> {
        let mut all = lock(&self.0);
        all.retain(|other| other.name != listed.name);
        if all.iter().filter(|other| other.origin == Origin::Dropped).count() >= MOST_DROPPED {
            return Err(Refusal::bad("the page holds at most 1,000 dropped files"));
        }
        all.push(Arc::new(listed));
        Ok(())
    }
}
