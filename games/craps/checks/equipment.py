"""The table and its equipment, from the setup rows."""

from fractions import Fraction

from mypy_extensions import mypyc_attr

from games.log.events import Event
from games.problems import listed
from games.rulebooks.model import Rulebook, weakest
from games.table.ledger import Ledger

_CODES = {
    "table_shape": "table_nonconforming",
    "drop_box": "table_nonconforming",
    "layout": "layout_nonconforming",
    "dice_count": "dice_nonconforming",
    "die_size_mm": "dice_nonconforming",
    "dice_named": "dice_nonconforming",
    "stick": "equipment_missing",
    "bowl": "equipment_missing",
    "buttons": "equipment_missing",
    "pucks": "equipment_missing",
}
_WHERE_NO = {
    "table_shape": "The table is not oblong with rounded corners and high walls.",
    "drop_box": "The table has no drop box.",
    "layout": "The cloth does not match the approved layout.",
    "dice_named": "The dice do not all bear the casino's name.",
    "stick": "The table has no stick.",
    "bowl": "The table has no bowl for the dice.",
}


@mypyc_attr(allow_interpreted_subclasses=True)
class Equipment:
    def __init__(self, book: Rulebook, ledger: Ledger) -> None:
        self._book = book
        self._ledger = ledger
        self._required = [item for item in _CODES if book.text(f"equipment.{item}") not in ("no", "")]
        self._recorded: set[str] = set()

    def judge(self, row: Event) -> None:
        item, value = row.item or "", row.value or ""
        if item not in self._required:
            return
        self._recorded.add(item)
        self._ledger.tested[self._book.cite(f"equipment.{item}").rule] += 1
        setting = "layout_areas" if item == "layout" and value not in ("yes", "no") else item
        if message := _shortfall(setting, value, self._book.text(f"equipment.{setting}")):
            cited = weakest(self._book.cite(f"equipment.{item}"), self._book.cite(f"equipment.{setting}"))
            self._ledger.report(_CODES[item], row, cited, message)

    def finish(self) -> None:
        if missing := [item for item in self._required if item not in self._recorded]:
            for item in missing:
                self._ledger.untested[self._book.cite(f"equipment.{item}").rule] += 1
            reason = f"No setup row records {listed(missing, 'or')}."
            self._ledger.skip("equipment", reason=reason, count=len(missing))


def _shortfall(setting: str, value: str, required: str) -> str | None:
    if setting in _WHERE_NO:
        return _WHERE_NO[setting] if value == "no" else None
    if setting == "dice_count":
        return f"The set has {value} dice; it must have exactly {required}." if value != required else None
    if setting == "die_size_mm":
        small = Fraction(value) < Fraction(required)
        return f"The smallest face of a die is {value} mm; each must be at least {required} mm." if small else None
    if setting == "pucks":
        return f"The table needs {required} On/Off discs, and has {value}." if int(value) < int(required) else None
    missing = [word for word in required.split() if word not in value.split()]
    if not missing:
        return None
    if setting == "buttons":
        return f"The table has no {listed(map(str.title, missing), 'or')} button."
    return f"The cloth has no area for {listed(missing, 'or')}."
