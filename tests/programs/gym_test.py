"""The simulator as Python steps it. Run it with `mirobridge python`."""

import dataclasses
import tempfile
import unittest
from pathlib import Path
from typing import Any

import numpy as np

from mirobridge import Field, Wheels, strategy_pb2
from mirobridge.gym import Floats, SimulatorError, SoccerEnv, SoccerVectorEnv, observation_of, orders_of

ROBOT_1_VELOCITY = slice(15, 17)


class GymTest(unittest.TestCase):
    def env(self, **task: Any) -> SoccerEnv:  # noqa: ANN401
        env = SoccerEnv(**task)
        self.addCleanup(env.close)
        return env

    def speed_after_half_a_second(self, env: SoccerEnv, share: float) -> float:
        env.reset(seed=1)
        for _ in range(30):
            observation, *_ = env.step([0, 0, -share, -share, 0, 0])
        return float(np.linalg.norm(observation[ROBOT_1_VELOCITY]))

    def test_the_field_has_all_that_the_schema_has(self) -> None:
        names = {one.name for one in dataclasses.fields(Field)}
        self.assertEqual(names, set(strategy_pb2.Field.DESCRIPTOR.fields_by_name))

    def test_an_action_is_a_share_of_the_labs_top_speed(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            lab = Path(folder, "lab.yaml")
            lab.write_text("control: {top_speed: 0.4}")
            self.assertAlmostEqual(self.speed_after_half_a_second(self.env(lab=lab), 0.5), 0.2, delta=0.03)

    def test_nan_stops_the_robot(self) -> None:
        self.assertLess(self.speed_after_half_a_second(self.env(), float("nan")), 0.03)

    def test_each_of_many_fields_plays_as_one_field_with_its_seed_would(self) -> None:
        many = SoccerVectorEnv(40, scatter=True, opponent="chaser")
        self.addCleanup(many.close)
        one = self.env(scatter=True, opponent="chaser")
        many.reset(seed=100)
        one.reset(seed=133)
        for _ in range(50):
            actions: Floats = many.action_space.sample()
            observations, *_ = many.step(actions)
            observation, *_ = one.step(actions[33])
        np.testing.assert_array_equal(observations[33], observation)
        self.assertFalse(np.array_equal(observations[32], observation))

    def test_a_goal_against_ends_the_episode_and_the_next_step_starts_another(self) -> None:
        env = self.env(opponent="default", episode_seconds=600, cycles_a_step=6)
        env.reset(seed=1)
        reward, terminated = 0.0, False
        for _ in range(6000):
            _, reward, terminated, _, _ = env.step(np.zeros(6))
            if terminated:
                break
        self.assertEqual((reward, terminated), (-1, True))
        observation, reward, terminated, _, _ = env.step(np.zeros(6))
        self.assertEqual((reward, terminated), (0, False))
        self.assertLess(abs(observation[0]), 0.01)

    def test_an_episode_is_truncated_when_its_time_is_up(self) -> None:
        env = self.env(episode_seconds=1, cycles_a_step=6)
        env.reset()
        self.assertEqual([env.step(np.zeros(6))[3] for _ in range(10)], [False] * 9 + [True])

    def test_a_strategy_can_see_and_act_as_a_policy_does(self) -> None:
        env = self.env(field="mirosot-middle", scatter=True)
        env.reset(seed=2)
        observation, *_ = env.step(np.ones(10))
        situation = env.situation()
        np.testing.assert_allclose(observation_of(situation), observation, atol=1e-6)
        top = situation.players[4].limits.speed
        self.assertEqual(orders_of([0] * 8 + [-0.5, 7], situation)[4], Wheels(-0.5 * top, top))

    def test_mistakes_are_named(self) -> None:
        with self.assertRaisesRegex(SimulatorError, "absent.yaml"):
            SoccerEnv(lab="absent.yaml")
        with self.assertRaisesRegex(ValueError, r"give \(1, 6\)"):
            self.env().step([1, 1])


if __name__ == "__main__":
    unittest.main()
