"""What a rulebook's values and sections are called, and the order in which they are listed."""

from collections.abc import Iterable

from games.rulebooks.model import Rulebook
from games.rulebooks.schema import Schema
from games.rulebooks.settings import PART, WAGER

SECTIONS = {
    "play": "Play",
    "equipment": "Table and equipment",
    "money": "Money",
    "procedure": "Procedure",
    "checks": "Checks",
}
_OWN_PARTS = "(the game's own)"
_WAGER_PARTS = (
    "offered", "checked", "play", "pays", "limit", "stake", "commission", _OWN_PARTS, "handling", "complete",
)  # fmt: skip
_AFTER_EVERY_NUMBER = 99


def section_key(path: str) -> str:
    """The part of the rulebook that holds a value. Each wager is a section."""
    first, second, *_ = path.split(".")
    return f"wagers.{second}" if first == "wagers" else first


def section_title(schema: Schema, path: str) -> str:
    first, second, *_ = path.split(".")
    if first == "wagers":
        return schema.wager_label(second)
    titles = {**SECTIONS, **schema.section_titles}
    return titles.get(first, first.capitalize())


def label_of(schema: Schema, path: str) -> str:
    """What a value is, within its section: ``pays on 12``."""
    setting = schema.setting_of(path)
    keys = dict(zip(setting.steps, path.split("."), strict=True))
    wager = keys.pop(WAGER, "")
    own_keys = [key for step, key in keys.items() if step in schema.placeholders]
    if "{}" in setting.label:
        return setting.label.format(*own_keys)
    if not own_keys or own_keys == ["any"]:
        return setting.label
    if PART in keys:
        return f"{setting.label} on {schema.wager_label(keys[PART])}"
    return f"{setting.label} {schema.key_phrase(wager, own_keys[0])}"


def subject_of(schema: Schema, path: str) -> str:
    """What a value is, in full: its label, after the name of its wager if it has one."""
    label = label_of(schema, path)
    if path.startswith("wagers."):
        return f"{section_title(schema, path)} {label}"
    return label


def topic_of(schema: Schema, path: str) -> str:
    """What a rule that sets this value is about: its section, if it is one of many alike, or else the value."""
    is_one_of_many = any(step in schema.placeholders for step in schema.setting_of(path).steps)
    return section_title(schema, path) if is_one_of_many else label_of(schema, path)


def shown(schema: Schema, path: str, text: str) -> str:
    setting = schema.setting_of(path)
    if setting.kind.is_list:
        return ", ".join(text.split()) or "none"
    return schema.choice_names.get(setting.path, {}).get(text) or text.replace("_", " ")


def ordered_paths(schema: Schema, book: Rulebook, more: Iterable[str] = ()) -> list[str]:
    """The rulebook's paths, and any others, by section and then as the schema lists them."""
    paths = dict.fromkeys((*book.values, *more))
    sections = dict.fromkeys((*SECTIONS, *schema.section_titles, *map(section_key, paths)))
    section_ranks = {key: rank for rank, key in enumerate(sections)}
    setting_ranks = {setting.path: rank for rank, setting in enumerate(schema.settings)}

    def rank_of(path: str) -> tuple[int, int, int, int]:
        keys = path.split(".")
        setting = schema.setting_of(path)
        number = int(keys[-1]) if keys[-1].isdecimal() else _AFTER_EVERY_NUMBER
        return section_ranks[section_key(path)], _group_rank(keys), setting_ranks[setting.path], number

    return sorted(paths, key=rank_of)


def _group_rank(keys: list[str]) -> int:
    """A wager's values are grouped by their part. Others are grouped by the number that they lie under, if any."""
    if keys[0] == "wagers":
        part = keys[2] if keys[2] in _WAGER_PARTS else _OWN_PARTS
        return _WAGER_PARTS.index(part)
    numbers = [int(key) for key in keys[:-1] if key.isdecimal()]
    return numbers[0] if numbers else 0
