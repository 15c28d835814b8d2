"""A simulated session of roulette."""

from games.game.script import Script
from games.game.simulator import Simulator
from games.roulette.wheel import wheel_of
from games.simulation.floor import Floor

_CHIP = 100


def _deal(script: Script) -> None:
    floor = Floor(script)
    floor.seat_everyone()
    wheel = wheel_of(script.book)
    for _ in script.rounds():
        backed = {seat: script.random.choice(wheel) for seat in floor.seats}
        for seat, pocket in backed.items():
            script.write("bet", player=seat, wager="straight", number=pocket, amount=_CHIP)
        script.wait(30, 60)
        winner = script.random.choice(wheel)
        script.write("spin", number=winner)
        for seat, pocket in backed.items():
            if pocket == winner:
                script.write("pay", player=seat, amount=35 * _CHIP)
            else:
                script.write("take", player=seat)
    script.plant_the_rest("red", _CHIP)


SIMULATOR = Simulator(table_prefix="RO", mistakes=lambda book: [], deal=_deal)
