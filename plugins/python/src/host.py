"""The main loop of the Python process: loads the bot once, and forks for each game.

Requests arrive on stdin and answers go to stdout, one line each. An answer begins with `=` on
success, or with `?` on failure. The first request is the sources of the prelude, the bot and the
convention, each preceded by its length in 16 digits. The answer says whether the bot loaded.

    start SEED ME         forks a process for one game, which answers until the game ends
    move ME CELLS TIME    answers `ROW COLUMN`, or says what the bot returned instead
    end                   ends the fork; the parent then reports its exit status, as after a crash

`ME` is the bot's colour, and `CELLS` is the board, with one character for each cell. `TIME` is four
words: the seconds left for the move, the increment, the seconds on the game clock, and the clock
that counts, which is `cpu` or `wall`.

An answer begins with `!` if it reports that the fork has ended.

When the bot has run out of time, the judge sends SIGURG. The bot's place then goes to stderr.

A fork does not inherit threads or child processes. If loading the bot leaves any, or the system is
not Linux, the interpreter plays one game without forking. It then answers `end` with `spent`, which
asks the judge to replace the worker. A fork that has started child processes also answers `spent`,
because only replacing the worker kills those processes.
"""

from __future__ import annotations

import gc
import io
import os
import sys
from types import FrameType

import answers
import player
import processes
import reversi_course
import seeding
import sources
from arguments import ALLOWED_PACKAGES, FILE, PACKAGE, PRELUDE

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
else:
    import _signal as signal  # quicker to import than `signal`, which imports `enum`

# This must match `PLACE_PREFIX` in `engine/host/src/output.rs`.
PLACE_PREFIX = "\x1ereversi is at "
# Python specialises a function once it has run about this often.
REHEARSALS = 10


class Channel:
    """The pipes to the judge, moved off stdin and stdout so that the bot cannot disturb them."""

    def __init__(self) -> None:
        self.read = io.FileIO(os.dup(0), "r").read
        self.write = io.FileIO(os.dup(1), "w").write
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        # How many moves the judge has asked for.
        self.moves = 0


def on_timeout(number: int, frame: FrameType | None) -> None:
    # The parent only waits for its fork. Any work here would take CPU time from the fork, which
    # must find the place.
    if frame and frame.f_code is play_in_fork.__code__:
        return
    import overdue

    overdue.watch(frame, lambda place: os.write(2, f"{PLACE_PREFIX}{place}\n".encode()))


def expect_timeouts(channel: Channel) -> None:
    if sys.platform == "win32":
        import timekeeper

        signal.signal(signal.SIGINT, on_timeout)
        timekeeper.start(lambda: channel.moves)
    else:
        signal.signal(signal.SIGURG, on_timeout)


def answer(channel: Channel, text: str) -> None:
    channel.write(answers.one_line(text).encode(errors="replace") + b"\n")


def play(channel: Channel, move: player.Move, seed: int, me: str) -> None:
    seeding.seed(seed)
    answer(channel, answers.start(move, me))
    while (request := channel.read(256).decode().split())[:1] == ["move"]:
        answers.begin_turn(*request[3:])
        channel.moves += 1
        answer(channel, answers.ask(move, *request[1:3]))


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
        answer(channel, f"!Python was killed by signal {os.WTERMSIG(status)}")
    else:
        answer(channel, f"!the bot exited with status {os.WEXITSTATUS(status)}")


def play_in_place(channel: Channel, move: player.Move, seed: int, me: str) -> None:
    processes.use_up_fork()
    play(channel, move, seed, me)
    answer(channel, "=spent")
    os._exit(0)


def rehearse() -> None:
    """Answers some requests for a stand-in bot, before the first fork.

    Python and its libraries adapt their code as it runs. Each fork would otherwise do so again, and
    have to copy every page of memory that it changes.
    """
    turn = reversi_course.turn
    cells = "".join(reversi_course.start_board()).replace(".", answers.LEGAL)
    for _ in range(REHEARSALS):
        answers.begin_turn("1", "0", "inf", "cpu")
        answers.one_line(answers.ask(lambda *it: reversi_course.legal_moves(*it)[0], "B", cells))
        processes.has_children()
    reversi_course.turn = turn


def serve(channel: Channel, move: player.Move) -> None:
    play_game = play_in_fork if processes.can_fork() else play_in_place
    if play_game is play_in_fork:
        rehearse()
    seeding.after_loading()
    # Without this, the garbage collector would write to every memory page in each fork, which
    # forces the kernel to copy the pages.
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
    expect_timeouts(channel)
    seeding.install()
    player.prepare()
    prelude, text, convention_text = (receive_text(channel) for _ in range(3))
    if PRELUDE:
        sources.add(os.path.realpath(PRELUDE), prelude)
    sources.add(FILE, text)
    if ALLOWED_PACKAGES is not None:
        import packages

        packages.install()
    if int(PACKAGE):
        import folders

        folders.enter(int(PACKAGE))
    if convention_text:
        import convention

        move = convention.load(convention_text)
    else:
        move = answers.load()
    if isinstance(move, str):
        answer(channel, move)
    else:
        serve(channel, move)
