//! A bot that stays loaded between its moves, so that it remembers its game as it would in a match.

use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use reversi_host::Seed;
use reversi_rules::{Game, Position, Side};
use tokio::sync::oneshot;

use super::bots::Listed;
use super::line::Line;
use super::reply::{Opponent, Reply};
use super::work::Leash;
use crate::parallel::lock;
use crate::{Error, Result, Settings};

/// How many bots may wait for their next move, and for how long.
const MOST_WAITING: usize = 8;
const PATIENCE: Duration = Duration::from_mins(5);

/// Who plays which side of which game.
#[derive(Clone)]
pub(super) struct Seat {
    pub(super) listed: Arc<Listed>,
    pub(super) game: Game,
    pub(super) side: Side,
    seed: u64,
}

impl Seat {
    pub(super) fn new(listed: Arc<Listed>, position: &Position, seed: u64) -> Self {
        Self { listed, game: position.game(), side: position.side(), seed }
    }

    /// The stream of the first game of a match.
    pub(super) fn seed(&self) -> Seed {
        Seed::of_game(self.seed, 0).for_side(self.side)
    }
}

impl PartialEq for Seat {
    fn eq(&self, other: &Self) -> bool {
        // A file that was dropped again has the same name, and is another bot.
        Arc::ptr_eq(&self.listed, &other.listed)
            && (self.game, self.side, self.seed) == (other.game, other.side, other.seed)
    }
}

/// A line to move in, and where the reply goes.
type Errand = (Line, oneshot::Sender<Result<Reply>>);

/// A thread with a loaded bot. Dropping it ends both, even in the middle of a move.
struct Sitting {
    seat: Seat,
    questions: mpsc::Sender<Errand>,
    _leash: Leash,
}

impl Sitting {
    fn new(seat: Seat, settings: &Settings) -> Self {
        let (questions, inbox) = mpsc::channel::<Errand>();
        let leash = Leash::default();
        // A limit puts a stock bot in a worker too, where it can be stopped in the middle of a move.
        let settings = Settings { move_time: Some(settings.time_limit()), ..leash.hold(settings) };
        let own_seat = seat.clone();
        tokio::task::spawn_blocking(move || {
            let mut opponent = Opponent::new(own_seat, settings);
            for (line, answer) in inbox {
                let _ = answer.send(opponent.reply(line));
            }
        });
        Self { seat, questions, _leash: leash }
    }

    async fn ask(&self, line: Line) -> Result<Reply> {
        let (answer, answered) = oneshot::channel();
        self.questions.send((line, answer)).map_err(Error::system)?;
        answered.await.map_err(Error::system)?
    }
}

/// The sittings that wait for their next move, each with the time of its last.
#[derive(Default)]
pub(super) struct Pool(Arc<Mutex<Vec<(Sitting, Instant)>>>);

impl Pool {
    /// The request owns the sitting while it asks, so the bot ends if the client leaves.
    pub(super) async fn ask(&self, seat: Seat, line: Line, settings: &Settings) -> Result<Reply> {
        let sitting = self.take(&seat).unwrap_or_else(|| Sitting::new(seat, settings));
        let reply = sitting.ask(line).await?;
        if !reply.is_forfeit() {
            self.keep(sitting);
        }
        Ok(reply)
    }

    fn take(&self, seat: &Seat) -> Option<Sitting> {
        let mut waiting = lock(&self.0);
        let index = waiting.iter().rposition(|(sitting, _)| sitting.seat == *seat)?;
        Some(waiting.remove(index).0)
    }

    fn keep(&self, sitting: Sitting) {
        let mut waiting = lock(&self.0);
        if waiting.len() >= MOST_WAITING {
            waiting.remove(0);
        }
        waiting.push((sitting, Instant::now()));
        let pool = self.0.clone();
        tokio::spawn(async move {
            tokio::time::sleep(PATIENCE).await;
            lock(&pool).retain(|(_, since)| since.elapsed() < PATIENCE);
        });
    }
}
