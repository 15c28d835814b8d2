"""This subject's seals and jobs."""

from django.db.models import Q

from audit.core import jobs
from audit.core.trail import seals
from audit.core.trail.seals import Parts
from audit.reports.models import Certificate, Delivery, Mention, Pack, Packet, PackItem, Report, ReportEntry
from audit.reports.services.making import MakeReport
from audit.reports.services.making_packets import MakePacket
from audit.reports.services.making_packs import MakePack
from audit.reports.services.schedules import TellOfDraft


def register() -> None:
    seals.register(
        "report",
        Report,
        "created asked_by draft first_day last_day table pit pseudonyms paper supersedes reason status number made "
        "patterns sha256 certificate trail_number trail_hash file__content",
        only=Q(status__in=("issued", "draft")),
        parts=Parts(ReportEntry, "report", "id session run"),
    )
    seals.register(
        "pack", Pack, "created report title chosen_by all_stills", parts=Parts(PackItem, "pack", "id case finding")
    )
    seals.register("packet", Packet, "created report incident all_links")
    seals.register("mention", Mention, "created report session incident")
    seals.register("delivery", Delivery, "created report by downloaded note")
    seals.register("certificate", Certificate, "created pem fingerprint subject")

    jobs.register("report", MakeReport, queue="reports")
    jobs.register("pack", MakePack, queue="reports")
    jobs.register("packet", MakePacket, queue="reports")
    jobs.register("draft_notice", TellOfDraft, queue="alerts")
