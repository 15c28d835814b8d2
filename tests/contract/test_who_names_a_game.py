"""The shared code knows no game."""

import re
from pathlib import Path

from games.registry import GAMES

ROOT = Path(__file__).parents[2]
MOST_FILES = 6

_SEARCHED = ("games", "audit", "compliance", "deploy", "templates")
_PARTS = (
    "shooters?",
    "pucks?",
    "casters?",
    "come[-_]out",
    "seven.?out",
    "hardways?",
    "hop",
    "horn",
    "c.and.e",
    "pass.line",
    "don.?t.(?:pass|come)",
    "(?:come|pass).odds",
    "stick(?:person|man)",
    # These are everyday words too, so only as the name of a wager or of a setup item.
    """["'](?:pass|come|place|buy|lay|point|knock)["']""",
    '(?<!id=)(?<!Selector\\()"main"',  # a page has a main element
    "the (?:point|main|disc)",
)
_IN_ANOTHER_SENSE = {
    # A preview of a rulebook lists the findings that would "go" and those that would "come".
    "audit/rulebooks/pages/versions.py": '"come"',
    "audit/rulebooks/services/impact.py": '"come"',
    # Where a set of dice or cards is
    "audit/custody/": '"place"',
    "audit/migrations/0027_custody.py": '"place"',
}


def naming_a_game():
    """The files outside the games' own folders that name a game or a part of one, each with the words."""
    words = "|".join([*GAMES, *_PARTS])
    # An underscore parts two words, as in ``craps_table``.
    pattern = re.compile(rf"(?<![a-z])(?:{words})(?![a-z])", re.IGNORECASE)
    own_folders = [ROOT / "games" / name for name in GAMES]
    found = {}
    for folder in _SEARCHED:
        for path in sorted((ROOT / folder).rglob("*")):
            is_source = path.is_file() and "__pycache__" not in path.parts and path.suffix != ".so"
            if not is_source or any(path.is_relative_to(own) for own in own_folders):
                continue
            name = str(path.relative_to(ROOT))
            named = {word.lower() for word in pattern.findall(path.read_text(errors="replace"))}
            named -= {word for start, word in _IN_ANOTHER_SENSE.items() if name.startswith(start)}
            if named:
                found[name] = sorted(named)
    return found


def test_few_files_outside_its_folder_name_a_game_or_its_parts():
    found = naming_a_game()
    assert "games/registry.py" in found
    assert len(found) <= MOST_FILES, "\n".join(f"{path}: {', '.join(words)}" for path, words in found.items())
