"""Where the marks of the pattern charts go."""

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple

from games.money import parse_money
from games.patterns.randomisers import ListedTest, places_in_arc
from games.patterns.sessions import Data

_REACH = 1.96  # standard deviations: 19 times in 20
# Of a chart of counts, in the units of its viewBox.
_WIDTH = 440
_BASELINE = 130
_TALLEST = 110
_WIDEST_BAR = 32
# Of a chart of a ring, likewise.
_RING_LEFT = 44
_POCKET_WIDTH = 20
_RING_MIDDLE = 84
_RING_REACH = 76  # of the longest bar
_FILLS = {"red": "#b3261e", "black": "#1d2622", "green": "#17694a"}
_NOTABLE = 0.05  # every ring has a most favoured arc, so it is coloured only under this adjusted p


class Column(NamedTuple):
    """One result's bar, and the cross that shows where a fair count falls. Each y is measured from the top."""

    result: int | str
    seen: int
    due: float
    x: int
    half: int  # of its width
    top: int
    mean: int
    low: int
    high: int

    @property
    def width(self) -> int:
        return 2 * self.half

    @property
    def height(self) -> int:
        return _BASELINE - self.top


class Pocket(NamedTuple):
    """One result of a ring. Its bar goes up or down from what is expected."""

    result: str
    seen: int
    fill: str
    stands_out: bool
    x: int
    top: int
    height: int


class Ring(NamedTuple):
    pockets: list[Pocket]
    band_top: int
    band_height: int
    scale: list[tuple[int, int]]  # counts, each with its y
    left: int = _RING_LEFT
    middle: int = _RING_MIDDLE

    @property
    def span(self) -> int:
        return _POCKET_WIDTH * len(self.pockets)

    @property
    def width(self) -> int:
        return self.left + self.span

    @property
    def has_orange(self) -> bool:
        return any(pocket.stands_out for pocket in self.pockets)

    @property
    def count_size(self) -> int:
        """Of the type in which the counts fit their pockets."""
        figures = max(len(str(pocket.seen)) for pocket in self.pockets)
        return min(11, 30 // figures)


def with_rate_marks(rates: Sequence[Data]) -> list[Data]:
    """All on one scale. A rate from too little data gets none."""
    greatest = [max(rate["high"], _peers_rate(rate) or 0) for rate in rates if not rate["too_little"]]
    scale = max(greatest, default=1)
    return [rate | {"marks": _rate_marks(rate, scale)} for rate in rates]


def _rate_marks(rate: Data, scale: float) -> Data | None:
    if rate["too_little"]:
        return None
    peers = _peers_rate(rate)
    return {
        "low": _across(rate["low"] / scale),
        "high": _across(rate["high"] / scale),
        "dot": _across(rate["per_thousand"] / scale),
        "line": None if peers is None else _across(peers / scale),
    }


def _peers_rate(rate: Data) -> float | None:
    """A week's rate has no peers."""
    per_thousand: float | None = rate.get("peers", {}).get("per_thousand")
    return per_thousand


def with_band_marks(result: Data) -> Data:
    """Every band is drawn alike, over the middle half, so that a large table and a small one can be compared."""
    if result["too_little"]:
        return result | {"marks": None}
    expected = parse_money(result["expected"])
    above_expected = parse_money(result["won"]) - expected
    half_band = max(1, parse_money(result["high"]) - expected)
    dot = 0.5 + 0.25 * above_expected / half_band
    dot_in_view = min(1, max(0, dot))
    marks = {"low": _across(0.25), "high": _across(0.75), "line": _across(0.5), "dot": _across(dot_in_view)}
    return result | {"marks": marks}


def count_columns(test: Data) -> list[Column]:
    """Each count, with the range in which a fair one falls 19 times in 20."""
    total = sum(test["observed"])
    step = _WIDTH // len(test["results"])
    margin = _WIDTH % len(test["results"]) // 2

    def reach_of(due: float) -> float:
        return _REACH * sqrt(due * (1 - due / total))

    highest_fair = max(due + reach_of(due) for due in test["expected"])
    tallest: float = max(highest_fair, *test["observed"])

    def y_of(count: float) -> int:
        return round(_BASELINE - _TALLEST * max(0, count) / tallest)

    cells = zip(test["results"], test["observed"], test["expected"], strict=True)
    return [
        Column(
            result=result,
            seen=seen,
            due=due,
            x=margin + place * step + step // 2,
            half=min(_WIDEST_BAR // 2, max(2, step // 2 - 2)),
            top=y_of(seen),
            mean=y_of(due),
            low=y_of(due - reach_of(due)),
            high=y_of(due + reach_of(due)),
        )
        for place, (result, seen, due) in enumerate(cells)
    ]


def ring_of(test: ListedTest) -> Ring | None:
    """None where the results stand in no ring."""
    if not test.measure.is_ring:
        return None
    figures = test.figures
    counts = figures["observed"]
    due = sum(counts) / len(counts)
    band = _REACH * sqrt(due * (1 - 1 / len(counts)))
    furthest = max(band, *(abs(seen - due) for seen in counts))

    def y_of(count: float) -> int:
        return round(_RING_MIDDLE - _RING_REACH * (count - due) / furthest)

    is_notable = figures["method"] == "arcs" and figures["p_adjusted"] < _NOTABLE
    standing_out = places_in_arc(figures) if is_notable else []
    pockets = [
        Pocket(
            result=result,
            seen=seen,
            fill=_FILLS[test.measure.colours.get(result, "black")],
            stands_out=place in standing_out,
            x=_RING_LEFT + place * _POCKET_WIDTH + _POCKET_WIDTH // 2,
            top=min(y_of(seen), _RING_MIDDLE),
            height=abs(y_of(seen) - _RING_MIDDLE),
        )
        for place, (result, seen) in enumerate(zip(figures["results"], counts, strict=True))
    ]
    lowest_fair = max(0, due - band)
    marked = sorted({round(due), round(due + band), round(lowest_fair)})
    scale = [(count, y_of(count)) for count in marked if 0 < y_of(count) < 2 * _RING_MIDDLE]
    return Ring(pockets, band_top=y_of(due + band), band_height=y_of(lowest_fair) - y_of(due + band), scale=scale)


def _across(share: float) -> str:
    """As a percentage of a chart's width, inside its margins."""
    return f"{3 + 94 * share:.1f}%"
