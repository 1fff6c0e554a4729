//! The bots that a request may name: the stock bots, the levels of `champion`, the scripts that
//! were published with the site or uploaded by the user, and those that play from their addresses.

use reversi_api::bots::{self, BotListing, BotOrigin};
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::Playable;
use reversi_rules::{Game, Goal};
use serde::Deserialize;

use crate::languages;
use crate::page::{self, Message};
use crate::script::Script;
use crate::stock::{LinkedPlayer, StockBot};

/// A bot that is ready to play. A script keeps its code even if the user uploads a newer version.
pub enum BrowserBot {
    Stock(StockBot),
    Script(Script),
}

impl BrowserBot {
    /// Finds the bot called `name` on the list of bots, to play for `goal`. Only the page has the
    /// list of addresses.
    pub fn named(name: &str, goal: Goal) -> Result<Self> {
        if languages::is_address(name) {
            return Script::new(name, &[], goal).map(Self::Script);
        }
        if let Some((level, _)) = bots::levels().find(|(_, listing)| listing.name == name) {
            return StockBot::at_level(level, goal).map(Self::Stock);
        }
        match bots::find(&listings(), name, |listing| listing)?.origin {
            BotOrigin::Stock => StockBot::new(name, goal).map(Self::Stock),
            // `play.wasm` leaves scripts out, because decoding one needs large encoding tables.
            _ if cfg!(feature = "play-only") => Err(Error::input("play.wasm cannot run scripts")),
            BotOrigin::Site => {
                Script::new(name, &page::send(&Message::Source { name }), goal).map(Self::Script)
            }
            _ => Script::of_visitor(name, &page::send(&Message::Source { name }), goal)
                .map(Self::Script),
        }
    }

    pub fn playable(&self) -> &dyn Playable {
        match self {
            Self::Stock(stock) => stock,
            Self::Script(script) => script,
        }
    }

    pub fn games(&self) -> Vec<Game> {
        match self {
            Self::Stock(stock) => stock.linked.description.games(),
            Self::Script(script) => script.language.games.to_vec(),
        }
    }

    /// The hash of a script's code. A stock bot has no hash here, because it has no library file.
    pub fn sha256(&self) -> Option<String> {
        match self {
            Self::Stock(_) => None,
            Self::Script(script) => script.sha256.clone(),
        }
    }
}

pub fn listings() -> Vec<BotListing> {
    #[derive(Deserialize)]
    struct PageScript {
        name: String,
        origin: BotOrigin,
    }

    let stock = LinkedPlayer::all().iter().map(|LinkedPlayer { name, description, .. }| {
        BotListing::new(name, BotOrigin::Stock, description.about.clone(), &description.games())
    });
    let scripts = page::ask::<Vec<PageScript>>(&Message::Scripts).into_iter().filter_map(|it| {
        let language = languages::of_name(&it.name).ok()?;
        let whose = if it.origin == BotOrigin::Site { "This site's" } else { "Your" };
        let about = format!("{whose} {} bot.", language.name);
        Some(BotListing::new(&it.name, it.origin, about, language.games))
    });
    stock.chain(bots::levels().map(|(_, listing)| listing)).chain(scripts).collect()
}
