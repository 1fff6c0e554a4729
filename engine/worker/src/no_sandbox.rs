//! The worker's restrictions on systems other than Linux, which do nothing. There is no sandbox on
//! these systems, and only the judge enforces the time and memory limits.

use std::io;
use std::path::PathBuf;

use reversi_host::os::Channel;
use reversi_host::protocol::{Confinement, WorkerResponse};

#[derive(Default)]
pub struct Restrictions {}

#[expect(clippy::unused_self, clippy::unnecessary_wraps, reason = "the signatures match Linux's")]
impl Restrictions {
    pub fn confine(_: &Confinement, _: &[PathBuf], channel: &mut Channel) -> io::Result<Self> {
        channel.send(&WorkerResponse::Confined(Vec::new())).map(|()| Self {})
    }

    pub fn before_game(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn after_move() {}
}
