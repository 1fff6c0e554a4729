/// How many steps of a king lead from the cell with this name to a corner of the 6x6 board.
pub fn from_corner(name: &str) -> usize {
    let (x, y) = (name.as_bytes()[0] - b'a', name.as_bytes()[1] - b'1');
    x.min(5 - x).max(y.min(5 - y)).into()
}
