"""The custody log as a download, for the pages and the API alike."""

import tempfile

from django.http import FileResponse

from audit.core.downloads import Download
from audit.core.errors import ConflictError
from audit.custody.forms import LogFilter
from audit.custody.models import FileProgress
from audit.custody.selectors import log
from audit.custody.selectors.export import rows_to_export
from audit.verifying.spreadsheet import write_csv


def exported_log(chosen: LogFilter) -> FileResponse:
    if log.files().filter(progress__state=FileProgress.State.STORING, progress__failure="").exists():
        raise ConflictError("A file's rows are still being stored, so the export would lack them. Try again shortly.")
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_csv(file, rows_to_export(chosen.narrow(log.standing())))
    return Download(file, "custody-log.csv", "text/csv")
