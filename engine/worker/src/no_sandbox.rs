//! On other systems a worker has no sandbox, and only the judge holds it to its limits.

use std::io;
use std::path::PathBuf;

use reversi_host::os::Channel;
use reversi_host::protocol::{Confinement, Response};

#[derive(Default)]
pub struct Guard {}

#[expect(clippy::unused_self, clippy::unnecessary_wraps, reason = "it stands in for Linux's")]
impl Guard {
    pub fn confine(_: &Confinement, _: &[PathBuf], channel: &mut Channel) -> io::Result<Self> {
        channel.send(&Response::Confined(Vec::new())).map(|()| Self {})
    }

    pub fn before_game(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn after_move() {}
}
