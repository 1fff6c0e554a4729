"""Gives a bot's function the surroundings that the judge gives a bot's file."""

from __future__ import annotations

import contextlib
import random
import threading
from typing import Any, Callable, Iterator, List, Tuple

import numpy as np
import reversi_course

MoveFunction = Callable[[List[str], str], object]
RandomStates = Tuple[Any, Any]

# The random generators and the helpers are shared by all threads, so runs must take turns.
SURROUNDINGS = threading.RLock()


def random_states() -> RandomStates:
    return random.getstate(), np.random.get_state(legacy=False)


def set_random_states(states: RandomStates) -> None:
    random.setstate(states[0])
    np.random.set_state(states[1])


@contextlib.contextmanager
def surroundings_restored() -> Iterator[None]:
    """Undoes what functions' games do to the shared random generators and to the helpers."""
    with SURROUNDINGS:
        before = random_states(), reversi_course.WIDTH, reversi_course.turn
        try:
            yield
        finally:
            states, reversi_course.WIDTH, reversi_course.turn = before
            set_random_states(states)


class HexBoard(List[str]):
    """The rows of the hex board, and the number of passes that have just been made."""

    def __init__(self, rows: list[str], passes: int) -> None:
        super().__init__(rows)
        self.passes = passes


class FunctionPlayer:
    """Plays a function in one game at a time. `function_bot.rs` calls the methods."""

    def __init__(self, move: MoveFunction) -> None:
        self.move = move

    def start(self, seed: int) -> None:
        # These are the seeds of a file, in `seeding.py` and `libraries.py` of the Python adapter.
        random.seed(seed)
        np.random.seed(seed >> 32)
        self.states = random_states()

    def choose(
        self, rows: list[str], me: str, passes: int | None, seconds: float
    ) -> tuple[object, str]:
        """Returns the function's answer, and what the function has reported of its thinking."""
        # The opponent may be a function too, and draws from the same generators.
        set_random_states(self.states)
        reversi_course.WIDTH = len(rows)
        turn = reversi_course.turn = reversi_course.Turn(seconds)
        answer = self.move(rows if passes is None else HexBoard(rows, passes), me)
        self.states = random_states()
        return answer, turn.thinking
