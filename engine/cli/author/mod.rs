//! Work on a single bot: writing a starter file, and offering the bot to other programs over GTP.

pub(crate) mod gtp;
pub(crate) mod scaffold;
