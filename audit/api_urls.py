"""Every subject's routes in the API."""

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

app_name = "api"

urlpatterns = [
    *core.API,
    *rulebooks.API,
    *intake.API,
    *review.API,
    *patterns.API,
    *programme.API,
    *jurisdictions.API,
    *incidents.API,
    *custody.API,
    *reports.API,
]
