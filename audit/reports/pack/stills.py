"""The stills that a pack prints."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from PIL import Image, ImageOps

from audit.core.models import Attachment
from audit.reports.models import Report
from audit.reports.selectors import stills_on
from audit.review.models import Case

MOST_FOR_A_FINDING = 4
MOST_IN_A_PACK = 200
_PRINTED_SIZE = (1280, 1280)
_MOST_PIXELS = 50_000_000  # a small file can unpack to more than the memory


@dataclass(frozen=True)
class Still:
    name: str
    sha256: str  # of the file as it was attached
    by: str
    attached: datetime
    address: str  # the picture itself, as a data URL; blank if it cannot be read


@dataclass
class Stills:
    shown: list[Still] = field(default_factory=list)
    over_the_limit: int = 0

    @property
    def in_pairs(self) -> list[list[Still]]:
        return [self.shown[start : start + 2] for start in range(0, len(self.shown), 2)]


def stills_of(report: Report, cases: Sequence[Case]) -> dict[int, Stills]:
    """By finding. Those that its readers may not see are not even counted."""
    by_case = {case.pk: Stills() for case in cases}
    if not report.pseudonyms:  # a still shows faces
        notes = stills_on(cases, whatever_audience=report.is_pack and report.pack.all_stills)
        room = MOST_IN_A_PACK
        for case_id, attachment_id in notes.order_by("case__happened", "id").values_list("case", "attachment"):
            stills = by_case[case_id]
            if room and len(stills.shown) < MOST_FOR_A_FINDING:
                stills.shown.append(still_of(attachment_id))
                room -= 1
            else:
                stills.over_the_limit += 1
    return {case.finding_id: by_case[case.pk] for case in cases}


def still_of(attachment_id: int) -> Still:
    """One at a time, as they are large."""
    attachment = Attachment.objects.select_related("sent_by").get(pk=attachment_id)
    address = _reduced(bytes(attachment.content))
    return Still(attachment.name, attachment.sha256, str(attachment.sent_by), attachment.created, address)


def _reduced(content: bytes) -> str:
    """Small enough to send, and in colours that PDF/A allows."""
    printed = io.BytesIO()
    try:
        with Image.open(io.BytesIO(content), formats=("PNG", "JPEG")) as image:
            if image.width * image.height > _MOST_PIXELS:
                return ""
            upright = ImageOps.exif_transpose(image).convert("RGB")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        return ""
    upright.thumbnail(_PRINTED_SIZE)
    upright.info.clear()
    upright.save(printed, "JPEG", quality=85)
    return "data:image/jpeg;base64," + base64.b64encode(printed.getvalue()).decode()
