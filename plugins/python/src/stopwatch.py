"""Interrupts a bot that keeps thinking until it is stopped, as some courses' bots do."""

from __future__ import annotations

import _thread
import sys
import time
from collections.abc import Callable

import processes
import reversi_course
from imports import WithoutNeighbours

with WithoutNeighbours():
    import signal
    import threading

# The shortest and the longest time between two looks at the clock, in seconds.
SHORTEST_TICK, LONGEST_TICK = 0.001, 0.01
# A bot that uses less CPU time than this between two looks is asleep.
LEAST_WORK = 0.0002


class TimeIsUp(BaseException):
    """Raised inside the bot to stop it. As a `BaseException`, it passes `except Exception`."""


if sys.platform == "win32":
    SIGNAL = signal.SIGINT

    def start_ticking(interval: float) -> Callable[[], object]:
        def tick() -> None:
            while not done.wait(interval):
                _thread.interrupt_main()

        done, thread = threading.Event(), threading.Thread(target=tick)
        thread.start()
        return lambda: (done.set(), thread.join())  # type: ignore[func-returns-value]

else:
    # Use a timer signal, because a timer thread could wait a long time for the GIL while the bot
    # runs NumPy code.
    SIGNAL = signal.SIGALRM
    processes.retry_listings()

    def start_ticking(interval: float) -> Callable[[], object]:
        signal.setitimer(signal.ITIMER_REAL, interval, interval)
        return lambda: signal.setitimer(signal.ITIMER_REAL, 0)


def run(think: Callable[[], object], warn: Callable[[], object], seconds: float) -> None:
    """Calls `think`. After `seconds`, calls `warn`, and interrupts `think` a moment later.

    The judge does not charge the bot for that moment.
    """
    now = reversi_course.turn.now
    began = last_reading = now()
    last_look, slept = time.monotonic(), 0.0
    is_thinking = is_late = False

    def look(number: int, frame: object) -> None:
        nonlocal is_late, last_reading, last_look, slept
        if is_late and is_thinking and getattr(frame, "f_globals", None) is not globals():
            raise TimeIsUp
        # A bot that sleeps while CPU time counts must be stopped too. Waiting for a free core does
        # not count, so that a busy machine takes none of the bot's time.
        reading, wall_time = now(), time.monotonic()
        if reading - last_reading < LEAST_WORK:
            slept += wall_time - last_look
        last_reading, last_look = reading, wall_time
        if reading - began > seconds or reading - began + slept > 2 * seconds:
            is_late = True
            warn()

    # The handler is never uninstalled, because one last timer signal may still arrive.
    signal.signal(SIGNAL, look)
    stop_ticking = start_ticking(min(max(seconds / 20, SHORTEST_TICK), LONGEST_TICK))
    try:
        is_thinking = True
        think()
    except TimeIsUp:
        print(f"(The bot was stopped after {seconds:g} s, so its latest choice counts.)")
    finally:
        is_thinking = False
        stop_ticking()
