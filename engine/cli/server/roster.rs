//! The server's list of bots. A request can only name a bot on this list, and never a file's path.

use std::sync::{Arc, Mutex, OnceLock};

use reversi::bot::manifest::Manifest;
use reversi::bot::{Bot, Isolation, Source, stock};
use reversi::entrant::{Entrant, Neighbourhood};
use reversi::settings::Settings;
use reversi::system::parallel::lock;
use reversi_api::bots::{self, BotListing, BotOrigin};
use reversi_arena::course::HEX;
use reversi_arena::error::Result;
use reversi_rules::{Game, Goal};
use tempfile::TempDir;

use crate::class::Opened;
use crate::grading::rubric::Rubric;
use crate::page::{LoneScript, course_of, try_loading};

/// A bot that requests may name.
pub(super) struct ListedBot {
    pub(super) listing: BotListing,
    /// The bot, or the error in its entry in the manifest.
    pub(super) bot: Result<Bot>,
    /// The bot before a rubric's course took it up. Its file is the one that the user edits.
    pub(super) original: Result<Bot>,
    /// The bot's files as a rubric's course runs them.
    opened: Option<Opened>,
    /// The hash of the user's files when they were opened.
    sha256: Option<String>,
    /// The temporary folder of an uploaded script. It is deleted when the bot is no longer in use.
    folder: Option<TempDir>,
}

impl ListedBot {
    /// Lists a stock bot or a bot of the manifest. A user's plugin is not compiled here, so that
    /// the page opens without waiting for a build.
    fn new(
        name: &str,
        origin: BotOrigin,
        original: Result<Bot>,
        rubric: Option<&Rubric>,
        settings: &Settings,
    ) -> Self {
        // Options can make a stock bot think for hours. So a bot with options runs in a worker
        // process, which can be killed in the middle of a move.
        let in_worker = |bot: Bot| Bot { isolation: Isolation::InWorker, ..bot };
        let original = original.map(|it| if it.options.is_empty() { it } else { in_worker(it) });
        let listing = BotListing::new(name, origin, String::new(), &[]);
        let mut listed = Self::enrolled(listing, original, rubric);
        let described = listed.bot.clone().and_then(|bot| match bot.source {
            Source::Stock(_) => bot.info(settings).map(|it| (it.about, it.games)),
            _ => Ok(("Your own plugin.".into(), Game::ALL.to_vec())),
        });
        let described = described
            .and_then(|(plugin, games)| Ok((about(&listed.original.clone()?, &plugin), games)));
        let (about, games) =
            described.unwrap_or_else(|why| (format!("This bot cannot play: {why}"), Vec::new()));
        listed.listing = BotListing::new(name, origin, about, &games);
        listed.listing.most_only =
            listed.bot.as_ref().is_ok_and(|it| it.check_goal(Goal::Fewest).is_err());
        listed
    }

    /// Saves a script that a request has brought. The script is neither loaded nor listed.
    pub(super) fn unlisted(name: &str, source: &[u8], rubric: Option<&Rubric>) -> Result<Self> {
        let games = [course_of(name)?.game];
        let LoneScript { folder, bot } = LoneScript::save(name, source)?;
        let about = format!("Your {} bot.", bot.language().name);
        let listing = BotListing::new(name, BotOrigin::Dropped, about, &games);
        Ok(Self { folder: Some(folder), ..Self::enrolled(listing, Ok(bot), rubric) })
    }

    /// Lists a bot, and runs it as the rubric's course does if there is a rubric.
    fn enrolled(listing: BotListing, original: Result<Bot>, rubric: Option<&Rubric>) -> Self {
        let enrol = |bot| match rubric {
            Some(rubric) => rubric.enrol(bot),
            None => Ok((bot, None)),
        };
        let (bot, opened) = match original.clone().and_then(enrol) {
            Ok((bot, opened)) => (Ok(bot), opened),
            Err(error) => (Err(error), None),
        };
        let sha256 = opened.as_ref().map(Opened::sha256);
        Self { listing, bot, original, opened, sha256, folder: None }
    }

    /// A manifest's bot with its files opened anew, if the user has edited them. In a kit, a bot
    /// plays from copies of its files.
    fn reopened(&self, rubric: &Rubric) -> Option<Self> {
        let is_edited =
            self.bot.is_err() || self.opened.as_ref().map(Opened::sha256) != self.sha256;
        (self.listing.origin == BotOrigin::Manifest && is_edited)
            .then(|| Self::enrolled(self.listing.clone(), self.original.clone(), Some(rubric)))
    }

    /// Builds the bot for a worker process, which can be killed in the middle of a move. Fails if
    /// the bot does not play on the board `game`.
    pub(super) fn entrant(&self, game: Game, settings: &Settings) -> Result<Entrant> {
        let bot = Bot { isolation: Isolation::InWorker, ..self.bot.clone()? };
        let entrant = Entrant::new(&bot, &Neighbourhood::new([], &[]), settings)?;
        bots::check_plays(&self.listing.name, &entrant.games(), game)?;
        Ok(entrant)
    }

