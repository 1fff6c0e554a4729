"""Stops a player that thinks until its time is up."""

from __future__ import annotations

import _thread
import os
import sys
import time
from collections.abc import Callable

from imports import WithoutNeighbours

with WithoutNeighbours():
    import signal
    import threading

LIMIT = float(os.environ["REVERSI_MOVE_TIME"])
# The rest of the limit is for stopping it and answering.
SECONDS = 0.75 * LIMIT
TICK = min(LIMIT / 20, 0.01)


class TimeIsUp(BaseException):
    """`except Exception` lets it pass."""


if sys.platform == "win32":
    SIGNAL = signal.SIGINT

    def start_ticking() -> Callable[[], object]:
        def tick() -> None:
            while not done.wait(TICK):
                _thread.interrupt_main()

        done, thread = threading.Event(), threading.Thread(target=tick)
        thread.start()
        return lambda: (done.set(), thread.join())  # type: ignore[func-returns-value]

else:
    # A thread could wait long for its turn, beside a bot that uses NumPy.
    SIGNAL = signal.SIGALRM

    def start_ticking() -> Callable[[], object]:
        signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
        return lambda: signal.setitimer(signal.ITIMER_REAL, 0)


def run(think: Callable[[], object], warn: Callable[[], object]) -> None:
    """Calls `think`. If its time runs out, calls `warn`, and a moment later stops it."""
    worked_until, waited_until = time.process_time() + SECONDS, time.monotonic() + 2 * SECONDS
    is_thinking = is_late = False

    def look(number: int, frame: object) -> None:
        nonlocal is_late
        if is_late and is_thinking and getattr(frame, "f_globals", None) is not globals():
            raise TimeIsUp
        if time.process_time() > worked_until or time.monotonic() > waited_until:
            is_late = True
            warn()

    # The handler stays, as a last tick may be on its way.
    signal.signal(SIGNAL, look)
    stop_ticking = start_ticking()
    try:
        is_thinking = True
        think()
    except TimeIsUp:
        pass
    finally:
        is_thinking = False
        stop_ticking()
