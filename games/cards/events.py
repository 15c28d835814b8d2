"""A row of a card game's log."""

from games.log.events import Event


class CardEvent(Event):
    hand: str | None = None
    cards: str | None = None  # each card's ``text``, with a space between
