"""What to tell someone before a step is recorded: the breaches that it would make, and what looks like a slip."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from audit.core.models import Account
from audit.core.selectors.sessions import known_tables
from audit.custody.models import Breach, CustodySet
from audit.custody.pages.wording import PLACES
from audit.custody.selectors import stock
from audit.custody.services.steps import Step, preview
from audit.verifying.links import digest_of
from games.log.vocabulary import id_key

_USUAL_PLACES = {
    "receive": ("cancelled",),  # an id may come round again
    "issue": ("in_store",),
    "inspect": ("in_store", "issued", "in_play"),
    "withdraw": ("issued", "in_play"),
    "collect": ("issued", "in_play", "withdrawn"),
    "cancel": ("in_store", "issued", "withdrawn", "collected"),
    "return": ("issued",),
}
_TOWARDS_PLAY = ("issue", "inspect")


class Foreseen(NamedTuple):
    """Breaches of one kind, under one rule."""

    example: Breach
    other_sets: list[str]


class Cautions:
    def __init__(self, step: Step, by: Account) -> None:
        # A count is blind: with a warning, one could try figures until one fits.
        self._breaches = [] if step.event == "count" else preview(step, by)
        self.slips = [*_about_sets(step), *_about_names(step, by)]

    def __bool__(self) -> bool:
        return bool(self._breaches or self.slips)

    @property
    def breaches(self) -> list[Foreseen]:
        alike = defaultdict(list)
        for breach in self._breaches:
            alike[breach.code, breach.rule, breach.basis].append(breach)
        return [Foreseen(first, [other.set_id for other in others]) for first, *others in alike.values()]

    @property
    def digest(self) -> str:
        """It comes back with "Record it anyway", which so covers only the cautions that were shown."""
        return digest_of([sorted([breach.code, breach.set_key] for breach in self._breaches), self.slips])


def _about_sets(step: Step) -> Iterator[str]:
    unusual = defaultdict(list)
    for known in CustodySet.objects.filter(key__in=map(id_key, step.sets)).order_by("key"):
        if known.used and step.event in _TOWARDS_PLAY:
            unusual["Used already, so not to be played with again"].append(known.name)
        elif known.used and step.event == "collect" and known.place == "in_store":
            continue  # it was returned by mistake, and this puts that right
        elif known.place not in _USUAL_PLACES.get(step.event, PLACES):
            unusual[f"Now {PLACES[known.place].lower()}, by the log"].append(known.name)
    for what, names in unusual.items():
        yield f"{what}: {', '.join(names)}."


def _about_names(step: Step, by: Account) -> Iterator[str]:
    """A scanner types into whichever field has the focus."""
    scanned = set(map(id_key, step.sets))
    for role, name in (("table", step.table), ("witness", step.witness), ("member of staff", step.staff)):
        if name and (id_key(name) in scanned or stock.find_set(name)):
            yield f"{name} is a set, and is given as the {role}."
    tables = set(map(id_key, known_tables(by).values_list("code", flat=True)))
    if step.table and tables and id_key(step.table) not in tables:
        yield f"{step.table} is not one of the floor's tables."
