"""Pages as a browser lays them out, with no server."""

from contextlib import contextmanager
from itertools import combinations

from django.contrib.staticfiles import finders
from playwright.sync_api import sync_playwright

from tests.servers import launch_chromium


@contextmanager
def on_a_laptop(html):
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        page = chromium.new_page(viewport={"width": 1280, "height": 800})
        page.set_content(html)
        for sheet in ("site", "desk", "intake"):
            page.add_style_tag(path=finders.find(f"audit/{sheet}.css"))
        yield page


def test_the_longest_menu_keeps_to_one_row(cast, browser_of):
    cast["compliance"].first_name = "Sample Officer"
    cast["compliance"].save()
    with on_a_laptop(browser_of("compliance").get("/plan/").text) as page:
        links = page.get_by_role("navigation", name="Sections").get_by_role("link").all()
        assert len(links) > 10
        assert len({link.bounding_box()["y"] for link in links}) == 1


def test_each_example_in_the_recorders_help_has_a_box_of_its_own(browser_of):
    start = {"table": "CR-1", "game": "craps", "starts": "2026-03-14T20:00", "drop_box": "yes", "dice_count": "5"}
    with on_a_laptop(browser_of("recorder").post("/record/", start, follow=True).text) as page:
        examples = page.locator(".keys dt:has(code + code)").first.locator("code").all()
        assert {example.evaluate("code => getComputedStyle(code).borderStyle") for example in examples} == {"solid"}
        for first, second in combinations([example.bounding_box() for example in examples], 2):
            is_beside = second["x"] >= first["x"] + first["width"] + 6
            is_below = second["y"] > first["y"] + first["height"]
            assert is_beside or is_below
