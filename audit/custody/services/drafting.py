"""The checker's breaches as unsaved records."""

from datetime import datetime
from functools import cached_property

from audit.core.casino import casino
from audit.custody.models import Breach, NamedSet
from audit.custody.selectors.rows import Rows
from audit.jurisdictions.services.pinning import PinnedTimeline, pinned_timeline
from audit.verifying.links import digest_of
from games.custody import breaches
from games.log.vocabulary import id_key


class Drafter:
    """A breach keeps its identity through a correction that leaves its time, place and people as they were.

    Any other correction makes it another breach, so that a decision never covers facts that the reviewer did not see.
    """

    def __init__(self) -> None:
        self._zone = casino().zone

    @cached_property
    def _pinned(self) -> PinnedTimeline:
        return pinned_timeline()

    @cached_property
    def _struck_out(self) -> set[str]:
        unknown = Breach.objects.filter(code="set_unknown", entry__step__file__striking__isnull=False)
        return set(unknown.values_list("identity", flat=True))

    def of_entry(self, found: breaches.Breach, rows: Rows) -> Breach:
        entry = rows.by_id[found.line]
        denier = rows.denied_by.get(entry.line)
        breach = self._draft(found, entry.time)
        breach.entry_id = entry.line
        breach.witness = denier or entry.witness
        if denier and found.code == "witness_missing":
            breach.message += f" It names {denier} as its witness, who has denied that."
        if found.code == "set_unknown":  # once for a set, on whichever entry comes first
            breach.identity = digest_of([found.code, breach.set_key])
            while breach.identity in self._struck_out:  # that one has the time of a file that was misread
                breach.identity = digest_of([breach.identity])
        else:
            people = [id_key(breach.staff), id_key(breach.witness)]
            figures = [found.facts.get("found"), found.facts.get("expected")]
            place = [breach.set_key, entry.place, entry.event, entry.time.timestamp(), id_key(entry.table)]
            breach.identity = digest_of([found.code, *place, *people, *figures])
        return breach

    def of_session(self, found: breaches.Breach, named: NamedSet) -> Breach:
        breach = self._draft(found, found.time)
        breach.session_id = named.session_id
        moment = named.first or named.time or found.time
        breach.identity = digest_of(
            [found.code, named.session_id, named.set_key, id_key(named.table), moment.timestamp()]
        )
        return breach

    def _draft(self, found: breaches.Breach, happened: datetime) -> Breach:
        return Breach(
            code=found.code,
            severity=found.severity,
            set_id=found.set_id,
            set_key=id_key(found.set_id),
            kind=found.kind,
            table=found.table,
            time=found.time,
            staff=found.staff,
            message=found.sentence(self._zone),
            rule=found.rule,
            basis=found.basis,
            jurisdiction=found.jurisdiction,
            version=self._pinned.version_at(happened),
        )
