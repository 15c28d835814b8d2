"""A house states its rules in the forms, each sent whole as a browser sends it."""

import pytest
from django.urls import reverse

from audit.models import Rulebook
from audit.rulebooks.selectors.timeline import Timeline
from audit.rulebooks.services import versions
from games.books import edges_of


class Draft:
    def __init__(self, browser, version):
        self.browser = browser
        self.version = version

    def page(self, part):
        return self.browser.get(self._address(part))

    def save(self, part, changes=None):
        form = self.page(part).context["form"]
        sent = {field.name: field.value() for field in form if not field.field.disabled}
        sent = {name: value for name, value in (sent | (changes or {})).items() if value not in (None, False)}
        return self.browser.post(self._address(part), sent)

    def saved(self, part, changes=None):
        answer = self.save(part, changes)
        assert answer.status_code == 302, answer.context["form"].errors
        self.version.refresh_from_db()
        return Timeline().rules_once_approved(self.version)

    def _address(self, part):
        return f"{reverse('version-edit', args=[self.version.pk])}?part={part}"


@pytest.fixture
def draft_over(officers, browser_of):
    def start(parent):
        version = versions.start_house_rules(officers.author, "mine", Rulebook.objects.get(name=parent))
        return Draft(browser_of("compliance"), version)

    return start


def test_what_one_part_states_outlives_the_saving_of_every_other(draft_over):
    draft = draft_over("craps-us")
    draft.saved("limit", {"wagers.pass_odds.limit.any": "5"})
    draft.saved("pays", {"wagers.eleven.pays.any": "15 for 1", "rule:wagers.eleven.pays.any": "ICS 7.2"})
    draft.saved("commission", {"wagers.buy.commission.when.4": "won", "money.most_payout": "5000"})
    draft.saved("offered", {"wagers.big_6.offered": "no"})
    draft.saved("add", {"example": "repeater", "rule": "ICS 9"})
    draft.saved("add", {"example": "-", "name": "Lucky Shooter"})
    book = draft.saved("adopt", {"sections": ["all"]})
    assert book.entry("wagers.pass_odds.limit", 4).text == "5"
    assert book.values["wagers.eleven.pays.any"].cited[:2] == ("ICS 7.2", "house")
    assert [book.entry("wagers.buy.commission.when", number).text for number in (4, 5)] == ["won", "placed"]
    assert (book.wagers_withdrawn, book.wagers_unchecked) == (("big_6",), ("lucky_shooter",))
    assert book.cite("wagers.repeater.pays.2").rule == "ICS 9"
    assert "assumed" not in {value.basis for value in book.values.values()}
    for part in draft.page("").context["parts"].keys() - {"add"}:
        assert draft.saved(part).digest == book.digest, part


def test_each_change_can_be_undone(draft_over):
    draft = draft_over("craps-us")
    untouched = draft.saved("pays").digest
    for part, change, undoing in (
        ("limit", {"wagers.pass_odds.limit.any": "5"}, {"wagers.pass_odds.limit.any": ""}),
        ("stake", {"wagers.fire.stake.most": "5"}, {"wagers.fire.stake.most": ""}),
        ("commission", {"wagers.buy.commission.when.4": "won"}, {"wagers.buy.commission.when.4": ""}),
        ("offered", {"wagers.big_6.offered": "no"}, {"wagers.big_6.offered": "yes"}),
        ("adopt", {"sections": ["money"]}, {"sections": []}),
    ):
        assert draft.saved(part, change).digest != untouched
        assert draft.saved(part, undoing).digest == untouched
    draft.saved("add", {"example": "hi_lo"})
    assert draft.saved("wagers.hi_lo", {"remove": ""}).digest == untouched


