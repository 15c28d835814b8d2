"""The stored version by which something is judged.

The first jurisdiction is stored when something is first judged by it. From then on, neither BOXPERSON_JURISDICTION nor
a later release's file can change it.
"""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.conf import settings
from django.utils import timezone

from audit.core.trail import chain
from audit.jurisdictions.models import JurisdictionChoice, JurisdictionVersion
from audit.jurisdictions.selectors.in_force import Span, as_timeline, spans
from games.jurisdictions.library import shipped_text
from games.jurisdictions.model import Timeline


@dataclass(frozen=True)
class PinnedTimeline:
    spans: list[Span]

    @cached_property
    def timeline(self) -> Timeline:
        return as_timeline(self.spans)

    def version_at(self, moment: datetime) -> JurisdictionVersion:
        return next(span.version for span in self.spans if span.version and span.holds(moment))


def version_at(moment: datetime) -> JurisdictionVersion:
    return pinned_timeline().version_at(moment)


def pinned_timeline() -> PinnedTimeline:
    store_the_first()
    return PinnedTimeline(spans())


def store_the_first() -> None:
    if JurisdictionChoice.objects.exists():
        return
    with chain.audited():
        version = stored_copy(settings.JURISDICTION)
        first = {"version": version, "created": timezone.now()}
        choice, is_new = JurisdictionChoice.objects.get_or_create(edition=1, defaults=first)
        if is_new:
            chain.seal("first jurisdiction stored", None, choice)


@chain.audited()
def stored_copy(name: str) -> JurisdictionVersion:
    """Of a shipped one, as this release has it."""
    source = shipped_text(name)
    copies = list(JurisdictionVersion.objects.filter(name=name, shipped=True))
    for copy in copies:
        if copy.source == source:
            return copy
    version, is_new = JurisdictionVersion.objects.get_or_create(
        name=name,
        shipped=True,
        number=len(copies) + 1,
        defaults={
            "source": source,
            "state": JurisdictionVersion.State.APPROVED,
            "approved": timezone.now(),
            "reason": "Shipped with Boxperson.",
        },
    )
    if is_new:
        chain.seal("jurisdiction shipped", None, version)
    return version
