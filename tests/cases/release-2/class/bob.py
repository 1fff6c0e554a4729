def move(board: list, me: int) -> tuple:
    return (0, 0)
