"""A roulette house states its wheel through the form."""

from audit.models import Rulebook
from audit.rulebooks.services import versions


def test_the_zeros_and_the_prison_are_stated_and_taken_back(cast, browser_of):
    parent = Rulebook.objects.get(name="roulette-single-zero")
    source = "name: ours\nextends: roulette-single-zero"
    draft = versions.start_house_rules(cast["compliance"], "ours", parent, source)
    browser = browser_of("compliance")
    address = f"{draft.get_absolute_url()}edit/?part=play"

    def save(**chosen):
        """As a browser does, which sends a list's first choice if none is selected."""
        form = browser.get(address).context["form"]
        sent = {"edition": form["edition"].value()}
        for row in form.rows():
            choices = [value for value, _ in row.field.field.choices]
            sent[row.editable.path] = row.field.value() if row.field.value() in choices else choices[0]
        reply = browser.post(address, sent | {f"play.{name}": value for name, value in chosen.items()})
        assert reply.status_code == 302, reply.context["form"].errors
        return browser.get(reply.url).text

    page = save(zeros="3")
    assert "Voisins is no longer offered." in page
    assert "The edge on 14 wagers goes from 2.70% (1/37) to 7.69% (1/13): Straight Up," in page

    page = save(zeros="2", even_money_on_zero="loses_half")
    assert "An even-money wager on a zero: half back (la partage), where it was lost." in page
    assert "The edge on 6 wagers goes from 2.70% (1/37) to 2.63% (1/38): Red, Black," in page

    page = save(zeros="1", even_money_on_zero="en_prison", prisoner_on_zero="stays")
    assert "no longer offered" not in page
    assert "The edge on 6 wagers goes from 2.70% (1/37) to 1.35% (1/74): Red, Black," in page

    assert "goes from" not in save(even_money_on_zero="loses", prisoner_on_zero="")
