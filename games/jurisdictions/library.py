"""Jurisdictions by a shipped name, or from a file."""

from functools import cache
from pathlib import Path

from games.jurisdictions.model import Jurisdiction
from games.jurisdictions.parsing import parse
from games.problems import listed, quoted, refusal, suggestion
from games.rulebooks.library import decode_rulebook

DEFAULT = "example"
_FOLDER = Path(__file__).parent / "shipped"


def shipped_names() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.yaml"))


def shipped_text(name: str) -> str:
    names = shipped_names()
    if name not in names:
        raise refusal(
            f"{quoted(name)} is neither a file nor a shipped jurisdiction.{suggestion(name.lower(), names)} "
            f"The shipped ones are {listed(names)}."
        )
    return (_FOLDER / f"{name}.yaml").read_text(encoding="utf-8")


@cache
def shipped(name: str) -> Jurisdiction:
    return parse(shipped_text(name))


def load(name: str) -> Jurisdiction:
    """``name`` is a shipped one, or a path."""
    file = Path(name)
    try:
        if name in shipped_names() or not file.exists():
            return shipped(name)
        data = file.read_bytes()
    except OSError as error:
        raise refusal(f"{quoted(name)} cannot be read: {error.strerror}.") from None
    return parse(decode_rulebook(data, "jurisdiction"))
