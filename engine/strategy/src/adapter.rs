//! Adapters: plugins that run a player written in another language, such as a script or a program.
//!
//! Export an adapter with `export!(adapter MyAdapter)`.

use std::marker::PhantomData;

use crate::{Game, Move, OptionSpec, Result, Rng, Setup, Side, Strategy, Thinking, Turn};

/// A player's answer when it is asked for a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// A move, which the judge has yet to check for legality.
    Move(Move),
    /// A move, together with a remark that `reversi check` shows to the bot's author.
    Remarked(Move, String),
    /// An answer that is not a move at all, with a description such as "it returned None". The
    /// judge treats the answer as an illegal move.
    NoMove(String),
    /// The player resigns, which counts as a forfeit.
    Resign,
    /// The player has failed, and cannot be asked again, for example because its process has
    /// exited. The text says what happened. If the rules let the game go on, the judge starts the
    /// player again.
    Died(String),
}

/// The parts of a script's answer, which are separated by tabs. The later parts may be missing.
#[doc(hidden)]
#[derive(Debug)]
pub struct ScriptAnswer<'a> {
    /// The move, in the notation of the script's language. Any other text is not a move.
    pub chosen: &'a str,
    pub thinking: Thinking,
    pub remark: Option<&'a str>,
}

impl<'a> ScriptAnswer<'a> {
    #[must_use]
    pub fn split(answer: &'a str) -> Self {
        let mut parts = answer.splitn(3, '\t');
        Self {
            chosen: parts.next().unwrap_or_default(),
            thinking: parts.next().map(Thinking::from_words).unwrap_or_default(),
            remark: parts.next(),
        }
    }
}

/// A loaded player, from which a bot is started for each game.
pub trait Adapter: Sized + 'static {
    /// The player's state during one game.
    type Bot;

    /// One line that tells users what this plugin does.
    const ABOUT: &str;
    /// The games that the adapter can play.
    const GAMES: &[Game];
    /// The options that users may set.
    const OPTIONS: &[OptionSpec];

    /// Loads the player. A worker process calls this once, and then forks for each game.
    ///
    /// # Errors
    ///
    /// If the player cannot be loaded.
    fn open(setup: Setup) -> Result<Self>;

    /// Starts a game in which the player has the colour `side`.
    ///
    /// # Errors
    ///
    /// If the player fails. The player then forfeits the game.
    fn start(&mut self, side: Side, rng: &mut Rng) -> Result<Self::Bot>;

    /// Asks the player for a move.
    ///
    /// # Errors
    ///
    /// If the player fails. The player then forfeits the game. Under the rule `--illegal random` it
    /// gets a random move instead, and is asked again on its next turn.
    fn reply(bot: &mut Self::Bot, turn: &Turn, rng: &mut Rng) -> Result<Reply>;

    /// The player's statistics for its last move, such as the search depth.
    fn thinking(_bot: &Self::Bot) -> Thinking {
        Thinking::default()
    }
}

/// The adapter through which a Rust [`Strategy`] is exported as a plugin.
#[doc(hidden)]
#[derive(Debug)]
pub struct Native<S>(Setup, PhantomData<S>);

impl<S: Strategy> Adapter for Native<S> {
    type Bot = S;

    const ABOUT: &str = S::ABOUT;
    const GAMES: &[Game] = S::GAMES;
    const OPTIONS: &[OptionSpec] = S::OPTIONS;

    fn open(setup: Setup) -> Result<Self> {
        Ok(Self(setup, PhantomData))
    }

    fn start(&mut self, _: Side, _: &mut Rng) -> Result<S> {
        S::new(&self.0)
    }

    #[inline]
    fn reply(bot: &mut S, turn: &Turn, rng: &mut Rng) -> Result<Reply> {
        Ok(Reply::Move(bot.choose(turn, rng)))
    }

    fn thinking(bot: &S) -> Thinking {
        bot.thinking()
    }
}
