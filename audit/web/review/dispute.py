"""A player says that they were short-paid."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils import timezone

from audit import calendar
from audit.roles import Right
from audit.selectors.dispute import sessions_near, story
from audit.selectors.sessions import visible_sessions
from audit.web.access import SignedIn, needs
from audit.web.review.forms import DisputeForm


@needs(Right.REVIEW)
def dispute(request: SignedIn) -> HttpResponse:
    now = timezone.localtime()
    form = DisputeForm(request.GET or None, initial={"day": calendar.today(), "at": now.time()})
    context: dict[str, Any] = {"form": form, "now": now}
    if form.is_valid():
        asked = form.cleaned_data
        moment = calendar.moment_in(asked["day"], asked["at"])
        near = sessions_near(request.user, asked["table"], moment)
        session, others = next(iter(near), None), near[1:]
        context |= {"asked": asked, "moment": moment, "session": session, "others": others}
        if session is None:
            context["that_day"] = (
                visible_sessions(request.user).filter(table=asked["table"], day=asked["day"]).order_by("played")
            )
        elif session.run:
            told = story(session.run, asked["seat"], moment)
            context["story"] = told
            context["jumps"] = [
                (label, calendar.day_and_shift(time)[0], time)
                for label, time in (("Earlier", told.earlier), ("Later", told.later))
                if time
            ]
    return render(request, "pages/review/dispute.html", context)
