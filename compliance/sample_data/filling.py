"""Filling the demo: all of it the first time, and afterwards the days that have passed since."""

from datetime import date, timedelta

from audit.core import calendar
from audit.core.casino import settings_held
from audit.core.models import Log, Session
from audit.core.trail.chain import audited
from audit.patterns.models import Study
from audit.patterns.services.studying import ask_for_study, usual_period
from audit.programme.periods import DAY, Every, period_of
from audit.reports.services.reporting import ask_for_report
from audit.reports.services.schedules import add_schedule
from compliance.sample_data import casino, custody, week
from compliance.sample_data.accounts import account
from compliance.sample_data.floor import DemoTable, demo_tables, seldom_audited_table
from compliance.sample_data.incidents import stage_incidents
from compliance.sample_data.months import Programme
from compliance.sample_data.staging import Stage

_TWO_MONTHS = timedelta(days=61)  # which always reach back to the start of last month


@audited()
def fill_the_demo() -> None:
    casino.name_the_casino()
    with settings_held():
        today = calendar.today()
        tables = demo_tables()
        for table in tables:
            table.open()
        if Session.objects.exists():
            latest = Session.objects.latest("id")
            week.fill_in(today, tables)
            custody.keep_custody_of(Session.objects.filter(id__gt=latest.pk))
        else:
            _fill_from_nothing(today, tables)
        _study_what_is_new(today)


def _study_what_is_new(today: date) -> None:
    """A study takes seconds, so a restart with no new log on the same day keeps the last one."""
    first_day, last_day = usual_period(today)
    last_log = Log.objects.latest("created")
    since = Study.objects.filter(first_day=first_day, last_day=last_day, created__gte=last_log.created)
    if not since.exclude(status=Study.Status.FAILED).exists():
        ask_for_study(account("surveillance"), first_day, last_day)


def _fill_from_nothing(today: date, tables: list[DemoTable]) -> None:
    seldom_audited = seldom_audited_table()
    seldom_audited.open()
    casino.enter_the_roster(today)
    this_month = period_of(Every.MONTH, today)
    last_month = period_of(Every.MONTH, this_month.first_day - DAY)
    casino.set_the_plan(last_month.first_day)

    programme = Programme([*tables, seldom_audited], today)
    programme.audit_between(today - _TWO_MONTHS, today - week.DAYS * DAY)
    week.fill_in(today, tables)
    Stage().stage_everything()
    stage_incidents(tables[0].code)
    programme.coach()
    programme.leave_picks_waiting()
    custody.start_custody()

    signed_off_days = (today - 5 * DAY, today - 4 * DAY)
    ask_for_report(account("compliance"), draft=False, days=signed_off_days)  # made once the server is up
    add_schedule(account("compliance"), "day")
