//! The course systems whose downloads can be read: Canvas, Moodle and Gradescope. Each has a module
//! that defines one [`CourseSystem`].

mod canvas;
mod gradescope;
mod moodle;
mod system;

pub(crate) use system::CourseSystem;

pub(super) static ALL: [&CourseSystem; 3] =
    [&gradescope::GRADESCOPE, &moodle::MOODLE, &canvas::CANVAS];
