"""The sets that a session names, held against the times that the custody log has them in play."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from games.custody.breaches import Breach, NotChecked
from games.custody.life import Stint
from games.custody.moments import NO_ZONE
from games.custody.rules import Rules
from games.log.events import Session
from games.log.vocabulary import Vocabulary, id_key

KIND_OF_ITEM = {"dice_set": "dice", "card_set": "cards"}  # the setup items that name a set, in any game
# A log is written a little after the act, and by another clock than the video's.
LEEWAY = timedelta(minutes=10)

Span = tuple[datetime, datetime]

_CODE = "set_not_in_play"
NO_SET = NotChecked(_CODE, "A session does not name its dice or cards.")
_NO_TIME = NotChecked(_CODE, "A session names a set, and has no times.")
_NO_TABLE = NotChecked(_CODE, "A session names a set, and no table.")
_NO_TABLE_IN_LOG = NotChecked(_CODE, "A set was in play, and the custody log does not say at which table.")
_NO_TIME_IN_LOG = NotChecked(_CODE, "A set was in play that day, and the custody log does not say at what time.")
_OUTSIDE = NotChecked(_CODE, "The play is outside the time that the custody log covers.")


@dataclass(slots=True)
class Use:
    """A stretch of one session that is played with one set."""

    set_id: str
    kind: str
    table: str
    line: int  # of the row that names it
    named: datetime | None
    first: datetime | None = None  # its first round
    last: datetime | None = None
    source: str = ""  # the name of the session's file


def kind_not_kept(kind: str) -> NotChecked:
    """Dice and cards are often logged apart."""
    return NotChecked(_CODE, f"A session names {kind}, and the custody log has none.")


def plays_with_sets(vocabulary: Vocabulary) -> bool:
    return any(item in vocabulary.setup_items for item in KIND_OF_ITEM)


def uses_in(session: Session, vocabulary: Vocabulary, source: str = "") -> list[Use]:
    uses: list[Use] = []
    current: Use | None = None
    rounds = vocabulary.starts_round | vocabulary.voids_round
    for row in session.events:
        if row.kind in rounds and current:
            current.first = current.first or row.time
            current.last = row.time
        elif row.kind == "setup" and row.item in KIND_OF_ITEM and row.value:
            if current is None or id_key(current.set_id) != id_key(row.value):
                current = Use(row.value, KIND_OF_ITEM[row.item], session.table or "", row.line, row.time, source=source)
                uses.append(current)
        elif row.kind == "gap" and current and current.first:
            current = None  # the set may have been changed unseen
    return uses


def judge_use(use: Use, stints: Sequence[Stint], span: Span | None, rules: Rules) -> Breach | NotChecked | None:
    """``stints`` are the set's, and ``span`` is the time that the whole log covers."""
    first = use.first or use.named
    if first is None:
        return _NO_TIME
    if not use.table:
        return _NO_TABLE
    if span is None:
        return _OUTSIDE
    like = stints[0].start if stints else span[1]
    first = _placed(first, like, rules)
    last = max(first, _placed(use.last or first, like, rules))
    named = min(first, _placed(use.named or first, like, rules))

    is_spent = bool(stints) and all(stint.end and stint.end < first for stint in stints)
    if last < span[0] or (first > span[1] and not is_spent):  # no later entry could make a spent set right
        return _OUTSIDE

    meanwhile = [stint for stint in stints if stint.start <= last and (stint.end is None or stint.end >= named)]
    here = [stint for stint in meanwhile if id_key(stint.table) == id_key(use.table)]
    if here:
        fault = _fault_at_the_edges(here, max(first, span[0]), last)
        if not fault and any(stint.is_rough for stint in here):
            return _NO_TIME_IN_LOG
    elif any(not stint.table for stint in meanwhile):
        return _NO_TABLE_IN_LOG
    elif meanwhile:
        fault = first, {"why": "elsewhere", "other_table": meanwhile[0].table}
    else:
        fault = first, _why_absent(stints, first)
    return _breach(use, *fault, rules) if fault else None


def _placed(moment: datetime, like: datetime, rules: Rules) -> datetime:
    """Where only one of the two logs has offsets, their clock faces are compared."""
    if moment.tzinfo is None or rules.zone is NO_ZONE:
        return moment.replace(tzinfo=rules.zone or like.tzinfo)
    return moment


def _fault_at_the_edges(here: list[Stint], first: datetime, last: datetime) -> tuple[datetime, dict[str, Any]] | None:
    start = here[0].start
    end = here[-1].end
    if start - first > LEEWAY:
        return first, {"why": "not_yet", "since": start.isoformat()}
    if end and last - end > LEEWAY:
        return last, {"why": "ended", "until": end.isoformat()}
    return None


def _why_absent(stints: Sequence[Stint], moment: datetime) -> dict[str, Any]:
    ends = [stint.end for stint in stints if stint.end and stint.end <= moment]
    if ends:
        return {"why": "ended", "until": max(ends).isoformat()}
    if stints:
        return {"why": "not_yet", "since": stints[0].start.isoformat()}
    return {"why": "never"}


def _breach(use: Use, moment: datetime, facts: dict[str, Any], rules: Rules) -> Breach:
    return Breach(
        code=_CODE,
        set_id=use.set_id,
        kind=use.kind,
        line=use.line,
        time=moment,
        table=use.table,
        staff="",
        jurisdiction=rules.in_force(moment).name,
        rule="",
        basis="assumed",
        facts=facts,
    )
