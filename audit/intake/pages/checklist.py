"""The form that starts a recording, with the opening equipment checklist."""

from typing import Any, NamedTuple

from django import forms
from django.db.models import OuterRef, Subquery
from django.forms.boundfield import BoundField

import games
from audit.core.fields import Flag, Moment, TableCode
from audit.core.models import Account
from audit.core.selectors.sessions import known_tables, visible_sessions
from games.game import Game
from games.game.shorthand import Answer, ChecklistItem, EntryError
from games.log.amounts import Amounts
from games.log.cells import LONGEST_ID
from games.log.rows import Row
from games.recorder.entries import crew_row
from games.registry import GAMES

_YES_OR_NO = [("yes", "Yes"), ("no", "No"), ("", "Not seen")]


class ChecklistField(NamedTuple):
    field: BoundField
    games: list[str]  # that ask it


def _game_choices() -> list[tuple[str, str]]:
    return [(game.name, game.title) for game in GAMES.values()]


def games_of_tables(account: Account) -> dict[str, str]:
    """By each table's id in lower case: the game that is set for it, or else that of its latest session."""
    latest = visible_sessions(account).filter(table=OuterRef("pk")).order_by("-id").values("game")[:1]
    tables = known_tables(account).annotate(last_game=Subquery(latest)).values_list("code", "game", "last_game")
    return {code.lower(): game or last_game for code, game, last_game in tables if game or last_game}


class StartForm(forms.Form):
    """It has the checklists of all games. The page's script shows only that of the game which is chosen."""

    table = TableCode()
    game = forms.ChoiceField(choices=_game_choices)
    starts = Moment(label="Time at the table as the video starts")
    camera = forms.CharField(max_length=20, required=False)
    dealer = forms.CharField(label="Dealer's id", max_length=LONGEST_ID, required=False)
    seats = forms.CharField(
        label="Seats that they serve",
        max_length=60,
        required=False,
        help_text="Such as 1,2,3. Only findings at these seats name the dealer. If it is blank, they all do, "
        "but at a game with several dealers none does.",
    )
    least_minutes = forms.IntegerField(label="Minutes to record", min_value=0, max_value=24 * 60, required=False)
    blind = Flag(label="Blind: do not show what is due until I have typed the amount")
    confidential = forms.BooleanField(label="Confidential: hide it from the pit", required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._questions: dict[str, ChecklistItem] = {}
        self._asked_by: dict[str, list[str]] = {}
        for game in GAMES.values():
            for question in game.shorthand.checklist:
                self._questions.setdefault(question.item, question)
                self._asked_by.setdefault(question.item, []).append(game.name)
        for item, question in self._questions.items():
            self.fields[item] = _field_for(question)

    def asked(self) -> list[ChecklistField]:
        return self._answered_with(Answer.YES_OR_NO)

    def measured(self) -> list[ChecklistField]:
        return self._answered_with(Answer.FIGURE) + self._answered_with(Answer.TEXT)

    def clean(self) -> dict[str, Any]:
        """The answers become one value, ``checklist``: the ``setup`` rows that they make, and any ``crew`` row."""
        dealer = self.cleaned_data.pop("dealer", "")
        seats = self.cleaned_data.pop("seats", "")
        answers = {item: self.cleaned_data.pop(item, "") for item in self._questions}
        game = GAMES.get(self.cleaned_data.get("game", ""))
        if game is None:
            return self.cleaned_data
        checklist = [self._setup_row(game, item, answer) for item, answer in answers.items() if answer]
        if dealer:
            try:
                checklist.append(crew_row(game, dealer, seats))
            except EntryError as error:
                self.add_error(None, str(error))
        elif seats:
            self.add_error("dealer", "Say who serves these seats.")
        return self.cleaned_data | {"checklist": checklist}

    def _answered_with(self, answer: Answer) -> list[ChecklistField]:
        items = [item for item, question in self._questions.items() if question.answer is answer]
        return [ChecklistField(self[item], self._asked_by[item]) for item in items]

    def _setup_row(self, game: Game, item: str, answer: str) -> games.Event:
        row = Row(game.vocabulary, {"event": "setup", "item": item, "value": answer}, Amounts(None, ",", tuple), ())
        event = row.event()
        for _, fault in row.faults:
            self.add_error(item, fault)
        return event


def _field_for(question: ChecklistItem) -> forms.Field:
    if question.answer is Answer.YES_OR_NO:
        return forms.ChoiceField(label=question.label, choices=_YES_OR_NO, required=False, widget=forms.RadioSelect)
    keypad = {"inputmode": "decimal"} if question.answer is Answer.FIGURE else {}
    return forms.CharField(
        label=question.label, help_text=question.hint, max_length=100, required=False, widget=forms.TextInput(keypad)
    )
