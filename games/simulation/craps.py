"""A simulated session of craps."""

from games.money import format_money
from games.rulebooks.model import Rulebook
from games.simulation.craps_dealer import CrapsDealer
from games.simulation.craps_players import STYLES, Player
from games.simulation.floor import Floor
from games.simulation.script import Script

# Wrong amounts are the commonest slip, so they are listed more than once.
_MISTAKES = (
    *("overpaid", "underpaid") * 3,
    *("win_not_paid", "loss_not_taken", "wrongly_paid", "wrongly_taken", "commission_wrong", "odds_over_limit"),
)
_PROCEDURE_MISTAKES = {
    "marker_wrong": "marker_wrong",
    "puck_wrong": "puck_wrong",
    "wager_out_of_turn": "wager_late",
    "stake_outside_limits": "stake_outside_limits",
}
_DIE_SIZE_MM = 19


def mistakes_for(book: Rulebook) -> list[str]:
    """The mistakes that can be planted: what a rulebook allows is not one."""
    checked = [code for code, check in _PROCEDURE_MISTAKES.items() if book.flag(f"checks.{check}")]
    return [*_MISTAKES, *checked, *([] if book.flag("procedure.verbal_allowed") else ["wager_verbal"])]


def deal(script: Script, floor: Floor, book: Rulebook, rolls: int) -> None:
    dealer = CrapsDealer(script, floor, book)
    _open_table(script, dealer)
    styles = script.random.sample(STYLES, len(STYLES))
    players = [
        Player(seat, dealer.minimum * script.random.choice((1, 1, 2, 3)), dealer, styles[place % len(styles)])
        for place, seat in enumerate(floor.seats)
    ]
    for seat in floor.seats:
        floor.seat_someone(seat)
    turns = 0
    for roll in range(rolls):
        script.reach(roll)
        floor.rotate_when_due()
        if dealer.turn.new_shooter:
            for player in players:
                if turns and not dealer.held(player.seat) and script.chance(8):
                    floor.seat_someone(player.seat)
            turns += 1
            script.write("shooter", player=players[turns % len(players)].seat)
        script.wait(5, 15)
        for player in players:
            player.style(player)
        shooter = players[turns % len(players)]
        if not dealer.held(shooter.seat, "dont_pass"):
            shooter.keep("pass")
        script.wait(5, 20)
        if script.chance(3):
            script.write("no_roll", value=script.random.choice(("off the table", "cocked", "short throw")))
            script.wait(10, 25)
        dealer.throw()
    script.plant_the_rest("field", dealer.unit)


def _open_table(script: Script, dealer: CrapsDealer) -> None:
    checklist = {item: value.text for item, value in dealer.book.under("equipment").items() if value.text}
    checklist.pop("layout_areas", None)
    checklist["die_size_mm"] = max(checklist["die_size_mm"], str(_DIE_SIZE_MM), key=float)
    checklist["dice_set"] = f"S-{script.random.randint(100, 999)}"
    checklist |= {"minimum": format_money(dealer.minimum), "maximum": format_money(dealer.maximum)}
    for item, value in checklist.items():
        script.write("setup", item=item, value=value)
