"""The Gymnasium environments, which `gymnasium.make` and `make_vec` build by their id.

    env = gymnasium.make("pilot2048:pilot2048/2048-v0", size=(4, 4), four_chance=0.1)

An observation is the board as uint8 exponents, shaped (rows, columns). An action is an index of
DIRECTIONS, and its reward is the merge score. `info["action_mask"]` has a 1 for each legal move. An
illegal move changes nothing. An episode terminates when no move is legal.

After `reset(seed=s)`, the episodes are the games 0, 1, 2 and so on of `bench(seed=s)`.
"""

import operator
import sys
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeAlias

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box, Discrete
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import _engine
from ._arguments import MAX_SEED, NO_STEP_LIMIT, SizeLike, chance, whole
from ._board import DIRECTIONS, BoardLike, size_and_starts, trusted

__all__ = ["Env", "VectorEnv"]

_Boards: TypeAlias = NDArray[np.uint8]
_Flags: TypeAlias = NDArray[np.bool_]
_Info: TypeAlias = dict[str, Any]

_METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 8}
_MAX_ENVS = 10_000_000


class _Batch:
    """The games behind an environment, with their seeding and drawing."""

    def __init__(
        self,
        count: int,
        size: SizeLike | None,
        four_chance: float,
        start: BoardLike | None,
        render_mode: str | None,
        most_steps: int = NO_STEP_LIMIT,
    ) -> None:
        if render_mode not in (None, *_METADATA["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi' or 'rgb_array', not {render_mode!r}")
        self.size, starts = size_and_starts(size, start)
        self.space = Box(0, _engine.max_exponent(self.size), self.size, np.uint8)
        settings = (self.size, starts, chance("four_chance", four_chance), most_steps)
        self._games = _engine.Games(settings, [(0, 0)] * count)
        self._generator: np.random.Generator | None = None

    @property
    def games(self) -> _engine.Games:
        if self._generator is None:
            raise ResetNeeded("call reset() on the whole environment first")
        return self._games

    def new_seed(self, generator: np.random.Generator, its_seed: int | None) -> int | None:
        """A seed for the games, if the environment has another generator than at its last reset."""
        if generator is self._generator:
            return None
        self._generator = generator
        # A generator that was assigned to `np_random` has no known seed.
        is_known = its_seed is not None and its_seed >= 0
        return its_seed if is_known else int(generator.integers(MAX_SEED, dtype=np.uint64))

    def draw(self, index: int, render_mode: str) -> Any:
        rows, score, _, _ = self.games.state(index)
        if render_mode == "ansi":
            return f"{trusted(rows)}\nScore {score}\n"
        width, rgba = _engine.pixels(rows)
        return np.frombuffer(rgba, np.uint8).reshape(-1, width, 4)[..., :3].copy()


def _wrapped(seed: int | None) -> int | None:
    """Gymnasium's seeds may be longer than the engine's."""
    return None if seed is None else seed & MAX_SEED


def _refuse_unknown(options: _Info | None, known: Sequence[str] = ()) -> None:
    if unknown := sorted(set(options or ()) - set(known)):
        raise ValueError(f"reset has no option {unknown[0]!r}")


class Env(gymnasium.Env[_Boards, SupportsIndex]):
    """One game.

    Args:
        size: Rows and columns, each from 2 to 8. The default is that of `start`, or (4, 4).
        four_chance: The chance that a new tile is a 4.
        start: A board that every episode begins on, in any form that Board takes.
        render_mode: "ansi" for text, or "rgb_array" for a picture.
    """

    metadata = _METADATA

    def __init__(
        self,
        size: SizeLike | None = None,
        four_chance: float = 0.1,
        start: BoardLike | None = None,
        render_mode: str | None = None,
    ) -> None:
        self._batch = _Batch(1, size, four_chance, start, render_mode)
        self.observation_space = self._batch.space
        self.action_space = Discrete(len(DIRECTIONS))
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: _Info | None = None
    ) -> tuple[_Boards, _Info]:
        """Begins the first game of `seed`, or else the next game."""
        _refuse_unknown(options)
        super().reset(seed=seed)
        seed = self._batch.new_seed(self.np_random, self.np_random_seed)
        games = self._batch.games
        games.reset([(0, _wrapped(seed))])
        return self._observed(games.boards(), games.legal_moves())

    def step(self, action: SupportsIndex) -> tuple[_Boards, float, bool, bool, _Info]:
        """Makes a move, and adds the new tile."""
        try:
            move = operator.index(action).to_bytes(8, sys.byteorder, signed=True)
        except (TypeError, OverflowError):
            raise ValueError(f"action must be a whole number from 0 to 3, not {action!r}") from None
        board, legal, reward, lost, _ = self._batch.games.step(move, False)
        observation, info = self._observed(board, legal)
        return observation, memoryview(reward).cast("d")[0], bool(lost[0]), False, info

    def action_masks(self) -> _Flags:
        """The legal moves, by the name that Stable-Baselines3's MaskablePPO asks for."""
        return np.frombuffer(self._batch.games.legal_moves(), np.bool_)

    def render(self) -> Any:
        """The board as text or as an RGB array, as `render_mode` says; None without one."""
        return self.render_mode and self._batch.draw(0, self.render_mode)

    def _observed(self, board: bytearray, legal: bytearray) -> tuple[_Boards, _Info]:
        info = {"action_mask": np.frombuffer(legal, np.int8)}
        return np.ndarray(self._batch.size, np.uint8, board), info


