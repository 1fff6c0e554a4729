//! One bot of a lineup, with the results of building and checking the bot.

use std::time::Duration;

use reversi_arena::error::Error;
use reversi_arena::trial::Flaw;
use reversi_rules::Game;

use crate::bot::Bot;
use crate::bot::languages::Capabilities;
use crate::entrant::Entrant;

/// One bot of a lineup. Elsewhere, a bot is identified by the index of its seat.
#[derive(Clone, Debug)]
pub struct Seat {
    /// The bot's name. A repeated name is numbered, as in `random#2`.
    pub name: String,
    pub bot: Bot,
    /// The built bot. `None` if the bot could not be built.
    pub entrant: Option<Entrant>,
    /// Why the bot is withdrawn, if it is. A withdrawn bot forfeits every game.
    pub withdrawn: Option<Error>,
    pub trial: TrialReport,
}

/// The results of loading a bot and playing its trial games.
#[derive(Clone, Debug, Default)]
pub struct TrialReport {
    /// The flaw that the bot's trial games showed, if there was one, and the error that shows it.
    pub(super) flaw: Option<(Flaw, Error)>,
    /// The actions that the bot's sandbox cannot block on this kernel.
    pub(super) gaps: Vec<String>,
    /// How long the bot took to load.
    pub load_time: Duration,
    /// The notes that the bot's adapter gave while loading, such as which lines of a script it
    /// skipped.
    pub notes: Vec<String>,
}

impl Seat {
    /// Whether the bot plays on this board. A bot that could not be built counts as playing every
    /// board, so that it stays in the lineup as a withdrawn bot.
    pub(super) fn plays(&self, game: Game) -> bool {
        self.entrant.as_ref().is_none_or(|entrant| entrant.games().contains(&game))
    }

    pub(super) fn refusal_of(&self, game: Game) -> Error {
        let games = self.entrant.iter().flat_map(Entrant::games);
        let games: Vec<_> = games.map(|game| game.to_string()).collect();
        let (name, games) = (&self.name, games.join(" and "));
        Error::input(format!("{name} does not play {game}; it plays {games}"))
    }

    /// What is known about the bot without loading it, such as its boards and its notation.
    pub fn capabilities(&self) -> &Capabilities {
        self.entrant.as_ref().map_or(const { &Capabilities::ANY }, |entrant| &entrant.capabilities)
    }

    /// The built bot. Panics if the bot is withdrawn.
    pub(super) fn built(&self) -> &Entrant {
        self.playing().expect("a withdrawn bot is not asked for")
    }

    /// The built bot, or `None` if the bot is withdrawn.
    pub fn playing(&self) -> Option<&Entrant> {
        self.entrant.as_ref().filter(|_| self.withdrawn.is_none())
    }
}
