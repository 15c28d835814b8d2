"""Taking players' names out of a report.

A name can hide in any free text, in any spelling, so free text is dropped whole and not searched.
"""

from msgspec.structs import replace

import games
from audit.verifying.bundle import Data
from games.log.vocabulary import DEALERS, is_seat

WITHHELD = "(withheld)"
# The events whose item or value comes from a fixed set of words, or is a figure.
_FIXED_ITEM = ("setup", "crew", "bet")
_FIXED_VALUE = ("open", "setup", "call", "gap", "pay", "take", "return")


class Pseudonyms:
    """One patron has one pseudonym throughout a report. Nothing links it to those of another report."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}

    def of(self, player: str | None) -> str | None:
        if (
            not player
            or player == DEALERS
            or (is_seat(player) and player.removeprefix("seat-").isdecimal() and len(player) < 8)
        ):
            return player
        # A seat must stay a seat, for the replay tells the two apart.
        return self._names.setdefault(player, f"{'seat-x' if is_seat(player) else 'Player '}{len(self._names) + 1}")

    def in_session(self, session: games.Session) -> games.Session:
        return games.Session(session.table, session.game, [self._in_event(event) for event in session.events])

    def in_data(self, session: Data) -> Data:
        return session | {
            "findings": [self._in_finding(each) for each in session["findings"]],
            "earlier_findings": [self._in_finding(each) for each in session["earlier_findings"]],
            "revisions": [_without(each, "reason", "log") for each in session["revisions"]],
            "steps": [_without(each, "note") for each in session["steps"]],
        }

    def _in_event(self, event: games.Event) -> games.Event:
        value = event.value
        if event.kind == "join":
            value = self.of(value)
        elif event.kind == "crew":
            value = value and ",".join(self.of(player) or "" for player in value.split(","))
        elif event.kind not in _FIXED_VALUE and not (event.kind in ("bet", "standing") and event.wager == "c_and_e"):
            value = None
        item = event.item if event.kind in _FIXED_ITEM else None
        return replace(event, player=self.of(event.player), item=item, value=value, note=None, extra=None)

    def _in_finding(self, finding: Data) -> Data:
        finding = _without(finding, "message", "rule") if finding["code"] == "by_hand" else finding
        decisions = [_without(each, "reason") for each in finding["decisions"]]
        return finding | {
            "player": self.of(finding["player"]),
            "patron": self.of(finding["patron"]),
            "note": None,
            "decisions": decisions,
        }


def _without(data: Data, *keys: str) -> Data:
    return data | {key: WITHHELD for key in keys if data[key]}
