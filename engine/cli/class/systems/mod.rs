//! The systems that courses collect their work with. Each is one [`System`], in a file of its own.

mod canvas;
mod gradescope;
mod moodle;
mod system;

pub(crate) use system::CourseSystem;

pub(super) static ALL: [&CourseSystem; 3] =
    [&gradescope::GRADESCOPE, &moodle::MOODLE, &canvas::CANVAS];
