"""The rows that start a new session at a table which has not stopped."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from games.log.events import Event
from games.log.vocabulary import Vocabulary
from games.money import format_money
from games.replay import Replay
from games.table.layout import Wager

CARRIED = "Carried over from the session before"


def standing_row(vocabulary: Vocabulary, wager: Wager) -> Event:
    """The row that says that a wager is on the layout, as it is now."""
    row = vocabulary.row_about("standing", wager.player, wager.terms.name, wager.number)
    row.amount = None if wager.unread else wager.stake
    row.unread = wager.unread
    row.marker = wager.call
    if wager.share is not None and row.amount:
        row.value = format_money(int(row.amount * wager.share))
    return row


def carried_rows(replay: Replay, events: Sequence[Event]) -> list[Event]:
    """``replay`` has taken ``events``, which end with a hand.

    Only those who are there now are named: to name someone is to bar them from reviewing the session.
    """
    vocabulary = replay.game.vocabulary
    events = [replay.spellings.joined(event) for event in events]
    games_own = replay.play.rows_to_carry(events)
    about_people = [row for row in games_own if row.player or row.staff]
    about_the_play = [row for row in games_own if not (row.player or row.staff)]
    rows = [
        *_lasting_setup(replay, events),
        *_crew(vocabulary, events),
        *_seated(events),
        *about_people,
        *_spared_minimums(replay),
        *_calls_and_wagers(replay),
        *about_the_play,
    ]
    return [replace(row, note=CARRIED, extra=None) for row in rows]


def _lasting_setup(replay: Replay, events: Sequence[Event]) -> list[Event]:
    passing = replay.play.passing_setup_items() | {"whole_crew"}
    latest = {}
    for row in events:
        if row.kind == "setup" and row.item not in passing:
            latest[row.item, row.wager, row.player] = replace(row, staff=None)
    return list(latest.values())


def _crew(vocabulary: Vocabulary, events: Sequence[Event]) -> Iterator[Event]:
    """Each dealer with the players that they still serve, and then whoever last took each other post."""
    dealer_of: dict[str, Event] = {}  # by player
    at_post: dict[str | None, Event] = {}
    whole_table: list[Event] = []
    for row in events:
        if row.kind != "crew":
            continue
        if vocabulary.gives_whole_table(row):
            whole_table = [row]
            dealer_of.clear()
        elif vocabulary.may_relieve_dealer(row):
            whole_table = [earlier for earlier in whole_table if earlier.staff == row.staff] or [row]
            dealer_of = {player: earlier for player, earlier in dealer_of.items() if earlier.staff == row.staff}
        elif row.value:
            for player in row.value.split(","):
                dealer_of[player] = row
        else:
            at_post[row.item] = row
    yield from whole_table
    served = defaultdict(list)
    for player, row in dealer_of.items():
        served[row.staff, row.item].append(player)
    for (staff, post), players in served.items():
        yield vocabulary.event_type(0, None, "crew", staff=staff, item=post, value=",".join(players))
    yield from at_post.values()


def _seated(events: Sequence[Event]) -> list[Event]:
    joined: dict[str | None, Event] = {}
    for row in events:
        if row.kind == "join":
            joined[row.player] = replace(row, staff=None)
        elif row.kind == "leave":
            joined.pop(row.player, None)
    return list(joined.values())


def _spared_minimums(replay: Replay) -> Iterator[Event]:
    """A minimum that was raised spares those who were playing already, and goes on doing so."""
    new_row = replay.game.vocabulary.event_type
    for player, wager, minimum in replay.table.limits.spared(replay.table.terms):
        yield new_row(0, None, "setup", player, wager, item="minimum", value=format_money(minimum))


def _calls_and_wagers(replay: Replay) -> Iterator[Event]:
    vocabulary = replay.game.vocabulary
    calls = replay.table.calls
    for player, call in calls.items():
        yield vocabulary.event_type(0, None, "call", player, value=call, marker=call)
    for wager in replay.table.layout:
        yield from _chips_and_coupon(vocabulary, wager)
        is_exempt_from_call = wager.terms.callable and wager.call is None and wager.player in calls
        if is_exempt_from_call:
            row = vocabulary.row_about("call", wager.player, wager.terms.name, wager.number)
            yield replace(row, value="normal")


def _chips_and_coupon(vocabulary: Vocabulary, wager: Wager) -> Iterator[Event]:
    """Only a bet can say that it is a coupon."""
    row = standing_row(vocabulary, wager)
    if wager.unread or not wager.coupon:
        yield row
        return
    if wager.stake > wager.coupon:
        yield replace(row, amount=wager.stake - wager.coupon)
    yield replace(row, kind="bet", amount=wager.coupon, item="coupon")
