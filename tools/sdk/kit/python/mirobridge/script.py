"""A program that says what to do step by step: drive, then wait."""

import sys

from mirobridge._host import host
from mirobridge.orders import Order, Orders, Wheels
from mirobridge.situation import Situation


class Script:
    """A program has one, and ends when mirobridge does. Making it waits until the robots may move."""

    situation: Situation  # as of the end of the last wait

    def __init__(self) -> None:
        self._orders: Orders = {}
        self._time = 0.0
        host().say_ready(lines_up=False)
        self._await_cycle()

    def drive(self, number: int, left: float, right: float) -> None:
        """Sets one robot's wheels, in m/s, from the next wait on."""
        self.order(number, Wheels(left, right))

    def order(self, number: int, order: Order) -> None:
        """Gives one robot an order from the next wait on, until it is given another."""
        self._orders[number] = order

    def stop(self) -> None:
        """Stops every robot from the next wait on."""
        self._orders.clear()

    def wait(self, seconds: float) -> None:
        """Lets the world run for `seconds`, to the nearest cycle and for one at least.

        Time in which the robots are stopped or disarmed does not count.
        """
        while True:
            host().give_orders(self._orders)
            cycle = self._await_cycle()
            seconds -= cycle
            if seconds <= cycle / 2:
                return

    def _await_cycle(self) -> float:
        """Waits for the next cycle in which the robots may move, and returns how long the last one took."""
        while asked := host().await_question():
            question, self.situation = asked
            before, self._time = self._time, self.situation.time
            if not question.held and not question.HasField("places_for"):
                return self._time - before
            host().give_orders({})
        sys.exit(0)
