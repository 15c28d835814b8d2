"""A version as a file, for pages and API alike."""

from django.http import FileResponse

from audit.core.downloads import download
from audit.jurisdictions.models import JurisdictionVersion


def version_yaml(version: JurisdictionVersion) -> FileResponse:
    return download(version.source.encode(), f"{version.name}-{version.number}.yaml", "application/yaml")
