"""Every subject's pages."""

from audit.alerts import urls as alerts
from audit.core import urls as core
from audit.custody import urls as custody
from audit.incidents import urls as incidents
from audit.intake import urls as intake
from audit.jurisdictions import urls as jurisdictions
from audit.patterns import urls as patterns
from audit.programme import urls as programme
from audit.reports import urls as reports
from audit.review import urls as review
from audit.rulebooks import urls as rulebooks
from audit.setup import urls as setup
from audit.today import urls as today

urlpatterns = [
    *core.PAGES,
    *rulebooks.PAGES,
    *alerts.PAGES,
    *intake.PAGES,
    *review.PAGES,
    *patterns.PAGES,
    *programme.PAGES,
    *jurisdictions.PAGES,
    *incidents.PAGES,
    *custody.PAGES,
    *reports.PAGES,
    *setup.PAGES,
    *today.PAGES,
]
