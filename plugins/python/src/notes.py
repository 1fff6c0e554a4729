"""Collects notes for the user about lines of the bot's file that were skipped or overridden."""

from __future__ import annotations

import sys
from collections.abc import Iterable

from sources import Source

# The judge shows the user every line of output that begins with this prefix.
PREFIX = "reversi: "
MAX_RANGES = 12

lines_by_note: dict[tuple[Source, str], set[int]] = {}
# Maps each name that a skipped line might have defined to an explanation. The explanation is added
# to the error message if the bot later fails because that name is missing.
absent: dict[str, str] = {}


def add(note: str, source: Source, lines: Iterable[int]) -> None:
    lines_by_note.setdefault((source, note), set()).update(lines)


def describe(lines: set[int]) -> str:
    """Formats line numbers as ranges, as in "lines 3, 7 to 9"."""
    firsts = sorted(line for line in lines if line - 1 not in lines)
    lasts = sorted(line for line in lines if line + 1 not in lines)
    ranges = [f"{a}" if a == b else f"{a} to {b}" for a, b in zip(firsts, lasts)]
    if len(ranges) > MAX_RANGES:
        ranges[MAX_RANGES - 1 :] = [f"and others up to {lasts[-1]}"]
    return ("line " if len(lines) == 1 else "lines ") + ", ".join(ranges)


def describe_in(source: Source, lines: set[int]) -> str:
    """Formats lines of a source. A notebook's are listed by cell, as in "cell 2, line 3"."""
    by_cell: dict[int | None, set[int]] = {}
    for cell, line in map(source.locate, sorted(lines)):
        by_cell.setdefault(cell, set()).add(line)
    parts = [(f"cell {cell}, " if cell else "") + describe(it) for cell, it in by_cell.items()]
    if len(parts) > MAX_RANGES:
        parts[MAX_RANGES - 1 :] = [f"others up to cell {list(by_cell)[-1]}"]
    return " and ".join(parts)


def announce() -> None:
    """Prints the notes. Call this after loading, since the judge keeps only the latest output."""
    if lines_by_note:
        notes = (
            f"{PREFIX}{source.name}, {describe_in(source, lines)}: {note}"
            for (source, note), lines in lines_by_note.items()
        )
        # Begin with a newline, in case the bot's own output did not end with one.
        print("", *notes, sep="\n", file=sys.__stderr__)
    lines_by_note.clear()
