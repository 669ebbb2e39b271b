"""The simulator, stepped from Python, in Gymnasium's shape. docs/how-to/gym.md is the manual.

Gymnasium is not needed. Where it is installed, these are its `Env` and `VectorEnv`, with its spaces.
"""

import math
import os
import shutil
import socket
import subprocess
import weakref
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mirobridge import gym_pb2, strategy_pb2
from mirobridge._channel import Channel
from mirobridge._gymnasium import Env, VectorEnv, box, next_step_metadata
from mirobridge._wire import read_field, read_situation
from mirobridge.orders import Orders, Wheels
from mirobridge.situation import Situation

Floats: TypeAlias = NDArray[np.float32]
Flags: TypeAlias = NDArray[np.bool_]
Info: TypeAlias = dict[str, Any]
Path: TypeAlias = str | os.PathLike[str]

BALL_SIZE = 4
PLAYER_SIZE = 7
OPPONENT_SIZE = 4


class SimulatorError(RuntimeError):
    """The simulator could not start, or could not go on."""


def observation_of(situation: Situation) -> Floats:
    """What `step` would give for `situation`, so that a policy can play as a strategy. What is not known is zero."""
    robots = situation.field.robots_per_team
    ball = np.zeros(BALL_SIZE, np.float32)
    players = np.zeros((robots, PLAYER_SIZE), np.float32)
    opponents = np.zeros((robots, OPPONENT_SIZE), np.float32)
    if situation.ball is not None:
        at, velocity = situation.ball.position, situation.ball.velocity
        ball[:] = at.x, at.y, velocity.x, velocity.y
    for player in situation.players:
        at, velocity, heading = player.position, player.velocity, player.heading
        if player.number < robots:
            players[player.number] = (
                at.x,
                at.y,
                math.cos(heading),
                math.sin(heading),
                velocity.x,
                velocity.y,
                player.spin,
            )
    # Unidentified robots take the numbers that the taught ones leave.
    free = sorted(set(range(robots)) - {robot.number for robot in situation.opponents})
    for robot in situation.opponents:
        if robot.number < robots or free:
            row = robot.number if robot.number < robots else free.pop(0)
            opponents[row] = robot.position.x, robot.position.y, robot.velocity.x, robot.velocity.y
    return np.concatenate([ball, players.ravel(), opponents.ravel()])


def orders_of(action: ArrayLike, situation: Situation) -> Orders:
    """What `step` would make of `action`."""
    shares = np.clip(np.asarray(action, np.float32).reshape(-1, 2), -1, 1).tolist()
    return {
        player.number: Wheels(*(share * player.limits.speed for share in shares[player.number]))
        for player in situation.players
        if player.number < len(shares)
    }


def _end(channel: Channel, process: "subprocess.Popen[bytes]") -> None:
    channel.close()
    process.wait()


class SoccerVectorEnv(VectorEnv):
    """Many fields at once. One whose episode has ended starts its next at the next `step`, with no reward."""

    def __init__(
        self,
        num_envs: int,
        *,
        lab: Path | None = None,
        field: Path | None = None,
        opponent: Path = "still",
        cycles_a_step: int = 1,
        episode_seconds: float = 30,
        scatter: bool = False,
    ) -> None:
        """`lab` brings its calibrated robots, ball, delay and noise. `opponent` is any strategy that `match` takes.

        A cycle is 1/60 s. With `scatter`, episodes start from anywhere, and not from a kick-off.
        """
        program = os.environ.get("MIROBRIDGE") or shutil.which("mirobridge")
        if program is None:
            raise SimulatorError(
                "mirobridge is not on the PATH; run this as `mirobridge python FILE`, or set MIROBRIDGE"
            )
        words = [program, "gym", "--fields", str(num_envs), "--cycles", str(cycles_a_step)]
        words += ["--seconds", str(episode_seconds), *(["--scatter"] if scatter else [])]
        for flag, path in ("lab", lab), ("field", field), ("opponent", opponent):
            words += [] if path is None else [f"--{flag}={os.fspath(path)}"]
        ours, its = socket.socketpair()
        with its:
            process = subprocess.Popen(words, stdin=its.fileno(), start_new_session=True)
        self._channel = Channel(ours)
        self._finalizer = weakref.finalize(self, _end, self._channel, process)

        self.field = self._situation_in(self._receive()).field
        self.num_envs = num_envs
        self.metadata = next_step_metadata()
        observation_size = BALL_SIZE + (PLAYER_SIZE + OPPONENT_SIZE) * self.field.robots_per_team
        action_size = 2 * self.field.robots_per_team
        self.single_observation_space = box(math.inf, (observation_size,))
        self.single_action_space = box(1, (action_size,))
        self.observation_space = box(math.inf, (num_envs, observation_size))
        self.action_space = box(1, (num_envs, action_size))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        """Field N gets `seed` + N. With no seed, each goes on to its next episode."""
        request = gym_pb2.Request(reset=gym_pb2.Request.Reset(seed=seed))
        return self._rows(self._ask(request).observations), {}

    def step(self, actions: ArrayLike) -> tuple[Floats, Floats, Flags, Flags, Info]:
        """Each row is left and right for each robot, from -1 to 1 of its top speed. NaN stops that robot."""
        array = np.asarray(actions, np.float32)
        if array.shape != self.action_space.shape:
            raise ValueError(f"the actions have the shape {array.shape}; give {self.action_space.shape}")
        reply = self._ask(gym_pb2.Request(actions=array.tobytes()))
        rewards, terminated, truncated = self._rows(reply.outcomes).T
        return self._rows(reply.observations), rewards, terminated > 0, truncated > 0, {}

    def situation(self, index: int) -> Situation:
        """One field's last observation, as a strategy would get it."""
        return self._situation_in(self._ask(gym_pb2.Request(describe=range(self.num_envs)[index])))

    def close(self, **_: object) -> None:
        self._finalizer()

    def _ask(self, request: gym_pb2.Request) -> gym_pb2.Reply:
        if not self._finalizer.alive:
            raise SimulatorError("the simulator has been closed")
        self._channel.send(request)
        return self._receive()

    def _receive(self) -> gym_pb2.Reply:
        reply = gym_pb2.Reply()
        if not self._channel.receive(reply) or reply.failure:
            self.close()
            raise SimulatorError(
                reply.failure.decode(errors="replace") or "the simulator has ended; its message is above"
            )
        return reply

    def _rows(self, content: bytes) -> Floats:
        return np.frombuffer(content, np.float32).reshape(self.num_envs, -1).copy()

    @staticmethod
    def _situation_in(reply: gym_pb2.Reply) -> Situation:
        question = strategy_pb2.Question.FromString(reply.question)
        return read_situation(question.situation, read_field(question.field))


class SoccerEnv(Env):
    """One field. It takes the keyword arguments of `SoccerVectorEnv`."""

    def __init__(self, **task: Any) -> None:  # noqa: ANN401
        self._fields = SoccerVectorEnv(1, **task)
        self.field = self._fields.field
        self.observation_space = self._fields.single_observation_space
        self.action_space = self._fields.single_action_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        observations, info = self._fields.reset(seed=seed)
        return observations[0], info

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, Info]:
        observations, rewards, terminated, truncated, info = self._fields.step(np.reshape(action, (1, -1)))
        return observations[0], float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def situation(self) -> Situation:
        """The last observation, as a strategy would get it."""
        return self._fields.situation(0)

    def close(self) -> None:
        self._fields.close()
