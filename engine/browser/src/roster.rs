//! The bots that a request may name: the stock players, and the scripts that the page holds.

use reversi_api::bots::{self, Listing, Origin};
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::Playable;
use reversi_rules::Game;
use serde::Deserialize;

use crate::languages;
use crate::page::{self, Message};
use crate::script::Script;
use crate::stock::{AtLevel, Stock};

/// A bot that is ready to play. It stays as it is, even if the page gets a newer file.
pub enum Entrant {
    Stock(&'static Stock),
    Level(AtLevel),
    Script(Script),
}

impl Entrant {
    /// The bot of this name on the list.
    pub fn named(name: &str) -> Result<Self> {
        if let Some((level, _)) = bots::levels().find(|(_, listing)| listing.name == name) {
            return Ok(Self::Level(AtLevel(level)));
        }
        match bots::find(&listings(), name, |listing| listing)?.origin {
            Origin::Stock => Ok(Self::Stock(Stock::named(name))),
            // Reading a script takes the tables of every encoding, which the small module leaves out.
            _ if cfg!(feature = "play-only") => Err(Error::input("this module plays no script")),
            _ => Script::new(name, &page::send(&Message::Source { name })).map(Self::Script),
        }
    }

    pub fn playable(&self) -> &dyn Playable {
        match self {
            Self::Stock(stock) => *stock,
            Self::Level(level) => level,
            Self::Script(script) => script,
        }
    }

    pub fn games(&self) -> Vec<Game> {
        match self {
            Self::Stock(stock) => stock.description.games(),
            Self::Level(_) => Game::ALL.to_vec(),
            Self::Script(script) => script.language.games.to_vec(),
        }
    }

    /// A stock bot's hash is that of its library, which it does not have here.
    pub fn sha256(&self) -> Option<String> {
        match self {
            Self::Stock(_) | Self::Level(_) => None,
            Self::Script(script) => Some(script.sha256.clone()),
        }
    }
}

pub fn listings() -> Vec<Listing> {
    #[derive(Deserialize)]
    struct Held {
        name: String,
        origin: Origin,
    }

    let stock = Stock::all().iter().map(|Stock { name, description, .. }| {
        Listing::new(name, Origin::Stock, description.about.clone(), &description.games())
    });
    let scripts = page::ask::<Vec<Held>>(&Message::Scripts).into_iter().filter_map(|it| {
        let language = languages::of_name(&it.name).ok()?;
        let whose = if it.origin == Origin::Site { "This site's" } else { "Your" };
        let about = format!("{whose} {} player.", language.name);
        Some(Listing::new(&it.name, it.origin, about, language.games))
    });
    stock.chain(bots::levels().map(|(_, listing)| listing)).chain(scripts).collect()
}
