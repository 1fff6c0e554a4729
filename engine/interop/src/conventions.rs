//! The built-in conventions. A convention is a Python file that says how one course's judge calls
//! a student's bot.

/// The name and the Python source of each built-in convention.
pub const ALL: [[&str; 2]; 9] = [
    ["alphazero", include_str!("conventions/alphazero.py")],
    ["byu", include_str!("conventions/byu.py")],
    ["ctu", include_str!("conventions/ctu.py")],
    ["kuramitsu", include_str!("conventions/kuramitsu.py")],
    ["mcgill", include_str!("conventions/mcgill.py")],
    ["sustech", include_str!("conventions/sustech.py")],
    ["tjhsst", include_str!("conventions/tjhsst.py")],
    ["ufrgs", include_str!("conventions/ufrgs.py")],
    ["zju", include_str!("conventions/zju.py")],
];

/// The value of the option `convention` for a bot that defines `move(board, me)`. Such a bot is
/// called directly, so this convention has no file.
pub const PLAIN: &str = "plain";

/// The Python source of the built-in convention with this name.
pub fn named(name: &str) -> Option<&'static str> {
    ALL.iter().find(|[own, _]| *own == name).map(|[_, source]| *source)
}
