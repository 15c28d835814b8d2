"""The crew and the patrons of a simulated table. All ids are made up."""

from datetime import timedelta

from games.game.script import Script
from games.game.simulator import Crew
from games.log.vocabulary import DEALERS

MOST_PLAYERS = 14
_SEATS = [f"seat-{number}" for number in range(1, MOST_PLAYERS + 1)]
_STAFF = [f"D-{number:02d}" for number in range(1, 21)]
_PATRONS = [f"P-{number}" for number in range(1001, 1501)]
_ROTATION = timedelta(minutes=20)
_ONE_DEALER = Crew()


class Floor:
    def __init__(self, script: Script, crew: Crew = _ONE_DEALER, places: int = MOST_PLAYERS) -> None:
        """The table has so many ``places``, or more if the plan has more players."""
        self._script = script
        self._posts = (*crew.paying, *crew.others)
        at_table = _SEATS[: max(places, script.plan.players)]
        self.seats = sorted(script.random.sample(at_table, script.plan.players), key=_SEATS.index)
        self._staff = script.random.sample(_STAFF, len(self._posts) + 1)  # by post; the last is on a break
        self._patrons: dict[str, str] = {}  # by seat
        self._next_rotation = script.now
        # Which of the paying posts looks after each player. The first has the dealers' own wagers.
        self._paid_from = {seat: place * len(crew.paying) // len(_SEATS) for place, seat in enumerate(_SEATS)}
        self._paid_from[DEALERS] = 0

    def dealer(self, player: str) -> str:
        return self._staff[self._paid_from[player]]

    def rotate_when_due(self) -> None:
        script = self._script
        if script.now < self._next_rotation:
            return
        self._next_rotation = script.now + _ROTATION
        self._staff.append(self._staff.pop(0))
        for place, post in enumerate(self._posts):
            players = [player for player, paid_from in self._paid_from.items() if paid_from == place]
            script.write("crew", staff=self._staff[place], item=post, value=",".join(players) or None)

    def fill_post(self, post: str, needed: int) -> None:
        """Add whoever a rulebook needs there besides the dealers who rotate."""
        for place in range(self._posts.count(post), needed):
            self._script.write("crew", staff=f"{post.upper()}-{place + 1}", item=post)

    def seat_everyone(self) -> None:
        for seat in self.seats:
            self.seat_someone(seat)

    def seat_someone(self, seat: str) -> None:
        """A new patron takes the seat, from whoever has it."""
        script = self._script
        if seat in self._patrons:
            script.write("leave", player=seat)
        seated = set(self._patrons.values())
        not_seated = [patron for patron in _PATRONS if patron not in seated]
        self._patrons[seat] = script.random.choice(not_seated)
        script.write("join", player=seat, value=self._patrons[seat])
