"""Robot 0 drives to four points, one after another."""

import math

from mirobridge import Orders, Player, Situation, Strategy, Vec2, Wheels, play

POINTS = [Vec2(0.4, 0.3), Vec2(-0.4, 0.3), Vec2(0.4, -0.3), Vec2(-0.4, -0.3)]
NEAR = 0.02  # m; a robot that is nearer than this has arrived
MAX_SPEED = 0.4  # m/s
SPEED_GAIN = 2.5  # m/s for each metre of distance
TURN_GAIN = 5.0  # rad/s for each radian of heading error


def go_to_point(robot: Player, target: Vec2) -> Wheels:
    offset = target - robot.position
    heading_error = math.remainder(offset.angle() - robot.heading, math.tau)
    speed = min(SPEED_GAIN * offset.length(), MAX_SPEED) * max(math.cos(heading_error), 0)
    turn_rate = TURN_GAIN * heading_error
    difference = turn_rate * robot.limits.track / 2
    return Wheels(speed - difference, speed + difference)


class VisitPoints(Strategy):
    def __init__(self) -> None:
        self.reached = 0

    def decide(self, situation: Situation) -> Orders:
        if not situation.players:
            return {}
        robot = situation.players[0]
        target = POINTS[self.reached % len(POINTS)]
        if robot.position.distance_to(target) < NEAR:
            self.reached += 1
            print(f"reached point {self.reached} at {situation.time:.1f} s")
        return {robot.number: go_to_point(robot, target)}


play(VisitPoints())
