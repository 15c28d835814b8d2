"""The demo's incidents: one closed with its letter, one due soon, one overdue and one confidential."""

from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta
from typing import Any

from django.utils import timezone

from audit.core.errors import ConflictError
from audit.incidents.models import Incident
from audit.incidents.selectors.letters import suggestion_for
from audit.incidents.services import acts, deciding, letters, money
from audit.incidents.services.opening import open_incident
from compliance.sample_data.accounts import account


def stage_incidents(table: str) -> None:
    _due_soon(table)
    _closed_with_its_letter()
    _overdue()
    _open(
        "surveillance",
        hours_ago=20,
        kind="cheating",
        table=table,
        summary="A patron seems to add chips to a winning wager while the dealer looks away.",
        patron="P-1888",
    )


def _open(by: str, *, hours_ago: int, kind: str = "dispute", **facts: Any) -> Incident:
    this_minute = timezone.now().replace(second=0, microsecond=0)
    return open_incident(account(by), kind=kind, occurred=this_minute - timedelta(hours=hours_ago), **facts)


def _due_soon(table: str) -> None:
    """Its video is overwritten tomorrow."""
    incident = _open(
        "pit_boss",
        hours_ago=6 * 24,
        table=table,
        summary="The patron says that a winning wager of 40 was taken as a loser.",
        amount=8000,
        patron="P-1042",
        staff=["D-03"],
        attempt="The dealer and the supervisor did not see it. The patron was told that the video would be reviewed.",
    )
    _tell_of_their_right(incident)


def _closed_with_its_letter() -> None:
    """At a game that is not replayed."""
    incident = _open(
        "pit_boss",
        hours_ago=3 * 24,
        table="PG-1",
        game="Pai gow poker",
        summary="The patron says that their hand won, and was called a push.",
        amount=9500,
        patron="Sample Patron 1",
        staff=["D-11"],
        witnesses="The player in seat 4",
    )
    officer = account("compliance")
    _tell_of_their_right(incident)
    acts.meet(incident, account("surveillance"), "keep_video", text="Camera 14, saved as SAMPLE-0412.")
    deciding.decide(incident, officer, "upheld", "The video shows that both hands beat the dealer's.", awarded=9500)
    money.pay(incident, officer, kind="player_paid", amount=9500, slip="SAMPLE-77")
    incident.refresh_from_db()
    words = letters.Words(**asdict(suggestion_for(incident)))
    letters.save_draft(incident, officer, words)
    with suppress(ConflictError):  # where no PDF can be made, the demo says so, and the draft stays
        letters.issue_letter(incident, officer, words)


def _overdue() -> None:
    """Nobody has told the regulator."""
    _open(
        "pit_boss",
        hours_ago=5,
        table="TC-2",
        game="Three card poker",
        summary="A straight flush was not paid its bonus, as the dealer says that the wager was placed late.",
        amount=100000,
        patron="Sample Patron 2",
        staff=["D-08"],
    )


def _tell_of_their_right(incident: Incident) -> None:
    acts.meet(incident, account("pit_boss"), "tell_patron_of_right", done=incident.occurred, text="At the table.")
