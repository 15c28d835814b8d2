"""A simulated session of roulette."""

from itertools import cycle

from games.game.script import Script
from games.money import format_money
from games.roulette.simulation.paying import Paying
from games.roulette.simulation.players import STYLES, Player
from games.roulette.simulation.table import RouletteTable
from games.roulette.wheel import neighbours_of, pocket_name, wheel_of
from games.rulebooks.model import Rulebook
from games.simulation.floor import Floor

# Wrong amounts are the commonest slip, so they are listed more than once.
_MISTAKES = (*("overpaid", "underpaid") * 3, "win_not_paid", "loss_not_taken", "wrongly_paid", "wrongly_taken")
# With the check that a rulebook must have on for each to be a mistake. A bet after the result is paid with no wager.
_PROCEDURE_MISTAKES = {
    "result_wrong": ("result_wrong", "result_wrong"),
    "wager_late": ("wager_out_of_turn", "wager_out_of_turn", "paid_without_wager"),
    "stake_units": ("stake_units",),
    "stake_outside_limits": ("stake_outside_limits",),
}
_NO_SPIN_REASONS = ("ball left the wheel", "too few revolutions", "something fell in the wheel")


def mistakes_for(book: Rulebook) -> list[str]:
    """The mistakes that can be planted: what a rulebook allows is not one."""
    codes = list(_MISTAKES)
    for check, own_codes in _PROCEDURE_MISTAKES.items():
        if book.flag(f"checks.{check}"):
            codes += own_codes
    if not book.flag("procedure.verbal_allowed"):
        codes.append("wager_verbal")
    return codes


def deal(script: Script) -> None:
    floor = Floor(script)
    table = RouletteTable(script, floor)
    script.write("setup", item="minimum", value=format_money(table.minimum))
    script.write("setup", item="maximum", value=format_money(table.maximum))
    floor.seat_everyone()
    styles = STYLES[: len(floor.seats)]
    players = [
        Player(seat, table, style)
        for seat, style in zip(floor.seats, cycle(script.random.sample(styles, len(styles))), strict=False)
    ]
    for _ in script.rounds():
        floor.rotate_when_due()
        table.wronged.clear()
        _take_bets(table, players)
        _spin(table)
        _change_some_patrons(table, floor, players)
    script.plant_the_rest("red", table.unit)


def _take_bets(table: RouletteTable, players: list[Player]) -> None:
    script = table.script
    script.wait(10, 25)
    for player in players:
        if script.chance(92):
            player.play()
    script.wait(10, 20)
    if script.chance(2):
        script.write("no_spin", value=script.random.choice(_NO_SPIN_REASONS))
        script.wait(15, 25)
    if players and script.chance(30):
        script.random.choice(players).add_at_last_moment()
    script.wait(5, 9)


def _spin(table: RouletteTable) -> None:
    script = table.script
    (pocket,) = script.random.choices(wheel_of(table.book), script.plan.weights or None)
    spin = script.write("spin", number=pocket, value=pocket_name(pocket))
    if script.slips("result_wrong"):  # the display shows the pocket beside it, and the dealer pays the true one
        spin.value = pocket_name(neighbours_of(pocket, table.zeros)[1])
        script.plant("result_wrong", spin)
        table.wronged.update(table.layout)
    for player in table.layout:
        script.wait(1, 4)
        Paying(table, spin, pocket, player).settle()


def _change_some_patrons(table: RouletteTable, floor: Floor, players: list[Player]) -> None:
    """Someone with nothing in prison may give up their colour."""
    for player in players:
        if not table.layout[player.seat] and table.script.chance(2):
            floor.seat_someone(player.seat)
            player.buy_in()
