"""Prints how many steps a second one library makes in random 8x8 games, on one core.

At each step, the library gives the observations and the legal moves, and chooses a random legal
move. The argument is a key of LIBRARIES, or "memory" for the growth of `Batch`'s memory in MB.
Nothing is printed if the library is not installed.
"""

from __future__ import annotations

import os
import random
import resource
import sys
import time
from importlib import import_module
from typing import Any, Callable

BOARDS = 1024
SECONDS = 2
# A function that makes some steps, and returns their number.
Stepper = Callable[[], int]


def batch(choose: Callable[[Any, Any], Any]) -> Stepper:
    boards = import_module("reversi_arena").Batch("8x8", BOARDS)

    def step() -> int:
        boards.observe()
        _, ends = boards.step(choose(boards, boards.legal()))
        boards.reset(ends)
        return BOARDS

    return step


def batch_alone() -> Stepper:
    return batch(lambda boards, _: boards.bot_actions("random"))


def batch_with_numpy() -> Stepper:
    rng = import_module("numpy").random.default_rng(1)
    return batch(lambda _, legal: (rng.random(legal.shape, "float32") + legal).argmax(axis=1))


def pgx() -> Stepper:
    """Each step is one compiled function, which chooses the actions and resets finished games."""
    jax, game = import_module("jax"), import_module("pgx").make("othello")
    experimental = import_module("pgx.experimental")
    step_all = jax.vmap(experimental.auto_reset(game.step, game.init))

    def advance(state: Any, key: Any) -> Any:
        key, for_actions, for_resets = jax.random.split(key, 3)
        actions = experimental.act_randomly(for_actions, state.legal_action_mask)
        return step_all(state, actions, jax.random.split(for_resets, BOARDS)), key

    compiled, key = jax.jit(advance), jax.random.PRNGKey(1)
    state = jax.vmap(game.init)(jax.random.split(key, BOARDS))

    def step() -> int:
        nonlocal state, key
        state, key = compiled(state, key)
        jax.block_until_ready((state.observation, state.legal_action_mask))
        return BOARDS

    return step


def open_spiel() -> Stepper:
    game = import_module("pyspiel").load_game("othello")

    def play() -> int:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.observation_tensor()
            state.apply_action(random.choice(state.legal_actions()))
        return len(state.history())

    return play


def rust_reversi() -> Stepper:
    new_board = import_module("rust_reversi").Board

    def play() -> int:
        board, steps = new_board(), 0
        while not board.is_game_over():
            board.get_board_matrix()
            if legal := board.get_legal_moves_vec():
                board.do_move(random.choice(legal))
            else:
                board.do_pass()
            steps += 1
        return steps

    return play


LIBRARIES = {
    "Batch": batch_alone,
    "Batch with NumPy's choice": batch_with_numpy,
    "pgx": pgx,
    "OpenSpiel": open_spiel,
    "rust-reversi": rust_reversi,
}


def steps_per_second(step: Stepper) -> float:
    step()
    steps, began = 0, time.perf_counter()
    while (seconds := time.perf_counter() - began) < SECONDS:
        steps += step()
    return steps / seconds


def growth_in_mb(step: Stepper) -> float:
    """How much the peak memory grows between the 1,000th and the 100,000th step of each board."""
    peaks = []
    for count in (1000, 99_000):
        for _ in range(count):
            step()
        peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
    return peaks[1] - peaks[0]


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    try:
        if sys.argv[1] == "memory":
            print(growth_in_mb(batch_alone()))
        else:
            print(steps_per_second(LIBRARIES[sys.argv[1]]()))
    except ImportError:
        return


main()
