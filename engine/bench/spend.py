"""A bot for the benchmark that spends a known CPU time on each move."""

import time

from reversi_course import legal_moves

MS = 1


def move(board: list[str], me: str) -> tuple[int, int]:
    end = time.process_time() + MS / 1000
    cell = legal_moves(board, me)[0]
    while time.process_time() < end:
        pass
    return cell
