"""A jurisdiction's YAML to a ``Jurisdiction``, or to all that is wrong with it."""

from collections.abc import Collection, Iterator, Sequence

import yaml

from games.jurisdictions.calendar import WEEKDAYS, Calendar, Holiday
from games.jurisdictions.holidays import in_date_order, read_holiday
from games.jurisdictions.model import BASES, Figure, Jurisdiction
from games.jurisdictions.schema import SECTIONS, Slot, slots_of
from games.problems import InputError, first_problems, listed, quoted, suggestion
from games.rulebooks import kinds
from games.rulebooks.document import Pair, Pairs, Walker
from games.yaml_tree import compose, line_of

_PRINTABLE = r"[^\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
LINE = kinds.Kind("one line of at most 200 characters", _PRINTABLE + "{0,200}")
NOTE = kinds.Kind("at most 1,000 characters", _PRINTABLE + "{0,1000}")
HEADING = {"name": kinds.RULEBOOK_NAME, "title": LINE, "regulator": LINE, "contact": LINE, "note": NOTE}
_BASIS = kinds.Kind(listed(BASES, "or"), f"(?i:{'|'.join(BASES)})", str.lower)
_CITING = {"rule": LINE, "basis": _BASIS, "note": NOTE}


def _in_week_order(text: str) -> str:
    named = text.lower().split()
    days = [day for day in WEEKDAYS if day in named]
    if len(days) == len(WEEKDAYS):
        raise ValueError("A week needs at least one business day.")
    return " ".join(days)


WEEKEND = kinds.list_of("days of the week, such as [saturday, sunday]", f"(?i:{'|'.join(WEEKDAYS)})", _in_week_order)


def parse(text: str) -> Jurisdiction:
    reader = _Reader()
    jurisdiction = reader.jurisdiction(compose(text, "jurisdiction"))
    if reader.problems:
        in_order = sorted(reader.problems, key=lambda problem: problem.line or 0)
        raise InputError(first_problems(in_order))
    return jurisdiction


def lacks_its_rule(figure: Figure) -> str:
    """What to say of a figure that is claimed as law and cites nothing. Else blank."""
    if figure.is_law and not figure.rule:
        return f"A figure from {BASES[figure.basis]} needs its rule. Give the rule, or make its basis assumed."
    return ""


def idle_figures(keys: Collection[str]) -> dict[str, str]:
    """Of these figures, those that could have no effect, each with the reason."""
    idle = {}
    if "disputes.threshold" in keys and "disputes.tell_regulator" not in keys:
        idle["disputes.threshold"] = "A threshold needs the time within which the regulator is told."
    if "video.approval_after" in keys and "video.keep" not in keys and "video.keep_errors" not in keys:
        idle["video.approval_after"] = "This needs a time for which video is kept."
    return idle


class _Reader(Walker):
    def __init__(self) -> None:
        super().__init__()
        self._lines: dict[str, int] = {}  # of each figure that is written, though its value may be refused

    def jurisdiction(self, root: yaml.MappingNode) -> Jurisdiction:
        pairs = self._known(root, [], [*HEADING, "calendar", *SECTIONS])
        heading = self._texts(pairs, [], HEADING)
        if "name" not in pairs:
            self.refuse(1, ["name"], f"Add name: with {kinds.RULEBOOK_NAME.wanted}.")
        figures: list[Figure] = []
        for section in SECTIONS:
            if section in pairs:
                figures += self._section(pairs[section], section)
        for key, reason in idle_figures(self._lines).items():
            self.refuse(self._lines[key], [key], reason)
        name = heading.pop("name", "")
        title = heading.pop("title", "") or name
        calendar = self._calendar(pairs["calendar"]) if "calendar" in pairs else Calendar()
        return Jurisdiction(name, title, calendar=calendar, figures=tuple(figures), **heading)

    def _section(self, pair: Pair, section: str) -> Iterator[Figure]:
        slots = slots_of(section)
        pairs = self._under(pair, [section], [*(slot.name for slot in slots), *_CITING])
        citing = self._texts(pairs, [section], _CITING)
        for slot in slots:
            if slot.name in pairs and (figure := self._figure(pairs[slot.name], slot, citing)):
                yield figure

    def _figure(self, pair: Pair, slot: Slot, inherited: dict[str, str]) -> Figure | None:
        keys = [slot.key]
        self._lines[slot.key] = pair.line
        citing = inherited
        value = pair.node
        if isinstance(pair.node, yaml.MappingNode):
            pairs = self._known(pair.node, keys, ["value", *_CITING])
            if "value" not in pairs:
                self.refuse(pair.line, keys, f"Add value: with {slot.kind.wanted}.")
                return None
            citing = inherited | self._texts(pairs, keys, _CITING)
            value = pairs["value"].node
        text = self.scalar(value, keys, slot.kind)
        if text is None:
            return None
        figure = Figure(slot.key, text, **citing)
        if lack := lacks_its_rule(figure):
            self.refuse(pair.line, keys, lack)
        return figure

    def _calendar(self, pair: Pair) -> Calendar:
        pairs = self._under(pair, ["calendar"], ["weekend", "holidays"])
        weekend = Calendar().weekend
        if "weekend" in pairs:
            weekend = self._weekend(pairs["weekend"])
        holidays = self._holidays(pairs["holidays"]) if "holidays" in pairs else []
        return Calendar(weekend, in_date_order(holidays))

    def _weekend(self, pair: Pair) -> tuple[str, ...]:
        keys = ["calendar", "weekend"]
        if _is_blank(pair.node):
            self.refuse(pair.line, keys, f"Write {WEEKEND.wanted}, or [] if every day is a business day.")
        days = self.scalar(pair.node, keys, WEEKEND) or ""
        return tuple(days.split())

    def _holidays(self, pair: Pair) -> list[Holiday]:
        keys = ["calendar", "holidays"]
        if _is_blank(pair.node):
            return []
        nodes = pair.node.value if isinstance(pair.node, yaml.SequenceNode) else [pair.node]
        holidays = []
        for node in nodes:
            if not isinstance(node, yaml.ScalarNode):
                self.refuse(line_of(node), keys, "Write each holiday with no colon, as: - 2027-12-25 Christmas Day")
                continue
            try:
                holidays.append(read_holiday(node.value))
            except ValueError as error:
                self.refuse(line_of(node), keys, str(error))
        return holidays

    def _under(self, pair: Pair, keys: Sequence[str], known: Sequence[str]) -> Pairs:
        if isinstance(pair.node, yaml.MappingNode):
            return self._known(pair.node, keys, known)
        if not _is_blank(pair.node):
            self.refuse(pair.line, keys, f"Keys belong under {quoted(keys[-1])}: {listed(known, 'or')}.")
        return {}

    def _known(self, mapping: yaml.MappingNode, keys: Sequence[str], known: Sequence[str]) -> Pairs:
        pairs = self.pairs(mapping, keys)
        for key, pair in pairs.items():
            if key not in known:
                message = f"{quoted(key)} is not a key here.{suggestion(key, known)} Use {listed(known, 'or')}."
                self.refuse(pair.line, [*keys, key], message)
        return pairs

    def _texts(self, pairs: Pairs, keys: Sequence[str], wanted: dict[str, kinds.Kind]) -> dict[str, str]:
        texts = {}
        for name, kind in wanted.items():
            if name not in pairs:
                continue
            text = self.scalar(pairs[name].node, [*keys, name], kind)
            if text is not None:
                texts[name] = text
        return texts


def _is_blank(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.value
