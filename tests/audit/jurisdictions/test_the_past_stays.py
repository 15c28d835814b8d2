"""Whatever is approved or chosen, in any order, the present follows a simple model and the past never moves."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.utils import timezone

from audit.core.errors import RefusedError
from audit.jurisdictions import selectors
from audit.jurisdictions.services import pinning, versions
from audit.jurisdictions.services.choosing import choose
from tests.audit.jurisdictions import changing


class Casino:
    def __init__(self, officers, admin, random):
        self.officers = officers
        self.admin = admin
        self.random = random
        self.now = datetime(2026, 3, 1, tzinfo=UTC)
        self.chosen = "example"
        self.waiting = []
        self.approved = []  # each with the time asked for it

    def submit(self):
        starts = self.random.choice([None, self.now + timedelta(hours=self.random.randint(1, 8))])
        self.waiting.append(changing.submitted(self.officers.author, starts=starts))

    def approve(self):
        if self.waiting:
            version = self.waiting.pop(self.random.randrange(len(self.waiting)))
            self.approved.append(versions.approve(version, self.officers.approver))

    def choose(self):
        name = self.random.choice(["ours", "ours", "ours", "michigan", "example"])
        if name == "ours" and not self.started():
            with pytest.raises(RefusedError):
                choose(self.admin, name)
            return
        choose(self.admin, name)
        self.chosen = name

    def started(self):
        return [version for version in self.approved if (version.in_force_from or self.now) <= self.now]

    def expected(self):
        return (self.chosen, self.started()[-1].number if self.chosen == "ours" else 1)


@pytest.mark.parametrize("seed", range(3))
def test_the_past_stays(seed, cast, officers, monkeypatch):
    random = Random(seed)
    casino = Casino(officers, cast["admin"], random)
    monkeypatch.setattr(timezone, "now", lambda: casino.now)
    seen = {casino.now - timedelta(days=1): ("example", 1)}
    pinning.store_the_first()
    for _ in range(25):
        for act in random.choices([casino.submit, casino.approve, casino.choose], k=2):  # at the same instant
            act()
        seen[casino.now] = casino.expected()
        pinned = pinning.pinned_timeline()
        timeline = selectors.timeline()
        for moment, expected in seen.items():
            version = pinned.version_at(moment)
            assert (version.name, version.number) == expected
            assert timeline.at(moment) == version.jurisdiction
        casino.now += timedelta(hours=1)
    assert len(set(seen.values())) > 3
