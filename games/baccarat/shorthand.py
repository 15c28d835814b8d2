"""What the recorder takes at baccarat."""

from games.game.shorthand import Examples, Shorthand


class BaccaratShorthand(Shorthand):
    examples = Examples(round="round", round_typed="round", wager="b", other_wager="p")
    help = ()
    short_names = {"p": "player", "b": "banker", "t": "tie"}
    event_words = {"round": "round", "result": "result"}


SHORTHAND = BaccaratShorthand()
