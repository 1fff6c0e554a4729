from pathlib import Path

import ranking

NAME = "weights"
WEIGHTS = [int(word) for word in (Path(__file__).parent / "data" / NAME).read_text().split()]


def move(board: list, me: int) -> tuple:
    return max(legal_moves(board, me), key=lambda cell: ranking.worth(WEIGHTS, cell))
