"""The jurisdictions that can be chosen."""

from typing import NamedTuple

from django.utils import timezone

from audit.jurisdictions.models import JurisdictionVersion
from audit.jurisdictions.selectors.in_force import approved_versions, leading, span_at
from games.jurisdictions.library import shipped, shipped_names
from games.jurisdictions.model import Jurisdiction


class Offer(NamedTuple):
    jurisdiction: Jurisdiction
    version: JurisdictionVersion | None  # None for a shipped one, as this release has it

    @property
    def label(self) -> str:
        return f"{self.version} (your own)" if self.version else f"{self.jurisdiction.title} (shipped)"


def offers() -> dict[str, Offer]:
    """By name. One of the casino's own keeps a name that a later release happens to ship."""
    found = {name: Offer(shipped(name), None) for name in shipped_names()}
    own = JurisdictionVersion.objects.filter(shipped=False, state=JurisdictionVersion.State.APPROVED)
    for name in sorted(set(own.values_list("name", flat=True))):
        if version := leading(list(approved_versions(name)), timezone.now()):
            found[name] = Offer(version.jurisdiction, version)
    return found


def changes_on_offer() -> list[tuple[str, str]]:
    """A form's choices. The first is blank and changes nothing, so that saving a stale page undoes nobody's choice."""
    now = span_at(timezone.now())
    choices = [("", f"{now.version or now.jurisdiction.title} (in force)")]
    for name, offer in offers().items():
        if offer.jurisdiction != now.jurisdiction:
            choices.append((name, offer.label))
    return choices
