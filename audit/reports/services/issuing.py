"""Numbering, signing and keeping a PDF. Reports, evidence packs and incidents' packets share one series."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.db import IntegrityError
from django.db.models import Max
from django.utils import timezone

from audit.core import jobs
from audit.core.casino import casino
from audit.core.errors import RefusedError
from audit.core.pdf.making import NoPdfError
from audit.core.trail import chain
from audit.reports import storing
from audit.reports.document.evidence import ChangedError
from audit.reports.models import Mention, Report
from audit.reports.services import keys
from audit.verifying.attachments import Deflated, TooLargeError
from audit.verifying.bundle import Data


@contextmanager
def as_a_job() -> Iterator[None]:
    """What stops a PDF being made, as the job's runner takes it."""
    try:
        yield
    except (NoPdfError, RefusedError) as error:
        raise jobs.PermanentError(str(error)) from None
    except TooLargeError as error:
        raise jobs.PermanentError(f"It would not verify: {error}. Ask for fewer sessions.") from None
    except ChangedError:
        raise jobs.NotYetError from None


def take_number(report: Report) -> Data:
    """Give the unsaved row the next number, the certificate and the trail's head. Gives its manifest's heading."""
    report.certificate = keys.current_certificate()
    report.number = (Report.objects.aggregate(last=Max("number"))["last"] or 0) + 1
    head = chain.head()
    report.trail_number = head["number"]
    report.trail_hash = head["hash"]
    return {"report": _about(report), "trail": head}


def signed(pdf: bytes, report: Report, title: str, files: Sequence[Deflated]) -> bytes:
    from audit.core.pdf.signing import sign  # it is slow to load, and only an issued PDF needs it

    assert report.certificate is not None
    return sign(pdf, keys.key_path(report.certificate.fingerprint), title, files)


def with_lists(pdf: bytes, sheets: Sequence[Deflated]) -> bytes:
    """For a draft, which has no evidence, but only the lists that it does not print whole."""
    if not sheets:
        return pdf
    from audit.core.pdf.attaching import attach  # slow to load

    return attach(pdf, sheets)


def keep_pdf(report: Report, pdf: bytes) -> None:
    report.status = Report.Status.DRAFT if report.draft else Report.Status.ISSUED
    report.sha256 = hashlib.sha256(pdf).hexdigest()
    try:
        report.save()
    except IntegrityError:
        # The number is printed on every page, and another report took it meanwhile. This one is made again.
        raise jobs.NotYetError from None
    storing.store_pdf(report, pdf)


def keep_mentions(report: Report, *, session_ids: Iterable[int] = (), incident_ids: Iterable[int] = ()) -> None:
    mentions = [Mention(report=report, session_id=pk) for pk in sorted(session_ids)]
    mentions += [Mention(report=report, incident_id=pk) for pk in sorted(incident_ids)]
    chain.seal("mentioned", report.asked_by, *Mention.objects.bulk_create(mentions))


def _about(report: Report) -> Data:
    return {
        "number": report.number,
        "made": timezone.localtime(report.made).isoformat(timespec="seconds"),
        "casino": casino().name,
        "licence": casino().licence,
        "currency": casino().currency,
        "supersedes": report.supersedes and report.supersedes.number,
        "first_day": report.first_day and report.first_day.isoformat(),
        "last_day": report.last_day and report.last_day.isoformat(),
        "pseudonyms": report.pseudonyms,
    }
