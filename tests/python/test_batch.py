import copy
import pickle
from pathlib import Path

import numpy as np
import pytest
from reversi_arena import Batch, Position


@pytest.mark.parametrize("game", ["6x6", "8x8", "hex"])
def test_a_batch_steps_as_single_positions_do(game):
    batch, rng, results = Batch(game, 8), np.random.default_rng(1), set()
    for turn in range(400):
        before, legal = batch.positions(), batch.legal()
        assert np.array_equal(batch.observe(), [it.to_array() for it in before])
        assert batch.sides().tolist() == ["BW".index(it.side) for it in before]
        for position, mask in zip(before, legal):
            names = [position.name(it) for it in np.flatnonzero(mask)]
            assert names == (position.legal_moves() or ["pass"])

        actions = (rng.random(legal.shape) + legal).argmax(axis=1)
        rewards, ends = batch.step(actions)
        for old, new, action, reward, end in zip(before, batch.positions(), actions, rewards, ends):
            assert new == (old if old.is_over else old.play(action))
            has_just_ended = new.is_over and not old.is_over
            result = {old.side: 1, "draw": 0}.get(new.winner, -1)
            assert (reward, end) == (result if has_just_ended else 0, new.is_over)
        results.update(rewards)
        if turn % 3 == 0:
            batch.reset(ends)
            assert not any(it.is_over for it in batch.positions())
    assert results == {-1, 0, 1}


@pytest.mark.parametrize(
    "actions, error, words",
    [
        ([8, 8, 0], ValueError, r"board 2: action 0 \(a1\) flips no discs"),
        ([8, 36, 8], ValueError, r"board 1: action 36 \(pass\) is not allowed"),
        ([8, 8, -1], ValueError, "board 2: action -1 is out of range"),
        (np.array([8, 8, 2**40 + 8]), ValueError, "board 2: action 1099511627784 is out of range"),
        ([8, 8], ValueError, r"the shape \(3,\).* not \(2,\)"),
        ([[8, 8, 8]], ValueError, r"not \(1, 3\)"),
        (8, ValueError, r"not \(\)"),
        ([8.0, 8.0, 8.5], TypeError, "must be integers, not float64"),
        ([True, True, True], TypeError, "must be integers, not bool"),
        ([8, None, 8], TypeError, "must be integers, not object"),
    ],
)
def test_a_bad_step_is_refused_and_changes_no_board(actions, error, words):
    batch = Batch("6x6", 3)
    with pytest.raises(error, match=words):
        batch.step(actions)
    assert batch.positions() == [Position.start("6x6")] * 3


def test_actions_may_be_any_array_of_integers():
    wanted = [Position.start("6x6").play(it) for it in ("c2", "b3")]
    strided, swapped = np.array([13, 0, 8])[::-2], np.array([8, 13], ">i4")
    for actions in ((8, 13), np.array([8, 13], "uint8"), strided, swapped):
        batch = Batch("6x6", 2)
        batch.step(actions)
        assert batch.positions() == wanted


def test_reset_takes_a_mask_and_refuses_numbers_that_could_be_indices():
    batch, start = Batch("6x6", 2), Position.start("6x6")
    batch.step([8, 8])
    with pytest.raises(TypeError, match="True or False"):
        batch.reset([0, 1])
    batch.reset([False, True])
    assert batch.positions() == [start.play("c2"), start]


def test_games_start_from_the_openings_in_turn():
    Path("openings.txt").write_text("c2\nc2b2\nb3\n")
    batch, start = Batch("6x6", 2, openings=Path("openings.txt")), Position.start("6x6")
    assert batch.positions() == [start.play("c2"), start.play("c2b2")]
    batch.reset()
    assert batch.positions() == [start.play("b3"), start.play("c2")]


def test_the_seed_decides_the_openings_and_the_bots_actions():
    def games(seed):
        batch = Batch("hex", 40, seed=seed, openings="balanced")
        for bot in ("random", "mcts:playouts=200", "champion:level=2"):
            batch.step(batch.bot_actions(bot))
        return batch.positions()

    assert games(1) == games(1) != games(2)


def test_a_copy_of_a_batch_goes_on_as_the_batch_does():
    def go_on(batch):
        batch.step(batch.bot_actions("random"))
        batch.reset([True, False, False])
        return batch.positions()

    batch = Batch("hex", 3, seed=9, openings="random:4")
    go_on(batch)
    copies = [copy.copy(batch), copy.deepcopy(batch), pickle.loads(pickle.dumps(batch))]
    assert list(map(go_on, copies)) == [go_on(batch)] * 3


def test_a_batch_is_not_unpickled_with_other_openings():
    Path("openings.txt").write_text("c2\n")
    pickled = pickle.dumps(Batch("6x6", 1, openings="openings.txt"))
    assert len(pickle.loads(pickled)) == 1
    Path("openings.txt").write_text("b3\n")
    with pytest.raises(ValueError, match="file of openings has changed"):
        pickle.loads(pickled)


def test_a_stock_bot_plays_only_where_it_is_asked_and_as_well_as_in_a_match():
    batch, points = Batch("6x6", 100), 0
    for _ in range(70):
        is_white = batch.sides() == 1
        strong = batch.bot_actions("champion:level=8", is_white)
        assert np.array_equal(strong == -1, ~is_white)
        rewards, ends = batch.step(np.where(is_white, strong, batch.bot_actions("random")))
        points += np.where(is_white, rewards, -rewards).sum()
    assert ends.all()
    assert points >= 96


def test_a_bot_has_other_random_numbers_on_each_board():
    batch = Batch("8x8", 100)
    for _ in range(12):
        batch.step(batch.bot_actions("random"))
    assert len(set(batch.positions())) == 100


@pytest.mark.parametrize(
    "call, words",
    [
        (lambda: Batch("7x7", 1), '"7x7" is not a game'),
        (lambda: Batch("6x6", 0), "size must be from 1 to 1,000,000, not 0"),
        (lambda: Batch("6x6", 10**12), "size must be from 1 to 1,000,000"),
        (lambda: Batch("6x6", 1, seed=-1), "seed cannot be negative"),
        (lambda: Batch("6x6", 1, openings="balance"), "did you mean `balanced`"),
        (lambda: Batch("6x6", 1).bot_actions("huose"), "house"),
        (lambda: Batch("6x6", 1).bot_actions("champion:level=11"), "from 1 to 10"),
        (lambda: Batch("6x6", 1).bot_actions("gtp:command=true"), "not a stock bot"),
    ],
)
def test_bad_settings_are_refused(call, words):
    with pytest.raises(ValueError, match=words):
        call()
