"""The browser's replacement for `host.py`. It runs under Pyodide, which has no pipes or `fork`.

`engine/browser/src/script.rs` describes the requests.
"""

from __future__ import annotations

from collections.abc import Callable

import answers
import player
import seeding
from arguments import FILE


class Host:
    move: Callable[[list[str], str], object] | str = "?no file is loaded"

    def load(self, text: str) -> str:
        # Write the source to the virtual file system, so that tracebacks can quote its lines.
        with open(FILE, "w", encoding="utf-8") as file:
            file.write(text)
        seeding.seed(0)
        self.move = answers.load(text)
        seeding.after_loading()
        return self.move if isinstance(self.move, str) else "="

    def handle(self, request: str) -> str:
        line, _, text = request.partition("\n")
        command, *words = line.split()
        if command == "load":
            return self.load(text)
        if isinstance(self.move, str):
            return self.move
        if command == "start":
            seeding.seed(int(words[0]))
            return "="
        return answers.ask(self.move, *words)


def main() -> Callable[[str], str]:
    seeding.install()
    player.prepare()
    host = Host()
    return lambda request: answers.one_line(host.handle(request))
