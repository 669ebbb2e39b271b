"""Strategies for mirobridge, in Python. docs/how-to/strategy-python.md is the manual.

Units are metres, seconds and radians. The origin is the centre spot, the team attacks +x, y is to its left, and
angles turn counter-clockwise. The simulator that steps by itself is in `mirobridge.gym`.
"""

from mirobridge.geometry import Pose, Vec2
from mirobridge.orders import Drawing, GoToPose, KeepGoal, Order, Orders, Places, Shape, Strike, Swing, Wheels
from mirobridge.scene import Scene
from mirobridge.script import Script
from mirobridge.situation import (
    Ball,
    CrowdLimit,
    Field,
    Game,
    GoalBox,
    Limits,
    LineReading,
    Opponent,
    Player,
    Restart,
    RestartKind,
    Situation,
)
from mirobridge.strategy import Strategy, play

__all__ = [
    "Ball",
    "CrowdLimit",
    "Drawing",
    "Field",
    "Game",
    "GoToPose",
    "GoalBox",
    "KeepGoal",
    "Limits",
    "LineReading",
    "Opponent",
    "Order",
    "Orders",
    "Places",
    "Player",
    "Pose",
    "Restart",
    "RestartKind",
    "Scene",
    "Script",
    "Shape",
    "Situation",
    "Strategy",
    "Strike",
    "Swing",
    "Vec2",
    "Wheels",
    "play",
]
