"""Sessions and findings that wait for someone. Today counts them, and the lists show them."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from audit.core.models import Account, ReviewStep, Session
from audit.core.selectors.sessions import holding_play
from audit.review.claims import claims
from audit.review.models import Case
from audit.review.models.cases import VIDEO_WARNING


def sent_back() -> Q:
    """Sessions that compliance sent back, and that nobody has completed since."""
    steps = ReviewStep.objects.all()
    completed_since = steps.filter(session=OuterRef("session"), act=ReviewStep.Act.COMPLETED, pk__gt=OuterRef("pk"))
    unanswered = steps.filter(~Exists(completed_since), act=ReviewStep.Act.SENT_BACK)
    return Q(holding_play(), review=Session.Review.AWAITING, pk__in=unanswered.values("session"))


def video_at_risk(account: Account) -> Q:
    """As ``Case.video_warning``, for findings, less those whose video an incident has saved."""
    before = timezone.now() - timedelta(days=settings.VIDEO_DAYS) + VIDEO_WARNING
    unsaved = Q(case__state=Case.State.OPEN, case__video_saved=False, case__happened__lte=before)
    return unsaved & ~Q(case__pk__in=claims().open_with_video_saved(account).values("pk"))
