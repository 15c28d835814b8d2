"""A jurisdiction as YAML that reads back as the same one."""

from typing import Any

import yaml

from games.jurisdictions.model import Figure, Jurisdiction
from games.jurisdictions.parsing import HEADING
from games.jurisdictions.schema import SLOTS


def dump(jurisdiction: Jurisdiction) -> str:
    heading = {name: getattr(jurisdiction, name) for name in HEADING}
    document: dict[str, Any] = _without_blanks(heading)
    for figure in jurisdiction.figures:
        slot = SLOTS[figure.key]
        section = document.setdefault(slot.section, {})
        section[slot.name] = _cells(figure)
    document["calendar"] = {
        "weekend": list(jurisdiction.calendar.weekend),
        "holidays": [str(holiday) for holiday in jurisdiction.calendar.holidays],
    }
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=120)


def _cells(figure: Figure) -> dict[str, str]:
    return _without_blanks({"value": figure.text, "rule": figure.rule, "basis": figure.basis, "note": figure.note})


def _without_blanks(texts: dict[str, str]) -> dict[str, str]:
    return {name: text for name, text in texts.items() if text}
