//! A bot that stays loaded between its moves, so that it remembers its game as it would in a match.

use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use reversi::settings::Settings;
use reversi::system::parallel::lock;
use reversi_api::opponent::{Opponent, Part, RuledMove};
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::Playable;
use reversi_arena::line::Line;
use tokio::sync::oneshot;

use super::roster::ListedBot;
use super::work::CancelOnDrop;

/// How many bots may wait for their next move, and for how long.
const MOST_WAITING: usize = 8;
const PATIENCE: Duration = Duration::from_mins(5);

/// Who plays which side of which game.
#[derive(Clone)]
pub(super) struct SessionKey {
    pub(super) listed: Arc<ListedBot>,
    pub(super) part: Part,
}

impl PartialEq for SessionKey {
    fn eq(&self, other: &Self) -> bool {
        // A file that was dropped again has the same name, and is another bot.
        Arc::ptr_eq(&self.listed, &other.listed) && self.part == other.part
    }
}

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
        let SessionKey { listed, part } = key.clone();
        tokio::task::spawn_blocking(move || {
            let entrant = listed.entrant(part.game, &settings);
            let mut opponent = Opponent::new(part);
            for (line, answer) in inbox {
                let bot = entrant.as_ref().map_err(Error::clone).and_then(|entrant| {
                    entrant.manner.check_start(line.is_standard())?;
                    Ok(entrant as &dyn Playable)
                });
                let _ = answer.send(opponent.reply(bot, line));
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
