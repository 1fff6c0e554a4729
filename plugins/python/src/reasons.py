"""Turns a bot's exception into an error message that is the same in every run."""

from __future__ import annotations

import sys
from collections import Counter

import notes
import places
import sources
from arguments import CONVENTION, FILE, FOLDER, SCRATCH
from imports import WithoutNeighbours
from player import NAME, is_own

with WithoutNeighbours():
    import re

# Patterns for memory addresses: as `repr` writes them, and as bare numbers such as `id` returns.
LABELLED_ADDRESS = r" at 0x[0-9a-fA-F]+\b"
BARE_ADDRESS = r"(?<![\w.])(0x0*[0-9a-fA-F]{12}|\d{14,15})\b"
# `engine/arena/src/text/words.rs` parts a traceback from the bot's output at this line.
TRACEBACK_HEADING = "Python reported:\n"


def repeatable(text: str) -> str:
    """Removes the text that varies between runs: memory addresses and temporary folders."""
    text = re.sub(BARE_ADDRESS, "…", re.sub(LABELLED_ADDRESS, "", text))
    # Replace the scratch folder first, because it may be inside the bot's folder.
    for folder in filter(None, (SCRATCH, FOLDER)):
        text = re.sub(rf"(?<![\w./]){re.escape(folder)}(/|(?![\w.-]))", "./", text)
    return text.replace(f"{NAME}.", "").replace("__course__.", "")


def with_cells(traceback: str) -> str:
    """Names the cell of each place in a notebook that a traceback shows."""

    def located(match: re.Match[str]) -> str:
        source = sources.by_path.get(match[1])
        return f'File "{match[1]}", {source.place(int(match[2]))}' if source else match[0]

    return re.sub(r'File "(.*)", line (\d+)', located, traceback)


def summary(error: BaseException) -> str:
    """Describes an exception in one short line, for a note."""
    message = error.msg if isinstance(error, SyntaxError) else str(error)
    words = [type(error).__name__, " ".join(repeatable(message or "").split())[:200]]
    return ": ".join(filter(None, words))


def absent_name(error: BaseException) -> str | None:
    """The missing global, attribute or file that an exception reports, if any."""
    kinds = NameError, AttributeError, FileNotFoundError
    is_of_kind = isinstance(error, kinds) and not isinstance(error, UnboundLocalError)
    quoted = re.findall(r"'([^']+)'", str(error)) if is_of_kind else []
    return quoted[-1] if quoted else None


def explain(error: BaseException) -> str:
    """Prints an exception's traceback, and returns a summary with the line in the bot's code."""
    if isinstance(error, ModuleNotFoundError):
        # Pyodide adds a note on how to install the module, which a bot cannot do.
        vars(error).pop("__notes__", None)
    with WithoutNeighbours():
        import traceback

        frames = traceback.extract_tb(error.__traceback__)
        shown = [it for it in frames if not it.filename.startswith("<reversi ")][-8:]
        lines = traceback.format_list(shown) + traceback.format_exception_only(type(error), error)
    print(TRACEBACK_HEADING + with_cells("".join(lines)), end="", file=sys.stderr)

    own = [it for it in frames if is_own(it.filename)]
    own = own or [it for it in frames if it.filename == CONVENTION]
    calls = [(it.filename, it.lineno) for it in own] or [(FILE, None)]
    # The last call of an endless recursion may be to any helper, so name the call that repeats.
    is_endless = isinstance(error, RecursionError)
    file, line = Counter(calls[::-1]).most_common(1)[0][0] if is_endless else calls[-1]
    message = str(error)
    if isinstance(error, SystemExit):
        message = "a bot must not call exit(); return a move instead"
    elif isinstance(error, EOFError) and "reading a line" in message:
        # `engine/arena/src/hint.rs` looks for these words.
        message += "; a bot cannot use input()"
    elif isinstance(error, SyntaxError) and error.filename:
        file, line, message = error.filename, error.lineno, error.msg
    elif (absent := absent_name(error)) in notes.absent:
        message += f"; {notes.absent[absent]}"
    place = places.name(file, line)
    callers = [it for it in own if not sources.is_prelude(it.filename)]
    if sources.is_prelude(file) and callers:
        message += f" (called from {places.name(callers[-1].filename, callers[-1].lineno)})"
    elif sources.is_prelude(own[0].filename if own else file) and (
        not own or own[0].name == "<module>"
    ):
        # `engine/cli/grading/trouble.rs` looks for these words.
        message += " (in the prelude, before the bot's own code)"
    # `engine/cli/grading/trouble.rs` looks for "ModuleNotFoundError: " and "ImportError: " here.
    return f"{place}: {type(error).__name__}" + (f": {repeatable(message)}" if message else "")
