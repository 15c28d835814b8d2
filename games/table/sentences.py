"""A settlement finding in words: what was bet, what was thrown, what was due and why, and what was done."""

from collections.abc import Sequence

from games.log.events import Event, describe_throw
from games.money import Cents, Rounding, format_money
from games.problems import listed
from games.rulebooks.model import BASES, Citation
from games.table.claims import Claim, Rows
from games.table.outcomes import Fate

DONE = {"pay": "paid", "take": "taken", "return": "handed back", "remove": "taken down", "call": "called"}


def settlement(
    throw: Event | None, claims: Sequence[Claim], rows: Rows, due: Cents, rounding: Rounding, cited: Citation
) -> str:
    if len(claims) == 1:
        happened = _what_happened(throw, claims[0], rounding, cited)
    else:
        verb = "won" if claims[0].fate is Fate.WINS else "lost"
        wagers = listed(_in_stack(claim, rounding) for claim in claims)
        happened = f"{wagers} {verb} on {_throw(throw)}"
    together = " in all" if len(claims) > 1 else ""
    return f"{happened}, so {_due(due, claims[0], together)}; {_done(rows, due)}."


def stack_for_nothing(throw: Event | None, row: Event, rows: Rows) -> str:
    amount = format_money(abs(rows.net)) if rows.net else "A stake"
    fate = "won" if row.kind == "pay" else "lost"
    if throw is None:
        return f"{amount} was {DONE[row.kind]} before any throw."
    return f"{amount} was {DONE[row.kind]}, but the player had no unsettled wager that {fate} on {_throw(throw)}."


def _what_happened(throw: Event | None, claim: Claim, rounding: Rounding, cited: Citation) -> str:
    wager, outcome = claim.wager.describe(claim.stake), claim.outcome
    if throw is None:
        return f"{wager} had not been thrown for"
    if outcome is None:
        if claim.wager.line > throw.line:
            return f"{wager} was made after {_throw(throw)}"
        return f"{wager} was not decided by {_throw(throw)}"
    if outcome.fate is Fate.WINS:
        # That it won may be law while the amount is not.
        figure = outcome.cited.basis if outcome.cited else cited.basis
        aside = f" ({BASES[figure]})" if figure != cited.basis and figure in ("assumed", "house") else ""
        return f"{wager} won on {_throw(throw)} {outcome.why}{aside}{_rounded(claim, rounding)}"
    if outcome.fate is Fate.LOSES:
        return f"{wager} lost on {_throw(throw)} {outcome.why}".rstrip()
    if outcome.fate is Fate.STANDS_OFF:
        return f"{wager} was a stand-off on {_throw(throw)}"
    return f"{wager} was {outcome.why} for {_throw(throw)}"


def _in_stack(claim: Claim, rounding: Rounding) -> str:
    wager, outcome = claim.wager.describe(claim.stake), claim.outcome
    if outcome is None or outcome.fate is not Fate.WINS:
        return wager
    return f"{wager} ({format_money(outcome.right_amounts(claim.in_play, rounding)[0])} {outcome.why})"


def _rounded(claim: Claim, rounding: Rounding) -> str:
    if claim.outcome is None or claim.in_play * claim.outcome.ratio % rounding.unit == 0:
        return ""
    way = "to the nearest" if rounding.direction == "nearest" else f"{rounding.direction} to a whole"
    return f", rounded {way} {format_money(rounding.unit)}"


def _throw(throw: Event | None) -> str:
    return f"a throw of {describe_throw(throw)}" if throw and throw.kind == "roll" else "a void throw"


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
