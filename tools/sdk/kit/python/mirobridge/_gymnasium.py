"""Gymnasium's base classes and spaces where it is installed, and the little of them that is needed where it is not."""

import importlib
import importlib.util
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

gymnasium = importlib.import_module("gymnasium") if importlib.util.find_spec("gymnasium") else None


class Box:
    """Arrays of one shape, between two bounds."""

    def __init__(self, bound: float, shape: tuple[int, ...]) -> None:
        self.shape = shape
        self.dtype = np.dtype(np.float32)
        self.low = np.full(shape, -bound, self.dtype)
        self.high = np.full(shape, bound, self.dtype)
        self.seed()

    def seed(self, seed: int | None = None) -> None:
        self._random = np.random.default_rng(seed)

    def sample(self) -> NDArray[np.float32]:
        bounded = np.isfinite(self.high).all()
        values = self._random.uniform(self.low, self.high) if bounded else self._random.normal(size=self.shape)
        return values.astype(np.float32)

    def contains(self, values: ArrayLike) -> bool:
        array = np.asarray(values)
        return array.shape == self.shape and bool(((self.low <= array) & (array <= self.high)).all())


def box(bound: float, shape: tuple[int, ...]) -> Box:
    return cast(Box, gymnasium.spaces.Box(-bound, bound, shape, np.float32)) if gymnasium else Box(bound, shape)


def next_step_metadata() -> dict[str, Any]:
    """Says that a field starts its next episode at the step after the one that ended the last."""
    modes = getattr(gymnasium.vector, "AutoresetMode", None) if gymnasium else None
    return {"autoreset_mode": modes.NEXT_STEP if modes else "NextStep"}


if TYPE_CHECKING or gymnasium is None:

    class Env:
        def reset(self, *, seed: int | None = None) -> object:
            return None

    class VectorEnv:
        pass

else:
    Env = gymnasium.Env
    VectorEnv = gymnasium.vector.VectorEnv
