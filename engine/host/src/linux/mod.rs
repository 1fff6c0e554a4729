//! Every call that only Linux has.

mod channel;
mod gate;
mod group;
mod image;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

pub use channel::Channel;
pub(crate) use gate::Gate;
pub use gate::SIGNAL_CALLS;
pub(crate) use group::{Group, Usage};
pub use image::Image;

/// Lets this process open as many files as it may, and says how many that is.
#[must_use]
pub fn raise_file_limit() -> u64 {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let raised = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    if raised.is_ok() { maximum } else { current }.unwrap_or(u64::MAX)
}
