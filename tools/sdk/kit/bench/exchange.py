"""What `mirobridge bench` times: a strategy that takes the whole situation, orders every robot, and does not think."""

from mirobridge import Orders, Situation, Strategy, Wheels, play


class Thoughtless(Strategy):
    def decide(self, situation: Situation) -> Orders:
        return {player.number: Wheels(0.1, 0.2) for player in situation.players}


play(Thoughtless())