    /// Removes an uploaded script's temporary folder from the paths in `printed`, such as those of
    /// a traceback. The script's author has never seen that folder.
    pub(super) fn hide_folder(&self, printed: &mut String) {
        let of_course = self.opened.iter().flat_map(Opened::folders).filter(|it| it.is_absolute());
        for folder in of_course.chain(self.folder.as_ref().map(TempDir::path)) {
            *printed = printed.replace(&format!("{}/", folder.display()), "");
        }
    }
}

/// A bot's description: its plugin's description, followed by the bot's options if it has any.
fn about(bot: &Bot, plugin: &str) -> String {
    let options: Vec<_> =
        bot.options.iter().map(|it| format!("{}={}", it.name, it.value)).collect();
    if options.is_empty() {
        plugin.to_owned()
    } else {
        format!("{plugin} ({})", options.join(", "))
    }
}

/// The list of bots, in this order: the stock bots from weakest to strongest, the manifest's other
/// bots, the levels of `champion`, and the uploaded scripts.
pub(super) struct BotRoster {
    bots: Mutex<Vec<Arc<ListedBot>>>,
    rubric: Option<Rubric>,
    /// What the description of an uploaded script says about the sandbox, once that is known.
    sandbox_warning: OnceLock<String>,
}

impl BotRoster {
    pub(super) fn new(manifest: &Manifest, rubric: Option<&Rubric>, settings: &Settings) -> Self {
        let players = stock::ALL.iter().filter(|stock| stock.language().adapter().is_none());
        let players: Vec<_> = players.map(|stock| stock.name).collect();
        // As on the command line, a manifest's entry overrides a stock bot of the same name.
        let listed = |name, origin, bot| ListedBot::new(name, origin, bot, rubric, settings);
        let stock = players.iter().map(|name| listed(name, BotOrigin::Stock, manifest.bot(name)));
        let others =
            manifest.entries().iter().filter(|(name, _)| !players.contains(&name.as_str()));
        let others = others.map(|(name, bot)| listed(name, BotOrigin::Manifest, bot.clone()));
        let levels = bots::levels().map(|(_, listing)| {
            let bot = Bot::named(&listing.name);
            ListedBot::enrolled(listing, bot, None)
        });
        let bots = Mutex::new(stock.chain(others).chain(levels).map(Arc::new).collect());
        Self { bots, rubric: rubric.cloned(), sandbox_warning: OnceLock::new() }
    }

    pub(super) fn find(&self, name: &str) -> Result<Arc<ListedBot>> {
        let mut all = lock(&self.bots);
        let found = Arc::clone(bots::find(&all, name, |listed| &listed.listing)?);
        let Some(fresh) = self.rubric.as_ref().and_then(|it| found.reopened(it)).map(Arc::new)
        else {
            return Ok(found);
        };
        all.iter_mut().filter(|it| Arc::ptr_eq(it, &found)).for_each(|it| *it = Arc::clone(&fresh));
        Ok(fresh)
    }

    pub(super) fn listings(&self) -> Vec<BotListing> {
        lock(&self.bots).iter().map(|listed| listed.listing.clone()).collect()
    }

    /// Adds an uploaded script to the list, replacing any bot of the same name. The script need not
    /// load. If it does not, it forfeits its games with the reason.
    pub(super) fn put(&self, mut listed: ListedBot, settings: &Settings) -> Result<()> {
        if let Ok(entrant) =
            Entrant::new(&listed.bot.clone()?, &Neighbourhood::new([], &[]), settings)
        {
            listed.listing.set_games(&entrant.games());
        }
        listed.listing.about += self.sandbox_warning(settings)?;
        let mut all = lock(&self.bots);
        bots::check_room(&listed.listing.name, all.iter().map(|other| &other.listing))?;
        all.retain(|other| other.listing.name != listed.listing.name);
        all.push(Arc::new(listed));
        Ok(())
    }

    /// A sentence that warns of a missing or incomplete sandbox, or else an empty string. Only a
    /// running worker can tell what the sandbox lacks, so a starter bot is loaded once to find out.
    fn sandbox_warning(&self, settings: &Settings) -> Result<&str> {
        if let Some(warning) = self.sandbox_warning.get() {
            return Ok(warning);
        }
        let probe = LoneScript::save("probe.js", HEX.starter("probe.js", false).as_bytes())?;
        let lineup = try_loading(&probe.bot, settings)??;
        let gaps = Vec::from_iter(lineup.gaps()).join(", nor from ");
        let warning = if lineup.lacks_sandbox {
            " This system has no sandbox, so the bot can read and change your files.".into()
        } else if gaps.is_empty() {
            String::new()
        } else {
            format!(" On this system the sandbox cannot stop bots from {gaps}.")
        };
        Ok(self.sandbox_warning.get_or_init(|| warning))
    }

    /// Removes the uploaded script called `name`, if there is one. Other bots cannot be removed.
    pub(super) fn remove(&self, name: &str) {
        lock(&self.bots)
            .retain(|it| it.listing.name != name || it.listing.origin != BotOrigin::Dropped);
    }
}
