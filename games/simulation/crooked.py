"""Making a simulated randomiser favour some of its results."""

from collections.abc import Sequence

from games.problems import quoted


def weights_favouring(results: Sequence[str], favoured: str, percent: int) -> tuple[float, ...]:
    """``favoured`` lists results with commas between. ``21..27`` is those from the one on to the other."""
    places: set[int] = set()
    for stretch in favoured.split(","):
        first, is_stretch, last = stretch.partition("..")
        start = _place_of(first, results)
        end = _place_of(last, results) if is_stretch else start
        length = (end - start) % len(results) + 1
        places.update((start + step) % len(results) for step in range(length))
    if len(places) == len(results):
        raise ValueError("That is every result, so none would be favoured.")
    return tuple(1 + percent / 100 if place in places else 1 for place in range(len(results)))


def _place_of(result: str, results: Sequence[str]) -> int:
    if result.strip() not in results:
        raise ValueError(f"{quoted(result)} is not a result. They are, in order: {' '.join(results)}.")
    return results.index(result.strip())
