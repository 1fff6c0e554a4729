"""Finds out where a bot is stuck, after the bot has run out of time.

The bot runs on for a moment, while the frames that are on its stack are traced. A frame that
returns was only a helper. The lines that the other frames visit show which loop does not end.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import FrameType

import answers
import places
import player
from imports import WithoutNeighbours

with WithoutNeighbours():
    import ast


class Call:
    """A running function of the bot, and the range of lines on which it has been seen."""

    def __init__(self, frame: FrameType, loops: list[ast.stmt]) -> None:
        self.frame, self.file = frame, frame.f_code.co_filename
        self.lines = {frame.f_lineno} if frame.f_lineno else set()
        self.loops = [it for it in loops if it.lineno >= frame.f_code.co_firstlineno]

    def loops_in_progress(self) -> list[ast.stmt]:
        """The loops that the function has not been seen to leave, from the outermost."""
        first, last = min(self.lines, default=0), max(self.lines, default=0)
        return [it for it in self.loops if places.spans(it, first, last)]


class Stack:
    """The calls that have not returned since the time ran out, from the outermost."""

    def __init__(self, frames: list[FrameType], report: Callable[[str], object]) -> None:
        self.report = report
        loops = {file: loops_of(file) for file in {it.f_code.co_filename for it in frames}}
        self.calls = [Call(it, loops[it.f_code.co_filename]) for it in frames]
        index = places.first_recursive([(it.f_code, it.f_lineno) for it in frames])
        self.recursive_call = None if index is None else place_of(frames[index])

    def place(self) -> str:
        """The likeliest cause: a `while` loop, then too deep a search, then a `for` loop."""
        loops = [(call.file, it) for call in self.calls for it in call.loops_in_progress()]
        whiles = [(file, it) for file, it in loops if isinstance(it, ast.While)]
        if whiles or (loops and not self.recursive_call):
            file, loop = (whiles or loops)[-1]
            return places.name(file, loop.lineno)
        return self.recursive_call or place_of(self.calls[-1].frame)

    def trace(self, frame: FrameType, event: str, argument: object) -> object:
        call = self.calls[-1]
        if frame is not call.frame:
            return self.trace
        if event == "return":
            self.calls.pop()
        elif event == "line" and frame.f_lineno not in call.lines:
            call.lines.add(frame.f_lineno)
        else:
            return self.trace
        if self.calls:
            self.report(self.place())
        else:
            sys.settrace(None)
        return self.trace


def loops_of(file: str) -> list[ast.stmt]:
    return [it for it in places.nodes_of(file) if isinstance(it, (ast.For, ast.While))]


def place_of(frame: FrameType) -> str:
    return places.name(frame.f_code.co_filename, frame.f_lineno)


def watch(frame: FrameType | None, report: Callable[[str], object]) -> None:
    """Reports the place of the bot that runs in `frame`, and again as that becomes clearer."""
    answers.flush()
    frames: list[FrameType] = []
    while frame:
        if player.is_own(frame.f_code.co_filename):
            frames.insert(0, frame)
        frame = frame.f_back
    if frames:
        stack = Stack(frames, report)
        report(stack.place())
        for it in frames:
            it.f_trace = stack.trace
        # A frame's own trace function works only while there is a global one.
        sys.settrace(lambda *_: None)
