"""A pattern that chance explains badly, and the words for how badly."""

from collections.abc import Iterable
from math import floor, log10
from typing import Any

from games.money import Cents, format_money
from games.patterns.sessions import Data, Slip, StudiedSession

_RAREST = 1_000_000  # no model of a real table is good beyond this


def alert(
    kind: str,
    *,
    table: str | None = None,
    set_id: str | None = None,
    staff: str | None = None,
    player: str | None = None,
    p_value: float,
    p_adjusted: float,
    among: str,
    money: Cents,
    **evidence: Any,
) -> Data:
    return {
        "kind": kind,
        "table": table,
        "dice_set": set_id,  # the released name, for a set of any randomiser
        "staff": staff,
        "player": player,
        "p_value": p_value,
        "p_adjusted": p_adjusted,
        "money": format_money(money),
        "surprise": _surprise(p_adjusted, among),
        **evidence,
    }


def _surprise(p_adjusted: float, among: str) -> str:
    periods = min(_RAREST, 1 / max(p_adjusted, 1e-12))
    first_place = 10 ** floor(log10(periods))
    rounded_down = int(periods // first_place * first_place)
    return (
        f"By chance alone, something this unusual would turn up among {among} in fewer than 1 in "
        f"{rounded_down:,} such periods. It is a reason to look at the video. It does not show why."
    )


def where_to_look(session: StudiedSession, round_number: int, line: int) -> Data:
    day = session.day.isoformat() if session.day else None
    return {"session": session.name, "table": session.table, "day": day, "roll": round_number, "line": line}


def rounds_of(slips: Iterable[Slip]) -> list[Data]:
    return [
        {
            **where_to_look(session, mistake.round, mistake.line),
            "finding": mistake.finding,
            "title": session.game.codes[mistake.code].title,
            "player": mistake.player,
            "effect": format_money(mistake.effect),
            "corrected": mistake.corrected,
        }
        for session, mistake in slips
    ]


def kept_by_players(slips: Iterable[Slip]) -> Cents:
    """What players gained and was not put right at the table."""
    return sum(mistake.effect for _, mistake in slips if mistake.effect > 0 and not mistake.corrected)


def word_for_round(sessions: Iterable[StudiedSession]) -> str:
    """The table's own, unless the games differ."""
    words = {session.game.wording.round for session in sessions}
    return words.pop() if len(words) == 1 else "round"
