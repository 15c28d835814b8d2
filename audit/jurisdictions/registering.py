"""This subject's seals."""

from django.db.models import Q

from audit.core.trail import seals
from audit.jurisdictions.models import JurisdictionChoice, JurisdictionStep, JurisdictionVersion


def register() -> None:
    seals.register(
        "jurisdiction",
        JurisdictionVersion,
        "name shipped number source created author reason reference document in_force_from approver approved",
        only=Q(state="approved"),
    )
    seals.register("jurisdiction_step", JurisdictionStep, "created version act by note")
    seals.register("jurisdiction_choice", JurisdictionChoice, "created edition version by")
