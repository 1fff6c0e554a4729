"""Notices that the bot has run out of time on Windows, where the judge cannot send a signal."""

from __future__ import annotations

import _thread
import os
import time
from collections.abc import Callable

import reversi_course

# This must match `LOADING_TIME` in `engine/arena/src/player/mod.rs`.
LOADING_SECONDS = 10
TICK = 0.02


def start(moves: Callable[[], int]) -> None:
    """Raises SIGINT whenever a request exceeds its CPU time. `moves` counts the moves so far."""
    limit = float(os.environ.get("REVERSI_MOVE_TIME", "inf"))

    def keep_time() -> None:
        number, deadline = 0, time.process_time() + max(limit, LOADING_SECONDS)
        while True:
            time.sleep(TICK)
            if number != moves():
                number, deadline = moves(), time.process_time() + reversi_course.time_left()
            elif time.process_time() > deadline:
                deadline = float("inf")
                _thread.interrupt_main()

    _thread.start_new_thread(keep_time, ())
