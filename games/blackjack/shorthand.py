"""What the recorder takes at blackjack."""

import re
from collections.abc import Sequence

from games.blackjack.play import BlackjackPlay
from games.blackjack.typed_round import TypedHands, boxes_with
from games.blackjack.vocabulary import INSURANCE, MAIN, PLAYS, UP_CARD_LAST
from games.cards.deck import hand_of
from games.cards.events import CardEvent
from games.cards.shorthand import CARD, SHOE_HELP, CardShorthand
from games.cards.typed_round import DEAL_ORDER, NO_MORE_CARDS, Place
from games.game.shorthand import Cells, EntryError, Examples, HelpLine, Part, RoundSoFar
from games.log.events import Event
from games.money import format_money
from games.problems import listed, quoted
from games.table.claims import Claim
from games.table.outcomes import Fate
from games.table.play import Play

_PLAY_WORDS = {
    **dict.fromkeys(("double", "x"), "double"),
    **dict.fromkeys(("split", "p"), "split"),
    **dict.fromkeys(("surrender", "sur"), "surrender"),
    **dict.fromkeys(("even money", "even_money", "even"), "even_money"),
}
_DONE = {"double": "doubles", "split": "splits", "surrender": "surrenders", "even_money": "takes even money"}

_HAND = r"[0-9]{1,2}(?:\.[0-9])?"
_AMOUNT = r"[0-9]{1,10}(?:\.[0-9]{1,2})?|\?"
_PLAY = re.compile(rf"(?:(?P<hand>{_HAND})[ :]?)?(?P<word>{'|'.join(_PLAY_WORDS)})(?: (?P<amount>{_AMOUNT}))?")
_SETTLED_BY_HAND = re.compile(rf"(?P<hand>[0-9]{{1,2}}\.[0-9]) ?(?P<act>=|take|push|back) ?(?P<amount>{_AMOUNT})?")
_CARD_OR_BOX = re.compile(r"[0-9]{1,2}[xp]")
_CARD_OR_AMOUNT = re.compile(r"x ?[0-9]{2}|x [0-9]")
_SETTLING_WORDS = {"=": "pay", "take": "take", "push": "return", "back": "return"}


