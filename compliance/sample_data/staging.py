"""What the demo stages once, so that its pages have something unusual to show."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, time, timedelta
from pathlib import Path
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

import games
from audit.core import calendar, jobs
from audit.core.models import Session
from audit.core.services.confidentiality import set_confidential
from audit.review.services import deciding, noting, signing_off
from audit.review.services.deciding import Judgement
from audit.review.services.revising import revise
from audit.rulebooks.models import Rulebook
from audit.rulebooks.services import versions
from compliance.sample_data.accounts import account
from compliance.sample_data.custody import keep_custody_ahead_of
from compliance.sample_data.floor import DemoTable, log_of, run_checks, upload
from games.game import Game
from games.game.sample_floor import CrookedList, Showcase
from games.registry import GAMES
from games.simulation.favours import favour, let_bet_late

_SPOT_CHECK = "sample-spot-check.csv"
_HOUSE_RULES = "sample-house"
_ROUNDS = 50  # of a spot check


class Stage:
    def __init__(self) -> None:
        self._game, self._showcase = _first_showcase()
        self._table = DemoTable(self._game, self._showcase.table)
        self._trial_table = DemoTable(self._game, self._showcase.trial_table)

    def write_log_to_try(self, folder: Path) -> Path:
        this_hour = timezone.localtime().replace(minute=0, second=0, microsecond=0)
        session = self._table.deal(this_hour - timedelta(hours=1), seed=14, mistakes=5, rounds=_ROUNDS)
        keep_custody_ahead_of(session)
        path = folder / "sample-session.csv"
        path.write_bytes(log_of(session))
        return path

    def stage_everything(self) -> None:
        self._table.open()
        self._stage_a_failed_check()
        self._stage_reviews()
        self._stage_patterns()
        for game in GAMES.values():
            declared = game.load_simulator().sample_floor
            if declared.crooked_list:
                _stage_crooked_list(game, declared.crooked_list)
            if declared.bad_shuffle:
                _stage_bad_shuffle(DemoTable(game, declared.tables[0]), declared.bad_shuffle)

    def _stage_a_failed_check(self) -> None:
        """The trial table is assigned to rules that start next month."""
        author = account("compliance")
        parent = self._game.rules.default_rulebook
        source = f"name: {_HOUSE_RULES}\nextends: {parent}\n{self._showcase.amendment}\n"
        draft = versions.start_house_rules(author, _HOUSE_RULES, Rulebook.objects.get(name=parent), source)
        next_month = timezone.now().replace(microsecond=0) + timedelta(days=30)
        letter = SimpleUploadedFile("sample-approval.txt", b"Sample data. This stands in for a regulator's letter.\n")
        versions.submit(
            draft,
            author,
            reason=self._showcase.reason_for_amendment,
            reference="SAMPLE-1",
            in_force_from=next_month,
            document=letter,
        )
        versions.approve(draft, account("compliance_2"))
        last_month = next_month - timedelta(days=60)
        table = self._trial_table.open(in_use=False)  # so that the plan asks for no audit that could not be checked
        versions.assign(author, rulebook=draft.rulebook, table=table, starts=last_month, reason="A trial.")
        with _failing_on_purpose():
            upload([_spot_check(self._trial_table, days_ago=1, hour=19)], _SPOT_CHECK)

    def _stage_reviews(self) -> None:
        """A confidential session, one sent back, one revised, and findings that wait for someone."""
        play = [_spot_check(self._table, days_ago, hour) for days_ago, hour in ((1, 17), (2, 17), (3, 17), (6, 9))]
        hidden, sent_back, revised, waiting = upload(play, _SPOT_CHECK)
        set_confidential(hidden, account("surveillance"), confidential=True)

        _confirm_findings(sent_back)
        signing_off.complete(sent_back, account("pit_boss"))
        signing_off.send_back(sent_back, account("compliance"), "Please record the remedies.")

        _confirm_findings(revised)
        self._revise(revised, play[2])

        self._leave_waiting(waiting)

    def _revise(self, session: Session, play: games.Session) -> None:
        item = self._showcase.missing_item
        ticked = next(row for row in play.events if row.item == item)
        ticked.value = "no"
        ticked.note = f"camera 11: no {item} on the table"
        name = f"{play.table}-sample-revised.csv"
        revise(session, account("surveillance"), log_of(play), name, "The checklist was ticked without looking.")
        run_checks()

    def _leave_waiting(self, session: Session) -> None:
        pit_boss = account("pit_boss")
        surveillance = account("surveillance")
        first, second, *_ = session.cases.order_by("id")
        noting.escalate(first, pit_boss, "The player disputes it, and the view is poor.")
        noting.assign(second, surveillance, pit_boss)
        incident = self._showcase.incident
        deciding.add_by_hand(
            session, surveillance, message=incident, severity="medium", time=session.ended, camera="12"
        )

    def _stage_patterns(self) -> None:
        """One dealer who overpays one regular, and one crooked randomiser."""
        play = []
        for days_ago in (6, 3, 2, 1):
            session = self._table.deal(_moment(days_ago, hour=12), seed=200 + days_ago, rounds=80)
            favour(session, staff="D-07", patron="P-1777", times=4, random=Random(days_ago))
            play.append(session)
        play.append(self._crooked_session())
        upload(play, "sample-afternoon.csv")

    def _crooked_session(self) -> games.Session:
        start = _moment(days_ago=3, hour=18)
        session = self._table.deal(start, seed=300, rounds=200, players=3, weights=self._showcase.crooked_weights)
        randomiser = self._game.load_census().randomiser
        for row in session.events:
            if randomiser and row.kind == "setup" and row.item == randomiser.set_item:
                row.value = self._showcase.crooked_set
        return session


def _stage_crooked_list(game: Game, crooked: CrookedList) -> None:
    """A display's list from a crooked randomiser, and a patron whose late bets win."""
    table = DemoTable(game, crooked.table)
    table.open()
    start = _moment(days_ago=2, hour=12)
    results = table.deal(start, seed=400, rounds=crooked.rounds, players=0, weights=crooked.weights)
    play = table.deal(_moment(days_ago=1, hour=12), seed=401, rounds=30)
    let_bet_late(game, play, games.load_rulebook(game.rules.default_rulebook), patron="P-1888", times=7)
    upload([results, play], "sample-evening.csv")


def _stage_bad_shuffle(table: DemoTable, kind: str) -> None:
    play = table.deal(_moment(days_ago=1, hour=19), seed=500, mistakes=2, bad_shuffle=kind)
    upload([play], "sample-new-cards.csv")


def _first_showcase() -> tuple[Game, Showcase]:
    for game in GAMES.values():
        if showcase := game.load_simulator().sample_floor.showcase:
            return game, showcase
    raise LookupError("No game has a showcase for the demo.")


def _moment(days_ago: int, hour: int) -> datetime:
    day = calendar.today() - timedelta(days=days_ago)
    return datetime.combine(day, time(hour))


def _spot_check(table: DemoTable, days_ago: int, hour: int) -> games.Session:
    return table.deal(_moment(days_ago, hour), seed=99 + days_ago, mistakes=3, rounds=_ROUNDS)


def _confirm_findings(session: Session) -> None:
    judgement = Judgement(outcome="confirmed", reason="Seen on the video.")
    deciding.decide_many(list(session.cases.all()), account("pit_boss"), judgement)


@contextmanager
def _failing_on_purpose() -> Iterator[None]:
    """The warning of a check that is meant to fail would look like a fault. Errors are still logged."""
    level = jobs.logger.level
    jobs.logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        jobs.logger.setLevel(level)
