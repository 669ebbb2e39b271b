"""What stands on the field when there is no match. docs/how-to/scenes.md is the manual."""

from dataclasses import dataclass

from mirobridge.geometry import Vec2


@dataclass(slots=True)
class Obstacle:
    """A disc of `radius` about one corner, or a polygon, counter-clockwise. Walls are polygons."""

    corners: list[Vec2]
    radius: float


@dataclass(slots=True)
class FloorLine:
    points: list[Vec2]
    width: float


@dataclass(slots=True)
class Goal:
    """One that moves goes to and fro along its path, from time 0."""

    path: list[Vec2]
    radius: float
    speed: float


@dataclass(slots=True)
class Target:
    """A sphere that the ball's centre is to pass through."""

    position: Vec2
    height: float
    radius: float


@dataclass(slots=True)
class Scene:
    name: str
    obstacles: list[Obstacle]
    lines: list[FloorLine]
    goals: list[Goal]
    targets: list[Target]
