"""What a strategy answers."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from mirobridge.geometry import Pose, Vec2


@dataclass(slots=True)
class Wheels:
    """The ground speed of each wheel in m/s, positive forward."""

    left: float
    right: float


@dataclass(slots=True)
class GoToPose:
    """Arrives at `position` at `speed` along `heading`. At zero it stops there, within 5 mm.

    Either end of the robot may lead, unless `front_first` is set.
    """

    position: Vec2
    heading: float = 0
    speed: float = 0
    front_first: bool = False


@dataclass(slots=True)
class Strike:
    """Meets the ball and drives through it toward `target`."""

    target: Vec2


@dataclass(slots=True)
class KeepGoal:
    """Slides along the goal line to where the ball will cross it."""


@dataclass(slots=True)
class Swing:
    """Turns a leg `to` an angle at `speed` rad/s. At 0 it hangs down, and at a right angle it points ahead."""

    to: float
    speed: float


Order: TypeAlias = Wheels | GoToPose | Strike | KeepGoal

# By robot number. A robot with no order stops.
Orders: TypeAlias = dict[int, Order]

# By robot number. A robot with no place takes the referee's.
Places: TypeAlias = Mapping[int, Pose]


class Shape(Enum):
    DOT = 0
    LINE = 1
    ARROW = 2
    CIRCLE = 3
    TEXT = 4


@dataclass(slots=True)
class Drawing:
    """Something that a strategy shows on the console's field, to explain itself."""

    shape: Shape
    at: Vec2
    to: Vec2 | None = None  # the other end of a line or an arrow
    radius: float = 0
    score: float | None = None  # from 0 to 1; better is drawn bolder
    label: str = ""
