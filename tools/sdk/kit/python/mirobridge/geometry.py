"""Points and poses in the plane of the field."""

from __future__ import annotations

import math
from dataclasses import dataclass


@dataclass(slots=True)
class Vec2:
    """A point or a vector in the plane of the field."""

    x: float
    y: float

    def __add__(self, other: Vec2) -> Vec2:
        return Vec2(self.x + other.x, self.y + other.y)

    def __sub__(self, other: Vec2) -> Vec2:
        return Vec2(self.x - other.x, self.y - other.y)

    def __neg__(self) -> Vec2:
        return Vec2(-self.x, -self.y)

    def __mul__(self, factor: float) -> Vec2:
        return Vec2(self.x * factor, self.y * factor)

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> Vec2:
        return Vec2(self.x / divisor, self.y / divisor)

    def dot(self, other: Vec2) -> float:
        return self.x * other.x + self.y * other.y

    def length(self) -> float:
        return math.hypot(self.x, self.y)

    def distance_to(self, other: Vec2) -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def angle(self) -> float:
        """Counter-clockwise from +x."""
        return math.atan2(self.y, self.x)

    def unit(self) -> Vec2:
        """The unit vector along this one, or +x if it is zero."""
        size = self.length()
        return self / size if size > 0 else Vec2(1, 0)


@dataclass(slots=True)
class Pose:
    """Where a robot stands, and where its front points."""

    position: Vec2
    heading: float = 0
