import numpy as np
import pyspiel
import pytest
import reversi_arena as arena
from pettingzoo.test import api_test, seed_test
from reversi_arena.pettingzoo import env


def test_ten_thousand_random_games_agree_with_open_spiel_move_by_move():
    othello, batch = pyspiel.load_game("othello"), arena.Batch("8x8", 10_000)
    states, passes = {board: othello.new_initial_state() for board in range(len(batch))}, 0
    while states:
        boards, sides = list(states), batch.sides()
        # OpenSpiel's first plane has the empty cells.
        theirs = np.array([it.observation_tensor() for it in states.values()], "int8")
        assert np.array_equal(batch.observe()[boards], theirs.reshape(-1, 3, 8, 8)[:, 1:])
        masks = [it.legal_actions_mask() for it in states.values()]
        assert np.array_equal(batch.legal()[boards], masks)

        actions = batch.bot_actions("random")
        passes += (actions[boards] == 64).sum()
        rewards, ends = batch.step(actions)
        for board in boards:
            state = states[board]
            assert state.current_player() == sides[board]
            state.apply_action(actions[board])
            assert state.is_terminal() == ends[board]
            assert state.returns()[sides[board]] == rewards[board]
            if ends[board]:
                del states[board]
    assert passes > 1000
    assert len(set(batch.positions())) > 9990


@pytest.mark.parametrize("game", ["6x6", "8x8", "hex"])
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
def test_the_environment_passes_pettingzoos_own_tests(game):
    api_test(env(game))
    seed_test(lambda: env(game, openings="random:3"))


def test_the_environment_rewards_the_winner_and_shows_each_agent_its_own_discs():
    played = arena.match("random", "stable", 1).played[0]
    game = env("6x6", render_mode="ansi")
    game.reset()
    for position, move in zip(played.positions, played.moves):
        game.step(position.action(move))
    assert played.winner == "W"
    assert game.rewards == {"player_0": -1, "player_1": 1}
    assert tuple(game.observe(it)["observation"][0].sum() for it in game.agents) == played.discs
    assert game.render() == played.positions[-1].diagram()


def test_each_report_goes_into_pandas():
    report = arena.match("random", "stable", 4)
    standings, games = report.to_pandas(), report.to_pandas("games")
    assert standings.set_index("name").wins.to_dict() == {"stable": 4, "random": 0}
    assert standings.as_black_wins.tolist() == [2, 0]
    assert games.winner.tolist() == ["W", "B", "W", "B"]

    mistakes = arena.review("random", "stable", 2).to_pandas()
    assert (mistakes.better_value > mistakes.played_value).tolist() == [True, True]
    assert arena.review("champion", "random", 2).to_pandas().played.tolist() == []
    rating = arena.rating("house").to_pandas().iloc[0]
    assert rating.rating_low < 419 < rating.rating_high
