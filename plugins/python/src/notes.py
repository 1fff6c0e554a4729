"""Collects notes for the user about lines of the bot's file that were skipped or overridden."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable

from arguments import FILE

# The judge shows the user every line of output that begins with this prefix.
PREFIX = "reversi: "
MAX_RANGES = 12

lines_by_note: dict[str, set[int]] = {}
# Maps each name that a skipped line might have defined to an explanation. The explanation is added
# to the error message if the bot later fails because that name is missing.
absent: dict[str, str] = {}


def add(note: str, lines: Iterable[int]) -> None:
    lines_by_note.setdefault(note, set()).update(lines)


def describe(lines: set[int]) -> str:
    """Formats line numbers as ranges, as in "lines 3, 7 to 9"."""
    firsts = sorted(line for line in lines if line - 1 not in lines)
    lasts = sorted(line for line in lines if line + 1 not in lines)
    ranges = [f"{a}" if a == b else f"{a} to {b}" for a, b in zip(firsts, lasts)]
    if len(ranges) > MAX_RANGES:
        ranges[MAX_RANGES - 1 :] = [f"and others up to {lasts[-1]}"]
    return ("line " if len(lines) == 1 else "lines ") + ", ".join(ranges)


def announce() -> None:
    """Prints the notes. Call this after loading, since the judge keeps only the latest output."""
    if lines_by_note:
        name = os.path.basename(FILE)
        notes = (f"{PREFIX}{name}, {describe(it)}: {note}" for note, it in lines_by_note.items())
        # Begin with a newline, in case the bot's own output did not end with one.
        print("", *notes, sep="\n", file=sys.__stderr__)
    lines_by_note.clear()
