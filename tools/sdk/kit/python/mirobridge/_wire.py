"""Between the values that a strategy knows and their messages."""

from collections.abc import Iterable
from typing import cast

from mirobridge import strategy_pb2 as wire
from mirobridge.geometry import Vec2
from mirobridge.orders import Drawing, GoToPose, KeepGoal, Order, Strike, Wheels
from mirobridge.scene import FloorLine, Goal, Obstacle, Scene, Target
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


def read_points(points: Iterable[wire.Vec2]) -> list[Vec2]:
    return [Vec2(point.x, point.y) for point in points]


def read_scene(scene: wire.Scene) -> Scene:
    return Scene(
        scene.name.decode(errors="replace"),
        [Obstacle(read_points(shape.corners), shape.radius) for shape in scene.obstacles],
        [FloorLine(read_points(line.points), line.width) for line in scene.lines],
        [Goal(read_points(goal.path), goal.radius, goal.speed) for goal in scene.goals],
        [Target(Vec2(target.at.x, target.at.y), target.height, target.radius) for target in scene.targets],
    )


def read_field(field: wire.Field) -> Field:
    return Field(
        name=field.name.decode(errors="replace"),
        robots_per_team=field.robots_per_team,
        length=field.length,
        width=field.width,
        goal=GoalBox(field.goal.width, field.goal.depth),
        goal_area=GoalBox(field.goal_area.width, field.goal_area.depth),
        penalty_area=GoalBox(field.penalty_area.width, field.penalty_area.depth),
        centre_circle_radius=field.centre_circle_radius,
        penalty_mark=field.penalty_mark,
        free_ball_mark=Vec2(field.free_ball_mark.x, field.free_ball_mark.y),
        robot_size=field.robot_size,
        ball_radius=field.ball_radius,
        ball_deceleration=field.ball_deceleration,
        wall_bounce=field.wall_bounce,
        floor_bounce=field.floor_bounce,
        scene=read_scene(field.scene) if field.HasField("scene") else None,
        corner=field.corner,
        goal_area_arc=GoalBox(field.goal_area_arc.width, field.goal_area_arc.depth),
        penalty_arc_radius=field.penalty_arc_radius,
        free_ball_distance=field.free_ball_distance,
        robot_height=field.robot_height,
        ball_mass=field.ball_mass,
        ball_friction=field.ball_friction,
        ball_drag=field.ball_drag,
        ball_twist_loss=field.ball_twist_loss,
        ball_wall_friction=field.ball_wall_friction,
        robot_bounce=field.robot_bounce,
        ball_robot_friction=field.ball_robot_friction,
        robot_mass=field.robot_mass,
    )


def read_restart(restart: wire.Restart) -> Restart:
    return Restart(RestartKind(restart.kind), restart.ours, Vec2(restart.ball.x, restart.ball.y))


def read_player(robot: wire.Player) -> Player:
    return Player(
        robot.number,
        Vec2(robot.x, robot.y),
        robot.heading,
        Vec2(robot.vx, robot.vy),
        robot.spin,
        robot.unseen_for,
        Limits(
            robot.top_speed,
            robot.acceleration,
            robot.track,
            robot.turn_gain,
            robot.hardest_acceleration,
            robot.spin_acceleration,
            robot.cornering,
            robot.response,
            robot.braking,
        ),
        robot.strength,
        robot.range if robot.HasField("range") else None,
        LineReading(robot.line.left, robot.line.right) if robot.HasField("line") else None,
        robot.leg if robot.HasField("leg") else None,
    )


def read_opponent(robot: wire.Opponent) -> Opponent:
    heading = robot.heading if robot.HasField("heading") else None
    return Opponent(robot.number, Vec2(robot.x, robot.y), heading, Vec2(robot.vx, robot.vy), robot.unseen_for)


def read_game(game: wire.Game) -> Game:
    defenders, attackers = game.defenders, game.attackers
    return Game(
        game.goals_for,
        game.goals_against,
        game.time_left if game.HasField("time_left") else None,
        read_restart(game.restart) if game.HasField("restart") else None,
        game.since_restart,
        CrowdLimit(defenders.goal_area, defenders.both_areas),
        CrowdLimit(attackers.goal_area, attackers.both_areas),
    )


def read_ball(ball: wire.Ball) -> Ball:
    return Ball(Vec2(ball.x, ball.y), Vec2(ball.vx, ball.vy), ball.unseen_for, ball.height, ball.climb)


def read_situation(situation: wire.Situation, field: Field) -> Situation:
    return Situation(
        field,
        situation.time,
        read_ball(situation.ball) if situation.HasField("ball") else None,
        [read_player(robot) for robot in situation.players],
        [read_opponent(robot) for robot in situation.opponents],
        read_game(situation.game),
    )


def write_point(point: Vec2, message: wire.Vec2) -> None:
    message.x = point.x
    message.y = point.y


def write_order(number: int, order: Order, message: wire.Order) -> None:
    message.number = number
    if isinstance(order, Wheels):
        message.wheels.left = order.left
        message.wheels.right = order.right
    elif isinstance(order, GoToPose):
        write_point(order.position, message.go_to_pose.position)
        message.go_to_pose.heading = order.heading
        message.go_to_pose.speed = order.speed
        message.go_to_pose.front_first = order.front_first
    elif isinstance(order, Strike):
        write_point(order.target, message.strike)
    elif isinstance(order, KeepGoal):
        message.keep_goal.SetInParent()
    else:
        raise TypeError(
            f"robot {number}'s order is {order!r}; give Wheels(...), GoToPose(...), Strike(...) or KeepGoal()"
        )


def write_drawing(drawing: Drawing, message: wire.Drawing) -> None:
    message.shape = cast("wire.Drawing.Shape.ValueType", drawing.shape.value)
    write_point(drawing.at, message.at)
    write_point(drawing.to or drawing.at, message.to)
    message.radius = drawing.radius
    if drawing.score is not None:
        message.score = drawing.score
    message.label = drawing.label.encode(errors="replace")
