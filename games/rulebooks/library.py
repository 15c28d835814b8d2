"""Rulebooks by a shipped name, or from a file."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from games.problems import listed, quoted, refusal, suggestion
from games.rulebooks.model import Rulebook
from games.rulebooks.parsing import parse
from games.rulebooks.schema import Schema

_MOST_PARENTS = 10


class Library:
    """The rulebooks of some games. It reads each shipped one once."""

    def __init__(self, schemas: Mapping[str, Schema]) -> None:
        self._schemas = schemas
        self._files = {file.stem: file for schema in schemas.values() for file in schema.folder.glob("*.yaml")}
        self._shipped: dict[str, Rulebook] = {}
        self._examples: dict[str, list[Rulebook]] = {}

    def shipped_names(self) -> list[str]:
        return sorted(self._files)

    def shipped_text(self, name: str) -> str:
        if name not in self._files:
            names = self.shipped_names()
            raise refusal(
                f"{quoted(name)} is neither a file nor a shipped rulebook.{suggestion(name, names)} "
                f"The shipped ones are {listed(names)}."
            )
        return self._files[name].read_text(encoding="utf-8")

    def shipped_rulebook(self, name: str) -> Rulebook:
        if name not in self._shipped:
            self._shipped[name] = parse(self._schemas, self.shipped_text(name), self.shipped_rulebook)
        return self._shipped[name]

    def examples(self, game: str) -> list[Rulebook]:
        if game not in self._examples:
            folder = self._schemas[game].folder
            names = sorted(file.stem for file in folder.glob("*.yaml"))
            files = sorted(str(file) for file in folder.glob("examples/*.yaml"))
            self._examples[game] = [self.load(name) for name in (*names, *files)]
        return self._examples[game]

    def load(self, name: str, folder: Path = Path(), depth: int = 0) -> Rulebook:
        """``name`` is a shipped one, or a path from ``folder``. ``depth`` counts the rulebooks that led to it."""
        if depth > _MOST_PARENTS:
            raise refusal("These rulebooks extend each other in a circle.")
        file = folder / name
        try:
            if name in self._files or not file.exists():
                return self.shipped_rulebook(name)
            data = file.read_bytes()
        except OSError as error:
            raise refusal(f"{quoted(name)} cannot be read: {error.strerror}.") from None
        find_parent = partial(self.load, folder=file.parent, depth=depth + 1)
        return parse(self._schemas, decode_rulebook(data), find_parent)


def decode_rulebook(data: bytes, what: str = "rulebook") -> str:
    encoding = "utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise refusal(f"This line is not UTF-8 text. Save the {what} as UTF-8.", line) from None
