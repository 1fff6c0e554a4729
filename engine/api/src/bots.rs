//! The list of bots that the page may name, and the scripts that visitors add to it.

use reversi_arena::course::Course;
use reversi_arena::error::{Error, Result};
use reversi_arena::text;
use reversi_rules::Game;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// The longest name of a script, in bytes.
const NAME_LIMIT: usize = 200;
const MOST_DROPPED: usize = 1000;

/// What the list says of a bot.
#[derive(Clone, Serialize)]
pub struct Listing {
    /// What requests call it.
    pub name: String,
    /// Where it comes from.
    pub origin: Origin,
    about: String,
    games: Vec<String>,
}

/// Where a bot comes from.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// It comes with the engine.
    Stock,
    /// It is one of `champion`'s levels.
    Level,
    /// The server's manifest has it.
    Manifest,
    /// It was published with a static site.
    Site,
    /// A visitor has added it.
    Dropped,
}

impl Listing {
    /// A bot that plays these games.
    pub fn new(name: &str, origin: Origin, about: String, games: &[Game]) -> Self {
        let games = games.iter().map(Game::to_string).collect();
        Self { name: name.to_owned(), origin, about, games }
    }
}

/// The stock bot that has levels.
pub const LEVELLED: &str = "champion";

/// Each of its levels, from the lowest, with its number.
pub fn levels() -> impl Iterator<Item = (usize, Listing)> {
    const ABOUT: [&str; 10] = [
        "It grabs discs, and hardly knows why it loses.",
        "It likes to turn discs, and now and then sees a danger.",
        "It has a rough idea of a good move.",
        "It judges fairly well, but overlooks replies.",
        "It makes few gross mistakes.",
        "It looks a little ahead.",
        "It looks ahead, and seldom misjudges.",
        "It searches, and plays the last moves perfectly.",
        "It searches deeply.",
        "It plays at full strength.",
    ];
    (1..).zip(ABOUT).map(|(level, about)| {
        let name = format!("{LEVELLED}:level={level}");
        (level, Listing::new(&name, Origin::Level, about.into(), Game::ALL))
    })
}

/// Fails unless a game is among those that a bot plays.
pub fn check_plays(name: &str, games: &[Game], game: Game) -> Result<()> {
    if games.contains(&game) {
        return Ok(());
    }
    Err(Error::input(format!("{name} does not play {game}")))
}

/// The bot of this name.
pub fn find<'a, Bot>(
    bots: &'a [Bot],
    name: &str,
    listing: fn(&Bot) -> &Listing,
) -> Result<&'a Bot> {
    let unknown = || {
        let names = bots.iter().map(|bot| listing(bot).name.as_str());
        Error::input(text::unknown("bot", &text::shorten(name, 60), names))
    };
    bots.iter().find(|bot| listing(bot).name == name).ok_or_else(unknown)
}

/// The `language` of a script with this name, if the name will do. `kinds` is as in ".py or .js".
pub fn check_name<Language>(
    name: &str,
    language: Option<Language>,
    kinds: &str,
) -> Result<Language> {
    let is_plain = name.len() <= NAME_LIMIT
        && !name.starts_with(['.', ' '])
        && !name.contains(['/', '\\'])
        && text::one_line(name) == name;
    language.filter(|_| is_plain).ok_or_else(|| {
        Error::input(format!(
            "a player is a {kinds} file, with a plain name of at most {NAME_LIMIT} bytes"
        ))
    })
}

/// Fails if a script of this name cannot join these bots, or replace one of them.
pub fn check_room<'a>(name: &str, bots: impl Iterator<Item = &'a Listing>) -> Result<()> {
    let mut dropped = 0;
    for bot in bots {
        if bot.name == name && bot.origin == Origin::Site {
            return Err(Error::input(format!("this site has a {name}: give yours another name")));
        }
        dropped += usize::from(bot.name != name && bot.origin == Origin::Dropped);
    }
    if dropped >= MOST_DROPPED {
        return Err(Error::input("the page holds at most 1,000 dropped files"));
    }
    Ok(())
}

/// The answer to a script that was sent: why it does not load, if so, and its text.
pub fn added(fault: Option<&Error>, text: &str) -> Value {
    json!({ "fault": fault.map(Error::reason), "text": text })
}

/// A request for a script to start from.
#[derive(Deserialize)]
pub struct NewScript {
    /// The name that it will have, which says its language.
    pub name: String,
    #[serde(default)]
    strong: bool,
}

impl NewScript {
    /// The script, from the course of its language.
    pub fn starter(&self, course: &Course) -> Value {
        json!({ "text": course.starter(&self.name, self.strong) })
    }
}
