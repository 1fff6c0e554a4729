//! The stock conventions. The engine uses this file too, to recognise their bots.

/// The name of each, and its source.
pub const ALL: [[&str; 2]; 8] = [
    ["alphazero", include_str!("conventions/alphazero.py")],
    ["ctu", include_str!("conventions/ctu.py")],
    ["kuramitsu", include_str!("conventions/kuramitsu.py")],
    ["mcgill", include_str!("conventions/mcgill.py")],
    ["sustech", include_str!("conventions/sustech.py")],
    ["tjhsst", include_str!("conventions/tjhsst.py")],
    ["ufrgs", include_str!("conventions/ufrgs.py")],
    ["zju", include_str!("conventions/zju.py")],
];

/// What stands for `move(board, me)`, which needs no converting.
pub const PLAIN: &str = "plain";

/// The source of a stock convention.
pub fn named(name: &str) -> Option<&'static str> {
    ALL.iter().find(|[own, _]| *own == name).map(|[_, source]| *source)
}
