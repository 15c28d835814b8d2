"""A difference that nothing explains, as a finding."""

from games.log.events import Event
from games.money import Cents, format_money
from games.rulebooks.model import Citation, citing_also, weakest
from games.table import dues, sentences
from games.table.claims import Claim, Difference
from games.table.outcomes import Fate
from games.table.state import Table


def settlement_code(due: Cents, net: Cents) -> str:
    """The name of the mistake, where ``net`` is not what was due."""
    if net < min(due, 0):
        return "wrongly_taken"
    if due <= 0:
        return "wrongly_paid" if net > 0 else "loss_not_taken"
    if net > due:
        return "overpaid"
    return "underpaid" if net else "win_not_paid"


def report(table: Table, round_row: Event | None, difference: Difference) -> None:
    row = difference.row
    if difference.claims:
        _report_wagers(table, round_row, difference)
    elif difference.late:
        _report_no_wager(table, "paid_without_wager", difference, sentences.late_chips(table, round_row, difference))
    elif row.wager:
        _report_stray(table, difference)
    else:
        code = "paid_without_wager" if row.kind == "pay" else "wrongly_taken"
        _report_no_wager(table, code, difference, sentences.stack_for_nothing(table, round_row, row, difference.rows))


def _report_wagers(table: Table, round_row: Event | None, difference: Difference) -> None:
    claims = difference.claims
    code = settlement_code(difference.due, difference.rows.net)
    citations = [_cite(table, claim, code, difference) for claim in claims]
    rules = ", ".join(dict.fromkeys([cited.rule for cited in citations]))
    cited = weakest(*citations)._replace(rule=rules)
    table.ledger.report(
        code,
        difference.row,
        cited,
        sentences.settlement(table, round_row, difference, cited),
        wagers=[claim.wager for claim in claims],
        expected=difference.due,
        recorded=difference.rows.net,
        effect=difference.amount,
    )


def _cite(table: Table, claim: Claim, code: str, difference: Difference) -> Citation:
    """A finding takes the basis of the value that it turns on."""
    citations = [claim.wager.terms.cited]
    outcome = claim.outcome
    if outcome is None:
        return citations[0]
    if outcome.cited and outcome.by_setting_alone:
        citations = [outcome.cited._replace(rule=claim.wager.terms.rule)]
    turns_on_amount = outcome.fate is not Fate.WINS or code in ("overpaid", "underpaid")
    if outcome.cited and turns_on_amount:
        citations.append(outcome.cited)
        # As if the whole difference lay on this wager.
        net = dues.won_or_lost(table, claim)[0] + difference.amount
        if table.rounding.decides(claim.in_play * outcome.ratio, net):
            citations += [table.book.cite("money.winnings_rounding"), table.book.cite("money.unit")]
    charge = dues.deducted(table, claim, difference.rows)
    if charge and claim.commission and turns_on_amount:
        citations.append(claim.commission.cite(claim.wager.number, claim.stake, charge))
    if claim.withheld:
        citations.append(table.book.cite("money.most_payout"))
    if outcome.decided_by:
        citations.append(outcome.decided_by)
    cited = weakest(*citations)
    if not table.engine.cites_the_figure_s_rule:
        return cited
    if outcome.cited and turns_on_amount and not claim.wager.terms.in_parts:
        cited = citing_also(cited, outcome.cited)
    return citing_also(cited, table.book.cite("money.most_payout")) if claim.withheld else cited


def _report_stray(table: Table, difference: Difference) -> None:
    row = difference.row
    label = table.label(row)
    terms = table.terms.get(row.wager or "")
    if terms and terms.travels and row.number is None:
        label += " in the box (the row gives no number)"
    if difference.amount <= 0:
        table.no_such_wager(row, f"{label} was {sentences.DONE[row.kind]}, but the player had no such wager.")
    else:
        message = f"{format_money(difference.amount)} was paid on {label}, but the player had no such wager."
        _report_no_wager(table, "paid_without_wager", difference, message)


def _report_no_wager(table: Table, code: str, difference: Difference, message: str) -> None:
    cited = table.book.cite("checks.paid_without_wager")
    net = difference.amount
    late = [wager for wager, _ in difference.late]
    table.ledger.report(code, difference.row, cited, message, wagers=late, expected=0, recorded=net, effect=net)
