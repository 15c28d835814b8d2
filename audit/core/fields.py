"""Form fields that pages, filters and the API share."""

from datetime import UTC, date, datetime
from typing import Any, TypeVar

from django import forms
from django.db.models import QuerySet
from django.forms.models import ModelChoiceIterator
from django.utils import timezone

from audit.core.casino import casino
from audit.core.clock_changes import MomentInput, comes_twice, question_about
from audit.core.errors import RefusedError
from audit.core.models import Account, Table
from audit.core.selectors import floor
from audit.core.selectors.sessions import known_tables
from games.findings import SEVERITIES
from games.log.amounts import Amounts
from games.log.cells import read_id
from games.log.encoding import encoding_named
from games.log.times import YEARS

LARGEST_ID = 2**63 - 1
LONGEST_WORDS = 2000  # characters in a reason or a note
SEVERITY_CHOICES = [(severity, severity.title()) for severity in SEVERITIES]

# Wherever these are the currency, a comma parts thousands. CAD, EUR and ZAR are written both ways.
_WITH_A_DECIMAL_POINT = frozenset(
    {"AUD", "CNY", "GBP", "HKD", "INR", "JPY", "KRW", "MOP", "MXN", "MYR", "NZD", "PHP", "SGD", "USD"}
)

Form = TypeVar("Form", bound=forms.BaseForm)


def in_known_years(value: date) -> None:
    if value.year not in YEARS:
        raise forms.ValidationError(f"Use a year from {YEARS[0]} to {YEARS[-1]}.")


class Day(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")
    default_validators = [in_known_years]


class Moment(forms.DateTimeField):
    """In the casino's time, unless it has an offset. Show its form again if it is refused, for it may ask which."""

    widget = MomentInput
    default_validators = [in_known_years]

    def prepare_value(self, value: Any) -> Any:
        return timezone.localtime(value) if isinstance(value, datetime) and timezone.is_aware(value) else value

    def to_python(self, value: Any) -> datetime | None:
        try:
            moment = super().to_python(value)
        except forms.ValidationError as error:
            if error.code != "ambiguous_timezone":
                raise
            raise forms.ValidationError(question_about(error.params["datetime"])) from None  # type: ignore[index]
        if moment is None:
            return None
        in_known_years(moment)  # a time at the calendar's very end cannot be converted
        local = timezone.localtime(moment)
        return moment.astimezone(UTC) if comes_twice(local) else local


class Money(forms.Field):
    """Typed as in a log, and cleaned to cents."""

    widget = forms.TextInput({"inputmode": "decimal"})

    def __init__(self, *, signed: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self._signed = signed
        if signed:  # the decimal keypad has no minus
            self.widget.attrs.pop("inputmode")

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        decimal_mark = "." if casino().currency in _WITH_A_DECIMAL_POINT else None
        try:
            cents = Amounts(decimal_mark, "", tuple).read(str(value)[:100])
        except ValueError as error:
            raise forms.ValidationError(str(error).replace(", or state the file's decimal mark", "")) from None
        if cents < 0 and not self._signed:
            raise forms.ValidationError("Use an amount with no minus sign.")
        return cents


def _not_too_long(text: str) -> None:
    length = len(text.replace("\r\n", "\n"))  # a browser sends each line break as two characters
    if length > LONGEST_WORDS:
        message = f"This has {length:,} characters, and the most is {LONGEST_WORDS:,}. Shorten it."
        raise forms.ValidationError(message, code="max_length")


class Words(forms.CharField):
    """It has no ``maxlength``, at which a browser cuts pasted text without a word. forms.js tells of the limit."""

    widget = forms.Textarea(
        {"rows": 2, "data-longest": LONGEST_WORDS, "placeholder": f"Up to {LONGEST_WORDS:,} characters"}
    )
    default_validators = [_not_too_long]


class ReasonForm(forms.Form):
    reason = Words()


class TooLongError(RefusedError):
    """It carries the form, so that its text can be offered for shortening."""

    def __init__(self, reason: str, form: forms.BaseForm) -> None:
        super().__init__(reason)
        self.form = form


def date_order_field() -> forms.ChoiceField:
    choices = [("", "Worked out from the file"), ("dmy", "3 April (day first)"), ("mdy", "4 March (month first)")]
    return forms.ChoiceField(label="03/04/2026 is", required=False, choices=choices)


class EncodingName(forms.CharField):
    def __init__(self) -> None:
        hint = "If names come out garbled: such as GBK, Big5 or Windows-1250."
        super().__init__(label="Encoding", required=False, max_length=40, help_text=hint)

    def clean(self, value: Any) -> str:
        name = super().clean(value)
        try:
            return encoding_named(name) if name else ""
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


def valid_data(form: forms.BaseForm) -> dict[str, Any]:
    """For a small form that has no page of its own on which to show its errors."""
    if form.is_valid():
        return form.cleaned_data
    name, errors = next(iter(form.errors.items()))
    reason = f"{form[name].label}: {errors[0]}" if name in form.fields else str(errors[0])
    if any(isinstance(field.field, Words) and form.has_error(field.name, "max_length") for field in form):
        raise TooLongError(reason, form)
    raise RefusedError(reason)


def table_code(text: str) -> str:
    try:
        return read_id(text)
    except ValueError as error:
        raise forms.ValidationError(str(error)) from None


class TableCode(forms.CharField):
    def clean(self, value: Any) -> str:
        return table_code(super().clean(value))


class _EachTableOnce(ModelChoiceIterator):  # type: ignore[type-arg]
    def __iter__(self) -> Any:
        self.queryset = self.queryset.exclude(pk__in=floor.later_spellings(Table))
        return super().__iter__()


class ChoiceByAccount(forms.ModelChoiceField):  # type: ignore[type-arg]
    """A choice among rows of which not everyone may know."""

    def offer_to(self, account: Account) -> None:
        raise NotImplementedError


class TableChoice(ChoiceByAccount):
    """One of the floor's tables. Where it is named by its id, the letter case does not matter.

    Until its form is ``offered_to`` someone, it has only the tables that anyone may know.
    """

    iterator = _EachTableOnce

    def __init__(self, tables: QuerySet[Table] | None = None, **options: Any) -> None:
        super().__init__(known_tables(None) if tables is None else tables, **options)

    def offer_to(self, account: Account) -> None:
        self.queryset = known_tables(account)

    def to_python(self, value: Any) -> Table | None:
        if self.to_field_name == "code" and isinstance(value, str):
            spelled = self.queryset.filter(pk__in=floor.spellings(Table, value))  # type: ignore[union-attr]
            value = spelled.order_by("pk").first() or value
        table = super().to_python(value)
        return floor.named(Table, table.code) if table else None


class CheckboxInput(forms.CheckboxInput):  # a form's template knows a tick box by this name
    def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
        sent = str(data.get(name) or "")
        return sent.lower() not in ("", "false", "0", "no", "off")


class Flag(forms.BooleanField):
    """A tick box whose value a script may also send. Django's own takes "0" and "no" for yes."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=CheckboxInput, **options)


def offered_to(account: Account, form: Form) -> Form:
    """The form, with the choices that this account may know of."""
    for field in form.fields.values():
        if isinstance(field, ChoiceByAccount):
            field.offer_to(account)
    return form
