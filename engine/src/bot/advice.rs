//! The advice that recommends one of a bot's options. Options are written in the same way on the
//! command line and in Python, so both give this advice.

use reversi_arena::hint::Hint;

/// The text that is appended to a message with this hint. It is empty if no option would help.
pub fn option_advice(hint: Hint) -> &'static str {
    match hint {
        Hint::Withheld | Hint::Rival => ": to allow that, add the option data={subject}",
        Hint::PythonModule | Hint::BrowserModule => {
            "; install the module, put it where your course says, or add its folder to PYTHONPATH \
             (the bot option `interpreter` chooses another Python)"
        }
        Hint::Input => ", unless it is run as a program, with the option protocol=NAME",
        Hint::Convention => ": choose one, as in convention={subject}",
        Hint::Require => "; to load another script, add include=FILE",
        Hint::CourseScript => {
            "; if that name is in the course's randommove.js, add the option include=randommove.js"
        }
        Hint::Function => "; choose one with function=NAME",
        _ => "",
    }
}
