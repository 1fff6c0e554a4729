//! Asks a single bot for its description, or for its move in one position.

use reversi_arena::error::{Error, Result};
use reversi_arena::judge::{Contestant, IllegalRule, Ruling, rule_on_move};
use reversi_arena::line::Line;
use reversi_arena::player::{OptionKind, Seed};
use reversi_host::Echo;
use reversi_rules::{Game, Goal, Move, Position};
use reversi_strategy::Thinking;
use serde::{Serialize, Serializer};

use crate::bot::Bot;
use crate::entrant::{Entrant, Neighbourhood};
use crate::settings::Settings;
use crate::tournament::Lineup;

/// A bot's description, boards and options, as [`Bot::info`] returns them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BotInfo {
    /// The bot's name in results.
    pub name: String,
    /// A one-line summary of how the bot plays.
    pub about: String,
    /// The boards that the bot can play on.
    #[serde(serialize_with = "game_names")]
    pub games: Vec<Game>,
    /// The options that can be set on the bot.
    pub options: Vec<BotOption>,
}

/// One of a bot's options.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BotOption {
    /// The option's name, such as `depth` in `stable:depth=3`.
    pub name: String,
    /// The option's value for this bot: the value that was set, or else the default, if there is
    /// one.
    pub value: Option<String>,
    /// The option's help text. For a whole number, the text ends with the allowed range.
    pub help: String,
}

fn game_names<S: Serializer>(games: &[Game], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(games.iter().map(ToString::to_string))
}

impl Bot {
    /// Builds the bot, and returns its description, boards and options.
    ///
    /// ```
    /// let info = reversi::Bot::named("stable")?.info(&reversi::Settings::default())?;
    /// assert_eq!(info.options[0].name, "depth");
    /// # Ok::<(), reversi::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the bot cannot be built or loaded, or if one of its options is not valid.
    pub fn info(&self, settings: &Settings) -> Result<BotInfo> {
        // A bot that refuses the goal still has a description.
        let settings = Settings { goal: Goal::Most, ..settings.clone() };
        let entrant = Entrant::new(self, &Neighbourhood::new([], &[]), &settings)?;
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

    /// Asks the bot for its move in a position. If the bot cannot place a disc, the move is a pass.
    ///
    /// ```
    /// use reversi::rules::Game;
    ///
    /// let position = "-OX--- ------ --OX-- --XO-- ------ ------ X".parse()?;
    /// let house = reversi::Bot::named("house")?;
    /// let chosen = house.choose(&position, &reversi::Settings::default())?;
    /// assert_eq!(Game::Six.name_of(chosen), "a1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Fails if the game is over, or if the bot cannot be loaded, crashes, runs out of time or
    /// makes an illegal move.
    pub fn choose(&self, position: &Position, settings: &Settings) -> Result<Move> {
        self.answer(&Line::at(*position), settings, None).map(|(chosen, _)| chosen)
    }

    /// Like [`Bot::choose`], for the last position of `line`, and with the bot's search statistics.
    /// With an `echo`, the bot's output is sent there.
    #[doc(hidden)]
    pub fn answer(
        &self,
        line: &Line,
        settings: &Settings,
        echo: Option<Echo>,
    ) -> Result<(Move, Thinking)> {
        if line.end().is_over() {
            return Err(Error::input("the game is over in this position"));
        }
        self.capabilities()?.check_start(line.is_standard())?;
        let lineup =
            Lineup::alone(self, &Settings { game: Some(line.game()), ..settings.clone() })?;
        first_move(lineup.entrant(0), line, settings.seed, echo).map_err(|it| it.at(&self.name))
    }
}

/// Loads a bot and asks it for one move. The bot gets the random stream of a match's first game.
fn first_move(
    entrant: &Entrant,
    line: &Line,
    seed: u64,
    echo: Option<Echo>,
) -> Result<(Move, Thinking)> {
    let side = line.end().side();
    let mut loaded = entrant.load(line.game(), echo)?;
    loaded.as_mut().start(side, Seed::of_game(seed, 0).for_side(side))?;
    let chosen = legal_move(&mut Contestant::new(loaded.as_mut(), entrant), line)?;
    let was_asked = !line.end().placements().is_empty();
    Ok((chosen, was_asked.then(|| loaded.as_mut().thinking()).flatten().unwrap_or_default()))
}

/// Asks a bot whose game has been started for its move. An illegal move is an error, even on a
/// board where it would normally count as a pass.
#[inline]
pub fn legal_move(contestant: &mut Contestant, line: &Line) -> Result<Move> {
    match rule_on_move(contestant, line, IllegalRule::Lose)? {
        Ruling::Legal(chosen, _) => Ok(chosen),
        Ruling::Excused(_, incident) | Ruling::Forfeit(incident) => {
            Err(Error::forfeit(incident.failure))
        }
    }
}
