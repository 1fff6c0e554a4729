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
        let (bot, opened) = enrol(original.clone(), rubric);
        let described = bot.clone().and_then(|bot| match bot.source {
            Source::Stock(_) if opened.is_some() => {
                bot.info(settings).map(|it| ("Your bot.".into(), it.games))
            }
            Source::Stock(_) => bot.info(settings).map(|it| (about(&bot, &it.about), it.games)),
            _ => Ok((about(&bot, "Your own plugin."), Game::ALL.to_vec())),
        });
        let (about, games) =
            described.unwrap_or_else(|why| (format!("This bot cannot play: {why}"), Vec::new()));
        // Options can make a stock bot think for hours. So a bot with options runs in a worker
        // process, which can be killed in the middle of a move.
        let in_worker = |bot: Bot| Bot { isolation: Isolation::InWorker, ..bot };
        let bot = bot.map(|bot| if bot.options.is_empty() { bot } else { in_worker(bot) });
        let mut listing = BotListing::new(name, origin, about, &games);
        listing.most_only = bot.as_ref().is_ok_and(|it| it.check_goal(Goal::Fewest).is_err());
        Self { listing, bot, original, opened, folder: None }
    }

    /// Saves a script that a request has brought. The script is neither loaded nor listed.
    pub(super) fn unlisted(name: &str, source: &[u8], rubric: Option<&Rubric>) -> Result<Self> {
        let games = [course_of(name)?.game];
        let LoneScript { folder, bot } = LoneScript::save(name, source)?;
        let about = format!("Your {} bot.", bot.language().name);
        let listing = BotListing::new(name, BotOrigin::Dropped, about, &games);
        let original = Ok(bot);
        let (bot, opened) = enrol(original.clone(), rubric);
        Ok(Self { listing, bot, original, opened, folder: Some(folder) })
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

/// Runs a user's bot as the rubric's course does, if there is a rubric.
fn enrol(bot: Result<Bot>, rubric: Option<&Rubric>) -> (Result<Bot>, Option<Opened>) {
    let Some(rubric) = rubric else { return (bot, None) };
    match bot.and_then(|bot| rubric.enrol(bot)) {
        Ok((bot, opened)) => (Ok(bot), opened),
        Err(error) => (Err(error), None),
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
        let levels = bots::levels().map(|(_, listing)| ListedBot {
            bot: Bot::named(&listing.name),
            original: Bot::named(&listing.name),
            opened: None,
            listing,
            folder: None,
        });
        let bots = Mutex::new(stock.chain(others).chain(levels).map(Arc::new).collect());
        Self { bots, sandbox_warning: OnceLock::new() }
    }

    pub(super) fn find(&self, name: &str) -> Result<Arc<ListedBot>> {
        bots::find(&lock(&self.bots), name, |listed| &listed.listing).cloned()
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
