"""Loads a player once, and forks for each game.

Requests come on standard input and answers go to standard output, a line each. An answer begins
with `=`, or with `?` for a failure. The first request is the file's text and then its convention's,
each after its length in 16 digits. Its answer says that the file has loaded.

    start SEED ME    forks, and answers from the fork
    move ME CELLS    answers `ROW COLUMN`, or says what was returned instead
    end              ends the fork; the parent then says how it ended, as it does after a crash

A fork has neither the threads nor the children of its parent. If loading leaves any, or the
system is not Linux, the interpreter plays one game itself. It then answers `end` with `spent`, to
be replaced. So does a fork that would leave children behind, since they end only with the worker.
"""

from __future__ import annotations

import gc
import io
import os

import answers
import player
import processes
import seeding
from arguments import PACKAGE


class Channel:
    """The judge's pipes, moved out of the player's way."""

    def __init__(self) -> None:
        self.read = io.FileIO(os.dup(0), "r").read
        self.write = io.FileIO(os.dup(1), "w").write
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)


def answer(channel: Channel, text: str) -> None:
    channel.write(answers.one_line(text).encode(errors="replace") + b"\n")


def play(channel: Channel, move: player.Move, seed: int, me: str) -> None:
    seeding.seed(seed)
    answer(channel, answers.start(move, me))
    while (request := channel.read(256).decode().split())[:1] == ["move"]:
        answer(channel, answers.ask(move, *request[1:]))


def play_in_fork(channel: Channel, move: player.Move, seed: int, me: str) -> None:
    child = processes.fork()
    if child == 0:
        try:
            play(channel, move, seed, me)
            if processes.has_children():
                answer(channel, "=spent")
            os._exit(0)
        finally:
            os._exit(1)
    status = os.waitpid(child, 0)[1]
    if os.WIFSIGNALED(status):
        answer(channel, f"?Python was killed by signal {os.WTERMSIG(status)}")
    else:
        answer(channel, f"?it exited with status {os.WEXITSTATUS(status)}")


def play_in_place(channel: Channel, move: player.Move, seed: int, me: str) -> None:
    processes.use_up_fork()
    play(channel, move, seed, me)
    answer(channel, "=spent")
    os._exit(0)


def serve(channel: Channel, move: player.Move) -> None:
    play_game = play_in_fork if processes.can_fork() else play_in_place
    seeding.after_loading()
    # The collector would otherwise touch, and so copy, every page in each fork.
    gc.freeze()
    answer(channel, "=")
    while request := channel.read(256).split():
        if request[0] == b"start":
            play_game(channel, move, int(request[1]), request[2].decode())
        else:
            answer(channel, "=")


def receive_text(channel: Channel) -> str:
    def receive(length: int) -> bytearray:
        received = bytearray()
        while len(received) < length and (more := channel.read(length - len(received))):
            received += more
        return received

    return receive(int(receive(16))).decode()


def main() -> None:
    channel = Channel()
    processes.install()
    seeding.install()
    player.prepare()
    text, convention_text = receive_text(channel), receive_text(channel)
    if int(PACKAGE):
        import folders

        folders.enter(int(PACKAGE))
    if convention_text:
        import convention

        move = convention.load(text, convention_text)
    else:
        move = answers.load(text)
    if isinstance(move, str):
        answer(channel, move)
    else:
        serve(channel, move)
