"""Where an incident and its deadlines stand, by its entries alone. Services store it; the trail's check holds it."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any

from audit.core.folding import folded
from audit.incidents.models import Deadline, Incident, IncidentEntry
from audit.incidents.models.deadlines import KEEP_VIDEO
from audit.incidents.models.incidents import FACTS, PINNED

Act = IncidentEntry.Act

_TIMES = ("occurred", "notified")
_SEARCHED = ("table", "game", "summary", "patron", "witnesses", "attempt")


def facts_of(incident: Incident) -> dict[str, Any]:
    """As an entry stores them."""
    facts = {name: getattr(incident, name) for name in (*FACTS, *PINNED)}
    return facts | {name: facts[name].astimezone(UTC).isoformat() for name in _TIMES}


@dataclass
class Standing:
    facts: dict[str, Any] = field(default_factory=dict)
    edition: int = 0
    confidential: bool = False
    follows_id: int | None = None
    with_regulator: bool = False
    outcome_id: int | None = None
    settled: datetime | None = None  # since when the patron has accepted the outcome
    settlement_recorded: datetime | None = None
    settled_before: list[tuple[datetime, datetime]] = field(default_factory=list)  # each from when, and until when
    met: dict[str, IncidentEntry] = field(default_factory=dict)
    given_up: dict[str, datetime] = field(default_factory=dict)
    held_until: date | None = None
    released: datetime | None = None

    def take(self, entry: IncidentEntry) -> None:
        match entry.act:
            case Act.OPENED | Act.CORRECTED:
                self.facts = entry.detail["facts"]
                self.edition += 1
            case Act.HIDDEN:
                self.confidential = True
            case Act.SHOWN:
                self.confidential = False
                if entry.detail["apart_from_play"]:
                    self.follows_id = None
            case Act.LINKED if entry.link and entry.detail.get("is_source"):
                self.follows_id = entry.link.session_id
            case Act.PACKET:
                self.with_regulator = True
            case Act.DECIDED if entry.outcome:
                self.outcome_id = entry.outcome_id
                if entry.outcome.accepted:
                    self._settle(entry)
                else:
                    self._unsettle(entry)
            case Act.REOPENED:
                self.outcome_id = None
                self._unsettle(entry)
            case Act.MET:
                self.met[entry.duty] = entry
            case Act.GIVEN_UP:
                self.given_up[entry.duty] = entry.done
            case Act.TAKEN_BACK:
                self.met.pop(entry.duty, None)
                self.given_up.pop(entry.duty, None)
            case Act.VIDEO_HELD:
                self.held_until = entry.until
                self.released = None
            case Act.VIDEO_RELEASED:
                self.released = entry.done

    def _settle(self, entry: IncidentEntry) -> None:
        if self.settled is None:
            self.settled = entry.done
            self.settlement_recorded = entry.created

    def _unsettle(self, entry: IncidentEntry) -> None:
        if self.settled:
            self.settled_before.append((self.settled, entry.created))
        self.settled = None
        self.settlement_recorded = None

    def reopened_after(self, deadline: Deadline) -> datetime | None:
        """When the dispute was reopened, if this deadline passed while it was settled."""
        last_moment = deadline.missed_after
        if last_moment is None or not deadline.falls_away:
            return None
        met_by = self.met.get(deadline.name)
        if met_by and met_by.done <= last_moment:
            return None
        reopenings = (reopened for settled, reopened in self.settled_before if settled <= last_moment < reopened)
        return next(reopenings, None)

    def of_incident(self, kept_by_rule_until: date | None) -> dict[str, Any]:
        """Its columns."""
        times = {name: datetime.fromisoformat(self.facts[name]) for name in _TIMES}
        texts = [*(self.facts[name] for name in _SEARCHED), *self.facts["staff"]]
        return {
            **self.facts,
            **times,
            "edition": self.edition,
            "confidential": self.confidential,
            "follows_id": self.follows_id,
            "with_regulator": self.with_regulator,
            "outcome_id": self.outcome_id,
            "video_until": max(filter(None, (kept_by_rule_until, self.held_until)), default=None),
            "video_saved": KEEP_VIDEO in self.met,
            "video_released": self.released is not None,
            "words": folded("\n".join(texts)),
        }

    def of_deadline(self, deadline: Deadline) -> dict[str, Any]:
        """The columns of one that has not been replaced."""
        met_by = self.met.get(deadline.name)
        fell = self.settled if deadline.falls_away else None
        endings = [fell, met_by.done if met_by else None]
        if deadline.name == KEEP_VIDEO:
            endings.append(self.released)
        # Giving up closes a deadline that was missed. It does not close a later one that a correction brings.
        given_up = self.given_up.get(deadline.name)
        if given_up and deadline.missed_after and deadline.missed_after < given_up:
            endings.append(given_up)
        return {
            "met_by_id": met_by.pk if met_by else None,
            "fell": fell,
            "fall_recorded": self.settlement_recorded if fell else None,
            "ended": min(filter(None, endings), default=None),
            "shown": True,
        }


def standing_of(incident: Incident) -> Standing:
    standing = Standing()
    for entry in incident.entries.select_related("link", "outcome"):
        standing.take(entry)
    return standing


def kept_by_rule_until(incident: Incident) -> date | None:
    """The last day on which the jurisdiction has its video kept."""
    deadline = incident.deadlines.filter(name=KEEP_VIDEO, replaced_by=None).first()
    return incident.day_of(deadline.due) if deadline and deadline.due else None
