//! Grades a class: tests each student's bot, computes the marks, looks for copied work, and reads
//! and fills in the course's gradebook.

pub(crate) mod cache;
pub(crate) mod conditions;
pub(crate) mod copies;
pub(crate) mod evidence;
pub(crate) mod exam;
pub(crate) mod late;
pub(crate) mod marking;
pub(crate) mod ranking;
pub(crate) mod redact;
pub(crate) mod roster;
pub(crate) mod row;
pub(crate) mod rubric;
pub(crate) mod run;
pub(crate) mod summariser;
mod trouble;
