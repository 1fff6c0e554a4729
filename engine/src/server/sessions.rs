//! A bot that stays loaded between its moves, so that it remembers its game as it would in a match.

use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use reversi_arena::error::{Error, Result};
use reversi_arena::line::Line;
use tokio::sync::oneshot;

use super::opponent::{Opponent, RuledMove, SessionKey};
use super::work::CancelOnDrop;
use crate::settings::Settings;
use crate::system::parallel::lock;

/// How many bots may wait for their next move, and for how long.
const MOST_WAITING: usize = 8;
const PATIENCE: Duration = Duration::from_mins(5);

/// A line to move in, and where the reply goes.
type MoveRequest = (Line, oneshot::Sender<Result<RuledMove>>);

/// A thread with a loaded bot. Dropping it ends both, even in the middle of a move.
struct BotSession {
    key: SessionKey,
    questions: mpsc::Sender<MoveRequest>,
    _cancel: CancelOnDrop,
}

impl BotSession {
    fn new(key: SessionKey, settings: &Settings) -> Self {
        let (questions, inbox) = mpsc::channel::<MoveRequest>();
        let cancel = CancelOnDrop::default();
        // A limit puts a stock bot in a worker too, where it can be stopped in the middle of a move.
        let settings =
            Settings { move_time: Some(settings.time_limit()), ..cancel.attach(settings) };
        let own_key = key.clone();
        tokio::task::spawn_blocking(move || {
            let mut opponent = Opponent::new(own_key, settings);
            for (line, answer) in inbox {
                let _ = answer.send(opponent.reply(line));
            }
        });
        Self { key, questions, _cancel: cancel }
    }

    async fn ask(&self, line: Line) -> Result<RuledMove> {
        let (answer, answered) = oneshot::channel();
        self.questions.send((line, answer)).map_err(Error::system)?;
        answered.await.map_err(Error::system)?
    }
}

/// The sessions that wait for their next move, each with the time of its last.
#[derive(Default)]
pub(super) struct SessionPool(Arc<Mutex<Vec<(BotSession, Instant)>>>);

impl SessionPool {
    /// The request owns the session while it asks, so the bot ends if the client leaves.
    pub(super) async fn ask(
        &self,
        key: SessionKey,
        line: Line,
        settings: &Settings,
    ) -> Result<RuledMove> {
        let session = self.take(&key).unwrap_or_else(|| BotSession::new(key, settings));
        let reply = session.ask(line).await?;
        if !reply.is_forfeit() {
            self.keep(session);
        }
        Ok(reply)
    }

    fn take(&self, key: &SessionKey) -> Option<BotSession> {
        let mut waiting = lock(&self.0);
        let index = waiting.iter().rposition(|(session, _)| session.key == *key)?;
        Some(waiting.remove(index).0)
    }

    fn keep(&self, session: BotSession) {
        let mut waiting = lock(&self.0);
        if waiting.len() >= MOST_WAITING {
            waiting.remove(0);
        }
        waiting.push((session, Instant::now()));
        let pool = self.0.clone();
        tokio::spawn(async move {
            tokio::time::sleep(PATIENCE).await;
            lock(&pool).retain(|(_, since)| since.elapsed() < PATIENCE);
        });
    }
}
