"""Roulette's own findings, and its reasons for not checking."""

from games.findings import Code
from games.roulette.arithmetic import work_stack
from games.table.wording import Wording

WORDING = Wording(
    codes={"result_wrong": Code("Wrong number marked", "high")},
    reasons={
        "pocket": "The ball fell in a pocket that the rulebook's wheel lacks, so the wagers on it were not judged.",
        "prison": "The record has a wager in prison, but the rulebook does not imprison it. It was not judged.",
    },
    check_titles={"pocket": "Spins of a number that is not on the wheel", "prison": "Wagers in prison"},
    round="spin",
    played_for="spun for",
    too_late="after the call of no more bets",
    no_such_spot="it is not on the layout of this wheel",
    cites_settings_alone=True,
    work_stack=work_stack,
)