class VectorEnv(gymnasium.vector.VectorEnv[_Boards, ArrayLike, NDArray[Any]]):
    """Many games, stepped in one call. It gives what Gymnasium's SyncVectorEnv of Env would.

    Args:
        num_envs: How many games. The arguments that follow it are as for Env.
        max_episode_steps: An episode is truncated after this many steps, legal or not.
        autoreset_mode: When an episode that has ended is reset. By default that is the next step,
            which ignores its action.
    """

    def __init__(
        self,
        num_envs: int = 1,
        size: SizeLike | None = None,
        four_chance: float = 0.1,
        start: BoardLike | None = None,
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.num_envs = whole("num_envs", num_envs, 1, _MAX_ENVS)
        limit = NO_STEP_LIMIT if max_episode_steps is None else max_episode_steps
        limit = whole("max_episode_steps", limit, 1, NO_STEP_LIMIT)
        self._batch = _Batch(self.num_envs, size, four_chance, start, render_mode, limit)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**_METADATA, "autoreset_mode": self.autoreset_mode}
        self.render_mode = render_mode
        self.single_observation_space = self._batch.space
        self.single_action_space = Discrete(len(DIRECTIONS))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: _Info | None = None
    ) -> tuple[_Boards, _Info]:
        """Resets every game, or those where `options["reset_mask"]` is True.

        Game i gets the seed `seed + i`, or `seed[i]`. Without a seed, its next game begins.
        """
        _refuse_unknown(options, ["reset_mask"])
        chosen = np.ones(self.num_envs, np.bool_)
        if options:
            chosen = self._for_each_game("reset_mask", options["reset_mask"], "b", "a boolean")
            # The other games must have begun.
            _ = self._batch.games
        seeds: list[int | None] = [None] * self.num_envs
        if seed is None or isinstance(seed, int):
            super().reset(seed=seed)
        elif isinstance(seed, Sequence) and len(seed) == self.num_envs:
            seeds = [None if each is None else whole("seed", each, 0, MAX_SEED) for each in seed]
        else:
            raise ValueError(f"seed must be an int or a list of {self.num_envs}, not {seed!r}")
        first = self._batch.new_seed(self.np_random, self.np_random_seed)
        if first is not None:
            seeds = [first + index if own is None else own for index, own in enumerate(seeds)]
        games = self._batch.games
        games.reset([(index, _wrapped(seeds[index])) for index in np.flatnonzero(chosen).tolist()])
        return self._observed(games.boards(), games.legal_moves())

    def step(
        self, actions: ArrayLike
    ) -> tuple[_Boards, NDArray[np.float64], _Flags, _Flags, _Info]:
        """Makes a move in each game."""
        moves = self._for_each_game("actions", actions, "iu", "a whole number")
        games, mode = self._batch.games, self.autoreset_mode
        boards, legal, rewards, *ends = games.step(
            moves.astype(np.int64, copy=False).tobytes(), mode is AutoresetMode.NEXT_STEP
        )
        terminated, truncated = (np.frombuffer(end, np.bool_) for end in ends)
        observations, info = self._observed(boards, legal)
        if mode is AutoresetMode.SAME_STEP and (ended := terminated | truncated).any():
            observations, info = self._reset_now(ended, observations, info)
        return observations, np.frombuffer(rewards, np.float64), terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        """Each board as text or as an RGB array, as `render_mode` says; None without one."""
        if self.render_mode is None:
            return None
        return tuple(self._batch.draw(index, self.render_mode) for index in range(self.num_envs))

    def _for_each_game(self, name: str, given: ArrayLike, kinds: str, what: str) -> NDArray[Any]:
        array = np.asarray(given)
        if array.shape != (self.num_envs,) or array.dtype.kind not in kinds:
            raise ValueError(
                f"{name} must have {what} for each of the {self.num_envs} games, "
                f"not {array.dtype} of shape {array.shape}"
            )
        return array

    def _observed(self, boards: bytearray, legal: bytearray) -> tuple[_Boards, _Info]:
        info = {
            "action_mask": np.ndarray((self.num_envs, len(DIRECTIONS)), np.int8, legal),
            "_action_mask": np.ones(self.num_envs, np.bool_),
        }
        return np.ndarray((self.num_envs, *self._batch.size), np.uint8, boards), info

    def _reset_now(self, ended: _Flags, last: _Boards, info: _Info) -> tuple[_Boards, _Info]:
        """Begins the next games, and moves the ends of the last ones into the info."""
        indices = np.flatnonzero(ended).tolist()
        final_boards = np.full(self.num_envs, None, object)
        for index in indices:
            final_boards[index] = last[index].copy()
        final_masks = info["action_mask"] * ended[:, None]
        games = self._batch.games
        games.reset([(index, None) for index in indices])
        observations, info = self._observed(games.boards(), games.legal_moves())
        return observations, info | {
            "final_obs": final_boards,
            "_final_obs": ended,
            "final_info": {"action_mask": final_masks, "_action_mask": ended.copy()},
            "_final_info": ended.copy(),
        }
