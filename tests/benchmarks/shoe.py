"""How soon the shoe's checks find a run, and that honest shoes raise none."""

from random import Random

from games import check_session
from games.books import default_rulebook
from games.cards.deck import CARDS
from games.cards.events import CardEvent
from games.checking import Replay
from games.table.undertakings import Undertakings
from tests.benchmarks.measuring import Row
from tests.dealing.shoes import NEW_DECKS, Dealer, by_rank, by_value, deck, shuffled, with_run

DECKS = {"baccarat": 8, "blackjack": 6}
HONEST_SHOES = 100_000
RUN = 30  # cards that are planted
SHOWN = {"with suits": str, "by rank": by_rank, "with 0 for ten-values": by_value}


def cards_needed(dealer, code, place):
    """How many of the run's cards had come by the finding. ``None`` if there is none."""
    lines = [finding.line for finding in check_session(dealer.close()).findings if finding.code == code]
    return dealer.lines.index(lines[0]) + 1 - place if lines else None


def new_decks(game, shown):
    random = Random(1)
    for cards in NEW_DECKS.values():
        for start in range(len(cards)):
            for place in range(6):
                shoe = with_run(random, (cards * 2)[start : start + RUN], place, DECKS[game], 25)
                yield cards_needed(Dealer(game, shown=shown).shoe(shoe), "shoe_not_shuffled", place)


def repeats(game, shown):
    random = Random(2)
    last = shuffled(random, DECKS[game])
    for start in range(len(last) - 20 - RUN):
        for step in (1, -1):
            place = random.randrange(len(last) - 25 - RUN)
            shoe = with_run(random, last[start : start + RUN][::step], place, DECKS[game], 25)
            yield cards_needed(Dealer(game, shown=shown).shoe(last).shoe(shoe), "shoe_repeated", place)


def raised_by_honest_shoes(game, shown, shoes):
    """Every card of each shoe goes straight to the checks, which then follow one shoe with the next."""
    random = Random(3)
    replay = Replay(default_rulebook(game), Undertakings())
    row = CardEvent(1, None, "deal")
    cards = [CARDS[shown(card)] for card in deck() * DECKS[game]]
    dealt = [(card, row) for card in cards]
    for _ in range(shoes):
        random.shuffle(dealt)
        replay.play.shoe.shuffle(row)
        replay.play.shoe.count(cards, row)
        replay.play.shoe.put_in_order(dealt)
    return len(replay.finish().findings)


def measure(folder):
    for game in DECKS:
        ways = {how: shown for how, shown in SHOWN.items() if game == "baccarat" or shown is not by_value}
        for how, shown in ways.items():
            for what, trials in (("A new deck", new_decks), ("A repeated run", repeats)):
                needed = list(trials(game, shown))
                most = max(filter(None, needed))
                measured = f"By card {most}; {needed.count(None)} of {len(needed):,} missed"
                met = most <= 12 and None not in needed
                yield Row(f"{what} at {game}, {how}", measured, *(("By card 12", met) if shown is str else ()))
    for how, shown in SHOWN.items():
        raised = raised_by_honest_shoes("baccarat", shown, HONEST_SHOES)
        yield Row(f"Findings in {HONEST_SHOES:,} honest shoes of 8 decks, {how}", str(raised), "0", raised == 0)
