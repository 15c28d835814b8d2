"""A play that the house does not allow. It is then settled as it stands."""

from games.blackjack.boxes import Box
from games.blackjack.hands import Move
from games.blackjack.plays import UNSURE, Refusal, refusal, refusal_of_insurance
from games.blackjack.rounds import Round
from games.blackjack.totals import total_of
from games.blackjack.vocabulary import MAIN
from games.log.events import Event
from games.money import format_money
from games.problems import listed
from games.table.layout import Wager
from games.table.state import Table

_CHECK = "play_not_allowed"
_DONE = {"split": "split", "double": "doubled", "surrender": "surrendered", "even_money": "took even money"}


def judge_moves(table: Table, dealt: Round, box: Box) -> None:
    main = table.layout.find(box.player, MAIN, None)
    stake = main.stake if main and not main.unread else None
    for move in box.moves:
        refused = UNSURE if box.is_muddled else refusal(dealt.house, move, dealt.up_card, stake)
        if _is_refused(table, move.row, refused) and refused:
            _report(table, move.row, _what_was_done(move), refused, main)


def judge_insurance(table: Table, dealt: Round, insurance: Wager, row: Event) -> None:
    main = table.layout.find(insurance.player, MAIN, None)
    if main:
        stake = None if main.unread else main.stake
    else:
        may_be_unrecorded = table.after_gap or insurance.player in dealt.boxes or MAIN not in table.terms
        stake = None if may_be_unrecorded else 0
    insured = None if insurance.unread else insurance.stake
    refused = refusal_of_insurance(insured, stake, dealt.up_card)
    if refused is None and (stake is None or insured is None):
        refused = UNSURE
    if _is_refused(table, row, refused) and refused:
        _report(table, row, f"{insurance.describe()} was accepted", refused, insurance)


def _is_refused(table: Table, row: Event, refused: Refusal | None) -> bool:
    if not table.ledger.runs(_CHECK):
        return False
    if refused is UNSURE:
        table.ledger.skip("plays", row.line)
        return False
    table.ledger.count_test(_CHECK)
    return refused is not None


def _what_was_done(move: Move) -> str:
    done = f"Hand {move.number}" if move.from_split else "The box"
    done += f" {_DONE[move.kind]}"
    if move.kind == "double" and move.row.amount:
        done += f" for {format_money(move.row.amount)}"
    if len(move.cards) < 2:
        return done
    cards = listed([card.shown for card in move.cards])
    if move.kind == "split":
        return f"{done} {cards}"
    if not all(card.seen for card in move.cards):
        return f"{done} on {cards}"
    total, soft = total_of(move.cards)
    return f"{done} on {'soft ' if soft and total < 21 else ''}{total} ({cards})"


def _report(table: Table, row: Event, done: str, refused: Refusal, wager: Wager | None) -> None:
    settings = [table.book.cite(path) for path in (refused.setting, refused.second_setting) if path]
    cited = table.ledger.cite_check(_CHECK, settings)
    message = f"{done}, but {refused.why}. It is settled as it stands."
    table.ledger.report(_CHECK, row, cited, message, wagers=[wager] if wager else [])
