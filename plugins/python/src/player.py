"""Loads the bot's file as `python FILE` would, except that its main block is not run."""

from __future__ import annotations

import builtins
import os
import site
import sys
import types
from importlib.machinery import SourceFileLoader

import imports
import notes
import reversi_course
from arguments import FILE, FOLDER, SCRATCH, WIDTH

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Move = Callable[[list[str], str], object]

VARARGS = 0x04  # inspect.CO_VARARGS, copied here because importing inspect is slow
FUTURE_ANNOTATIONS = 0x1000000  # __future__.annotations.compiler_flag
# The module name for the bot's file. `multiprocessing` uses this name for a main file that is run
# without its main block, so the processes that it starts can find the bot's functions.
NAME = "__mp_main__"
# The package that the bot's relative imports start from, if the bot is inside a package.
package: str | None = None
# The code of the bot's file, as the judge sent it.
source = ""


def is_own(file: str) -> bool:
    """Whether a file is the bot's own, rather than a library's or the adapter's."""
    return file == FILE or (file.startswith(FOLDER) and "-packages" not in file)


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


def compile_file(text: str, flags: int = 0) -> Any:
    """Compiles the bot's file, replacing a notebook's `!` and `%` lines, which are not Python."""
    global source
    source = text
    is_notebook = FILE.lower().endswith(".ipynb")
    if is_notebook:
        import linecache

        linecache.cache[FILE] = len(text), None, text.splitlines(keepends=True), FILE
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    while True:
        try:
            return compile(text, FILE, "exec", flags, dont_inherit=True)
        except SyntaxError as error:
            number = (error.lineno or 1) - 1
            line = lines[number] if number < len(lines) else ""
            if is_notebook and line.startswith("from __future__ import "):
                # A notebook allows a `__future__` import at the start of any cell, but a file
                # allows it only at the top. Use the compiler flag instead.
                flags |= FUTURE_ANNOTATIONS if "annotations" in line else 0
                code = "pass"
            elif line.lstrip().startswith(("!", "%")):
                code = without_magic(line.strip(), number + 1)
            else:
                raise
            lines[number] = line[: -len(line.lstrip())] + code
            text = "\n".join(lines)


def without_magic(line: str, number: int) -> str:
    """Returns the Python code that replaces a notebook's `!` or `%` line."""
    magic, _, rest = line.partition(" ")
    if magic == "%time" and rest:
        return rest.lstrip()
    if magic == "%%writefile" and rest.endswith(".py"):
        module = rest.split()[-1][: -len(".py")]
        # `engine/cli/grading/trouble.rs` looks for "the %%writefile cell at" in a bot's error.
        notes.absent[module] = f"the %%writefile cell at line {number} was not saved as a file"
    if magic not in ("%%time", "%%capture", "%%prun"):
        notes.add("skipped, because only a notebook can run this command", [number])
    return "pass"


def run(text: str) -> dict[str, Any]:
    """Runs the bot's whole file, and returns its globals."""
    names = new_module()
    exec(compile_file(text), names)
    return names


def definitions() -> str:
    """Lists the functions and classes that the bot's file has defined, for an error message."""
    found = []
    for name, value in vars(sys.modules[NAME]).items():
        if isinstance(value, types.FunctionType) and value.__module__ == NAME:
            parameters = value.__code__.co_varnames[: value.__code__.co_argcount]
            found.append(f"{name}({', '.join(parameters)})")
        elif isinstance(value, type) and value.__module__ == NAME:
            methods = (key for key, it in vars(value).items() if callable(it) and key[:1] != "_")
            found.append(f"class {name} ({', '.join(methods) or 'no methods'})")
    return ", ".join(found) or "no function or class"


def problem_with(move: object) -> str | None:
    """Checks `move` without calling it. Returns an error to follow the file's name, or None."""
    if not callable(move):
        return (
            " needs a function move(board, me), or a player in another course's format; "
            f"the file defines {definitions()}"
        )
    if isinstance(move, types.FunctionType):
        code = move.__code__
        takes_any = code.co_flags & VARARGS
        required = code.co_argcount - len(move.__defaults__ or ())
        if required > 2 or (code.co_argcount < 2 and not takes_any):
            return f", line {code.co_firstlineno}: move must take two parameters: (board, me)"
    return None
