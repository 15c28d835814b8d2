"""Stored bytes as a download, for pages and API alike."""

import io

from django.http import FileResponse, Http404

from audit.models import Attachment, Report, RulebookVersion
from audit.reports.rulebook import rulebook_pdf
from audit.selectors.rulebooks import prove
from audit.selectors.timeline import Timeline
from audit.services.errors import ConflictError
from games import InputError
from games.rulebooks.dumping import dump_whole, with_heading


def download(content: bytes | memoryview, name: str, content_type: str = "application/octet-stream") -> FileResponse:
    """Always an attachment: what a user uploaded is never shown as a page of this site."""
    return FileResponse(io.BytesIO(content), as_attachment=True, filename=name, content_type=content_type)


def report_pdf(report: Report) -> FileResponse:
    if not report.ready:
        raise ConflictError(report.failure or "The report is still being made.")
    return download(report.file.content, report.file_name, "application/pdf")


def attachment(kept: Attachment | None) -> FileResponse:
    if kept is None:
        raise Http404
    return download(kept.content, kept.name, kept.content_type)


def version_yaml(version: RulebookVersion, *, whole: bool) -> FileResponse:
    """``whole`` works in all that it extends, so that ``boxperson check --rules`` needs nothing else."""
    if whole:
        book, problems = prove(version, Timeline())
        if book is None:
            raise InputError(problems)
        text = dump_whole(book)
    else:
        approval = version.reference if version.state == RulebookVersion.State.APPROVED else ""
        text = with_heading(
            version.source, {"name": version.rulebook.name, "version": version.label, "reference": approval}
        )
    return download(text.encode(), f"{version.rulebook}-{version.label}.yaml", "application/yaml")


def version_pdf(version: RulebookVersion) -> FileResponse:
    return download(rulebook_pdf(version), f"{version.rulebook}-{version.label}.pdf", "application/pdf")
