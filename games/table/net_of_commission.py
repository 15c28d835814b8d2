"""Winnings that are written net, with their commission beside them."""

from games.table import dues
from games.table.claims import Difference
from games.table.state import Table


def is_written_net(table: Table, difference: Difference) -> bool:
    """Whether a payment is short by just the right commission, which its own row shows.

    The row may say what was deducted, or that it was then collected again. It accuses nobody, and is listed.
    """
    rows = difference.rows
    charge_row = rows.charge_row
    if charge_row is None or not rows.charge:
        return False
    right_charges = {0}
    for claim in difference.claims:
        if claim.commission and dues.deducts_commission(claim):
            owed = claim.commission.owed(claim.wager.number, claim.stake)
            right_charges = {before + charge for before in right_charges for charge in owed}
    in_full = rows.copy()
    in_full.paid += rows.charge
    if rows.charge not in right_charges or not dues.is_right(table, difference.claims, in_full):
        return False
    rows.charge_row = None  # so that pages show what is due net too
    table.ledger.skip("net_and_commission", charge_row.line)
    return True
