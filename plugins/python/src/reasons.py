"""Turns a bot's exception into an error message that is the same in every run."""

from __future__ import annotations

import os
import sys

import notes
from arguments import CONVENTION, FILE, FOLDER, SCRATCH
from imports import WithoutNeighbours
from player import NAME

with WithoutNeighbours():
    import re

# Patterns for memory addresses: as `repr` writes them, and as bare numbers such as `id` returns.
LABELLED_ADDRESS = r" at 0x[0-9a-fA-F]+\b"
BARE_ADDRESS = r"(?<![\w.])(0x0*[0-9a-fA-F]{12}|\d{14,15})\b"


def repeatable(text: str) -> str:
    """Removes the text that varies between runs: memory addresses and temporary folders."""
    text = re.sub(BARE_ADDRESS, "…", re.sub(LABELLED_ADDRESS, "", text))
    # Replace the scratch folder first, because it may be inside the bot's folder.
    for folder in filter(None, (SCRATCH, FOLDER)):
        text = re.sub(rf"(?<![\w./]){re.escape(folder)}(/|(?![\w.-]))", "./", text)
    return text.replace(f"{NAME}.", "").replace("__course__.", "")


def absent_name(error: BaseException) -> str | None:
    """The missing global, attribute, file or module that an exception reports, if any."""
    kinds = NameError, AttributeError, FileNotFoundError, ModuleNotFoundError
    is_of_kind = isinstance(error, kinds) and not isinstance(error, UnboundLocalError)
    quoted = re.findall(r"'([^']+)'", str(error)) if is_of_kind else []
    return quoted[-1] if quoted else None


def explain(error: BaseException) -> str:
    """Prints an exception's traceback, and returns a summary with the line in the bot's code."""
    with WithoutNeighbours():
        import traceback

        frames = traceback.extract_tb(error.__traceback__)
        shown = [it for it in frames if not it.filename.startswith("<reversi ")][-8:]
        lines = traceback.format_list(shown) + traceback.format_exception_only(type(error), error)
    print(*lines, sep="", end="", file=sys.stderr)

    own = [it for it in frames if it.filename.startswith(FOLDER) and "-packages" not in it.filename]
    own = own or [it for it in frames if it.filename == CONVENTION]
    file, line = (own[-1].filename, own[-1].lineno) if own else (FILE, None)
    message = str(error)
    if isinstance(error, SystemExit):
        message = "a bot must not call exit(); return a move instead"
    elif isinstance(error, EOFError):
        message += "; a bot cannot use input(), unless it is run with program:command=…"
    elif isinstance(error, SyntaxError) and error.filename:
        file, line, message = error.filename, error.lineno, error.msg
    elif (absent := absent_name(error)) in notes.absent:
        message += f"; {notes.absent[absent]}"
    name = os.path.basename(file) if file == CONVENTION else os.path.relpath(file, FOLDER)
    place = name + (f", line {line}" if line else "")
    # `engine/cli/grading/trouble.rs` looks for "ModuleNotFoundError: " and "ImportError: " here.
    return f"{place}: {type(error).__name__}" + (f": {repeatable(message)}" if message else "")
