from pathlib import Path

import helper

# The source names one data file. The other only shares its stem.
PLACE = int(Path("place.txt").read_text())
STEP = int(Path(__file__).with_suffix(".txt").read_text())


def move(board: list, me: int) -> tuple:
    return helper.pick(legal_moves(board, me), PLACE + STEP)
