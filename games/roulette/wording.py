"""Roulette's own findings, and its reasons for not checking."""

from games.findings import Code
from games.table.wording import Wording

WORDING = Wording(
    codes={"result_wrong": Code("Wrong number marked", "high")},
    reasons={"pocket": "The ball fell in a pocket that the rulebook's wheel lacks, so the spin was not judged."},
    check_titles={"pocket": "Spins of a number that is not on the wheel"},
    round="spin",
    played_for="spun for",
    too_late="after no more bets was called",
)
