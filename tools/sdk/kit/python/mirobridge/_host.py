"""mirobridge, as a strategy program sees it."""

import functools
import os
import socket
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from mirobridge import strategy_pb2 as wire
from mirobridge._channel import Channel
from mirobridge._wire import read_field, read_situation, write_drawing, write_order, write_point
from mirobridge.orders import Drawing, Orders, Places, Swing
from mirobridge.situation import Situation

CHANNEL_DESCRIPTOR = 3


def own_modules() -> list[bytes]:
    """The files that were imported from the strategy's folder, so that saving any of them reloads it."""
    folder = Path(sys.argv[0]).resolve().parent
    files = (getattr(module, "__file__", None) for module in list(sys.modules.values()))
    return [os.fsencode(file) for file in files if isinstance(file, str) and Path(file).is_relative_to(folder)]


class Host:
    def __init__(self) -> None:
        try:
            self._channel = Channel(socket.socket(fileno=os.dup(CHANNEL_DESCRIPTOR)))
        except OSError:
            sys.exit(f"This is a strategy. Play it with `mirobridge run --strategy {sys.argv[0]}`.")
        self._field = read_field(wire.Field())

    def say_ready(self, *, lines_up: bool) -> None:
        self._channel.send(wire.Answer(ready=wire.Ready(stays_put=not lines_up, files=own_modules())))

    def say_failed(self, cause: str) -> None:
        self._channel.send(wire.Answer(failure=cause.encode(errors="replace")))

    def await_question(self) -> tuple[wire.Question, Situation] | None:
        """None when mirobridge has no more."""
        question = wire.Question()
        if not self._channel.receive(question):
            return None
        if question.HasField("field"):
            self._field = read_field(question.field)
        return question, read_situation(question.situation, self._field)

    def give_orders(
        self, orders: Orders, drawings: Iterable[Drawing] = (), swings: Mapping[int, Swing] | None = None
    ) -> None:
        if not isinstance(orders, Mapping):
            raise TypeError(f"decide returned {orders!r}; return orders by robot number, such as {{0: KeepGoal()}}")
        answer = wire.Answer()
        for number, order in orders.items():
            write_order(number, order, answer.orders.add())
        for number, swing in (swings or {}).items():
            answer.swings.add(number=number, to=swing.to, speed=swing.speed)
        for drawing in drawings:
            write_drawing(drawing, answer.drawings.add())
        self._channel.send(answer)

    def give_places(self, places: Places) -> None:
        answer = wire.Answer()
        for number, pose in places.items():
            write_point(pose.position, answer.places.add(number=number, heading=pose.heading).position)
        self._channel.send(answer)


@functools.cache
def host() -> Host:
    """The one that started this program. If none did, the program ends with a message."""
    return Host()
