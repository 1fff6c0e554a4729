//! How a bot fails.

/// A result whose error is shown to the user. `?` and `Err("why".into())` both make one.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
