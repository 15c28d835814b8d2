"""The entries of the custody log."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from audit.core.models import Account
from audit.custody.models import CustodyEntry, CustodyFile, CustodyStep, FileProgress, FileStriking, Known, Witnessing
from audit.custody.selectors.people import keys_of
from games.log.vocabulary import id_key

HOLDING = ("hold", "release")  # surveillance takes these steps, whether or not the pit keeps a log


class Line(NamedTuple):
    """An entry, with what has become of it."""

    entry: CustodyEntry
    stands: bool
    witness_known: str
    answer: Witnessing | None


class Answer(NamedTuple):
    id: int
    entry: int
    agrees: bool


class Answers:
    """What witnesses last said of some entries. A denial outlasts a correction, and a confirmation does not."""

    def __init__(self, entries: QuerySet[CustodyEntry]) -> None:
        answered = entries.annotate(answer=F("step__answers"), about=F("step__answers__entry"))
        answered = answered.filter(Q(about=None) | Q(about=F("pk")), answer__isnull=False).order_by("answer")
        rows = answered.values_list("answer", "pk", "step__answers__agrees", Coalesce("origin", "pk"), "witness")
        self._latest = {
            (place, id_key(witness)): Answer(answer, entry, agrees) for answer, entry, agrees, place, witness in rows
        }

    def on(self, entry: int, place: int, witness: str) -> Answer | None:
        answer = self._latest.get((place, id_key(witness)))
        if answer and answer.agrees and answer.entry != entry:
            return None
        return answer


def counted() -> QuerySet[CustodyEntry]:
    """Leaves out the rows of a file until all of them are stored."""
    storing = list(FileProgress.objects.filter(state=FileProgress.State.STORING).values_list("file", flat=True))
    if not storing:
        return CustodyEntry.objects.all()
    return CustodyEntry.objects.exclude(step__in=CustodyStep.objects.filter(file__in=storing))


def standing() -> QuerySet[CustodyEntry]:
    return counted().filter(~Exists(CustodyEntry.objects.filter(corrects=OuterRef("pk"))), struck_out=False)


def entries() -> QuerySet[CustodyEntry]:
    """The latest first, with those that were corrected."""
    return _to_show(counted()).order_by("-time", "-id")


def life_of(set_id: str) -> list[Line]:
    """In the order in which it happened."""
    own = _to_show(counted().filter(set_key=id_key(set_id))).exclude(set_key="")
    return lines_of(own.order_by("time", Coalesce("origin", "pk"), "pk"))


def lines_of(chosen: Iterable[CustodyEntry]) -> list[Line]:
    chosen = list(chosen)
    places = {entry.place for entry in chosen}
    corrections = CustodyEntry.objects.filter(corrects__gt=0, origin__in=places)
    later_versions = dict(corrections.values_list("corrects", "pk"))
    answers = Answers(CustodyEntry.objects.filter(pk__in={*places, *later_versions.values()}))
    latest = {entry.pk: answers.on(entry.pk, entry.place, entry.witness) for entry in chosen}
    records = Witnessing.objects.select_related("by").in_bulk({answer.id for answer in latest.values() if answer})
    lines = []
    for entry in chosen:
        answer = latest[entry.pk]
        stands = not entry.struck_out and entry.pk not in later_versions
        if answer:
            lines.append(Line(entry, stands, Known.SIGNED_IN if answer.agrees else Known.DENIED, records[answer.id]))
        else:
            lines.append(Line(entry, stands, entry.witness_known, None))
    return lines


def awaiting_witness(account: Account) -> QuerySet[CustodyStep]:
    """The steps that name this account as their witness, which it has not answered."""
    has_entries = Exists(standing().filter(step=OuterRef("pk")))
    is_answered = Exists(Witnessing.objects.filter(step=OuterRef("pk"), entry=None))
    steps = CustodyStep.objects.filter(has_entries, ~is_answered, awaits__in=keys_of(account))
    return steps.select_related("by").order_by("id")


def reach() -> datetime | None:
    """How far the log goes. A file that was struck out may have had the wrong dates, so it shows nothing."""
    steps = without_struck_files(counted()).exclude(event__in=HOLDING)
    return steps.order_by("-time").values_list("time", flat=True).first()


def without_struck_files(chosen: QuerySet[CustodyEntry]) -> QuerySet[CustodyEntry]:
    """Leaves out their rows in every version, but for one that was brought back by hand."""
    struck = list(FileStriking.objects.values_list("file", flat=True))
    if not struck:
        return chosen
    is_corrected = Exists(CustodyEntry.objects.filter(corrects=OuterRef("pk")))
    return chosen.exclude(step__file__in=struck).exclude(is_corrected, origin__step__file__in=struck)


def files() -> QuerySet[CustodyFile]:
    return CustodyFile.objects.defer("content").select_related("progress", "sent_by", "striking__by").order_by("-id")


def unfinished_files() -> QuerySet[CustodyFile]:
    """While there is one, no figure is final."""
    return files().exclude(progress__state=FileProgress.State.CHECKED)


def is_half_judged() -> bool:
    """Only some sets have been judged with a file's rows, so nothing can be worked out from all the sets."""
    return FileProgress.objects.filter(state__in=(FileProgress.State.JUDGING, FileProgress.State.STRIKING)).exists()


def _to_show(chosen: QuerySet[CustodyEntry]) -> QuerySet[CustodyEntry]:
    return chosen.select_related("step__by", "step__file", "correction", "stock_count").defer("step__file__content")
