//! The requests and answers of the web page's routes, which `docs/routes.md` describes.
//!
//! This internal crate is shared by the server and by the WebAssembly module of a static site. Each
//! of those two has its own code to receive requests, to run bots and to store tournaments.
//!
//! After a change to a type that derives `TS`, run `engine/api/remake-types` to update the page's
//! TypeScript types.

#![allow(clippy::missing_errors_doc, clippy::must_use_candidate, reason = "the crate is internal")]

pub mod analysis;
pub mod answers;
pub mod ask;
pub mod boards;
pub mod bots;
pub mod diff;
pub mod exam;
pub mod files;
pub mod games;
pub mod line;
pub mod line_request;
pub mod long_run;
pub mod opponent;
pub mod review;
pub mod site_rubric;
pub mod study;
mod test_game;
pub mod test_sheet;
pub mod tournaments;
