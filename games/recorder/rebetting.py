"""The entries that bet again on what the last round decided."""

from games.game.shorthand import Cells, EntryError
from games.live.carrying import standing_row
from games.log.writer import event_cells
from games.money import format_money
from games.recorder.table_so_far import WINNERS_ONLY, TableSoFar
from games.recorder.unfolding import Unfolding
from games.table.claims import Claim
from games.table.outcomes import Fate


def repeat(player: str | None, table: TableSoFar) -> list[Cells]:
    """Put back what came down, for one player or for all. A coupon is spent, so only chips go back."""
    if table.way == WINNERS_ONLY:
        raise EntryError("Only winners are being entered, so there is nothing to repeat. For every wager, type all.")
    if player in table.revalued:
        raise EntryError("This colour has another player or value now, so enter its chips afresh.")
    rows = _last_bets(player, table.unfolding) if table.unfolding else _came_down(player, table)
    if not rows:
        example = f"3 {table.game.shorthand.examples.wager}"
        raise EntryError(
            f"The last {table.game.wording.round} took down nothing to repeat. "
            f"Name the wager, with no amount: {example}."
        )
    return rows


def _last_bets(player: str | None, unfolding: Unfolding) -> list[Cells]:
    """As they stood when the round began, whatever was added in the course of it."""
    replay = unfolding.as_if_decided()
    rows = []
    for bet in unfolding.to_repeat:
        is_down = replay.table.layout.find(bet.player or "", bet.wager or "", bet.number)
        if player in (None, bet.player) and not is_down:
            rows.append(event_cells(replay.game.vocabulary, bet))
    return rows


def _came_down(player: str | None, table: TableSoFar) -> list[Cells]:
    vocabulary = table.game.vocabulary
    rows = []
    for (owner, name, number), claim in table.replay.settlement.claims.items():
        if player not in (None, owner) or owner in table.revalued:
            continue
        chips = _chips(claim)
        if not (claim.decided and chips and table.game.shorthand.is_repeated(name)):
            continue
        starts_on = None if claim.wager.terms.travels else number
        kept_up = any(loser.claim is claim for loser in table.seat(owner).netted())
        if kept_up or table.replay.table.layout.find(owner, name, starts_on):
            continue
        row = vocabulary.row_about("bet", owner, name, starts_on)
        row.value = standing_row(vocabulary, claim.wager).value  # how the player divided it
        rows.append(event_cells(vocabulary, row) | {"amount": chips})
    return rows


def press(player: str, amount: str | None, table: TableSoFar) -> Cells:
    """Add to the player's one winner that stayed up. With no ``amount``, double it."""
    own_claims = [claim for claim in table.replay.settlement.claims.values() if claim.wager.player == player]
    winners = [claim for claim in own_claims if claim.fate is Fate.WINS and claim.stays]
    if len(winners) != 1:
        example = f"3 {table.game.shorthand.examples.wager} 6"
        raise EntryError(f"A press needs just one winner that stayed up. Name the wager: {example}.")
    (winner,) = winners
    row = table.game.vocabulary.row_about("bet", player, winner.wager.terms.name, winner.wager.number)
    return event_cells(table.game.vocabulary, row) | {"amount": amount or _chips(winner)}


def _chips(claim: Claim) -> str:
    """A stake as an amount's cell, without any coupon. It is blank if that leaves nothing."""
    if claim.blind:
        return "?"
    return format_money(claim.stake - claim.coupon) if claim.stake > claim.coupon else ""
