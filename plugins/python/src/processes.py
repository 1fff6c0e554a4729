"""The host's forks and signals, and those of a player that runs without the sandbox.

A cluster signals every process of a job, and that must never look like a bot's crash. So the
interpreter starts with those signals ignored and blocked. A player's own processes would inherit
both and outlive `terminate()`, so the host trades them for a handler that does nothing.
"""

import _thread
import os
import sys
from types import ModuleType

import imports
from arguments import SCRATCH

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # without the time that importing `enum` takes

if sys.platform != "win32":
    STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)
    # The host's own forks keep the handler.
    fork = os.fork


def ignore_signal(number: int, frame: object) -> None:
    """Unlike SIG_IGN, a handler does not pass to another program."""


def restore_defaults() -> None:
    for number in STOP_SIGNALS:
        if signal.getsignal(number) is ignore_signal:
            is_interrupt = number == signal.SIGINT
            signal.signal(number, signal.default_int_handler if is_interrupt else signal.SIG_DFL)


def fork_for_player() -> int:
    # A signal that is sent right after the fork must wait until the child has its defaults.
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


def install() -> None:
    if SCRATCH:
        imports.HOOKS.callbacks["multiprocessing.synchronize"] = replace_locks
    if sys.platform == "win32":
        return
    for number in STOP_SIGNALS:
        signal.signal(number, ignore_signal)
        signal.siginterrupt(number, False)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    # A hook from `os.register_at_fork` would run for each game too, and copy pages there.
    os.fork = fork_for_player


def can_fork() -> bool:
    """Whether a fork could play a game. On macOS, the system's own libraries may crash in one."""
    return sys.platform == "linux" and not (has_threads() or has_children())


def use_up_fork() -> None:
    """The sandbox permits a fork for each game, which must not be left to the player."""
    if sys.platform == "linux":
        child = fork()
        if child == 0:
            os._exit(0)
        os.waitpid(child, 0)


def has_threads() -> bool:
    """Whether there are other threads, be they Python's or a compiled library's."""
    try:
        # The sandbox hides the listing, but the folder has two links and one for each thread.
        return os.stat("/proc/self/task").st_nlink > 3
    except OSError:
        return _thread._count() > 0


def has_children() -> bool:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return False
    return True
