"""Judging a coup's draws, and the result that was declared."""

from games.baccarat.checks.coup import Coup
from games.baccarat.sentences import why_draw_is_wrong, why_result_is_wrong
from games.log.events import Event
from games.table.ledger import Ledger


def judge_draws(ledger: Ledger, coup: Coup, round_row: Event) -> None:
    ruling = coup.ruling
    if not ruling.draws_are_known:
        ledger.skip("draws", round_row.line)
        return
    ledger.count_test("draw_wrong")
    wrong = ruling.wrong_draw
    if wrong is None:
        return
    dealt = coup.hands[wrong.hand]
    _, row = dealt[-1] if coup.lacks_card(wrong.hand) else dealt[wrong.right_cards]
    ledger.breach("draw_wrong", row, why_draw_is_wrong(coup, wrong))


def judge_result(ledger: Ledger, coup: Coup, row: Event) -> None:
    ruling = coup.ruling
    if ruling.falls and row.value not in ruling.winners:
        ledger.count_test("result_wrong")
        ledger.breach("result_wrong", row, why_result_is_wrong(coup, row.value or ""))
    elif ruling.winner is not None:
        ledger.count_test("result_wrong")
    else:
        ledger.skip("result", row.line)
