"""Loads a player once, and forks for each game.

Its arguments are the source of course.py, the board's width and the player's file. Standard input
is a socket, on which each request and each answer is a line. An answer begins with `=`, or with
`?` for a failure. The first answer says that the file has loaded.

    start SEED       forks, and answers from the fork
    move ME CELLS    answers `ROW COLUMN`, or says what was returned instead
    end              ends the fork; the parent then says how it ended, as it does after a crash
"""

from __future__ import annotations

import sys

# The current folder may be full of other people's modules.
sys.path[:] = [folder for folder in sys.path if folder]

import builtins
import gc
import io
import operator
import os
import random
import site
import types
from collections.abc import Callable, Iterable, Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader

COURSE, WIDTH, FILE = sys.argv[1], int(sys.argv[2]), os.path.realpath(sys.argv[3])
FOLDER = os.path.dirname(FILE)
VARARGS = 0x04  # inspect.CO_VARARGS, without the time that importing it takes
HELPERS = ("start_board", "flips", "legal_moves", "place", "play_reversi")


class SitePackages:
    """Sets up the user's packages at the first import that needs more than the standard library.

    Python starts without them, since their hooks can take longer than a whole test.
    """

    is_set_up = False

    @classmethod
    def find_spec(
        cls, name: str, path: Sequence[str] | None = None, target: object = None
    ) -> ModuleSpec | None:
        if cls.is_set_up or path is not None:
            return None
        cls.is_set_up = True
        site.main()
        sys.path.append(FOLDER)
        sys.meta_path.append(Neighbours)
        specs = (finder.find_spec(name, None) for finder in sys.meta_path)
        return next((spec for spec in specs if spec), None)


class Neighbours:
    """Finds the modules beside the player by name, since the sandbox hides the folder's listing."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if path is not None:
            return None
        package = os.path.join(FOLDER, name)
        for file in (os.path.join(package, "__init__.py"), package + ".py"):
            if os.path.isfile(file):
                from importlib.util import spec_from_file_location

                return spec_from_file_location(name, file, loader=SourceFileLoader(name, file))
        if os.path.isdir(package):
            spec = ModuleSpec(name, None, is_package=True)
            spec.submodule_search_locations = [package]
            return spec
        return None


def read_source() -> str | bytes:
    """The player's text, however an editor saved it."""
    with open(FILE, "rb") as file:
        raw = file.read()
    try:
        if 0 in raw[:2]:
            return raw.decode("utf-16-le" if raw[0] else "utf-16-be")
        return raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        declares = b"coding" in raw[:200] and b"utf" not in raw[:200].lower()
        return raw if declares else raw.decode("cp1252", "replace")


def load() -> Callable[[list[str], str], object]:
    course: dict[str, object] = {"__name__": "course"}
    exec(compile(COURSE, "<course>", "exec", dont_inherit=True), course)
    course["WIDTH"] = WIDTH
    for name in HELPERS:
        setattr(builtins, name, course[name])

    sys.argv = [FILE]
    sys.meta_path.append(SitePackages)
    site.setquit()
    player = sys.modules["__player__"] = types.ModuleType("__player__")
    player.__file__ = FILE
    random.seed(0)
    exec(compile(read_source(), FILE, "exec", dont_inherit=True), vars(player))
    move: Callable[[list[str], str], object] = vars(player).setdefault("move", None)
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


def explain(error: BaseException) -> str:
    """Prints an exception's traceback, and sums it up with the line of the player's own code."""
    import traceback

    frames = [it for it in traceback.extract_tb(error.__traceback__) if it.filename != "<string>"]
    own = [it for it in frames if it.filename.startswith(FOLDER) and "-packages" not in it.filename]
    file, line = (own[-1].filename, own[-1].lineno) if own else (FILE, None)
    message = str(error)
    if isinstance(error, SystemExit):
        message = "a player must not call exit()"
    elif isinstance(error, EOFError):
        message += "; a player has no input() to read"
    elif isinstance(error, SyntaxError) and error.filename:
        file, line, message = error.filename, error.lineno, error.msg
    summary = traceback.format_exception_only(type(error), error)
    print(*traceback.format_list(frames[-8:]), *summary, sep="", end="", file=sys.stderr)
    place = os.path.relpath(file, FOLDER) + (f", line {line}" if line else "")
    return f"{place}: {type(error).__name__}" + (f": {message}" if message else "")


def describe(result: object) -> str:
    """The cell that a player returned, or what it returned instead."""
    if isinstance(result, (tuple, list)) or (
        isinstance(result, Iterable) and hasattr(result, "ndim")
    ):
        try:
            row, column = map(operator.index, result)
        except (TypeError, ValueError):
            pass
        else:
            if 0 <= row < WIDTH and 0 <= column < WIDTH:
                return f"{row} {column}"
            return f"it returned ({row}, {column}), which is not on the board"
    return f"it returned {repr(result)[:100]}, which is not (row, col)"


def answer(line: io.FileIO, text: str) -> None:
    line.write(" ".join(text[:1500].splitlines()).encode(errors="replace") + b"\n")


def play(line: io.FileIO, move: Callable[[list[str], str], object], seed: int) -> None:
    random.seed(seed)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed >> 32)
    answer(line, "=")
    while (request := line.read(256).decode().split())[:1] == ["move"]:
        _, me, cells = request
        board = [cells[start : start + WIDTH] for start in range(0, len(cells), WIDTH)]
        try:
            text = "=" + describe(move(board, me))
        except BaseException as error:
            text = "?" + explain(error)
        answer(line, text)


def serve(line: io.FileIO, move: Callable[[list[str], str], object]) -> None:
    # The collector would otherwise touch, and so copy, every page in each fork.
    gc.freeze()
    answer(line, "=")
    while request := line.read(256).split():
        if request[0] != b"start":
            answer(line, "=")
            continue
        child = os.fork()
        if child == 0:
            try:
                play(line, move, int(request[1]))
                os._exit(0)
            finally:
                os._exit(1)
        status = os.waitpid(child, 0)[1]
        if os.WIFSIGNALED(status):
            answer(line, f"?Python was killed by signal {os.WTERMSIG(status)}")
        else:
            answer(line, f"?it exited with status {os.WEXITSTATUS(status)}")


def main() -> None:
    line = io.FileIO(os.dup(0), "r+")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    try:
        move = load()
    except BaseException as error:
        answer(line, "?" + explain(error))
        return
    if fault := lack(move):
        answer(line, f"?{os.path.basename(FILE)}{fault}")
    else:
        serve(line, move)


main()
