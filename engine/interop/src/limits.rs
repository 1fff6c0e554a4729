//! The time limits of the course or contest for which a bot was written.

/// A course's limits in seconds. They apply if the user sets no limit.
#[derive(Clone, Copy, Debug)]
pub struct CourseLimits {
    /// The time for a whole game.
    pub game: Option<f64>,
    /// The time for one move.
    pub each_move: Option<f64>,
    /// The time for a bot's first move. It applies even if the user sets a limit for other moves.
    pub first_move: Option<f64>,
}

impl CourseLimits {
    /// The limits of a course whose bots keep within the engine's default limit.
    pub const NONE: Self = Self { game: None, each_move: None, first_move: None };
}
