//! Asking one bot what it is, or what it would play.

use reversi_arena::error::{Error, Result};
use reversi_arena::judge::{Contestant, IllegalRule, Ruling, rule_on_move};
use reversi_arena::line::Line;
use reversi_arena::player::{Fault, OptionKind, Seed};
use reversi_host::Echo;
use reversi_rules::{Game, Move, Position};
use reversi_strategy::Thinking;
use serde::{Serialize, Serializer};

use crate::bot::Bot;
use crate::entrant::{Entrant, Neighbourhood};
use crate::settings::Settings;
use crate::tournament::Lineup;

/// What a bot says about itself.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BotInfo {
    /// Its name in results.
    pub name: String,
    /// One line on how it plays.
    pub about: String,
    /// The games that it plays.
    #[serde(serialize_with = "game_names")]
    pub games: Vec<Game>,
    /// The options that it offers.
    pub options: Vec<BotOption>,
}

/// One of a bot's options.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BotOption {
    /// What users call it.
    pub name: String,
    /// The value that this bot has, set or by default.
    pub value: Option<String>,
    /// What it does, and the values that it takes.
    pub help: String,
}

fn game_names<S: Serializer>(games: &[Game], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(games.iter().map(ToString::to_string))
}

impl Bot {
    /// Builds the bot, and reads its games and options.
    ///
    /// ```
    /// let info = reversi::Bot::named("stable")?.info(&reversi::Settings::default())?;
    /// assert_eq!(info.options[0].name, "depth");
    /// # Ok::<(), reversi::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it cannot be built or loaded, or one of its options is wrong.
    pub fn info(&self, settings: &Settings) -> Result<BotInfo> {
        let entrant = Entrant::new(self, &Neighbourhood::new([], &[]), settings)?;
        let values = self.values(&entrant.description.options)?;
        let options = values.iter().map(|(option, value)| {
            let help = match option.kind {
                OptionKind::Integer(min, max) => format!("{}, from {min} to {max}", option.help),
                _ => option.help.clone(),
            };
            BotOption { name: option.name.clone(), value: value.map(str::to_owned), help }
        });
        let (name, about) = (self.name.clone(), entrant.description.about.clone());
        Ok(BotInfo { name, about, games: entrant.games(), options: options.collect() })
    }

    /// The bot's move in a position, or a pass if it has no placement.
    ///
    /// ```
    /// use reversi::rules::Game;
    ///
    /// let position = "-OX--- ------ --OX-- --XO-- ------ ------ X".parse()?;
    /// let chosen = reversi::Bot::named("house")?.choose(&position, &reversi::Settings::default())?;
    /// assert_eq!(Game::Six.name_of(chosen), "a1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game is over, or the bot cannot be loaded, fails or gives an illegal move.
    pub fn choose(&self, position: &Position, settings: &Settings) -> Result<Move> {
        self.answer(&Line::at(*position), settings, None).map(|(chosen, _)| chosen)
    }

    /// As [`Bot::choose`]. An `onlooker` gets all that the bot prints, and has it tell its thinking.
    #[doc(hidden)]
    pub fn answer(
        &self,
        line: &Line,
        settings: &Settings,
        onlooker: Option<Echo>,
    ) -> Result<(Move, Thinking)> {
        if line.end().is_over() {
            return Err(Error::input("the game is over in this position"));
        }
        self.manner()?.check_start(line.is_standard())?;
        let lineup =
            Lineup::alone(self, &Settings { game: Some(line.game()), ..settings.clone() })?;
        first_move(lineup.entrant(0), line, settings.seed, onlooker).map_err(|it| it.at(&self.name))
    }
}

/// Loads a bot for a single move, with the stream of a match's first game.
fn first_move(
    entrant: &Entrant,
    line: &Line,
    seed: u64,
    onlooker: Option<Echo>,
) -> Result<(Move, Thinking)> {
    let (side, tells) =
        (line.end().side(), onlooker.is_some() && !line.end().placements().is_empty());
    let mut loaded = entrant.load(line.game(), onlooker)?;
    loaded.player().start(side, Seed::of_game(seed, 0).for_side(side))?;
    let chosen = legal_move(loaded.contestant(entrant), line)?;
    match tells.then(|| loaded.player().thinking()) {
        None | Some(Err(Fault::Bot(_))) => Ok((chosen, Thinking::default())),
        Some(thinking) => Ok((chosen, thinking?)),
    }
}

/// A started bot's move. An illegal one is an error on any board.
pub fn legal_move(mut contestant: Contestant, line: &Line) -> Result<Move> {
    match rule_on_move(&mut contestant, line, IllegalRule::Lose)? {
        Ruling::Legal(chosen, _) => Ok(chosen),
        Ruling::Pass(incident) | Ruling::Forfeit(incident) => Err(Error::forfeit(incident.failure)),
    }
}
