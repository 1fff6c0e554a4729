import pickle
import random
from xml.etree import ElementTree

import numpy as np
import pytest
import reversi_course as course
from reversi_arena import Position

BOARDS = ["6x6", "8x8", "hex"]
START = Position.start("6x6")


def random_positions(game, games=20):
    rng = random.Random(1)
    for seed in range(games):
        position = Position.start(game, seed=seed)
        while not position.is_over:
            yield position
            position = position.play(rng.choice(position.legal_moves()))
        yield position


@pytest.mark.parametrize("game", BOARDS)
def test_every_form_of_a_position_gives_the_position_back(game):
    positions = list(random_positions(game))
    assert {it.passes for it in positions} == ({0, 1, 2} if game == "hex" else {0})
    for position in positions:
        copies = [
            Position(str(position), position.passes),
            Position.from_array(position.to_array(), position.side),
            Position.from_array(np.asfortranarray(position.to_array(), "float32"), position.side),
            pickle.loads(pickle.dumps(position)),
            eval(repr(position)),
        ]
        assert set(copies) == {position}
        assert Position.from_board(position.to_board(), position.side) == Position(str(position))


@pytest.mark.parametrize("game", ["6x6", "8x8"])
def test_moves_and_flips_agree_with_the_courses_helpers(game):
    for position in random_positions(game, 5):
        board, me = position.to_board(), position.side
        cells = [position.cell(it) for it in position.legal_moves() if it != "pass"]
        assert cells == course.legal_moves(board, me)
        for cell in cells:
            flips = [position.cell(it) for it in position.flips(cell)]
            assert flips == sorted(course.flips(board, *cell, me))
            assert position.play(cell).to_board() == course.place(board, *cell, me)


@pytest.mark.parametrize(
    "game, name, cell, action",
    [("6x6", "e2", (1, 4), 10), ("8x8", "h8", (7, 7), 63), ("hex", "67", (5, 6), 51)]
    + [("6x6", "pass", "pass", 36), ("hex", "pass", "pass", 81)],
)
def test_a_move_has_three_forms(game, name, cell, action):
    position = Position.start(game)
    for move in (name, cell, action, np.int8(action)):
        forms = position.name(move), position.cell(move), position.action(move)
        assert forms == (name, cell, action)


def test_an_array_shows_the_board_as_the_side_to_move_sees_it():
    own, other = (np.argwhere(plane).tolist() for plane in START.play("c2").to_array())
    assert (own, other) == ([[3, 3]], [[1, 2], [2, 2], [2, 3], [3, 2]])


def test_a_diagram_marks_the_legal_moves():
    assert START.diagram().splitlines()[2:4] == ["2 . . * . . .", "3 . * O X . ."]


def test_a_finished_game_has_a_winner_and_stable_discs():
    end = Position("XXX--- ------ ------ ------ ------ -----O O")
    assert (end.is_over, end.winner, end.discs, end.legal_moves()) == (True, "B", (3, 1), [])
    assert (end.stable("B"), end.stable("W")) == (["a1", "b1", "c1"], ["f6"])
    assert Position("X" + "-" * 34 + "O X").winner == "draw"


@pytest.mark.parametrize("game, cells", [("6x6", 36), ("8x8", 64), ("hex", 61)])
def test_the_drawing_has_each_cell_and_each_disc(game, cells):
    position = Position.start(game)
    circles = ElementTree.fromstring(position._repr_svg_()).findall("{*}circle")
    fills = [it.get("fill") for it in circles]
    assert len({(it.get("cx"), it.get("cy")) for it in circles}) == cells
    assert (fills.count("#111111"), fills.count("#f5f5f5")) == position.discs


@pytest.mark.parametrize(
    "call, error, words",
    [
        (lambda: START.play("a1"), ValueError, "a1 flips no discs, in Position"),
        (lambda: START.play("c2c2"), ValueError, "move 2, c2, is not an empty cell"),
        (lambda: START.play("h8"), ValueError, '"h8" is not a move on 6x6'),
        (lambda: START.play((-1, 2)), ValueError, r"\(-1, 2\) is off the 6x6 board"),
        (lambda: START.play(37), ValueError, "action 37 is out of range"),
        (lambda: START.play(None), TypeError, "a move is a name .* not None"),
        (lambda: START.stable("X"), ValueError, 'a side is "B" or "W", not .X.'),
        (lambda: Position.start("hex").play(8), ValueError, "action 8 is off the hex board"),
        (lambda: Position.start(8), TypeError, "game is 6x6, 8x8 or hex, not 8"),
        (lambda: Position.start("hex").play(23), ValueError, r"36 \(action 23\) flips no"),
        (lambda: Position(START.to_board()), TypeError, "from_board"),
        (lambda: Position("6x6"), ValueError, "Position.start"),
        (lambda: Position("XO X"), ValueError, "not 2 cells"),
        (lambda: Position(str(START), 3), ValueError, "passes is 0, 1 or 2"),
        (lambda: Position.from_board(["......"] * 5, "B"), ValueError, "not 5"),
        (lambda: Position.from_board(["....."] * 6, "B"), ValueError, "row 0 has 5 cells"),
        (lambda: Position.from_board(["..X..."] * 6, "B"), ValueError, r'at \(0, 2\).* not "X"'),
        (lambda: Position.from_board(["B" * 9] * 9, "B"), ValueError, "off the board"),
        (lambda: Position.from_array(np.zeros((6, 6))), ValueError, r"not \(6, 6\)"),
        (lambda: Position.from_array(np.ones((2, 6, 6))), ValueError, "not both 1"),
        (lambda: Position.from_array(np.full((2, 6, 6), np.nan)), ValueError, "NaN"),
    ],
)
def test_bad_input_names_the_value(call, error, words):
    with pytest.raises(error, match=words):
        call()
