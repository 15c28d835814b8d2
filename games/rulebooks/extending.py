"""What a rulebook that extends another may change, and what basis the change then has."""

from dataclasses import replace
from fractions import Fraction

from games.rulebooks.document import Entry
from games.rulebooks.model import BINDING, Rulebook, Value


def is_fixed(value: Value) -> bool:
    """Whether only an amendment can change it."""
    return value.basis in BINDING and not value.allows


def house_value(parent: Rulebook, entry: Entry, reference: str | None) -> Value:
    """The value that an entry gives. Raises ``ValueError``, naming the rule, if the parent forbids it.

    With no approval reference, a replaced figure is still only assumed.
    """
    if set(entry.citing) - {"rule"}:
        raise ValueError(
            "A rulebook that extends another cannot state law, and has one reference, at its top. "
            "Take out basis:, allows: and reference: here."
        )
    table, _, key = entry.path.rpartition(".")
    before = parent.entry(table, key)
    if before is None:
        return _new_value(parent, entry, reference)
    if before.text == entry.text and (not reference or is_fixed(before)):
        return before
    if before.allows:
        least, most = map(Fraction, before.allows.split(" to "))
        if not least <= Fraction(entry.text) <= most:
            raise ValueError(f"Rule {before.rule} allows {before.allows}, so {entry.text} is forbidden.")
    elif is_fixed(before):
        raise ValueError(
            f"Rule {before.rule} of the {before.basis} sets this to {before.text}, so {entry.text} is forbidden. "
            "Only an amendment of that rule can change it."
        )
    # An option that is used within its range is still the regulator's own rule.
    unapproved = before.basis if before.basis in BINDING else "assumed"
    return replace(before, text=entry.text, basis="house" if reference else unapproved, reference=reference)


def _new_value(parent: Rulebook, entry: Entry, reference: str | None) -> Value:
    keys = entry.path.split(".")
    rule = entry.citing.get("rule", "house rules")
    if keys[0] == "wagers" and keys[1] not in parent.wagers:
        permitted = parent.cite("checks.wager_not_permitted")
        if permitted.basis in BINDING:
            raise ValueError(f"Rule {permitted.rule} lists the permitted wagers, and {keys[1]} is not among them.")
    elif keys[0] == "wagers":
        play = parent.cite(f"wagers.{keys[1]}.play.mechanic")
        rule = play.rule
        if keys[2] == "play" and play.basis in BINDING:
            raise ValueError(f"Rule {rule} of the {play.basis} says how this wager plays. Nothing can be added to it.")
    if keys[0] == "wagers":
        # An entry for any number, or for a new one, must not slip past the law on the table's other entries.
        for sibling in parent.under(".".join(keys[:-1])).values() if keys[2] in ("pays", "limit") else ():
            if sibling.basis in BINDING or sibling.allows:
                raise ValueError(f"Rule {sibling.rule} of the {sibling.basis} has no such entry in this table.")
    return Value(entry.text, rule, "house" if reference else "assumed", reference)
