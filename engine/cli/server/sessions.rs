//! Keeps bots loaded between requests for moves, so that a bot on the page keeps its variables for
//! a whole game, as it does in a match.

use std::sync::{Arc, Mutex, mpsc};
use std::time::{Duration, Instant};

use reversi::settings::Settings;
use reversi::system::parallel::lock;
use reversi_api::opponent::{BotRole, MoveAnswer, Opponent};
use reversi_arena::error::{Error, Result};
use reversi_arena::judge::Playable;
use reversi_arena::line::Line;
use tokio::sync::oneshot;

use super::roster::ListedBot;
use super::work::CancelOnDrop;

/// The maximum number of bots that stay loaded while they wait for their next move.
const MAX_IDLE: usize = 8;
/// How long a bot stays loaded after its last move.
const IDLE_TIMEOUT: Duration = Duration::from_mins(5);

/// A request to a session's thread: the game so far, and the channel for the bot's move.
type QueuedMove = (Line, oneshot::Sender<Result<MoveAnswer>>);

/// A thread with a loaded bot. Dropping the session stops the thread and the bot, even in a move.
struct BotSession {
    listed: Arc<ListedBot>,
    /// The board, rules, side and seed that the bot plays with.
    role: BotRole,
    requests: mpsc::Sender<QueuedMove>,
    _cancel: CancelOnDrop,
}

impl BotSession {
    fn new(listed: Arc<ListedBot>, role: BotRole, settings: &Settings) -> Self {
        let (requests, inbox) = mpsc::channel::<QueuedMove>();
        let cancel = CancelOnDrop::default();
        let settings = Settings { goal: role.goal, ..cancel.attach(settings) };
        let session = Self { listed: listed.clone(), role, requests, _cancel: cancel };
        tokio::task::spawn_blocking(move || {
            let entrant = listed.entrant(role.game, &settings);
            let mut opponent = Opponent::new(role);
            for (line, answer) in inbox {
                let bot = entrant.as_ref().map_err(Error::clone).and_then(|entrant| {
                    entrant.capabilities.check_start(line.is_standard())?;
                    Ok(entrant as &dyn Playable)
                });
                let _ = answer.send(opponent.reply(bot, line));
            }
        });
        session
    }
}

/// The idle sessions, each with the time of its last move.
#[derive(Default)]
pub(super) struct SessionPool(Arc<Mutex<Vec<(BotSession, Instant)>>>);

impl SessionPool {
    /// Asks a bot for its move. The request owns the session meanwhile, so the bot is stopped if
    /// the client disconnects.
    pub(super) async fn ask(
        &self,
        listed: &Arc<ListedBot>,
        role: BotRole,
        line: Line,
        settings: &Settings,
    ) -> Result<MoveAnswer> {
        let idle = self.take(listed, role);
        let session = idle.unwrap_or_else(|| BotSession::new(listed.clone(), role, settings));
        let (answer, answered) = oneshot::channel();
        session.requests.send((line, answer)).map_err(Error::system)?;
        let reply = answered.await.map_err(Error::system)??;
        if !reply.is_forfeit() {
            self.put_back(session);
        }
        Ok(reply)
    }

    fn take(&self, listed: &Arc<ListedBot>, role: BotRole) -> Option<BotSession> {
        let mut idle = lock(&self.0);
        // Pointers are compared, because a script that is uploaded again keeps its name.
        let fits = |it: &BotSession| Arc::ptr_eq(&it.listed, listed) && it.role == role;
        let index = idle.iter().rposition(|(session, _)| fits(session))?;
        Some(idle.remove(index).0)
    }

    fn put_back(&self, session: BotSession) {
        let mut idle = lock(&self.0);
        if idle.len() >= MAX_IDLE {
            idle.remove(0);
        }
        idle.push((session, Instant::now()));
        let pool = self.0.clone();
        tokio::spawn(async move {
            tokio::time::sleep(IDLE_TIMEOUT).await;
            lock(&pool).retain(|(_, since)| since.elapsed() < IDLE_TIMEOUT);
        });
    }
}
