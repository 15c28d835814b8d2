"""The recorder's list of what to type."""

from games.game import Game
from games.game.shorthand import HelpLine
from games.rulebooks.model import Rulebook


def help_lines(game: Game, *, blind: bool = False) -> list[HelpLine]:
    """The game's own entries, and then those of every game, shown with this one's wagers."""
    wager = game.shorthand.examples.wager
    other = game.shorthand.examples.other_wager
    other_posts = ", ".join(f"`{post}`" for post in game.vocabulary.posts[1:])
    beside = other if other != wager else [*game.shorthand.short_names][-1]
    has_press = not (game.shorthand.rounds_unfold or "x" in game.shorthand.key_letters)
    press = HelpLine(("3x", "3x6"), "Press the winner: double, or by 6")
    return [
        *_games_own(game, blind),
        *_ways(game),
        *_colours(game),
        HelpLine((f"3 {wager} 12", f"3{other}10"), "Seat 3 bets. Seat 0 is tips. Add `late` or `verbal`."),
        HelpLine((f"3 {wager} 12 {beside}5",), "Several at once"),
        HelpLine((f"3 {other}25 coupon",), "A match-play coupon, apart from the chips"),
        HelpLine((f"3{wager}", "3r", "r"), "Same stake as before; repeat what just came down, for a seat or all"),
        *([press] if has_press else []),
        HelpLine((f"3 -{wager}", f"3 up {wager} 12"), "Take down; it was up before the record began"),
        *_answers(blind),
        *_answers_out_of_order(game, blind),
        HelpLine(
            (f"3 {other} keep",),
            "The loser is kept up out of the winnings. The list then asks for the net amount.",
            pressed=("+",),
        ),
        HelpLine(("3=25-4", "3 take"), "One stack, less change; one sweep"),
        HelpLine((f"3 {other}=10", "3 adj -5"), "Any wager paid; a later correction"),
        HelpLine((f"3 {other} back",), "A stake that was wrongly taken is put back"),
        HelpLine(("3 join P-7", "3 leave"), "A patron takes the seat; leaves it"),
        HelpLine(("crew D-17 1,2,3",), f"A dealer, and the seats served. Also {other_posts}"),
        HelpLine(("min 10", "# text"), "Also `max`, and `set` for any setup item; a note"),
    ]


def _games_own(game: Game, blind: bool) -> list[HelpLine]:
    refused = game.shorthand.paying_words if blind else frozenset()
    return [line for line in game.shorthand.help if refused.isdisjoint(line.typed)]


def _ways(game: Game) -> list[HelpLine]:
    if not game.shorthand.winners_may_follow:
        return []
    other = game.shorthand.examples.other_wager
    return [
        HelpLine(("wins", "all"), "From now on: the result, then its winners; every wager, then the result"),
        HelpLine((f"3 {other}5 late", f"3 {other}5 past"), "It went down after the call to stop; after the result"),
        HelpLine((f"3 -{other}2",), "With `wins`: you counted 2 too many"),
        HelpLine((f"3 was {other}5",), f"With `all`: chips that you missed on the last {game.wording.round}"),
    ]


def _colours(game: Game) -> list[HelpLine]:
    if not game.shorthand.counts_chips:
        return []
    other = game.shorthand.examples.other_wager
    return [
        HelpLine(("3 v5",), "One chip of colour 3 is worth 5. Every bare figure of that seat then counts chips."),
        HelpLine((f"3 {other}$25", "=29+$500"), "Cash chips; a payment in colour and cash"),
    ]


def _answers(blind: bool) -> list[HelpLine]:
    if blind:
        return [
            HelpLine(("=12", "take", "left"), "The first listed was paid 12; taken; left up"),
            HelpLine((), "It was not seen", pressed=(",",)),
        ]
    return [
        HelpLine((), "The first listed was seen; was not", pressed=(".", ",")),
        HelpLine(("=12", "take", "left"), "Instead it was paid 12; taken; left up"),
    ]


def _answers_out_of_order(game: Game, blind: bool) -> list[HelpLine]:
    if not game.shorthand.rounds_unfold:
        return []
    stand_off = HelpLine(("push",), "The first listed was neither paid nor taken")
    if blind:
        return [stand_off, HelpLine(("3,",), "Seat 3's first listed was not seen")]
    return [stand_off, HelpLine(("3.", "3,"), "Seat 3's first listed was seen; was not")]


def names_offered(game: Game, book: Rulebook) -> list[tuple[str, str]]:
    """What to type for each wager that a table offers, and the wager. One with no short name is typed in full."""
    short_names = game.shorthand.short_names
    offered = [wager for wager in book.wagers if wager not in book.wagers_withdrawn]
    offered += [way for way, wager in game.shorthand.ways_to_make.items() if wager in offered]
    shortened = [(short, wager) for short, wager in short_names.items() if wager in offered]
    in_full = [(wager, wager) for wager in offered if wager not in short_names.values()]
    return shortened + in_full
