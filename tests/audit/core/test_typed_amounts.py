"""Amounts as they are typed into a form."""

import pytest
from django.forms import ValidationError

from audit.core.fields import Money

pytestmark = pytest.mark.django_db


def test_a_comma_parts_thousands_where_the_currency_makes_that_certain(settings):
    settings.CURRENCY = "USD"
    typed = ["1,200", "$12,000", "1,200.50", "12,50"]
    assert [Money().clean(amount) for amount in typed] == [120000, 1200000, 120050, 1250]


@pytest.mark.parametrize(("currency", "typed"), [("USD", "1.200"), ("EUR", "1,200"), ("CAD", "1,200"), ("", "1,200")])
def test_elsewhere_it_is_asked_about(settings, currency, typed):
    settings.CURRENCY = currency
    with pytest.raises(ValidationError, match="is either 1200 or has three decimals"):
        Money().clean(typed)
