//! One bot of a lineup.

use std::time::Duration;

use reversi_arena::error::Error;
use reversi_arena::trial::Flaw;
use reversi_rules::Game;

use crate::bot::Bot;
use crate::bot::languages::Manner;
use crate::entrant::Entrant;

/// A bot's place in a lineup.
#[derive(Clone, Debug)]
pub struct Seat {
    /// The bot's name, numbered if it entered more than once.
    pub name: String,
    pub bot: Bot,
    /// The entrant, unless its bot could not be built.
    pub entrant: Option<Entrant>,
    /// Why it forfeits every game, if it does.
    pub withdrawn: Option<Error>,
    /// What its trial games showed, if it was withdrawn for that.
    pub(super) flaw: Option<Flaw>,
    /// How long it took to load.
    pub load_time: Duration,
    /// What its adapter said as it loaded, such as the lines that it skipped.
    pub notes: Vec<String>,
}

impl Seat {
    /// A bot that could not be built keeps its place in any game.
    pub(super) fn plays(&self, game: Game) -> bool {
        self.entrant.as_ref().is_none_or(|entrant| entrant.games().contains(&game))
    }

    pub(super) fn refusal_of(&self, game: Game) -> Error {
        let games = self.entrant.iter().flat_map(Entrant::games);
        let games: Vec<_> = games.map(|game| game.to_string()).collect();
        Error::input(format!(
            "{} does not play {game}; it plays {}",
            self.name,
            games.join(" and ")
        ))
    }

    /// How its bot plays, as far as that is known.
    pub fn manner(&self) -> &Manner {
        self.entrant.as_ref().map_or(const { &Manner::ANY }, |entrant| &entrant.manner)
    }

    pub fn playing(&self) -> Option<&Entrant> {
        self.entrant.as_ref().filter(|_| self.withdrawn.is_none())
    }
}
