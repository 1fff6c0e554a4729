//! The bots that the page may name. A request picks from this list, and never names a path.

use std::sync::{Arc, Mutex};

use reversi::bot::manifest::Manifest;
use reversi::bot::{Bot, Running, Source, stock};
use reversi::entrant::{Entrant, Neighbourhood};
use reversi::settings::Settings;
use reversi::system::parallel::lock;
use reversi_api::bots::{self, Listing, Origin};
use reversi_arena::error::Result;
use reversi_rules::Game;
use tempfile::TempDir;

use crate::page::LoneScript;

/// A bot on the list.
pub(super) struct ListedBot {
    pub(super) listing: Listing,
    pub(super) bot: Result<Bot>,
    /// Where a dropped file lies, for as long as anything may play it.
    folder: Option<TempDir>,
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
        let in_worker = |bot: Bot| Bot { running: Running::InWorker, ..bot };
        let bot = bot.map(|bot| if bot.options.is_empty() { bot } else { in_worker(bot) });
        Self { listing: Listing::new(name, origin, about, &games), bot, folder: None }
    }

    pub(super) fn dropped(LoneScript { folder, bot, lineup }: LoneScript) -> Self {
        let mut about = format!("Your {} player.", bot.language().name);
        if lineup.lacks_sandbox {
            about += " This system has no sandbox, so it can reach whatever you can.";
        } else if !lineup.gaps.is_empty() {
            let gaps = Vec::from_iter(lineup.gaps.clone()).join(", nor from ");
            about = format!("{about} On this kernel the sandbox cannot stop it from {gaps}.");
        }
        let listing = Listing::new(bot.name(), Origin::Dropped, about, &lineup.entrant(0).games());
        Self { listing, bot: Ok(bot), folder: Some(folder) }
    }

    /// Builds the bot for a game.
    pub(super) fn entrant(&self, game: Game, settings: &Settings) -> Result<Entrant> {
        let entrant = Entrant::new(&self.bot.clone()?, &Neighbourhood::new([], &[]), settings)?;
        bots::check_plays(&self.listing.name, &entrant.games(), game)?;
        Ok(entrant)
    }

    /// A traceback without the folder of a dropped file, which would mean nothing to its author.
    pub(super) fn tidy(&self, printed: &mut String) {
        if let Some(folder) = &self.folder {
            *printed = printed.replace(&format!("{}/", folder.path().display()), "");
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

/// The stock players from weakest to strongest, the manifest's other bots, the levels and the dropped files.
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
        let levels = bots::levels().map(|(_, listing)| ListedBot {
            bot: Bot::named(&listing.name),
            listing,
            folder: None,
        });
        Self(Mutex::new(stock.chain(others).chain(levels).map(Arc::new).collect()))
    }

    pub(super) fn find(&self, name: &str) -> Result<Arc<ListedBot>> {
        bots::find(&lock(&self.0), name, |listed| &listed.listing).cloned()
    }

    pub(super) fn listings(&self) -> Vec<Listing> {
        lock(&self.0).iter().map(|listed| listed.listing.clone()).collect()
    }

    pub(super) fn put(&self, listed: ListedBot) -> Result<()> {
        let mut all = lock(&self.0);
        bots::check_room(&listed.listing.name, all.iter().map(|other| &other.listing))?;
        all.retain(|other| other.listing.name != listed.listing.name);
        all.push(Arc::new(listed));
        Ok(())
    }

    /// Takes a dropped file off the list, if it is there.
    pub(super) fn remove(&self, name: &str) {
        lock(&self.0).retain(|it| it.listing.name != name || it.listing.origin != Origin::Dropped);
    }
}
