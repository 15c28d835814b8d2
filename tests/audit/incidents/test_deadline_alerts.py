"""Who is told before a deadline, by a real mail server and webhook."""

import json
from datetime import timedelta

import pytest

from audit.alerts.services import add_rule
from audit.incidents.services import acts
from audit.incidents.services.opening import correct
from audit.models import Alert, Notice
from audit.operations.housekeeping import keep_house
from tests.audit.alerts.conftest import hook, inbox, mail_server  # noqa: F401
from tests.audit.incidents.clock import Clock
from tests.audit.incidents.disputes import OCCURRED, dispute

# ruff: noqa: F811  (the fixtures are imported)


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    return Clock(monkeypatch, OCCURRED + timedelta(minutes=5))


@pytest.fixture
def told(inbox, run_jobs):
    """By the end of its subject, who has had a message since this was last asked."""

    def since():
        keep_house()
        run_jobs()
        messages = {}
        for message in inbox:
            messages.setdefault(message["Subject"].split(", ", 1)[1], []).append(message["To"].split("@")[0])
        inbox.clear()
        return {subject: sorted(names) for subject, names in messages.items()}

    return since


def test_each_deadline_is_told_once_to_those_who_can_act(cast, told, clock, inbox, run_jobs):
    dispute(cast["pit_boss"], patron="Zoë")
    run_jobs()
    text = inbox[0].get_content()
    assert "This time is assumed" in text
    assert "Zoë" not in text
    everyone = ["compliance", "pit_boss", "surveillance"]
    assert told() == {"tell the regulator now": everyone}
    clock.passes(days=4)
    assert told() == {}
    clock.passes(days=1)
    assert told() == {"save the video by 21 Mar, 13:00": everyone}
    clock.passes(days=8)
    assert told() == {"answer the patron in writing by 28 Mar, 23:59": ["compliance", "pit_boss"]}
    clock.passes(days=30)
    assert told() == {}


def test_a_message_that_waits_is_withheld_once_it_is_done_or_a_secret(cast, told, hook):
    add_rule(cast["compliance"], url=hook.url, deadlines=True)
    acts.meet(dispute(cast["pit_boss"]), cast["pit_boss"], "tell_regulator")
    acts.set_confidential(dispute(cast["pit_boss"]), cast["surveillance"], confidential=True)
    assert told() == {"tell the regulator now": ["compliance", "surveillance"]}
    assert hook.calls == []
    assert set(Alert.objects.values_list("status", flat=True)) == {"withheld"}


def test_a_webhook_gets_what_it_may_have(cast, told, hook, browser_of):
    officer = cast["compliance"]
    add_rule(officer, url=hook.url, failed_checks=True)
    add_rule(officer, url=hook.url, deadlines=True)
    trusted = add_rule(officer, url=hook.url, deadlines=True, confidential=True)
    add_rule(officer, account=cast["pit_boss"], deadlines=True)
    secret = dispute(officer, confidential=True, staff=["surveillance"])
    correct(secret, officer, reason="Not known", amount=None)  # the same deadline, with a note

    assert told()["tell the regulator now"] == ["compliance"]
    assert {alert.rule for alert in Alert.objects.all()} == {trusted}
    event = json.loads(hook.calls[0][0])
    assert (event["type"], event["data"]["incident"]) == ("deadline.due", secret.pk)
    assert (event["data"]["name"], event["data"]["due"]) == ("tell_regulator", "2026-03-14T13:00:00-07:00")
    assert f"{secret}: Tell the regulator" in browser_of("compliance").get("/alerts/").text

    dispute(officer)
    assert told() == {"tell the regulator now": ["compliance", "pit_boss", "surveillance"]}


def test_old_history_is_entered_in_silence(cast, told):
    dispute(cast["pit_boss"], occurred=OCCURRED - timedelta(days=200))
    assert told() == {}
    assert not Notice.objects.exists()
