//! A slow, simple move generator for reference. It shares no logic with the bitboard generators.

use reversi_rules::{Cell, Cells, Game, Position};

fn directions(game: Game) -> Vec<(isize, isize)> {
    let mut steps = vec![(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1)];
    if game != Game::Hex {
        steps.extend([(1, -1), (-1, 1)]);
    }
    steps
}

pub fn flips(position: &Position, cell: Cell) -> Cells {
    let game = position.game();
    let mut flipped = Vec::new();
    if position.disc_at(cell).is_some() {
        return Cells::EMPTY;
    }
    for (down, right) in directions(game) {
        let (mut row, mut column) = game.row_and_column(cell);
        let mut line = Vec::new();
        loop {
            (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            let Some(next) = game.cell_at(row, column) else { break };
            match position.disc_at(next) {
                Some(side) if side == position.side() => {
                    flipped.append(&mut line);
                    break;
                }
                Some(_) => line.push(next),
                None => break,
            }
        }
    }
    flipped.into_iter().collect()
}

pub fn placements(position: &Position) -> Cells {
    position.game().cells().iter().filter(|&cell| !flips(position, cell).is_empty()).collect()
}
