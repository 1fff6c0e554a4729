"""The browser's replacement for `host.py`. It runs under Pyodide, which has no pipes or `fork`.

`engine/browser/src/script.rs` describes the requests.
"""

from __future__ import annotations

import os
import signal
from collections.abc import Callable
from types import FrameType

import answers
import player
import seeding
import sources
from arguments import FILE, FOLDER


def add_source(path: str, text: str) -> None:
    # Write the source to the virtual file system, so that tracebacks can quote its lines.
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)
    sources.add(path, text)


class Host:
    move: Callable[[list[str], str], object] | str = "?no file is loaded"

    def load(self, text: str) -> str:
        add_source(FILE, text)
        seeding.seed(0)
        self.move = answers.load()
        seeding.after_loading()
        return self.move if isinstance(self.move, str) else "="

    def handle(self, request: str) -> str:
        line, _, text = request.partition("\n")
        command, *words = line.split()
        if command == "include":
            add_source(os.path.join(FOLDER, line.partition(" ")[2]), text)
            return "="
        if command == "load":
            os.environ["REVERSI_GOAL"] = words[0]
            return self.load(text)
        if isinstance(self.move, str):
            return self.move
        if command == "start":
            seeding.seed(int(words[0]))
            return "="
        answers.begin_turn(*words[2:])
        return answers.ask(self.move, *words[:2])


def start(report: Callable[[str], object]) -> Callable[[str], str]:
    """Returns the handler for requests. `report` is told where the bot is after a timeout."""

    def on_timeout(number: int, frame: FrameType | None) -> None:
        import overdue

        overdue.watch(frame, report)

    signal.signal(signal.SIGURG, on_timeout)
    seeding.install()
    player.prepare()
    host = Host()
    return lambda request: answers.one_line(host.handle(request))


def main() -> object:
    return start
