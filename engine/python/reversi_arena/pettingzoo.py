"""Reversi as an environment for PettingZoo. It needs the wheel's extra `pettingzoo`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Dict

import numpy as np
from numpy.typing import NDArray

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    message = "this module needs PettingZoo: run `pip install pettingzoo`"
    raise ModuleNotFoundError(message, name=error.name) from None

from ._native import Batch

if TYPE_CHECKING:
    from os import PathLike

__all__ = ["env"]

Observation = Dict[str, NDArray[np.int8]]
# Black, and then White.
AGENTS = ("player_0", "player_1")


def env(
    game: str = "6x6",
    *,
    openings: str | PathLike[str] | None = None,
    render_mode: str | None = None,
) -> AECEnv[str, Any, Any]:
    """Makes an environment in which `player_0` is Black and `player_1` is White.

    An observation is a dict with the planes of `Position.to_array` as "observation", with the
    agent's own discs first, and with the legal actions as "action_mask". Actions and rewards are
    those of `Batch`. An illegal action raises ValueError.

    Args:
        game: "6x6", "8x8" or "hex".
        openings: "balanced", "random:PLIES", or the path of a file of openings.
        render_mode: With "ansi", `render` returns the board as text.
    """
    return OrderEnforcingWrapper(ReversiEnv(game, openings, render_mode))


class ReversiEnv(AECEnv[str, Any, Any]):
    metadata = {"name": "reversi_arena_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self, game: str, openings: str | PathLike[str] | None, render_mode: str | None
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f'render_mode is "ansi" or None, not {render_mode!r}')
        self.game, self.openings, self.render_mode = game, openings, render_mode
        self.batch = Batch(game, 1, openings=openings)
        self.possible_agents = list(AGENTS)
        actions = self.batch.legal().shape[1]
        # Each agent has spaces of its own, so that they can be seeded separately.
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in AGENTS}
        self.observation_spaces = {agent: self.new_observation_space() for agent in AGENTS}

    def new_observation_space(self) -> spaces.Dict:
        planes, mask = self.batch.observe()[0], self.batch.legal()[0]
        # On hex, the third plane counts up to two passes.
        return spaces.Dict(
            observation=spaces.Box(0, len(planes) - 1, planes.shape, np.int8),
            action_mask=spaces.Box(0, 1, mask.shape, np.int8),
        )

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def agent_to_move(self) -> str:
        return AGENTS[int(self.batch.sides()[0])]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is None:
            self.batch.reset()
        else:
            self.batch = Batch(self.game, 1, seed=seed, openings=self.openings)
        self.agents = list(AGENTS)
        self.agent_selection = self.agent_to_move()
        self.rewards = dict.fromkeys(AGENTS, 0.0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0.0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos = {agent: {} for agent in AGENTS}

    def observe(self, agent: str) -> Observation:
        planes, mask = self.batch.observe()[0], self.batch.legal()[0].astype(np.int8)
        if agent != self.agent_to_move():
            planes[[0, 1]] = planes[[1, 0]]
            mask[:] = 0
        return {"observation": planes, "action_mask": mask}

    def step(self, action: int | None) -> None:
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            return self._was_dead_step(action)
        (reward,), (has_ended,) = self.batch.step(np.array([action]))
        self.agent_selection = self.agent_to_move()
        self.rewards = {mover: float(reward), self.agent_selection: 0.0 - float(reward)}
        self.terminations = dict.fromkeys(AGENTS, bool(has_ended))
        self._accumulate_rewards()

    def render(self) -> str | None:
        return self.batch.positions()[0].diagram() if self.render_mode else None

    def close(self) -> None:
        """Does nothing, because the environment holds only memory."""
