from playwright.sync_api import expect


def test_the_demo_week_has_a_pair_a_biased_set_a_biased_wheel_and_late_bets(sign_in):
    page = sign_in("surveillance")
    page.get_by_role("link", name="Patterns").click()
    expect(page.get_by_role("article")).to_have_count(4, timeout=90_000)
    page.get_by_role("link", name="Wheel: RO-2").click()
    expect(page.locator("svg.ring")).to_be_visible()
    page.go_back()
    page.get_by_role("link", name="Late bets: P-1888").click()
    expect(page.get_by_role("link", name="Spin")).not_to_have_count(0)
    page.go_back()
    page.get_by_role("link", name="Dice: S-066, CR-4").click()
    page.get_by_role("link", name="From roll 1").click()
    expect(page.get_by_role("heading", name="Roll 1:")).to_be_visible()

    page.goto("/patterns/")
    page.get_by_role("link", name="Dealer and player: D-07, P-1777").click()
    roll = page.get_by_role("link", name="Roll").first
    title = roll.inner_text()
    roll.click()
    expect(page.get_by_role("heading", name=f"{title}:")).to_be_visible()
    expect(page.locator(".stack.lit").first).to_be_visible()

    page.go_back()
    page.get_by_label("What the video showed").fill("Extra chips are added to the stack.")
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_text("Confirmed by surveillance")).to_be_visible()
