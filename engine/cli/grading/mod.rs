//! Grading a class: the tests, the marks, likely copies, and the gradebook.

pub(crate) mod cache;
pub(crate) mod conditions;
pub(crate) mod copies;
pub(crate) mod evidence;
pub(crate) mod exam;
pub(crate) mod observer;
pub(crate) mod redact;
pub(crate) mod roster;
pub(crate) mod row;
pub(crate) mod rubric;
pub(crate) mod run;
pub(crate) mod score;
mod trouble;
