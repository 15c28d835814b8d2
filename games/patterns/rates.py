"""A rate of wrong settlements, its uncertainty, and whether it differs from the other dealers'.

Pages use this too. So SciPy is loaded only when a rate is first worked out, and then only its special functions.
"""

from collections import Counter
from typing import NamedTuple

from games.patterns.sessions import Data

ENOUGH = 500  # settlements; with fewer, even a dealer three times worse than usual often has a blank record
_LEVEL = 0.05


class Record(NamedTuple):
    """Some dealing. Each count is by game, or by whatever else keeps rates from being compared."""

    mistakes: Counter[str]
    settlements: Counter[str]

    @staticmethod
    def blank() -> "Record":
        return Record(Counter(), Counter())


def rate_of(mistakes: int, settlements: int) -> Data:
    counts = {"settlements": settlements, "mistakes": mistakes, "too_little": settlements < ENOUGH}
    if not settlements:
        return {**counts, "per_thousand": None, "low": None, "high": None}
    rate = mistakes / settlements
    low, high = rate_interval(mistakes, settlements)
    return {**counts, "per_thousand": 1000 * rate, "low": 1000 * low, "high": 1000 * high}


def rate_interval(count: int, of: int) -> tuple[float, float]:
    """The exact 95% interval of a rate (Garwood)."""
    from scipy.special import gammaincinv

    low = float(gammaincinv(count, 0.025)) / of if count else 0
    high = float(gammaincinv(count + 1, 0.975)) / of
    return low, high


def standing_of(own: Data, peers: Data, dealers: int) -> str:
    """``more``, ``fewer``, ``like`` or ``too_little``. The bar rises with the number of dealers who are compared."""
    from scipy.special import bdtrc

    if own["too_little"] or peers["too_little"]:
        return "too_little"
    all_mistakes = own["mistakes"] + peers["mistakes"]
    share = own["settlements"] / (own["settlements"] + peers["settlements"])
    # The exact chance that at least so many of all the mistakes fall in a part of this size.
    so_many = bdtrc(own["mistakes"] - 1, all_mistakes, share)
    so_few = bdtrc(peers["mistakes"] - 1, all_mistakes, 1 - share)
    return _standing(so_many, so_few, dealers)


def _standing(so_many: float, so_few: float, dealers: int) -> str:
    either_way = min(so_many, so_few) * 2
    if either_way * dealers > _LEVEL:
        return "like"
    return "more" if so_many < so_few else "fewer"


def beside_peers(own: Record, everyone: Record, dealers: int) -> Data:
    """A dealer's rate, with that of their ``peers`` at the same games and their ``standing`` among them."""
    peers = Record(everyone.mistakes - own.mistakes, everyone.settlements - own.settlements)
    rate = rate_of(own.mistakes.total(), own.settlements.total())
    dealt = list(+own.settlements or everyone.settlements)
    shared = [game for game in dealt if peers.settlements[game]]
    peers_rate = _rate_at(peers, shared)
    if rate["too_little"] or len(dealt) == 1:
        return rate | {"peers": peers_rate, "standing": standing_of(rate, peers_rate, dealers)}
    if _rate_at(own, shared)["too_little"] or peers_rate["too_little"]:
        return rate | {"peers": peers_rate, "standing": "too_little"}
    weighted = _in_dealers_mix(peers_rate, own, peers, shared)
    return rate | {"peers": weighted, "standing": _standing_game_by_game(own, peers, shared, dealers)}


def _rate_at(record: Record, games: list[str]) -> Data:
    return rate_of(sum(record.mistakes[game] for game in games), sum(record.settlements[game] for game in games))


def _in_dealers_mix(peers_rate: Data, own: Record, peers: Record, games: list[str]) -> Data:
    """The peers' rate, had they dealt as much of each game as this dealer did."""
    if len(games) == 1 or not peers_rate["mistakes"]:
        return peers_rate
    expected = sum(own.settlements[game] * peers.mistakes[game] / peers.settlements[game] for game in games)
    per_thousand = 1000 * expected / sum(own.settlements[game] for game in games)
    scale = per_thousand / peers_rate["per_thousand"]
    return peers_rate | {key: peers_rate[key] * scale for key in ("per_thousand", "low", "high")} | {"weighted": True}


def _standing_game_by_game(own: Record, peers: Record, games: list[str], dealers: int) -> str:
    from games.patterns.binomials import Trials, reaching

    on_dealer = []
    on_peers = []
    for game in games:
        mistakes = own.mistakes[game] + peers.mistakes[game]
        share = own.settlements[game] / (own.settlements[game] + peers.settlements[game])
        on_dealer.append(Trials(mistakes, share))
        on_peers.append(Trials(mistakes, 1 - share))
    so_many = reaching(sum(own.mistakes[game] for game in games), on_dealer)
    so_few = reaching(sum(peers.mistakes[game] for game in games), on_peers)
    return _standing(so_many, so_few, dealers)
