"""The demo's sample accounts and play."""

import io
from datetime import datetime, time, timedelta
from pathlib import Path

from django.utils import timezone

from audit.models import Account, Session
from audit.services import accounts
from audit.services.uploads import receive_log
from games import load_rulebook
from games.log.writer import write_log
from games.simulation.run import Plan, simulate

ACCOUNTS = {
    "pit_boss": "pit_boss",
    "compliance": "compliance",
    "compliance_2": "compliance",
    "surveillance": "surveillance",
    "recorder": "recorder",
    "regulator": "regulator",
    "admin": "admin",
}


def account(name: str) -> Account:
    return Account.objects.get(username=name)


def make_accounts() -> dict[str, str]:
    """Each account's new password."""
    return {
        name: accounts.new_password(
            Account.objects.filter(username=name).first() or accounts.ensure_account(name, role)
        )
        for name, role in ACCOUNTS.items()
    }


def make_play() -> None:
    if Session.objects.exists():
        return
    for seed, mistakes in enumerate((0, 3, 1), start=1):
        plan = Plan(
            rulebook=load_rulebook("craps-division"), seed=seed, first_table=seed, mistakes=mistakes, start=_evening(1)
        )
        receive_log(_log_of(plan), f"sample-{seed}.csv", account("recorder"))


def write_log_to_try(folder: Path) -> Path:
    path = folder / "sample-session.csv"
    plan = Plan(
        rulebook=load_rulebook("craps-division"), seed=14, first_table=4, rolls=60, mistakes=5, start=_evening(1)
    )
    path.write_bytes(_log_of(plan))
    return path


def _evening(days_ago: int) -> datetime:
    return datetime.combine(timezone.localdate() - timedelta(days=days_ago), time(20))


def _log_of(plan: Plan) -> bytes:
    out = io.StringIO()
    write_log(((session.table, event) for session, _ in simulate(plan) for event in session.events), out)
    return out.getvalue().encode()
