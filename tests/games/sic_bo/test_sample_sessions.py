import pytest

from games import check_session, read_log
from tests.logs import house, simulated

HOUSES = {
    "as shipped": "title: Ours",
    "extras": "wagers: {three_faces: {offered: yes}, three_of_four: {offered: yes}, odd: {offered: no}}",
    "limits": "money: {most_payout: 100}\nwagers: {triple: {stake: {most: 3}}, small: {stake: {least: 20}}}",
    "large chips": "money: {unit: 25}\nwagers: {big: {pays: 19 to 20}, total: {offered: no}}",
}


@pytest.mark.parametrize("name", HOUSES)
def test_just_the_planted_mistakes_are_found_under_a_house_s_rules(name):
    book = house(HOUSES[name], "sic-bo-macau")
    data, planted = simulated(book, rolls=120, sessions=2, mistakes=30)
    findings = [finding for session in read_log(data) for finding in check_session(session, book).findings]
    found = [(finding.line, finding.code, finding.effect) for finding in findings]
    assert sorted(found) == sorted((mistake.line, mistake.code, mistake.effect) for mistake in planted)
    assert len({mistake.code for mistake in planted}) >= 6
