"""Stored bytes as a download, for pages and API alike."""

import io

from django.http import FileResponse

from audit.models import Report
from audit.services.errors import ConflictError


def download(content: bytes | memoryview, name: str, content_type: str = "application/octet-stream") -> FileResponse:
    """Always an attachment: what a user uploaded is never shown as a page of this site."""
    return FileResponse(io.BytesIO(content), as_attachment=True, filename=name, content_type=content_type)


def report_pdf(report: Report) -> FileResponse:
    if not report.ready:
        raise ConflictError(report.failure or "The report is still being made.")
    return download(report.file.content, report.file_name, "application/pdf")