def test_an_added_wager_gets_a_new_count_and_its_payout(draft_over):
    draft = draft_over("craps-us")
    draft.saved("add", {"example": "long_hand"})
    counts = {"wagers.long_hand.play.counts": "20 30 45", "wagers.long_hand.pays.40": ""}
    refused = draft.save("wagers.long_hand", counts)
    assert "A win on 45 has no entry" in refused.text
    assert 'name="wagers.long_hand.pays.45"' in refused.text
    book = draft.saved("wagers.long_hand", counts | {"wagers.long_hand.pays.45": "101 for 1"})
    assert book.text("wagers.long_hand.pays.45") == "100 to 1"
    assert "long_hand" in {edge.key for edge in edges_of(book)}


def test_a_table_s_rulebook_changes_what_its_house_added(draft_over):
    draft = draft_over("craps-us-house")
    draft.saved("limit", {"wagers.pass_odds.limit.any": "10", "wagers.pass_odds.limit.4": "5"})
    draft.saved("pays", {"wagers.repeater.pays.2": "41 for 1"})
    book = draft.saved("offered", {"wagers.big_6.offered": "yes"})
    assert [book.entry("wagers.pass_odds.limit", point).text for point in (4, 5)] == ["5", "10"]
    assert book.text("wagers.repeater.pays.2") == "40 to 1"
    assert book.wagers_withdrawn == ("big_8",)


@pytest.mark.parametrize(
    ("part", "change", "words"),
    [
        ("commission", {"money.most_payout": "5000"}, "rule 4.1(j)"),
        ("add", {"example": "repeater"}, "Rule 4.1 lists the permitted wagers"),
        ("add", {"example": "field"}, "already has Field"),
        ("add", {"example": "-"}, "Give the wager"),
        ("offered", {"wagers.come.offered": "no"}, "stand behind Come"),
        ("pays", {"wagers.eleven.pays.any": "15"}, "16 for 1"),
        ("stake", {"rule:wagers.field.stake.most": "ICS 1"}, "no value for it"),
    ],
)
def test_a_refusal_is_said_once_and_saves_nothing(draft_over, part, change, words):
    draft = draft_over("craps-division")
    source = draft.version.source
    errors = draft.save(part, change).context["form"].errors
    assert sum(words in message for messages in errors.values() for message in messages) == 1
    draft.version.refresh_from_db()
    assert draft.version.source == source


def test_an_amendment_makes_a_payout_a_least_figure(officers, browser_of):
    version = versions.start_version(officers.author, Rulebook.objects.get(name="craps-division"))
    draft = Draft(browser_of("compliance"), version)
    draft.saved("pays", {"wagers.any_7.pays.any": "5 for 1 or more"})
    pays = draft.saved("pays").values["wagers.any_7.pays.any"]
    assert (pays.text, pays.allows) == ("4 to 1", "or more")


def test_a_sic_bo_house_offers_an_extra_wager_and_then_prices_it(draft_over):
    draft = draft_over("sic-bo-macau")
    untouched = draft.saved("pays").digest
    assert "three_faces" not in draft.page("pays").text
    draft.saved("offered", {"wagers.three_faces.offered": "yes", "wagers.odd.offered": "no"})
    draft.saved("stake", {"wagers.triple.stake.most": "100"})
    book = draft.saved("pays", {"wagers.three_faces.pays.pair": "51 for 1", "wagers.single.pays.3": "12 to 1"})
    edges = {edge.key: str(edge.exact) for edge in edges_of(book)}
    assert (edges["three_faces:pair"], edges["single"], "odd" in edges) == ("7/24", "1/27", False)
    for part in draft.page("").context["parts"].keys() - {"add"}:
        assert draft.saved(part).digest == book.digest, part

    draft.saved("pays", {"wagers.three_faces.pays.pair": "60 to 1", "wagers.single.pays.3": "3 to 1"})
    draft.saved("stake", {"wagers.triple.stake.most": ""})
    assert draft.saved("offered", {"wagers.three_faces.offered": "no", "wagers.odd.offered": "yes"}).digest == untouched
