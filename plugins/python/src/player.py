"""Loads the bot's file as `python FILE` would, except that its main block is not run."""

from __future__ import annotations

import builtins
import os
import site
import sys
import types
from importlib.machinery import SourceFileLoader

import imports
import reversi_course
import sources
from arguments import FILE, FOLDER, SCRATCH, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Move = Callable[[list[str], str], object]

VARARGS = 0x04  # inspect.CO_VARARGS, copied here because importing inspect is slow
# The module name for the bot's file. `multiprocessing` uses this name for a main file that is run
# without its main block, so the processes that it starts can find the bot's functions.
NAME = "__mp_main__"
# The package that the bot's relative imports start from, if the bot is inside a package.
package: str | None = None
# The globals as the prelude has left them.
given: dict[str, Any] = {}


def is_own(file: str) -> bool:
    """Whether a file is the bot's own or its prelude, rather than a library or the adapter."""
    return file in sources.by_path or (file.startswith(FOLDER) and "-packages" not in file)


def display(*values: object, **options: object) -> None:
    """Prints values, as IPython's function of this name does in a terminal."""
    print(*values, sep="\n")


def install_builtins() -> None:
    """Adds the course's helpers to the builtins, and `exit`, `help` and others that `site` adds."""
    reversi_course.WIDTH = WIDTH
    # Fill the cache of rays once here, or each game's forked process would have to fill it again.
    for cell in range(WIDTH * WIDTH):
        reversi_course.rays(WIDTH, *divmod(cell, WIDTH))
    sys.modules["reversi_course"] = reversi_course
    for name in reversi_course.__all__:
        helper = getattr(reversi_course, name)
        helper.__module__ = "builtins"  # so that pickle can find the helper
        setattr(builtins, name, helper)
    vars(builtins)["display"] = display
    site.setquit()
    site.sethelper()
    site.setcopyright()


def prepare() -> None:
    """Sets up the builtins, import path, arguments and environment that the bot's file expects."""
    install_builtins()
    imports.install()
    sys.argv = [FILE]
    # Only the adapter needs PYTHONSAFEPATH. If a script that the bot starts inherited the variable,
    # that script could not import the modules in its own folder.
    os.environ.pop("PYTHONSAFEPATH", None)
    if SCRATCH:
        # Numba fails unless it can write its cache somewhere, and the sandbox allows only this
        # folder.
        os.environ.setdefault("NUMBA_CACHE_DIR", os.path.join(SCRATCH, ".numba"))


def new_module() -> dict[str, Any]:
    """Creates an empty module for the bot's file, and returns the module's globals."""
    # Register the module as `__main__` too, because a pickle saved by `python FILE` looks for its
    # classes there.
    module = sys.modules[NAME] = sys.modules["__main__"] = types.ModuleType(NAME)
    loader = SourceFileLoader(NAME, FILE)
    vars(module).update(__file__=FILE, __cached__=None, __loader__=loader, __builtins__=builtins)
    module.__package__ = package
    return vars(module)


def definitions() -> str:
    """Lists the functions and classes that the bot's file has defined, for an error message."""
    found = []
    for name, value in vars(sys.modules[NAME]).items():
        if given.get(name) is value:
            continue
        if isinstance(value, types.FunctionType) and value.__module__ == NAME:
            parameters = value.__code__.co_varnames[: value.__code__.co_argcount]
            found.append(f"{name}({', '.join(parameters)})")
        elif isinstance(value, type) and value.__module__ == NAME:
            methods = (key for key, it in vars(value).items() if callable(it) and key[:1] != "_")
            found.append(f"class {name} ({', '.join(methods) or 'no methods'})")
    return ", ".join(found) or "no function or class"


def problem_with(move: object) -> str | None:
    """Checks `move` without calling it. Returns an error message, or None."""
    if not callable(move):
        return (
            f"{os.path.basename(FILE)} needs a function move(board, me), or a player in another "
            f"course's format; the file defines {definitions()}"
        )
    if isinstance(move, types.FunctionType):
        code = move.__code__
        takes_any = code.co_flags & VARARGS
        required = code.co_argcount - len(move.__defaults__ or ())
        if required > 2 or (code.co_argcount < 2 and not takes_any):
            import places

            place = places.name(code.co_filename, code.co_firstlineno)
            return f"{place}: move must take two parameters: (board, me)"
    return None