class BlackjackShorthand(CardShorthand):
    examples = Examples(round="n and the cards, such as nk9tq8//8", round_typed="nk9tq8//8", wager="m", other_wager="m")
    help = (
        HelpLine(("n", "nk9tq8"), "A new round; with a card to each box that has a bet, the up card, and their second"),
        HelpLine(("5", "/", "5/k//"), "A hit; on to the next hand, after a stand or a bust; several at once"),
        HelpLine(("x", "p", "p3xk/9/"), "The hand in play doubles; splits; splits, gets a 3, doubles, and so on"),
        HelpLine(("double 10", "sur", "3 even", "3i5"), "A double for less; surrender; box 3's even money; insurance"),
        HelpLine(("3:k", "3.2:k", "d:k"), "A card for box 3; its hand 2; the dealer, whoever has the turn"),
        HelpLine(("3.2=25", "3.2 take"), "One hand of a split is paid; taken"),
        HelpLine(("order up_last",), "The up card comes after the boxes' second cards. `order up_first` goes back."),
        *SHOE_HELP,
    )

    # A hand's name begins a word, so that its figures are never a card's.
    steps = re.compile(
        rf"(?P<name>(?<![^ /])(?:d|{_HAND}):(?= ?(?:{CARD}|[xp/])))|(?P<card>(?!0)(?:{CARD}))|(?P<key>[x/]|p(?!p))"
    )
    how_to_type = "A card is a, 2 to 10, j, q, k or ?, and any suit. 3:k or d:k, after a space, names its hand."
    settles_last_seat_first = True
    short_names = {"m": MAIN, "i": INSURANCE, "pp": "perfect_pairs", "pl": "twenty_one_plus_3"}

    def follow(self, so_far: RoundSoFar) -> TypedHands:
        return TypedHands(so_far)

    def rows_in_round(self, text: str, so_far: RoundSoFar) -> list[Cells] | None:
        if _CARD_OR_BOX.match(text) and self.is_run(text):
            raise EntryError(
                f"{quoted(text)} could begin with a card or with a box. Enter the card by itself, or for a box "
                "type 3 double or 3 split."
            )
        if _CARD_OR_AMOUNT.search(text) and self.is_run(text):
            raise EntryError("After x comes one card, with no space, and t for a 10. For less, type double 10.")
        if play := _PLAY.fullmatch(text):
            return self._play(play, so_far)
        if settled := _SETTLED_BY_HAND.fullmatch(text):
            return [self._settle_hand(settled, so_far)]
        rows = super().rows_in_round("/" if text == "stand" else text, so_far)
        if rows is None and re.fullmatch(r"[0-9atjqkshdcxp?/. ]+:.*", text):
            raise EntryError(f"{quoted(text)} cannot be read as cards. {self.how_to_type}")
        return rows

    def _play(self, typed: re.Match[str], so_far: RoundSoFar) -> list[Cells]:
        kind = _PLAY_WORDS[typed["word"]]
        if typed["amount"] and kind != "double":
            raise EntryError("Only a double has an amount. Enter any card after this, by itself.")
        self.require_round(so_far)
        followed = self.follow(so_far)
        named = followed.place_named(typed["hand"]) if typed["hand"] else None
        followed.play(kind, named, typed["amount"] or "")
        return followed.rows

    def _settle_hand(self, typed: re.Match[str], so_far: RoundSoFar) -> Cells:
        self.require_round(so_far)
        box, hand = self.follow(so_far).place_named(typed["hand"])
        kind = _SETTLING_WORDS[typed["act"]]
        return {"event": kind, "player": box, "wager": MAIN, "hand": hand, "amount": typed["amount"] or ""}

    def parts(self, claim: Claim, play: Play) -> Sequence[Part]:
        """The hands of a split box."""
        player = claim.wager.player
        if claim.wager.terms.name != MAIN or claim.fate is Fate.GOES_BACK or not isinstance(play, BlackjackPlay):
            return ()
        shares = play.shares(player)
        if len(shares) < 2:
            return ()
        parts = []
        for share in shares:
            number = share.hand.number
            row = CardEvent(0, None, "pay", player, MAIN, hand=str(number))
            is_known = not claim.blind and not any(double.unread for double in share.hand.doubles)
            parts.append(Part(f"Hand {number}", row, share.due if is_known else None))
        return parts

    def is_repeated(self, wager: str) -> bool:
        return wager != INSURANCE

    def order_in_words(self, so_far: RoundSoFar) -> str:
        boxes = boxes_with(so_far.next_wagers)
        if not boxes:
            return "Only a box that has a bet is dealt to."
        each = f"{'box' if len(boxes) == 1 else 'boxes'} {listed(boxes)}"
        if so_far.setup.get(DEAL_ORDER) == UP_CARD_LAST:
            return f"They go to {each} twice, then the up card. If that comes between, type `order up_first`."
        return f"They go to {each}, the up card, then {each} again. If the up card is last, type `order up_last`."

    def place_in_words(self, place: Place) -> str:
        if not place.player:
            return "Dealer"
        return f"Box {place.player}" if place.hand == "1" else f"Box {place.player}, hand {place.hand}"

    def in_words(self, row: Event) -> str | None:
        hand = self.place_in_words(Place(row.player or "", hand_of(row) or "1"))
        if row.kind in PLAYS:
            amount = f" for {format_money(row.amount)}" if row.amount else ""
            return f"{hand} {_DONE[row.kind]}{amount}"
        if row.kind == "note" and row.value == NO_MORE_CARDS:
            return f"{hand} takes no more"
        if row.kind in _SETTLING_WORDS.values() and hand_of(row):
            amount = "" if row.amount is None else format_money(row.amount)
            return f"{row.player} {row.kind} hand {hand_of(row)} {'?' if row.unread else amount}".strip()
        return super().in_words(row)


SHORTHAND = BlackjackShorthand()
