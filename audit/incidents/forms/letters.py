from django import forms

from audit.core.fields import Flag

LONGEST_LETTER = 8000  # characters
_MOST_LETTERS = 1000


class _Paragraphs(forms.CharField):
    def __init__(self, *, rows: int, longest: int, **options: object) -> None:
        widget = forms.Textarea({"rows": rows, "data-longest": longest})
        super().__init__(widget=widget, **options)  # type: ignore[arg-type]
        self._longest = longest

    def clean(self, value: object) -> str:
        text: str = super().clean(value).replace("\r\n", "\n")
        if len(text) > self._longest:
            raise forms.ValidationError(f"This has {len(text):,} characters, and the most is {self._longest:,}.")
        return text


class LetterForm(forms.Form):
    to = _Paragraphs(label="The patron's name and address", rows=2, longest=400, required=False)
    text = _Paragraphs(label="What we found, and what we paid", rows=13, longest=LONGEST_LETTER)
    appeal = _Paragraphs(label="Their right of appeal", rows=5, longest=2000)
    signed = _Paragraphs(label="Signed", rows=2, longest=200, help_text="The name or office under the signature.")
    names_staff = Flag(label="Issue it though it names staff")
    facts = forms.CharField(label="As given with the suggested words", max_length=64, widget=forms.HiddenInput)
    number = forms.IntegerField(
        label="The letter's number, so that it is issued once",
        min_value=1,
        max_value=_MOST_LETTERS,
        widget=forms.HiddenInput,
    )
