"""Tells the user which lines of the player's file were not run as they stand."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable

from arguments import FILE

# The judge passes on each line of output that begins so.
PREFIX = "reversi: "
MAX_RANGES = 12

lines_by_note: dict[str, set[int]] = {}
# The names that skipped lines might have made, each with the words that say so.
absent: dict[str, str] = {}


def add(note: str, lines: Iterable[int]) -> None:
    lines_by_note.setdefault(note, set()).update(lines)


def describe(lines: set[int]) -> str:
    """As in "lines 3, 7 to 9"."""
    firsts = sorted(line for line in lines if line - 1 not in lines)
    lasts = sorted(line for line in lines if line + 1 not in lines)
    ranges = [f"{a}" if a == b else f"{a} to {b}" for a, b in zip(firsts, lasts)]
    if len(ranges) > MAX_RANGES:
        ranges[MAX_RANGES - 1 :] = [f"and others up to {lasts[-1]}"]
    return ("line " if len(lines) == 1 else "lines ") + ", ".join(ranges)


def announce() -> None:
    """Prints the notes. This comes last, since the judge keeps only the end of the output."""
    if lines_by_note:
        name = os.path.basename(FILE)
        notes = (f"{PREFIX}{name}, {describe(it)}: {note}" for note, it in lines_by_note.items())
        # The player's own output may have left a line open.
        print("", *notes, sep="\n", file=sys.__stderr__)
    lines_by_note.clear()
