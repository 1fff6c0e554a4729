"""Loads the player's file as `python FILE` would, but for its main block."""

from __future__ import annotations

import builtins
import os
import site
import sys
import types
from collections.abc import Callable
from importlib.machinery import SourceFileLoader

import imports
import reversi_course
from arguments import FILE, SCRATCH, WIDTH

VARARGS = 0x04  # inspect.CO_VARARGS, without the time that importing it takes
# What multiprocessing calls a main file that runs without its main block. Under this name, the
# interpreters that it starts can find the player's functions.
NAME = "__mp_main__"


def furnish() -> None:
    """Adds the course's helpers, and the builtins that Python lacks until `site` has run."""
    reversi_course.WIDTH = WIDTH
    sys.modules["reversi_course"] = reversi_course
    for name in reversi_course.__all__:
        helper = getattr(reversi_course, name)
        helper.__module__ = "builtins"  # where pickle will look for it
        setattr(builtins, name, helper)
    site.setquit()
    site.sethelper()
    site.setcopyright()


def prepare() -> None:
    """Makes the surroundings that the file expects."""
    furnish()
    imports.install()
    sys.argv = [FILE]
    # Only the host needs this. It would cost a script that the player starts its neighbours.
    os.environ.pop("PYTHONSAFEPATH", None)
    if SCRATCH:
        # Numba gives up if it can write neither beside the file nor in the home folder.
        os.environ.setdefault("NUMBA_CACHE_DIR", os.path.join(SCRATCH, ".numba"))


def load(text: str) -> Callable[[list[str], str], object]:
    """Runs the file, and returns its `move`. With no text given, Python decodes the file."""
    # A pickle that `python FILE` saved has its classes in `__main__`.
    module = sys.modules[NAME] = sys.modules["__main__"] = types.ModuleType(NAME)
    loader = SourceFileLoader(NAME, FILE)
    vars(module).update(__file__=FILE, __cached__=None, __loader__=loader, __builtins__=builtins)
    exec(compile(text or loader.get_data(FILE), FILE, "exec", dont_inherit=True), vars(module))
    move: Callable[[list[str], str], object] = vars(module).setdefault("move", None)
    return move


def lack(move: object) -> str | None:
    """What is wrong with the file's `move`, as far as that shows without a call."""
    if not callable(move):
        return " defines no function move(board, me)"
    if isinstance(move, types.FunctionType):
        code = move.__code__
        takes_any = code.co_flags & VARARGS
        required = code.co_argcount - len(move.__defaults__ or ())
        if required > 2 or (code.co_argcount < 2 and not takes_any):
            return f", line {code.co_firstlineno}: move must take two parameters, (board, me)"
    return None
