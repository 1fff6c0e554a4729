import choice


def move(board: list, me: int) -> tuple:
    return choice.last(legal_moves(board, me))
