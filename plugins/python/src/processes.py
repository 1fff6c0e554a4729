"""Handles forks and signals, for the adapter and for a bot that runs without the sandbox.

A cluster's scheduler signals every process of a job, and that must never look like a crash of the
bot. So the interpreter starts with the stop signals ignored and blocked. But the bot's own child
processes would inherit that, and survive `terminate()`. So this module installs a handler that does
nothing instead, and unblocks the signals.
"""

from __future__ import annotations

import _thread
import os
import sys
from collections.abc import Callable
from types import ModuleType

import imports
from arguments import SCRATCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # quicker to import than `signal`, which imports `enum`

if sys.platform != "win32":
    STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    # The unpatched `os.fork`, for the adapter's own forks, which must keep ignoring the signals.
    fork = os.fork


def ignore_signal(number: int, frame: object) -> None:
    """A signal handler that does nothing. Unlike SIG_IGN, it is not inherited across `exec`."""


def restore_defaults() -> None:
    for number in STOP_SIGNALS:
        if signal.getsignal(number) is ignore_signal:
            is_interrupt = number == signal.SIGINT
            signal.signal(number, signal.default_int_handler if is_interrupt else signal.SIG_DFL)


def fork_for_player() -> int:
    # Block the signals during the fork, so that one that is sent straight afterwards is not lost
    # before the child has restored the default handlers.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        child = fork()
        if child == 0:
            restore_defaults()
        return child
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def replace_locks(synchronize: ModuleType) -> None:
    import locks

    synchronize._multiprocessing.SemLock = locks.SemLock


def retry_listings() -> None:
    """Makes the listing of a folder survive a signal, as the opening of a file does.

    A signal can interrupt either call while the sandbox checks it.
    """

    def retrying(function: Callable[..., object]) -> Callable[..., object]:
        def call(*arguments: object, **keywords: object) -> object:
            while True:
                try:
                    return function(*arguments, **keywords)
                except InterruptedError:
                    continue

        return call

    # An import lists folders through `posix`.
    for names in (vars(os), vars(sys.modules["posix"])):
        names.update({it: retrying(names[it]) for it in ("listdir", "scandir")})


def install() -> None:
    if SCRATCH:
        imports.HOOKS.callbacks["multiprocessing.synchronize"] = replace_locks
    if sys.platform == "win32":
        return
    for number in STOP_SIGNALS:
        signal.signal(number, ignore_signal)
        signal.siginterrupt(number, False)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    # Patch `os.fork` rather than use `os.register_at_fork`, whose hook would also run in every
    # game's fork and slow it down.
    os.fork = fork_for_player


def can_fork() -> bool:
    """Whether games can be played in forks of this process.

    A fork would lose the bot's threads and children. On macOS, system libraries may crash in a
    fork.
    """
    return sys.platform == "linux" and not (has_threads() or has_children())


def use_up_fork() -> None:
    """Spends the one fork that the sandbox permits for a game, so that the bot cannot use it."""
    if sys.platform == "linux":
        child = fork()
        if child == 0:
            os._exit(0)
        os.waitpid(child, 0)


def has_threads() -> bool:
    """Whether this process has other threads, started by Python or by a compiled library."""
    try:
        # The sandbox forbids listing this folder, but its link count is 2 plus the number of
        # threads.
        return os.stat("/proc/self/task").st_nlink > 3
    except OSError:
        return _thread._count() > 0


def has_children() -> bool:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True
