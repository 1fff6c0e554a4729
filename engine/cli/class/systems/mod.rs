//! The course systems whose downloads can be read. Each has a module that defines one
//! [`CourseSystem`].

mod blackboard;
mod brightspace;
mod canvas;
mod gradescope;
mod moodle;
mod system;

pub(crate) use system::CourseSystem;

/// Canvas comes last, because another system's file names may happen to fit Canvas's loose form.
pub(super) static ALL: [&CourseSystem; 5] = [
    &gradescope::GRADESCOPE,
    &moodle::MOODLE,
    &blackboard::BLACKBOARD,
    &brightspace::BRIGHTSPACE,
    &canvas::CANVAS,
];
