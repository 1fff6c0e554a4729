//! Work on a single bot: writing it, asking it, checking it, and offering it to other programs.

pub(crate) mod ask;
pub(crate) mod gtp;
pub(crate) mod scaffold;
