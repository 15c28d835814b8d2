"""Each dealer's wrong settlements, beside their peers'."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta

from games.findings import SETTLEMENT_CODES
from games.money import format_money
from games.patterns.alerts import rounds_of
from games.patterns.habits import Habit
from games.patterns.rates import Record, beside_peers, rate_of
from games.patterns.sessions import Data, Slip, StudiedSession


@dataclass
class _Card:
    by_wager: Counter[str] = field(default_factory=Counter)  # settlements, by the wager's label
    by_week: Counter[date | None] = field(default_factory=Counter)  # settlements
    slips: list[Slip] = field(default_factory=list)  # the wrong ones
    other_findings: Counter[str] = field(default_factory=Counter)  # by title
    record: Record = field(default_factory=Record.blank)


def scorecards(sessions: Sequence[StudiedSession], habits: Sequence[Habit]) -> list[Data]:
    cards = _cards_by_dealer(sessions)
    everyone = Record.blank()
    for card in cards.values():
        everyone.mistakes.update(card.record.mistakes)
        everyone.settlements.update(card.record.settlements)
    described = []
    for staff, card in sorted(cards.items()):
        effects = [slip.mistake.effect for slip in card.slips]
        described.append(
            {
                "staff": staff,
                **beside_peers(card.record, everyone, dealers=len(cards)),
                "to_players": format_money(sum(effect for effect in effects if effect > 0)),
                "from_players": format_money(sum(-effect for effect in effects if effect < 0)),
                "training": _training(card),
                "habits": [_described_habit(habit) for habit in habits if habit.staff == staff],
                "other_findings": dict(card.other_findings.most_common()),
                "trend": _trend(card),
                "rolls": rounds_of(card.slips),
            }
        )
    return described


def _cards_by_dealer(sessions: Sequence[StudiedSession]) -> dict[str, _Card]:
    cards: dict[str, _Card] = defaultdict(_Card)
    for session in sessions:
        week = _week_of(session)
        for staff, dealt in session.census.dealers.items():
            for wager, settlements in dealt.wagers.items():
                cards[staff].by_wager[session.game.vocabulary.label(wager)] += settlements
            cards[staff].by_week[week] += sum(dealt.wagers.values())
            cards[staff].record.settlements[session.kind_of_record] += sum(dealt.wagers.values())
        for mistake in session.census.mistakes:
            card = cards[mistake.staff or ""]
            if mistake.code in SETTLEMENT_CODES:
                card.slips.append(Slip(session, mistake))
                card.record.mistakes[session.kind_of_record] += 1
            else:
                card.other_findings[session.game.codes[mistake.code].title] += 1
    cards.pop("", None)  # where no dealer was recorded
    return cards


def _training(card: _Card) -> list[Data]:
    """The wagers that were settled wrongly, the commonest first."""
    mistakes_by_wager = Counter(map(_wager_label_of, card.slips))
    training: list[Data] = []
    for label, mistakes in mistakes_by_wager.most_common():
        if label:
            training.append({"wager": label, "mistakes": mistakes, "settlements": card.by_wager[label]})
        else:
            training.append({"wager": "Several in one stack", "mistakes": mistakes, "settlements": None})
    return training


def _wager_label_of(slip: Slip) -> str | None:
    wager = slip.mistake.wager
    return slip.session.game.vocabulary.label(wager) if wager else None


def _described_habit(habit: Habit) -> Data:
    players = {mistake.patron or mistake.player for _, mistake in habit.slips}
    return {
        "settlement": habit.kind,
        "mistakes": len(habit.slips),
        "settlements": habit.chances,
        "players": len(players),
    }


def _trend(card: _Card) -> list[Data]:
    mistakes_by_week = Counter(_week_of(slip.session) for slip in card.slips)
    weeks = sorted(week for week in card.by_week if week)
    return [{"week": week.isoformat(), **rate_of(mistakes_by_week[week], card.by_week[week])} for week in weeks]


def _week_of(session: StudiedSession) -> date | None:
    """Its Monday."""
    if session.day is None:
        return None
    return session.day - timedelta(days=session.day.weekday())
