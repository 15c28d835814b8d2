"""The form that says what an export's columns and values mean. Its fields come from the export, or from a profile."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django import forms
from django.forms.boundfield import BoundField

import games
from audit.core.fields import EncodingName, date_order_field
from audit.intake.forms import decimal_mark_field
from games.log.cells import as_word
from games.log.profile import ANY_OTHER, meanings_of
from games.logs import profile_of, vocabularies
from games.registry import DEFAULT_GAME, GAMES

_MOST_VALUES = 80
_EXAMPLES = 4
_SESSION = "session"
_PLAIN_KEYS = ("name", "row_is", "game", "paid_is")
_READING_KEYS = ("date_order", "decimal_mark", "encoding")


class Column(NamedTuple):
    meanings: list[BoundField]
    examples: list[str]
    words: list[BoundField]


def our_words() -> dict[str, list[str]]:
    """The meanings whose values are words, and our words for them. Bare figures need no translating."""
    words = vocabularies().choices() | {"result": ["win", "lose", "push"]}
    for game in GAMES.values():
        words |= {meaning: list(choices) for meaning, choices in game.vocabulary.exports.choices.items()}
    return {meaning: choices for meaning, choices in words.items() if not "".join(choices).isdecimal()}


def _meaning_titles() -> dict[str, str]:
    """Everything that a column may mean in any game, in alphabetical order."""
    titles = {_SESSION: "session: a change starts a new one", "throw": "throw: the number or id of a round"}
    known = {_SESSION}
    for game in GAMES.values():
        for meaning, title in game.vocabulary.exports.titles.items():
            earlier = titles.setdefault(meaning, title)
            explanation = title.removeprefix(f"{meaning}: ")
            if explanation not in earlier:
                titles[meaning] = f"{earlier}; or {explanation}"
        known.update(*meanings_of(game.vocabulary).values())
    return {meaning: titles.get(meaning, meaning) for meaning in sorted(known)}


class MappingForm(forms.Form):
    """It starts from the profile ``base``, if there is one, and has a field for everything in it."""

    name = forms.CharField(label="Name of the profile", max_length=60)
    row_is = forms.ChoiceField(
        label="Each row is",
        choices=[
            ("throw", "One round"),
            ("list", "Results alone, one or many"),
            ("wager", "A settled wager or hand"),
            ("event", "An event of any kind"),
        ],
    )
    game = forms.ChoiceField(choices=lambda: [(name, game.title) for name, game in GAMES.items()])
    paid_is = forms.ChoiceField(
        label="For wagers, what is paid is",
        choices=[("winnings", "Winnings alone"), ("returned", "Winnings and stake"), ("net", "Negative for a loss")],
    )
    every_throw = forms.BooleanField(
        label="For wagers: every round has a row, even one that settles nothing", required=False
    )
    newest_first = forms.BooleanField(label="For rounds and results: the newest comes first", required=False)
    date_order = date_order_field()
    decimal_mark = decimal_mark_field()
    encoding = EncodingName()
    based_on = forms.IntegerField(required=False, widget=forms.HiddenInput)  # the version that the page was opened on

    def __init__(
        self, data: Any, header: list[str], rows: list[list[str]], base: games.Profile | None, **stated: Any
    ) -> None:
        """``stated`` is how the file was said to be read, which comes before what the profile says."""
        self._base = base or games.Profile(name="", row_is="throw")
        initial = {key: getattr(self._base, key) for key in _PLAIN_KEYS}
        initial |= {key: stated.get(key) or getattr(self._base, key) for key in _READING_KEYS}
        initial["every_throw"] = self._base.every_throw == "yes"
        initial["newest_first"] = self._base.newest_first == "yes"
        super().__init__(data, initial=initial)
        self._rows = rows
        self._width = len(header)
        in_file = set(map(as_word, header))
        self._header = [*header, *(name for name in self._base.needs if as_word(name) not in in_file)]
        self._meaning_fields = [self._ask_for_meanings(place) for place in range(len(self._header))]
        self._places = self._places_by_meaning()
        self._exports = GAMES.get(self["game"].value(), DEFAULT_GAME).vocabulary.exports
        worded = {*our_words(), *self._base.values} - {_SESSION}
        self._word_fields = {meaning: self._ask_for_words(meaning) for meaning in self._places if meaning in worded}
        self._fixed = list(dict.fromkeys(("table", *self._base.fixed)))
        for meaning in self._fixed:
            self.fields[f"fixed-{meaning}"] = forms.CharField(
                label=f"The {meaning} of every row",
                help_text="If no column holds it.",
                required=False,
                initial=self._base.fixed.get(meaning),
            )

    def _ask_for_meanings(self, place: int) -> list[str]:
        """The names of a column's fields: one, unless the profile gives it several meanings."""
        name = self._header[place]
        titles = _meaning_titles()
        named_by = {meaning: self._base.columns_for(meaning) for meaning in self._base.columns}
        named_by[_SESSION] = self._base.session
        meanings = [meaning for meaning, names in named_by.items() if as_word(name) in map(as_word, names)]
        is_guessed = not self._base.columns and as_word(name) in titles
        choices = [("", "Nothing: only keep it"), *titles.items()]
        fields = []
        for turn, meaning in enumerate(meanings or [as_word(name) if is_guessed else ""]):
            field = f"column-{place}-{turn}" if turn else f"column-{place}"
            widget = forms.Select({"aria-label": f"{name} also means"} if turn else {})
            self.fields[field] = forms.ChoiceField(
                label=name, choices=choices, required=False, initial=meaning, widget=widget
            )
            fields.append(field)
        return fields

    def _places_by_meaning(self) -> dict[str, list[int]]:
        """Columns that share a meaning are read as one: in the profile's order, or else in the file's."""
        places = defaultdict(list)
        for place, fields in enumerate(self._meaning_fields):
            for meaning in {self[field].value() for field in fields} & set(_meaning_titles()):
                places[meaning].append(place)
        for meaning, of_meaning in places.items():
            names = self._base.session if meaning == _SESSION else self._base.columns_for(meaning)
            order = {as_word(name): turn for turn, name in enumerate(names)}
            of_meaning.sort(key=lambda place: order.get(as_word(self._header[place]), len(order)))
        return dict(sorted(places.items(), key=lambda item: (item[1], item[0])))

    def _ask_for_words(self, meaning: str) -> dict[str, str]:
        """By each of the export's values, the name of the field that takes our word for it."""
        known = self._base.values.get(meaning, {})
        values = {value.casefold(): value for value in self._values_to_ask(meaning)[:_MOST_VALUES]}
        values |= {value.strip().casefold(): value for value in known}
        values.pop(ANY_OTHER, None)
        # Most cards are read as they are, so one word for all the others would spoil them.
        has_any_other = meaning not in self._exports.read_apart or ANY_OTHER in known
        fields = {}
        for value in [*sorted(values.values()), *([ANY_OTHER] if has_any_other else [])]:
            # Named for its value, so that it keeps its word when the columns are changed and the list with them.
            fields[value] = f"value-{meaning}-{hashlib.sha256(value.encode()).hexdigest()[:12]}"
            self.fields[fields[value]] = forms.CharField(
                label="Any other" if value == ANY_OTHER else value or "Blank",
                required=False,
                initial=known.get(value),
                widget=forms.TextInput({"list": f"words-{meaning}", "placeholder": "As it is"}),
            )
        return fields

    def _values_to_ask(self, meaning: str) -> list[str]:
        places = self._places[meaning]
        if meaning not in self._exports.read_apart:
            return self._values(places)
        cells = {cell for place in places for cell in self._values([place])}
        return sorted(cell for cell in cells if not self._exports.is_known(meaning, cell))

    def _values(self, places: list[int]) -> list[str]:
        return sorted(self._values_as_met(places))

    def _values_as_met(self, places: list[int]) -> list[str]:
        values = []
        for row in self._rows:
            cells = [row[place].strip() for place in places if place < min(len(row), self._width)]
            values.append(" ".join(filter(None, cells)))
        return list(dict.fromkeys(filter(None, values)))

    @property
    def is_for_a_list(self) -> bool:
        """Then it has no columns to ask about."""
        return bool(self["row_is"].value() == "list")

    def fixed_fields(self) -> list[BoundField]:
        return [self[f"fixed-{meaning}"] for meaning in self._fixed]

    def columns(self) -> Iterator[Column]:
        """The words of a meaning stand with the last of its columns."""
        for place, fields in enumerate(self._meaning_fields):
            words = []
            for meaning, of_meaning in self._word_fields.items():
                if place == max(self._places[meaning]):
                    words += [self[field] for field in of_meaning.values()]
            yield Column([self[field] for field in fields], self._values_as_met([place])[:_EXAMPLES], words)

    def profile(self) -> games.Profile:
        """Raises ``InputError`` if the answers do not make one."""
        asked = self.cleaned_data
        names = {meaning: [self._header[place] for place in places] for meaning, places in self._places.items()}
        document = {key: asked[key] for key in _PLAIN_KEYS} | {key: asked[key] or None for key in _READING_KEYS}
        document |= {key: "yes" if asked[key] else "no" for key in ("every_throw", "newest_first")}
        document["session"] = names.pop(_SESSION, [])
        document["columns"] = {meaning: some if len(some) > 1 else some[0] for meaning, some in names.items()}
        document["values"] = {meaning: words for meaning in self._word_fields if (words := self._words(meaning))}
        fixed = {meaning: asked[f"fixed-{meaning}"] for meaning in self._fixed}
        document["fixed"] = {meaning: value for meaning, value in fixed.items() if value}
        if self.is_for_a_list:
            document |= {"session": [], "columns": {}, "values": {}}
        return profile_of(document)

    def _words(self, meaning: str) -> dict[str, str]:
        """A value that the profile reads as a blank stays so."""
        known = self._base.values.get(meaning, {})
        typed = {value: self.cleaned_data[field] for value, field in self._word_fields[meaning].items()}
        return {value: word for value, word in typed.items() if word or known.get(value) == ""}
