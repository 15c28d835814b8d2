"""A settlement finding in words: what was bet, what came, what was due and why, and what was done."""

from collections.abc import Sequence

from games.log.events import Event
from games.money import Cents, format_money
from games.problems import listed
from games.rulebooks.model import BASES, Citation
from games.table import dues
from games.table.claims import Claim, Difference, Rows
from games.table.outcomes import LOSS, Fate
from games.table.state import Table

DONE = {"pay": "paid", "take": "taken", "return": "handed back", "remove": "taken down", "call": "called"}


def settlement(table: Table, round_row: Event | None, difference: Difference, cited: Citation) -> str:
    claims = difference.claims
    rows = difference.rows
    if difference.late and not any(claim.decided for claim in claims):
        return late_chips(table, round_row, difference)
    if len(claims) == 1:
        happened = _what_happened(table, round_row, claims[0], rows, cited)
    else:
        verb = "won" if claims[0].fate is Fate.WINS else "lost"
        settled = [_in_stack(table, claim, rows) for claim in claims if not claim.kept_up]
        happened = f"{listed(settled)} {verb} on {name_round(table, round_row)}"
    kept = [_stake(claim) for claim in claims if claim.kept_up]
    if kept:
        were = "was" if len(kept) == 1 else "were"
        happened += f", and {listed(kept)} lost and {were} kept up out of the winnings"
    together = " in all" if len(claims) > 1 else ""
    is_itemised = any(claim.outcome and ": " in claim.outcome.why for claim in claims)
    so = ". So" if is_itemised else ", so"
    sentence = f"{happened}{so} {_due(difference.due, claims[0], together)}; {_done(rows, difference.due)}."
    if rows.charge and any(dues.deducts_commission(claim) for claim in claims):
        charge = format_money(rows.charge)
        sentence += f" The record shows {charge} of commission apart, so these amounts are before commission."
    if difference.late:
        sentence += f" Nothing was due on {_late(difference)}, which went down after the result."
    working = stack_working(table, claims)
    return f"{sentence} As a dealer works it, {working}." if working else sentence


def stack_working(table: Table, claims: Sequence[Claim]) -> str:
    """Blank where the game has no way of its own to work one."""
    work_stack = table.wording.work_stack
    if work_stack is None or not claims:
        return ""
    return work_stack(claims, table.chip_values.get(claims[0].wager.player) or table.chip_values.get(None))


def stack_for_nothing(table: Table, round_row: Event | None, row: Event, rows: Rows) -> str:
    amount = format_money(abs(rows.net)) if rows.net else "A stake"
    fate = "won" if row.kind == "pay" else "lost"
    if round_row is None:
        return f"{amount} was {DONE[row.kind]} before any {table.wording.round}."
    that_round = name_round(table, round_row)
    return f"{amount} was {DONE[row.kind]}, but the player had no unsettled wager that {fate} on {that_round}."


def late_chips(table: Table, round_row: Event | None, difference: Difference) -> str:
    paid = format_money(difference.amount)
    return f"{_late(difference)} went down after {name_round(table, round_row)}, so nothing was due; {paid} was paid."


def _late(difference: Difference) -> str:
    return listed([wager.describe(stake) for wager, stake in difference.late])


def _what_happened(table: Table, round_row: Event | None, claim: Claim, rows: Rows, cited: Citation) -> str:
    wager = _stake(claim)
    outcome = claim.outcome
    if round_row is None:
        return f"{wager} had not been {table.wording.played_for}"
    that_round = name_round(table, round_row)
    if outcome is None:
        if claim.wager.line > round_row.line:
            return f"{wager} was made after {that_round}"
        return f"{wager} was not decided by {that_round}"
    # Where the wager's own cards tell the story, "on the round" adds nothing.
    is_own_story = table.narrator is not None and bool(outcome.why) and not table.narrator.name_round()
    on_round = "" if is_own_story else f" on {that_round}"
    if outcome.fate is Fate.WINS:
        # That it won may be law while the amount is not.
        figure = outcome.cited.basis if outcome.cited else cited.basis
        aside = f" ({BASES[figure]})" if figure != cited.basis and figure in ("assumed", "house") else ""
        rounded = table.rounding.describe(claim.in_play * outcome.ratio)
        won = f"{wager} won{on_round} {outcome.why}".rstrip()
        return f"{won}{aside}{rounded}{_deductions(table, claim, rows)}"
    if outcome.fate is Fate.LOSES:
        return f"{wager} lost{on_round} {outcome.why}".rstrip()
    if outcome.fate is Fate.IS_HELD:
        return f"{wager} was {outcome.why} after {that_round}"
    if outcome.fate is Fate.STANDS_OFF:
        hands = outcome.why if table.narrator else ""  # where the round's row shows the result, that says it all
        return f"{wager} was a stand-off{on_round} {hands}".rstrip()
    return f"{wager} was {outcome.why} for {that_round}"


def _stake(claim: Claim) -> str:
    wager = claim.wager.describe(claim.stake)
    if claim.in_play < claim.stake and claim.outcome is LOSS and claim.wager.terms.in_parts:
        return f"{format_money(claim.in_play)} of {wager}"
    if claim.coupon and claim.fate is Fate.LOSES:
        return f"{wager} ({format_money(claim.coupon)} of it a coupon)"
    return wager


def _in_stack(table: Table, claim: Claim, rows: Rows) -> str:
    outcome = claim.outcome
    if outcome is None or outcome.fate is not Fate.WINS:
        return _stake(claim)
    won = outcome.right_amounts(claim.in_play, table.rounding)[0] + claim.taken_apart
    return f"{_stake(claim)} ({format_money(won)} {outcome.why}{_deductions(table, claim, rows)})"


def _deductions(table: Table, claim: Claim, rows: Rows) -> str:
    words = ""
    if claim.losing_chips and not claim.taken_apart:
        words += f", net of the {format_money(claim.losing_chips)} that lost"
    if claim.withheld:
        most = format_money(table.most_payout)
        words += f", less {format_money(claim.withheld)} over the {most} that one {table.wording.round} pays"
    commission = dues.deducted(table, claim, rows)
    if commission:
        words += f", less {format_money(commission)} commission"
    return words


def name_round(table: Table, round_row: Event | None) -> str:
    """What a wager won or lost on."""
    if round_row is None or round_row.kind not in table.vocabulary.starts_round:
        return f"a void {table.wording.round}"
    if table.narrator is not None:
        return table.narrator.name_round() or f"the {table.wording.round}"
    result = table.vocabulary.describe_round(round_row)
    return f"a {table.wording.round} of {result}" if result else f"the {table.wording.round}"


def _due(due: Cents, claim: Claim, together: str) -> str:
    if due:
        return f"{format_money(abs(due))} was {'due' if due > 0 else 'to be taken'}{together}"
    return "it was to be handed back" if claim.fate is Fate.GOES_BACK else "nothing was due either way"


def _done(rows: Rows, due: Cents) -> str:
    if rows.paid and rows.taken:
        return f"{format_money(rows.paid)} was paid and {format_money(rows.taken)} taken"
    if rows.net:
        return f"{format_money(abs(rows.net))} was {'paid' if rows.paid else 'taken'}"
    if rows.last and rows.last.kind == "return":
        return "the stake was left up" if rows.last.value == "stays" else "the stake was handed back"
    return "nothing was paid" if due > 0 else "nothing was taken"
