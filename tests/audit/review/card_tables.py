"""Logs of card tables, with something in each round that the drawing must show."""

import re

from tests.logs import log


def played(game, script):
    """``P:5H,KD`` deals to Player, ``B:`` to Banker, ``D:`` to the dealer, and ``3/2:`` to hand 2 of box 3."""

    def deal(found):
        whose, cards = found.groups()
        player, _, hand = whose.partition("/")
        if whose in (own := {"P": "player", "B": "banker", "D": "dealer"}):
            player, hand = "-", own[whose]
        return "".join(f"deal {player} hand={hand or '-'} cards={card};" for card in cards.split(","))

    rows = re.sub(r"(?<!\S)([\w/-]+):([\w?,]+)", deal, script)
    return log(f"open {game} time=2026-03-14T20:00 table=T-1; setup settlements all; {rows}; close time=20:30")


COUPS = played(
    "baccarat",
    """bet 1 banker 100; bet Trixie player 50; bet 3 banker 250; bet 3 tie 10; bet 1 player_pair 5; bet 5 lucky_6 10
    round time=20:01; P:4H,TC,5S B:KD,6C,2D pay 1 banker 95; take Trixie player; take 3 banker; take 3 tie
    take 1 player_pair; take 5 lucky_6
    bet 1 banker 100; round time=20:02; P:2,0,4 B:2,A take 1 banker
    bet 1 banker 100; round time=20:03; P:?,7S B:9H,KC pay 1 banker 95
    bet 1 banker 100; round time=20:04; P:8D B:3C void
    bet 1 banker 100; round time=20:05; result value=tie""",
)

ROUNDS = played(
    "blackjack",
    """bet 1 main 25; bet 1 perfect_pairs 5; bet 2 main 50; bet 4 main 10; bet 5 main 100; bet 5 twenty_one_plus_3 5
    round time=20:01; 1:8H,8C 2:AS,KD 4:TC,6D 5:AH,2C D:6D split 1; 1/1:3S double 1 hand=1; 1/1:KH 1/2:9D
    4:QS 5:2D,3S D:TC,2S pay 1 main 50; pay 1 perfect_pairs 30; pay 2 main 75; take 4 main; take 5 twenty_one_plus_3
    bet 1 main 25; bet Trixie main 40; round time=20:02; 1:TH,6C Trixie:9S,? D:AC bet 1 insurance 20; surrender 1;
    D:6H,4D take 1 main 12.50; take 1 insurance
    bet 1 main 25; round time=20:03; 1:T,9 D:T,6 pay 1 main 25
    bet 1 main 25; round time=20:04; 1:TH D:5C void""",
)

CROWDED = played(
    "blackjack",
    "".join(f"bet {box} main 25;" for box in range(1, 8))
    + """round; 1:8H,8C D:7D split 1; 1/1:8S split 1 hand=1; 1/1:8D split 1 hand=1; 1/1:T 1/2:9 1/3:A 1/4:2,2,2,A,A,3
    2:T,T 3:2,3,2,A,2,2,A,4 4:9,9 5:T,7 6:A,K 7:T,8 D:T""",
)

_SHOE = "shuffle; round; P:4H,9C,2S B:KD,7C round; P:8D,JS B:3H,5C round; P:6S,QH B:TD,7H round; P:9D,KC B:2C,4D"
FALSE_SHUFFLE = played("baccarat", f"{_SHOE} {_SHOE}")

NEW_DECK = played(
    "baccarat",
    "shuffle; round; P:AS,3S,5S B:2S,4S round; P:6S,8S,TS B:7S,9S round; P:JS,KS,2H B:QS,AH,3H",
)
