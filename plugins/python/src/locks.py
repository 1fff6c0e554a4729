"""A replacement for the semaphore of `multiprocessing` that works between threads only.

The real semaphore is a file in shared memory, which the sandbox forbids. `ThreadPool` creates one
even though it starts no process. A sandboxed bot cannot start processes, so a lock between threads
is enough.
"""

from __future__ import annotations

from imports import WithoutNeighbours

with WithoutNeighbours():
    import threading

RECURSIVE = 0  # multiprocessing.synchronize.RECURSIVE_MUTEX


class SemLock:
    """A thread-only replacement for `_multiprocessing.SemLock`."""

    SEM_VALUE_MAX = 2**31 - 1
    handle, name = 0, None

    def __init__(self, kind: int, value: int, maxvalue: int, *_: object) -> None:
        self.kind, self.value, self.maxvalue = kind, value, maxvalue
        self.change = threading.Condition()
        self.owner: int | None = None
        self.count = 0

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        with self.change:
            if not (self.kind == RECURSIVE and self._is_mine()):
                if not self.change.wait_for(lambda: self.value > 0, timeout if block else 0):
                    return False
                self.value -= 1
            self.owner, self.count = threading.get_ident(), self.count + 1
            return True

    def release(self) -> None:
        with self.change:
            if self.kind == RECURSIVE and not self._is_mine():
                raise AssertionError("attempt to release recursive lock not owned by thread")
            if self.value >= self.maxvalue:
                raise ValueError("semaphore or lock released too many times")
            self.count -= 1
            if self.kind != RECURSIVE or self.count == 0:
                self.value += 1
                self.change.notify()

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()

    def _count(self) -> int:
        return self.count

    def _is_mine(self) -> bool:
        return self.count > 0 and self.owner == threading.get_ident()

    def _get_value(self) -> int:
        return self.value

    def _is_zero(self) -> bool:
        return self.value == 0

    def _after_fork(self) -> None:
        self.count = 0
