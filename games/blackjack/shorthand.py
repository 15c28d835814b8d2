"""What the recorder takes at blackjack."""

from games.game.shorthand import Examples, Shorthand


class BlackjackShorthand(Shorthand):
    examples = Examples(round="round", round_typed="round", wager="m", other_wager="pp")
    help = ()
    short_names = {"m": "main", "pp": "perfect_pairs"}
    event_words = {"round": "round"}


SHORTHAND = BlackjackShorthand()
