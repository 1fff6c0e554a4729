//! Plugins that stand for a player written in something else, such as a script or a program.
//!
//! Export one with `export!(adapter MyAdapter)`.

use std::marker::PhantomData;

use crate::{Game, Move, OptionSpec, Result, Rng, Setup, Side, Strategy, Thinking, Turn};

/// What a player answered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// A move, legal or not.
    Move(Move),
    /// A move that counts, with a remark for `reversi check` to show.
    Remarked(Move, String),
    /// Something that is no move, in words such as "it returned None". It counts as illegal.
    NoMove(String),
    /// It gives the game up, which counts as a forfeit.
    Resign,
}

/// A loaded player, from which a bot is started for each game.
pub trait Adapter: Sized + 'static {
    /// The player during one game.
    type Bot;

    /// One line that tells users what this plugin does.
    const ABOUT: &str;
    /// The games that it plays.
    const GAMES: &[Game];
    /// The options that users may set.
    const OPTIONS: &[OptionSpec];

    /// Loads the player. A worker does this once, and then forks for each game.
    ///
    /// # Errors
    ///
    /// If the player cannot be loaded.
    fn open(setup: Setup) -> Result<Self>;

    /// Starts a game.
    ///
    /// # Errors
    ///
    /// If the player fails, which loses the game.
    fn start(&mut self, side: Side, rng: &mut Rng) -> Result<Self::Bot>;

    /// Asks for a move.
    ///
    /// # Errors
    ///
    /// If the player fails, which loses the game.
    fn reply(bot: &mut Self::Bot, turn: &Turn, rng: &mut Rng) -> Result<Reply>;

    /// What the player has to say of its last move.
    fn thinking(_bot: &Self::Bot) -> Thinking {
        Thinking::default()
    }
}

/// The adapter for a [`Strategy`].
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
