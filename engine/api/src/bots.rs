//! The routes `bots` and `starter`: the list of bots that a request may name, and the rules for the
//! scripts that users upload to that list.

use reversi_arena::course::Course;
use reversi_arena::error::{Error, Result};
use reversi_arena::hint::PAGE_ADVICE;
use reversi_arena::judge::stock_plays_for;
use reversi_arena::text;
use reversi_arena::trial::CodeMark;
use reversi_rules::{Game, Goal};
use serde::{Deserialize, Serialize};

use crate::answers::TextAnswer;
use crate::site_rubric::SourceFile;

/// The maximum length of a script's file name, in bytes.
const NAME_LIMIT: usize = 200;
/// The maximum number of uploaded scripts on the list of bots.
const MAX_UPLOADS: usize = 1000;

/// The answer of `GET bots`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BotList {
    /// Every bot that a request may name.
    pub bots: Vec<BotListing>,
}

/// One bot's entry in the list of bots.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct BotListing {
    /// The name by which requests refer to the bot.
    pub name: String,
    /// Where the bot comes from.
    pub origin: BotOrigin,
    /// A sentence or two that describe the bot.
    pub about: String,
    /// The boards that the bot can play on.
    games: Vec<String>,
    /// Whether this is a stock bot that refuses to play for the fewest discs.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "typescript", ts(as = "Option<bool>", optional))]
    pub most_only: bool,
}

/// Where a bot comes from.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum BotOrigin {
    /// A stock bot, which comes with the engine.
    Stock,
    /// The stock bot `champion`, at one of its difficulty levels.
    Level,
    /// A bot from the manifest that `reversi serve` was started with.
    Manifest,
    /// A script that was published with a static site.
    Site,
    /// A script that the user has uploaded, for example by dropping its file on the page.
    Dropped,
}

impl BotListing {
    /// Makes the entry for a bot that can play on the boards `games`.
    pub fn new(name: &str, origin: BotOrigin, about: String, games: &[Game]) -> Self {
        let games = games.iter().map(Game::to_string).collect();
        let is_stock = matches!(origin, BotOrigin::Stock | BotOrigin::Level);
        let most_only = is_stock && !stock_plays_for(name, Goal::Fewest);
        Self { name: name.to_owned(), origin, about, games, most_only }
    }

    /// Replaces the boards that the bot can play on.
    pub fn set_games(&mut self, games: &[Game]) {
        self.games = games.iter().map(Game::to_string).collect();
    }
}

/// The name of the stock bot that has difficulty levels.
pub const LEVELLED: &str = "champion";

/// The number and the list entry of each of `champion`'s difficulty levels, easiest first.
pub fn levels() -> impl Iterator<Item = (usize, BotListing)> {
    const ABOUT: [&str; 10] = [
        "Flips as many discs as it can, with no plan.",
        "Likes to flip discs, but sometimes notices a threat.",
        "Has a rough idea of what a good move is.",
        "Judges positions fairly well, but overlooks your replies.",
        "Makes few big mistakes.",
        "Looks a little way ahead.",
        "Looks ahead, and seldom misjudges a position.",
        "Looks further ahead, and plays the last moves perfectly.",
        "Looks many moves ahead.",
        "Plays at full strength.",
    ];
    (1..).zip(ABOUT).map(|(level, about)| {
        let name = format!("{LEVELLED}:level={level}");
        (level, BotListing::new(&name, BotOrigin::Level, about.into(), Game::ALL))
    })
}

/// Fails unless `game` is one of `games`, the boards that the bot called `name` can play on.
pub fn check_plays(name: &str, games: &[Game], game: Game) -> Result<()> {
    if games.contains(&game) {
        return Ok(());
    }
    Err(Error::input(format!("{name} does not play {game}: choose another board or bot")))
}

/// Finds the bot called `name` among `bots`. `listing` gives a bot's entry, which has its name.
pub fn find<'a, Bot>(
    bots: &'a [Bot],
    name: &str,
    listing: fn(&Bot) -> &BotListing,
) -> Result<&'a Bot> {
    let unknown = || {
        let names = bots.iter().map(|bot| listing(bot).name.as_str());
        Error::input(text::unknown("bot", &text::shorten(name, 60), names))
    };
    bots.iter().find(|bot| listing(bot).name == name).ok_or_else(unknown)
}

/// Checks the file name of an uploaded script, and unwraps `language`, which is `None` if the
/// file's extension is unknown. `extensions` names the known ones, as in ".py or .js".
pub fn check_name<Language>(
    name: &str,
    language: Option<Language>,
    extensions: &str,
) -> Result<Language> {
    let is_plain = name.len() <= NAME_LIMIT
        && !name.starts_with(['.', ' '])
        && !name.contains(['/', '\\'])
        && text::one_line(name) == name;
    language.filter(|_| is_plain).ok_or_else(|| {
        Error::input(format!(
            "a bot must be a {extensions} file with a plain name: no slashes, no dot or space at \
             the start, and at most {NAME_LIMIT} bytes"
        ))
    })
}

/// Fails if a script called `name` cannot be uploaded, because the site has published a script of
/// that name or because the list `bots` is full.
pub fn check_room<'a>(name: &str, bots: impl Iterator<Item = &'a BotListing>) -> Result<()> {
    let mut dropped = 0;
    for bot in bots {
        if bot.name == name && bot.origin == BotOrigin::Site {
            return Err(Error::input(format!(
                "this site already has a bot called {name}: rename your file"
            )));
        }
        dropped += usize::from(bot.name != name && bot.origin == BotOrigin::Dropped);
    }
    if dropped >= MAX_UPLOADS {
        return Err(Error::input("you can add at most 1,000 bots to the page: remove one first"));
    }
    Ok(())
}

/// The answer of `PUT bots/NAME`, which uploads a script.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct UploadAnswer {
    /// Why the script failed to load, if it did.
    fault: Option<String>,
    /// The line of the script on which the fault occurred.
    marks: Vec<CodeMark>,
    /// The script's source code, decoded from the uploaded bytes.
    text: String,
}

impl UploadAnswer {
    /// Makes the answer for the script called `name`, which has the source code `text`.
    pub fn new(name: &str, fault: Option<Error>, text: String) -> Self {
        let marks = Vec::from_iter(fault.as_ref().and_then(|it| CodeMark::of_error(it, name)));
        Self { fault: fault.map(|error| error.advised(PAGE_ADVICE)), marks, text }
    }
}

/// A request for a starter script, which a user can edit into a bot of their own.
#[derive(Deserialize)]
pub struct StarterRequest {
    /// The script's file name. Its extension chooses the language.
    pub name: String,
    /// Whether the stronger of the course's two starter scripts is wanted.
    #[serde(default)]
    strong: bool,
}

impl StarterRequest {
    /// The first of a rubric's `own` starters in the file's language, or else the starter script of
    /// `course`, which must be the course for that language.
    pub fn starter(&self, course: &Course, own: &[SourceFile]) -> TextAnswer {
        let own = own.iter().find(|it| it.shares_language_with(&self.name));
        let built_in = || course.starter(&self.name, self.strong);
        TextAnswer { text: own.map_or_else(built_in, |it| it.text.clone()) }
    }
}
