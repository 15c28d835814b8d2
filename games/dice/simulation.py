"""What simulated dice tables share: the crew, the set of dice and the throw."""

from games.game.script import Script
from games.game.simulator import Crew
from games.rulebooks.model import Rulebook

CREW = Crew(paying=("base", "base"), others=("stick",))
_FACES = range(1, 7)


def faces(book: Rulebook) -> list[str]:
    """What a plan's weights are of."""
    return [str(face) for face in _FACES]


def choose_dice_set(script: Script) -> str:
    return f"S-{script.random.randint(100, 999)}"


def throw_dice(script: Script, dice: int = 2) -> list[int]:
    """Their faces. The plan's weights, if it has any, are those of the six faces."""
    if script.plan.weights:
        return script.random.choices(_FACES, script.plan.weights, k=dice)
    return [script.random.choice(_FACES) for _ in range(dice)]
