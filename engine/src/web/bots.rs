//! The bots that the page may name. A request picks from this list, and never names a path.

use std::fs;
use std::sync::{Arc, Mutex};

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use reversi_rules::Game;
use serde::Serialize;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::refusal::{Answer, Refusal};
use super::{Shared, work};
use crate::bot::Source;
use crate::bot::discover::is_script;
use crate::bot::stock::{self, Role};
use crate::lineup::Lineup;
use crate::parallel::lock;
use crate::{Bot, Error, ErrorKind, Manifest, Result, Settings, text};

const MOST_DROPPED: usize = 1000;
/// The longest name of a dropped file, in bytes.
const NAME_LIMIT: usize = 200;

/// A bot on the list.
#[derive(Serialize)]
pub(super) struct Listed {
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

impl Listed {
    /// Nothing is compiled for the list, so that the page never waits for a user's build.
    fn new(name: &str, origin: Origin, bot: Result<Bot>, settings: &Settings) -> Self {
        let described = bot.clone().and_then(|bot| match bot.source {
            Source::Stock(_) => bot.info(settings).map(|it| (about(&bot, &it.about), it.games)),
            _ => Ok((about(&bot, "Your own plugin."), Game::ALL.to_vec())),
        });
        let (about, games) =
            described.unwrap_or_else(|why| (format!("It cannot play: {why}"), Vec::new()));
        Self { name: name.to_owned(), origin, about, games: names(&games), bot, folder: None }
    }

    /// Saves a script in a folder of its own, and loads it once.
    fn dropped(name: &str, source: &[u8], settings: &Settings) -> Result<Self> {
        let folder = TempDir::with_prefix("reversi-dropped-").map_err(Error::system)?;
        let path = folder.path().join(name);
        fs::write(&path, source).map_err(|error| Error::writing(&path, &error))?;
        let bot = Bot::at_path(&path)?.renamed(name.to_owned());
        let lineup = Lineup::alone(&bot, &Settings { game: None, ..settings.clone() })?;
        let games = lineup.entrant(0).games();
        let gaps = Vec::from_iter(lineup.gaps.clone()).join(", nor from ");
        let language = if bot.role() == Role::Python { "Python" } else { "JavaScript" };
        let about = if gaps.is_empty() {
            format!("Your {language} player.")
        } else {
            format!(
                "Your {language} player. On this kernel the sandbox cannot stop it from {gaps}."
            )
        };
        Ok(Self {
            name: name.to_owned(),
            origin: Origin::Dropped,
            about,
            games: names(&games),
            bot: Ok(bot),
            folder: Some(folder),
        })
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
pub(super) struct Roster(Mutex<Vec<Arc<Listed>>>);

impl Roster {
    pub(super) fn new(manifest: &Manifest, settings: &Settings) -> Self {
        let players = stock::ALL.iter().filter(|stock| stock.role == Role::Player);
        let players: Vec<_> = players.map(|stock| stock.name).collect();
        // As on the command line, an entry of the manifest wins over a stock bot of its name.
        let stock = players
            .iter()
            .map(|name| Listed::new(name, Origin::Stock, manifest.bot(name), settings));
        let others =
            manifest.entries().iter().filter(|(name, _)| !players.contains(&name.as_str()));
        let others =
            others.map(|(name, bot)| Listed::new(name, Origin::Manifest, bot.clone(), settings));
        Self(Mutex::new(stock.chain(others).map(Arc::new).collect()))
    }

    pub(super) fn find(&self, name: &str) -> Answer<Arc<Listed>> {
        let all = lock(&self.0);
        let unknown = || {
            let names = all.iter().map(|listed| listed.name.as_str());
            Refusal::bad(text::unknown("bot", &text::shorten(name, 60), names))
        };
        all.iter().find(|listed| listed.name == name).cloned().ok_or_else(unknown)
    }

    fn put(&self, listed: Listed) -> Answer<()> {
        let mut all = lock(&self.0);
        all.retain(|other| other.name != listed.name);
        if all.iter().filter(|other| other.origin == Origin::Dropped).count() >= MOST_DROPPED {
            return Err(Refusal::bad("the page holds at most 1,000 dropped files"));
        }
        all.push(Arc::new(listed));
        Ok(())
    }
}

pub(super) async fn list(State(site): Shared) -> Json<Value> {
    let all = lock(&site.roster.0);
    Json(json!({ "bots": all.iter().map(Arc::as_ref).collect::<Vec<_>>() }))
}

/// Adds a script, or replaces the one of its name. One that does not load changes nothing.
pub(super) async fn add(
    State(site): Shared,
    Path(name): Path<String>,
    source: Bytes,
) -> Answer<Json<Value>> {
    check_name(&name)?;
    let settings = site.settings.clone();
    let prefix = format!("{name}: ");
    let loaded = work::run(move |stop| {
        Listed::dropped(&name, &source, &Settings { stop: stop.clone(), ..settings })
    });
    let fault = match loaded.await {
        Ok(listed) => site.roster.put(listed).map(|()| None)?,
        Err(error) if error.kind() == ErrorKind::Bot => {
            Some(error.reason().trim_start_matches(&prefix).to_owned())
        }
        Err(error) => return Err(error.into()),
    };
    Ok(Json(json!({ "fault": fault })))
}

fn check_name(name: &str) -> Answer<()> {
    let is_plain = name.len() <= NAME_LIMIT
        && !name.starts_with(['.', ' '])
        && !name.contains(['/', '\\'])
        && text::one_line(name) == name;
    if is_plain && is_script(name.as_ref()) {
        Ok(())
    } else {
        Err(Refusal::bad("a player is a .py or .js file, with a plain name of at most 200 bytes"))
    }
}
