//! The result type through which a bot reports an error.

/// A result whose error message is shown to the user. Use `?` on any error, or return
/// `Err("why".into())`.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
