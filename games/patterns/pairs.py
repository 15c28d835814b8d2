"""Mistakes in a player's favour: with one patron more than the play together explains, or by one dealer throughout."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from games.findings import SETTLEMENT_CODES
from games.game.census import Mistake
from games.patterns import chance, levels
from games.patterns.alerts import alert, kept_by_players, rounds_of, word_for_round
from games.patterns.binomials import Trials, reaching
from games.patterns.dealing import Dealing, Part, with_wholes
from games.patterns.habits import Habit
from games.patterns.sessions import Data, Slip, StudiedSession
from games.problems import counted


class _Pair(NamedTuple):
    staff: str
    patron: str  # "" for all whom the record does not name


class _Lean(NamedTuple):
    """In how many rounds mistakes went each way."""

    to_players: int
    to_house: int


def favours_player(mistake: Mistake) -> bool:
    is_overpayment = mistake.code in SETTLEMENT_CODES and mistake.effect > 0
    return is_overpayment or mistake.code == "wager_out_of_turn"


class Pairs:
    def __init__(self, sessions: Sequence[StudiedSession], habits: Iterable[Habit], dealing: Dealing) -> None:
        self._dealing = dealing
        self._dealt = Counter[Part]()  # settlements
        self._repeats = {id(slip.mistake) for habit in habits for slip in habit.slips[1:]}
        self._settlements = Counter[_Pair]()
        self._in_favour: dict[_Pair, list[Slip]] = defaultdict(list)
        self._against_players: dict[str, list[Slip]] = defaultdict(list)  # by dealer
        for session in sessions:
            self._take(session)

        self._favours = Counter({pair: self._occasions(slips) for pair, slips in self._in_favour.items()})
        for pair, favours in self._favours.items():  # a payment with no wager is not among the settlements
            self._settlements[pair] = max(self._settlements[pair], favours, 1)
        favoured = Counter[Part]()
        for pair, slips in self._in_favour.items():
            for kind, own in _by_kind_of_record(slips).items():
                part = Part(kind, *pair)
                favoured[part] = self._occasions(own)
                self._dealt[part] = max(self._dealt[part], favoured[part], 1)
        self._dealt = with_wholes(self._dealt)
        self._favoured = with_wholes(favoured)
        self._kinds = sorted({part.kind_of_record for part in self._dealt})
        self.looked_at = sum(1 for pair in self._settlements if pair.patron)

    def _take(self, session: StudiedSession) -> None:
        for staff, dealt in session.census.dealers.items():
            if staff:
                for patron, settlements in dealt.patrons.items():
                    self._settlements[_Pair(staff, patron)] += settlements
                    self._dealt[Part(session.kind_of_record, staff, patron)] += settlements
        for mistake in session.census.mistakes:
            if not mistake.staff:
                continue
            if favours_player(mistake):
                self._in_favour[_Pair(mistake.staff, mistake.patron or "")].append(Slip(session, mistake))
            elif mistake.code in SETTLEMENT_CODES:
                self._against_players[mistake.staff].append(Slip(session, mistake))

    def _occasions(self, slips: Iterable[Slip]) -> int:
        """One misread round can make several mistakes, and one habit many. Each counts once."""
        rounds = {(session, mistake.round_line) for session, mistake in slips if id(mistake) not in self._repeats}
        return len(rounds)

    def alerts(self) -> list[Data]:
        of_pairs = list(self._pair_alerts())
        explained = {_Pair(raised["staff"], raised["player"]) for raised in of_pairs}
        return [*of_pairs, *self._lean_alerts(explained)]

    def _pair_alerts(self) -> Iterator[Data]:
        with_patrons = sum(settlements for pair, settlements in self._settlements.items() if pair.patron)
        for pair, p_value in self._p_values().items():
            # Weighted Bonferroni: half of the level is shared evenly, and half by how much each pair played.
            share_of_level = 0.5 / self.looked_at + 0.5 * self._settlements[pair] / with_patrons
            p_adjusted = p_value / share_of_level
            if p_adjusted <= levels.DEALER_PLAYER:
                yield self._pair_alert(pair, p_value, p_adjusted)

    def _p_values(self) -> dict[_Pair, float]:
        """The chance of so many favours among the dealer's own, or among the house's: whichever is the greater."""
        p_values = {}
        for pair, favours in self._favours.items():
            if pair.patron and favours:
                parts = self._parts_of(pair)
                among_dealers_own = [self._falling_on(part, Part(part.kind_of_record, pair.staff)) for part in parts]
                among_all = [self._falling_on(part, Part(part.kind_of_record)) for part in parts]
                p_values[pair] = max(reaching(favours, among_dealers_own), reaching(favours, among_all))
        return p_values

    def _parts_of(self, pair: _Pair) -> list[Part]:
        parts = [Part(kind, *pair) for kind in self._kinds]
        return [part for part in parts if self._dealt[part]]

    def _falling_on(self, part: Part, whole: Part) -> Trials:
        """Someone with few wagers, which often win, has more of the payments than of the settlements."""
        of_settlements = self._dealt[part] / self._dealt[whole]
        return Trials(self._favoured[whole], max(of_settlements, self._dealing.share_of_payments(part, whole)))

    def _pair_alert(self, pair: _Pair, p_value: float, p_adjusted: float) -> Data:
        staff, patron = pair
        others = [other for other in self._settlements if other != pair]
        together = self._rate_of(f"{staff} with {patron}", [pair])
        dealer_elsewhere = self._rate_of(
            f"{staff} with everyone else", [other for other in others if other.staff == staff]
        )
        patron_elsewhere = self._rate_of(
            f"{patron} with other dealers", [other for other in others if other.patron == patron]
        )
        house = self._rate_of("The rest of the house", others)
        expected = sum(self._most_expected(part) for part in self._parts_of(pair))

        slips = self._in_favour[pair]
        settlements = counted(self._settlements[pair], "settlement")
        rounds = counted(self._favours[pair], word_for_round(session for session, _ in slips))
        return alert(
            "dealer_player",
            staff=staff,
            player=patron,
            p_value=p_value,
            p_adjusted=p_adjusted,
            among=f"the {counted(self.looked_at, 'pair')} looked at",
            money=kept_by_players(slips),
            summary=f"In {settlements} between {staff} and {patron}, a mistake went the player's way on {rounds}. "
            f"The dealer's other play and the house's lead one to expect at most {expected:.1f}.",
            rates=[together, dealer_elsewhere, patron_elsewhere, house],
            rolls=rounds_of(slips),
        )

    def _most_expected(self, own: Part) -> float:
        """At the dealer's rate with others, or at the house's."""
        rates = [0.0]
        for whole in (Part(own.kind_of_record, own.staff), Part(own.kind_of_record)):
            if elsewhere := self._dealt[whole] - self._dealt[own]:
                rates.append((self._favoured[whole] - self._favoured[own]) / elsewhere)
        return self._dealt[own] * max(rates)

    def _rate_of(self, who: str, pairs: Sequence[_Pair]) -> Data:
        favours = sum(self._favours[pair] for pair in pairs)
        settlements = sum(self._settlements[pair] for pair in pairs)
        return _rate(who, favours, settlements)

    def _lean_alerts(self, explained: set[_Pair]) -> Iterator[Data]:
        """All that can be seen where the record has seats and no patrons."""
        overpaid: dict[str, list[Slip]] = defaultdict(list)
        for pair, slips in self._in_favour.items():
            if pair not in explained:
                overpaid[pair.staff] += [slip for slip in slips if slip.mistake.effect]
        leans: dict[Part, _Lean] = {}
        slips_of: dict[Part, list[Slip]] = {}
        for part in self._dealt:
            if part.staff and part.patron is None:
                slips_of[part] = _by_kind_of_record(overpaid[part.staff])[part.kind_of_record]
                against = _by_kind_of_record(self._against_players[part.staff])[part.kind_of_record]
                leans[part] = _Lean(self._occasions(slips_of[part]), self._occasions(against))
        alerts = [self._lean_alert(part, leans, slips_of[part]) for part in leans]
        by_dealer: dict[str, Data] = {}
        for raised in sorted(filter(None, alerts), key=lambda raised: raised["p_adjusted"]):
            by_dealer.setdefault(raised["staff"], raised)
        yield from by_dealer.values()

    def _lean_alert(self, part: Part, leans: dict[Part, _Lean], overpaid: list[Slip]) -> Data | None:
        """A dealer is set beside the others in the same kind of record."""
        own = leans[part]
        if own.to_players <= 2 * own.to_house:
            return None
        peers = [lean for other, lean in leans.items() if other.kind_of_record == part.kind_of_record and other != part]
        others = _Lean(sum(lean.to_players for lean in peers), sum(lean.to_house for lean in peers))
        p_value = chance.leans_further(own, others)
        p_adjusted = p_value * len(leans)
        if p_adjusted > levels.DEALER_LEAN:
            return None
        staff = part.staff or ""
        dealers = {other.staff for other in leans}
        other_settlements = self._dealt[Part(part.kind_of_record)] - self._dealt[part]
        game = f" at {overpaid[0].session.game.title.lower()}" if len(self._kinds) > 1 else ""
        return alert(
            "dealer_lean",
            staff=staff,
            p_value=p_value,
            p_adjusted=p_adjusted,
            among=f"the {counted(len(dealers), 'dealer')} looked at",
            money=kept_by_players(overpaid),
            summary=f"Of {sum(own):,} wrong settlements by {staff}{game}, {own.to_players:,} went the players' way. "
            f"Of the other dealers' {sum(others):,}, {others.to_players:,} did.",
            rates=[
                _rate(staff, own.to_players, self._dealt[part]),
                _rate("The other dealers", others.to_players, other_settlements),
            ],
            rolls=rounds_of(overpaid),
        )


def _by_kind_of_record(slips: Iterable[Slip]) -> dict[str, list[Slip]]:
    by_kind = defaultdict(list)
    for slip in slips:
        by_kind[slip.session.kind_of_record].append(slip)
    return by_kind


def _rate(who: str, mistakes: int, settlements: int) -> Data:
    per_thousand = 1000 * mistakes / settlements if settlements else None
    return {"who": who, "mistakes": mistakes, "settlements": settlements, "per_thousand": per_thousand}
