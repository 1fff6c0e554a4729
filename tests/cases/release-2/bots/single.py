CORNER = 0


def move(board: list, me: int) -> tuple:
    def worth(cell: tuple) -> int:
        row, column = cell
        is_corner = row in (0, 5) and column in (0, 5)
        return CORNER * is_corner + len(flips(board, row, column, me))

    return max(legal_moves(board, me), key=worth)
