"""Interrupts a bot that keeps thinking until it is stopped, as some courses' bots do."""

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
# The bot thinks for 75% of the move's time limit. The rest is for stopping the bot and answering.
SECONDS = 0.75 * LIMIT
TICK = min(LIMIT / 20, 0.01)


class TimeIsUp(BaseException):
    """Raised inside the bot to stop it. As a `BaseException`, it passes `except Exception`."""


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
    # Use a timer signal, because a timer thread could wait a long time for the GIL while the bot
    # runs NumPy code.
    SIGNAL = signal.SIGALRM

    def start_ticking() -> Callable[[], object]:
        signal.setitimer(signal.ITIMER_REAL, TICK, TICK)
        return lambda: signal.setitimer(signal.ITIMER_REAL, 0)


def run(think: Callable[[], object], warn: Callable[[], object]) -> None:
    """Calls `think`. When its time is up, calls `warn`, and interrupts `think` a moment later."""
    worked_until, waited_until = time.process_time() + SECONDS, time.monotonic() + 2 * SECONDS
    is_thinking = is_late = False

    def look(number: int, frame: object) -> None:
        nonlocal is_late
        if is_late and is_thinking and getattr(frame, "f_globals", None) is not globals():
            raise TimeIsUp
        if time.process_time() > worked_until or time.monotonic() > waited_until:
            is_late = True
            warn()

    # The handler is never uninstalled, because one last timer signal may still arrive.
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
