"""Judging the commission on a round's payments: on a win, on a winner that stays up, or missed earlier."""

from collections.abc import Sequence

from games.log.events import Event
from games.money import Cents, format_money
from games.problems import listed
from games.table import dues
from games.table.charges import report_charge
from games.table.claims import Claim, Rows
from games.table.outcomes import Fate
from games.table.state import Table


def judge_win_charge(table: Table, claims: Sequence[Claim], rows: Rows, row: Event) -> None:
    if rows.charge_row is None and len(claims) == 1 and _leaves_owing_nothing(claims[0]):
        return
    if _needs_no_judging(claims, rows):
        return
    charges = [_right_charges(table, claim) for claim in claims]
    due = sum([right[0] for right in charges])
    least = sum(map(min, charges))
    most = sum(map(max, charges))
    known = not any(claim.blind and claim.commission for claim in claims)
    charged: Cents | None = None
    is_right = False
    if rows.charge_row:
        charged = rows.charge
        is_right = charged in charges[0] if len(claims) == 1 else least <= charged <= most
        if known and not is_right:
            _report(table, claims, rows.charge_row, due, charged)
    elif due or any(dues.missed_commission(claim) for claim in claims):
        # Winnings that are short by just the commission show that it was charged.
        short = sum([dues.won_or_lost(table, claim)[0] for claim in claims]) - rows.net
        is_right = known and not rows.unread and 0 < short <= most
        if is_right:
            charged = short
        elif due:
            table.ledger.skip("commission", row.line, wager=next(claim.wager for claim in claims if claim.commission))
    if charged and is_right:
        charged -= _collect_missed(table, claims, charged)
    for claim, right in zip(claims, charges, strict=True):
        if claim.stays and claim.decided and claim.commission:
            _carry_charge(claim, charged if len(claims) == 1 or charged is None else right[0])


def _needs_no_judging(claims: Sequence[Claim], rows: Rows) -> bool:
    """A commission that was deducted has been judged with the winnings. One on an unknown result cannot be."""
    deducting = [claim for claim in claims if claim.commission and claim.commission.is_deducted]
    if rows.charge_row is None:
        return bool(deducting)
    return any(claim.fate is Fate.UNKNOWN for claim in deducting)


def _leaves_owing_nothing(claim: Claim) -> bool:
    if claim.stays or claim.wager.missed:
        return False
    commission = claim.commission
    return claim.fate is not Fate.WINS or commission is None or not commission.on_a_win(claim.wager.number)


def _right_charges(table: Table, claim: Claim) -> tuple[Cents, ...]:
    """The commission due on a wager's pay rows, then any other amount that is right too."""
    commission = claim.commission
    if commission is None:
        return (0,)
    number = claim.wager.number
    owed = commission.owed(number, claim.stake)
    if commission.on_a_win(number):
        return owed if claim.fate is Fate.WINS else (0,)
    missed = dues.missed_commission(claim)
    if claim.stays and claim.decided:
        if claim.still_up < claim.stake:  # some came down at once, and need not be charged for
            owed = (*commission.owed(number, claim.still_up), *owed)
        return (*owed, *[charge + missed for charge in owed])
    # It goes down, so all that can be collected now is what was not collected when it was made.
    made_good = sum([finding.effect for finding in claim.wager.missed if finding.corrected])
    paid = (claim.charged or 0) + made_good
    return (0, missed, *[charge - paid for charge in owed if charge > paid])


def _collect_missed(table: Table, claims: Sequence[Claim], charged: Cents) -> Cents:
    """Correct the findings whose commission this charge includes. Gives how much of it that was."""
    spare = charged - sum([_right_charges(table, claim)[0] for claim in claims])
    collected = 0
    for claim in claims:
        missed = dues.missed_commission(claim)
        if claim.fate is Fate.WINS and 0 < missed <= spare - collected:
            table.ledger.correct([finding for finding in claim.wager.missed if not finding.corrected])
            claim.wager.missed = ()
            collected += missed
    return collected


def _report(table: Table, claims: Sequence[Claim], row: Event, due: Cents, charged: Cents) -> None:
    owing = [claim for claim in claims if _right_charges(table, claim)[0]]
    if owing:
        why = f"{listed([_owes(table, claim) for claim in owing])}, so {format_money(due)} was due"
    else:
        why = f"{listed([claim.wager.describe(claim.stake) for claim in claims])} owed no commission when it was paid"
    about = owing or claims
    stakes = [(claim.wager, claim.commission, claim.stake) for claim in about]
    finding = report_charge(table, stakes, row, why, due, charged)
    if len(about) == 1 and about[0].stays and finding.effect > 0 and table.engine.puts_right:
        wager = about[0].successor or about[0].wager
        wager.missed = (*wager.missed, finding)


def _owes(table: Table, claim: Claim) -> str:
    commission = claim.commission
    number = claim.wager.number
    wager = claim.wager.describe(claim.stake)
    if commission is None:
        return wager
    if commission.on_a_win(number):
        return f"{wager} won and owes {commission.describe(number, claim.stake)}"
    part = "" if claim.still_up == claim.stake else f" of {format_money(claim.still_up)}"
    return f"{wager} stayed up as a new wager{part} and owes {commission.describe(number, claim.still_up)}"


def _carry_charge(claim: Claim, charged: Cents | None) -> None:
    """A wager that stays is a new one. What it has paid, and may have refunded, starts again."""
    wager = claim.successor or claim.wager
    if claim.commission and claim.commission.on_a_win(wager.number):
        return
    if charged is None:
        wager.charged = None
    elif wager.charged is None:
        has_unknown_press = claim.successor is not None or wager.stake > claim.stake
        wager.charged = None if has_unknown_press else charged
    elif claim.successor:
        wager.charged += charged
    else:
        on_presses = max(0, wager.charged - (claim.charged or 0))
        wager.charged = charged + on_presses
