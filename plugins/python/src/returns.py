"""Keeps the frame of the function that the judge calls, to tell later which `return` it reached.

A frame that has ended still knows its last line. So the adapter only has to catch the frame as it
starts, and the bot's code runs untraced at its full speed.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable
from types import CodeType, FrameType

import player

# The code of the functions that may be asked for a move.
watched: list[CodeType] = []
# The frame of the first of those functions that was called since `begin`.
frame: FrameType | None = None


def watch(functions: Iterable[object]) -> None:
    codes = (getattr(function, "__code__", None) for function in functions)
    watched[:] = [it for it in codes if type(it) is CodeType and player.is_own(it.co_filename)]
    install()


if sys.version_info >= (3, 12):
    # Since Python 3.12, setting a profile function for each move would be slow.
    TOOL = 4  # an ID that Python reserves for no kind of tool

    def on_start(code: CodeType, offset: int) -> None:
        global frame
        frame = frame or sys._getframe(1)

    def install() -> None:
        if sys.monitoring.get_tool(TOOL) is None:
            sys.monitoring.use_tool_id(TOOL, "reversi")
        sys.monitoring.register_callback(TOOL, sys.monitoring.events.PY_START, on_start)
        for code in watched:
            sys.monitoring.set_local_events(TOOL, code, sys.monitoring.events.PY_START)

    def begin() -> None:
        end()

else:

    def on_event(called: FrameType, event: str, argument: object) -> None:
        global frame
        if event == "call" and called.f_code in watched:
            frame = called
        # `end` is called first if the bot's function was never reached.
        if frame or called.f_code is end.__code__:
            sys.setprofile(None)

    def install() -> None:
        pass

    def begin() -> None:
        if watched and sys.getprofile() is None:
            sys.setprofile(on_event)


def end() -> None:
    """Releases the frame, and with it the local variables of the bot's function."""
    global frame
    frame = None


def locate() -> tuple[str | None, str | None]:
    """The place of the bot's answer, and the function's name if it ended without a `return`."""
    if frame is None:
        return None, None
    import places

    code = frame.f_code
    line = places.of_return(code, frame.f_lineno or code.co_firstlineno, frame.f_lasti)
    if line:
        return places.name(code.co_filename, line), None
    return places.name(code.co_filename, code.co_firstlineno), code.co_name
